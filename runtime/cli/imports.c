// The functions of libedit, which is loaded only for the prompt; see lang/base/stub.h.
#include "lang/base/stub.h"
#include "runtime/cli/finish.h"

#include <dlfcn.h>
#include <stddef.h>

static void *find_in_libedit(const char *name) {
  void *handle = dlopen("libedit.so.2", RTLD_LAZY);
  void *function = handle ? dlsym(handle, name) : NULL;
  if (!function) fail("cannot load the line editor: %s", dlerror());
  return function;
}

// clang-format off
#define EDITOR_FUNCTIONS(X)                                                                        \
  X(el_cursor) X(el_deletestr) X(el_init_fd) X(el_set) X(el_wgetc) X(el_wgets) X(el_winsertstr)    \
  X(el_wline) X(el_wpush) X(el_wreplacestr) X(el_wset)
// clang-format on

#define FROM_LIBEDIT(name) DELAY_LOADED(name, find_in_libedit)
EDITOR_FUNCTIONS(FROM_LIBEDIT)
