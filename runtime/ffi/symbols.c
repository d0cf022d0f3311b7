// Finding C functions by name. A library stays loaded, so whatever is found is remembered.
#include "lang/lower/lower.h"
#include "runtime/builtins/builtins.h"
#include "runtime/builtins/own_function.h"
#include "runtime/ffi/ccall.h"
#include "runtime/ffi/waits.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"

#include <dlfcn.h>
#include <string.h>

typedef struct {
  Symbol *name; // NULL for the process itself
  void *handle;
  Map addresses;
} Library;

static Symbol *as_symbol(Value *name) {
  if (name->type == type_String) return intern(((String *)name)->bytes);
  return (Symbol *)expect(name, type_Symbol, "ccall");
}

// Julia brings these libraries, so programs name them without a version. A file of that name comes
// only with a library's headers.
static const char *file_of(const Symbol *name) {
  if (name == SYM("libgmp")) return "libgmp.so.10";
  return name == SYM("libmpfr") ? "libmpfr.so.6" : name->text;
}

static Library *open_library(Symbol *name) {
  static Map libraries;
  Library *library = map_get(&libraries, name);
  if (library) return library;
  const char *file = file_of(name);
  void *handle = dlopen(file, RTLD_LAZY);
  if (!handle && !strstr(file, ".so")) handle = dlopen(format("%s.so", file), RTLD_LAZY);
  if (!handle) throw_error("could not load library \"%s\": %s", name->text, dlerror());
  library = duplicate(&(Library){name, handle}, sizeof *library);
  map_put(&libraries, name, library);
  return library;
}

// A name with no library.
static void *find_in_process(const char *name) {
  bool is_own = !strncmp(name, OWN_FUNCTION_PREFIX, strlen(OWN_FUNCTION_PREFIX));
  if (is_own) name += strlen(OWN_FUNCTION_PREFIX);
  void *native = find_native(name);
  if (native) return native;
  return is_own ? own_function(name) : dlsym(RTLD_DEFAULT, name);
}

static void *find_in(Library *library, Symbol *name) {
  void *address = map_get(&library->addresses, name);
  if (address) return address;
  address = library->name ? dlsym(library->handle, name->text) : find_in_process(name->text);
  if (!address && library->name)
    throw_error("could not load symbol \"%s\" from library \"%s\"", name->text,
                library->name->text);
  if (!address) throw_error("could not load symbol \"%s\"", name->text);
  address = shielded_from_samples(address);
  map_put(&library->addresses, name, address);
  return address;
}

void *foreign_address(Value *target) {
  static Library process = {0};
  if (target->type->name == name_Ptr) {
    if (!*(void **)payload(target)) throw_new("UndefRefError", 0);
    return *(void **)payload(target);
  }
  if (target->type->name == name_Tuple && target->type->count == 1) target = get_field(target, 0);
  bool has_library = target->type->name == name_Tuple && target->type->count == 2;
  if (!has_library) return find_in(&process, as_symbol(target));
  return find_in(open_library(as_symbol(get_field(target, 1))), as_symbol(get_field(target, 0)));
}
