// Callbacks: C function pointers that lead into a script.
//
// A pointer is the address of a *trampoline*, which puts C's arguments in memory and calls
// run_callback(). That calls an *adapter*, an ordinary method in stdlib/base/ffi/callbacks.jl which
// loads the arguments, calls the script's function and stores its result. So the function inlines
// into the adapter and nothing is boxed; and after a redefinition it is the adapter that gets
// compiled again, while the pointer stays as it was.
//
// The JIT makes the trampoline for a signature of scalars. libffi's are slower but always
// available.
#include "runtime/ffi/callback.h"

#include "runtime/builtins/memory.h"
#include "runtime/dispatch/call.h"
#include "runtime/ffi/entry.h"
#include "runtime/ffi/signature.h"
#include "runtime/object/layout.h"
#include "runtime/object/upcalls.h"

#include <gc.h>
#include <string.h>

struct Callback {
  Value *adapter;
  Signature *signature;
  void *address;          // what C calls
  const void *trampoline; // keeps its machine code
  ffi_closure *closure;   // NULL if the JIT made the trampoline
  Code *code;             // the adapter's machine code in `world`, or NULL
  World world;
  bool is_hosts; // it came from vitro_function_pointer()
};

// The adapter only loads through its arguments, so their boxes can be on the stack.
typedef struct {
  Value header;
  void *address;
} BoxedPointer;
static DataType *address_type;

// C is likely to call it in a loop, so it does not wait until it is hot.
static void compile_adapter(Callback *callback, Value **args, int count) {
  if (callback->closure || !may_compile()) return;
  callback->code = jit_compile(find_dispatch(args, count)->instance);
  callback->world = callback->code ? state.world : LIBRARY_WORLD;
}

static inline void call_adapter(Callback *callback, void *result, void **addresses) {
  check_stack();
  BoxedPointer boxes[] = {{{address_type}, result}, {{address_type}, addresses}};
  Value *args[] = {callback->adapter, &boxes[0].header, &boxes[1].header};
  if (callback->world != state.world) compile_adapter(callback, args, COUNT_OF(args));
  if (callback->world == state.world)
    callback->code->boxed(args, COUNT_OF(args), callback->code);
  else
    call(args, COUNT_OF(args));
}

static bool run_adapter(Callback *callback, void *result, void **addresses) {
  Handler handler;
  begin_entry(&handler);
  if (_setjmp(handler.jump)) {
    *(state.handler == boundary.host_handler ? &this_thread.latest_failure
                                             : &boundary.pending_failure) = take_failure();
    return false; // NOLINT(clang-analyzer-core.StackAddressEscape): the throw popped the handler
  }
  call_adapter(callback, result, addresses);
  end_entry(&handler);
  return true;
}

// A C library's own thread does not wait for its turn, since the `ccall` may be waiting for it.
// After a failure, the C code that a `ccall` reached gets zeros until it returns.
static void run_callback(void *result, void **addresses, void *context) {
  Callback *callback = context;
  bool has_result = false;
  if ((callback->is_hosts || this_thread.stack_size) && enter_runtime()) {
    has_result = !boundary.pending_failure && run_adapter(callback, result, addresses);
    leave_runtime();
  }
  if (!has_result) memset(result, 0, callback->signature->result.size);
}

static void run_closure(ffi_cif *cif, void *result, void **addresses, void *callback) {
  (void)cif;
  run_callback(result, addresses, callback);
  Crossing returned = ((Callback *)callback)->signature->result;
  if (returned.passing == PASS_SIGNED || returned.passing == PASS_UNSIGNED)
    *(ffi_arg *)result = widened(returned, result);
}

static void free_closure(void *callback, void *unused) {
  (void)unused;
  ffi_closure_free(((Callback *)callback)->closure);
}

static void make_closure(Callback *callback) {
  callback->closure = ffi_closure_alloc(sizeof(ffi_closure), &callback->address);
  if (!callback->closure) throw_new("OutOfMemoryError", 0);
  GC_register_finalizer_no_order(callback, free_closure, NULL, NULL, NULL);
  if (ffi_prep_closure_loc(callback->closure, &callback->signature->cif, run_closure, callback,
                           callback->address) != FFI_OK)
    throw_error("C cannot call back with these argument types");
}

// An adapter's first two type parameters are the result type and the tuple of argument types.
static Callback *new_callback(Value *adapter, bool is_lasting) {
  address_type = pointer_type(name_Ptr, VALUE(type_Nothing));
  Signature *signature = c_signature(parameter(adapter->type, 0), parameter(adapter->type, 1), -1);
  Callback *callback = duplicate(&(Callback){adapter, signature}, sizeof *callback);
  if (is_lasting && !signature->has_structs && may_compile())
    callback->address = jit_trampoline(signature, run_callback, callback, &callback->trampoline);
  if (!callback->address) make_closure(callback);
  return callback;
}

static bool has_adapter(const void *callback, const void *adapter) {
  return values_identical(((const Callback *)callback)->adapter, (Value *)adapter);
}

static Map by_adapter;

void *lasting_callback(Value *adapter, bool is_hosts) {
  uint64_t hash = value_hash(adapter);
  Callback *callback = map_find(&by_adapter, hash, has_adapter, adapter);
  if (!callback) map_add(&by_adapter, hash, callback = new_callback(adapter, true));
  callback->is_hosts = is_hosts;
  return callback->address;
}

bool release_callback(const void *address) {
  for (int i = 0; i < by_adapter.capacity; i++) {
    const Callback *callback = by_adapter.entries[i].value;
    if (!by_adapter.entries[i].key || callback->address != address || !callback->is_hosts) continue;
    bool *is_kept =
        memset(allocate_bytes((size_t)by_adapter.capacity), true, (size_t)by_adapter.capacity);
    is_kept[i] = false;
    map_keep_only(&by_adapter, is_kept);
    return true;
  }
  return false;
}

void precompile_callbacks(Value *function) {
  for (int i = 0; i < by_adapter.capacity; i++) {
    Callback *callback = by_adapter.entries[i].value;
    if (!by_adapter.entries[i].key || !values_identical(get_field(callback->adapter, 0), function))
      continue;
    Value *address = box_bits(address_type, &callback->address);
    Value *args[] = {callback->adapter, address, address};
    jit_precompile(find_dispatch(args, COUNT_OF(args))->instance);
    compile_adapter(callback, args, COUNT_OF(args));
  }
}

Callback *collected_callback(Value *adapter, void **address) {
  Callback *callback = new_callback(adapter, false);
  *address = callback->address;
  return callback;
}
