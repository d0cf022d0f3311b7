// The user's folders; see folders.h.
#include "runtime/cli/folders.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// The specification says to ignore a relative path.
char *user_path(const char *variable, const char *usual, const char *name) {
  const char *chosen = getenv(variable);
  bool is_chosen = chosen && chosen[0] == '/';
  const char *root = is_chosen ? chosen : getenv("HOME");
  char *path = NULL;
  bool is_known = root && *root &&
                  asprintf(&path, "%s%s%s/vitro/%s", root, is_chosen ? "" : "/",
                           is_chosen ? "" : usual, name) >= 0;
  return is_known ? path : NULL;
}
