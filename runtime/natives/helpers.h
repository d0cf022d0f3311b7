// The runtime's functions named vitrolib_*, which the library reaches with `ccall`. They are not
// exported, so the build lists them here; see cmake/list_helpers.cmake.
#pragma once

typedef struct {
  const char *name;
  void (*function)(void);
} Helper;

extern const Helper helpers[];
extern const int helper_count;
