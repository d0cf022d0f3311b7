// Temporary files and directories, for stdlib/base/io/files.jl; see temporary.h.
#include "runtime/natives/temporary.h"

#include "runtime/natives/ending.h"
#include "runtime/natives/files.h"
#include "runtime/natives/system_error.h"
#include "runtime/natives/table.h"
#include "runtime/object/value.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Temporary {
  const String *path; // absolute, since the working directory may change
  pid_t owner;
  struct Temporary *older;
} Temporary;

static Temporary *newest;

void remove_temporaries(void) {
  pid_t self = getpid();
  for (; newest; newest = newest->older)
    if (newest->owner == self) remove_tree(newest->path->bytes, true);
}

String *vitrolib_unguessable_text(int64_t length) {
  static const char symbols[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  String *text = new_string(NULL, (size_t)length);
  for (int64_t i = 0; i < length; i++)
    text->bytes[i] = symbols[arc4random_uniform(sizeof symbols - 1)];
  return text;
}

// Has `path` removed at the end. If `is_directory`, it is first made, for its owner alone.
bool vitrolib_add_temporary(const String *path, bool is_directory) {
  Temporary *added = duplicate(&(Temporary){path, getpid(), newest}, sizeof *added);
  begin_critical_section();
  bool succeeded = !is_directory || check_system_call(mkdir(path->bytes, 0700) == 0);
  if (succeeded) newest = added;
  end_critical_section();
  return succeeded;
}

// Removes it now. If that fails, it is tried again at the end.
bool vitrolib_remove_temporary(const String *path) {
  if (!remove_tree(path->bytes, true)) return false;
  Temporary **link = &newest;
  while (*link && strcmp((*link)->path->bytes, path->bytes) != 0) link = &(*link)->older;
  if (*link) *link = (*link)->older;
  return true;
}
