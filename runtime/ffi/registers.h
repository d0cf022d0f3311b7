// A way round a fault in libffi up to 3.4.4 (its pull request 848), on x86-64.
//
// A struct of an integer word and a float word travels in one register of each kind. If it takes
// the last integer register, libffi copies all of it there, over the first float argument. Passing
// its words as two arguments puts them in the same registers, and avoids the copy.
#pragma once

#include <ffi.h>

// The index of the argument to pass as two, or -1. `cif` has been prepared.
int argument_to_split(const ffi_cif *cif);
