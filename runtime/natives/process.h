// The process, as a script sees it.
#pragma once

#include "runtime/object/value.h"

// PROGRAM_FILE and then ARGS, as strings. The host gives them when it starts the runtime.
extern ValueList command_line;
