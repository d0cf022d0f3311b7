// Finding the C functions that Vitro itself relies on.
#pragma once

#include <stdbool.h>

// The function of this name in the libraries that Vitro is linked with, such as libm; or NULL. The
// dynamic linker would prefer one of the host's, which may be anything: `log` and `clog` are likely
// names.
void *own_function(const char *name);

// The same for a function that C has declared, looked up once.
#define OWN_FUNCTION(name)                                                                         \
  __extension__({                                                                                  \
    static __typeof__(name) *found;                                                                \
    found ? found : (found = own_function(#name));                                                 \
  })

// The absolute path of the folder that libvitro was loaded from, in PATH_MAX bytes.
bool find_own_folder(char *path);
