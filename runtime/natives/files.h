// The file system.
#pragma once

#include <stdbool.h>

// Removes whatever is at `path`, if anything; a link itself, never what it leads to. With
// `unlocks`, read-only directories go too. A failure is reported as system_error.h says. Safe in a
// signal's handler.
bool remove_tree(const char *path, bool unlocks);
