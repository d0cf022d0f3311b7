// Finding the C functions that Vitro itself relies on; see own_function.h.
#include "runtime/builtins/own_function.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>

static void *vitro;
static bool is_library;

static void find_self(void) {
  Dl_info self;
  if (dladdr((void *)own_function, &self)) vitro = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  is_library = vitro;
  if (!vitro) vitro = dlopen(NULL, RTLD_LAZY); // the runtime is part of the program
}

static void *self(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_self);
  return vitro;
}

void *own_function(const char *name) { return dlsym(self(), name); }

bool find_own_folder(char *path) {
  return self() && is_library && dlinfo(vitro, RTLD_DI_ORIGIN, path) == 0;
}
