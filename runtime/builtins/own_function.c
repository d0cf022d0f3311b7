// Finding the C functions that Vitro itself relies on; see own_function.h.
#include "runtime/builtins/own_function.h"

#include <dlfcn.h>
#include <stddef.h>

void *own_function(const char *name) {
  static void *vitro;
  Dl_info self;
  if (!vitro && dladdr((void *)own_function, &self))
    vitro = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (!vitro) vitro = dlopen(NULL, RTLD_LAZY); // the runtime is part of the program
  return dlsym(vitro, name);
}
