// Redirection: pointing the standard output or error at another file, for C code too.
//
// The file that was there at the start moves to a spare descriptor meanwhile, so whoever has kept
// it still writes to the same place.
#pragma once

#include "runtime/natives/open_file.h"

// The file that `descriptor`, 1 or 2, stands for now. NULL if memory has run out.
OpenFile *redirected_file(int descriptor);
// Output that is lost on the way is kept for take_lost_output().
bool redirect(int descriptor, OpenFile *target);
// Flushes the files that the two descriptors stand for, as flush_unasked() does.
void flush_standard_files(void);
// Call before closing a file.
void forget_redirection_to(const OpenFile *file);
