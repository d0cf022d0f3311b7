// Finding the routines of OpenBLAS, which also holds LAPACK. It is opened at the first call.
#include <dlfcn.h>
#include <stdlib.h>

#include "runtime/natives/table.h"
#include "runtime/object/error.h"

static const char LIBRARY[] = "libopenblas.so.0";
static const char KERNEL_VARIABLE[] = "OPENBLAS_CORETYPE";

// OpenBLAS chooses its kernels by the processor's model, so one that is newer than the library gets
// slow ones. What the processor can do is a better guide. NULL leaves the choice to OpenBLAS.
static const char *best_kernels(void) {
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw"))
    return "SkylakeX";
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? "Haswell" : NULL;
}

static void *open_with_best_kernels(void) {
  const char *kernels = getenv(KERNEL_VARIABLE) ? NULL : best_kernels();
  if (kernels) setenv(KERNEL_VARIABLE, kernels, 1);
  void *handle = dlopen(LIBRARY, RTLD_LAZY);
  if (kernels) unsetenv(KERNEL_VARIABLE);
  if (!handle)
    throw_error("linear algebra needs OpenBLAS (in Debian, libopenblas0-serial): %s", dlerror());
  return handle;
}

static void *find_routine(void *handle, const char *name) {
  void *address = dlsym(handle, name);
  if (!address) throw_error("%s has no routine %s", LIBRARY, name);
  return address;
}

// OpenBLAS maps a buffer once and keeps it. If it cannot, it tries again for ever.
static void claim_buffer(void *handle) {
  enum { BUFFER_BYTES = 129 << 20 };
  void *(*acquire)(int) = find_routine(handle, "blas_memory_alloc");
  void (*release)(void *) = find_routine(handle, "blas_memory_free");
  void *volatile room = malloc(BUFFER_BYTES);
  if (!room) throw_new("OutOfMemoryError", 0);
  free(room);
  release(acquire(0));
}

void *vitrolib_blas_routine(Symbol *name) {
  static void *handle;
  static Map routines;
  void *address = map_get(&routines, name);
  if (address) return address;
  if (!handle) {
    void *opened = open_with_best_kernels();
    claim_buffer(opened);
    handle = opened;
  }
  address = find_routine(handle, name->text);
  map_put(&routines, name, address);
  return address;
}
