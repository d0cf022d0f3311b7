// Vitro's C interface. docs/embedding.md is the guide; this file has the contracts.
//
// Threads.  There is one runtime per process. Any thread with 1 MB of its own stack may call these
//           functions, and waits while another is inside one. Each thread has its own errors.
// Failure.  A function that fails returns NULL or false, and vitro_error() says why. Given NULL for
//           a value or a text, a function fails with that same error, so calls can be nested and
//           checked once. The library never exits unasked, and never jumps across your frames.
// Values.   The collector owns them and never moves them. One lives while a script can reach it, or
//           a local variable of the thread that was given it points to it. A static variable will
//           do too, if its program or library has at most 2 MB of them. Pin any other value, such
//           as one kept in memory from malloc or `new`, or passed to another thread.
// Text.     It is UTF-8, and what you pass in is copied.
// Trust.    A script can do whatever your process can. This is not a sandbox.
#ifndef VITRO_H
#define VITRO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VITRO_VERSION "0.1.0"

typedef struct VitroValue VitroValue;

// ---- Starting and stopping

typedef enum {
  VITRO_COMPILE_AUTO, // interpret until hot
  VITRO_COMPILE_YES,  // compile the script's own methods at their first call
  VITRO_COMPILE_ALL,  // the library's too
  VITRO_COMPILE_MIN,  // never compile
} VitroCompileMode;

typedef enum {
  VITRO_BOUNDS_AUTO, // obey @inbounds
  VITRO_BOUNDS_ALWAYS,
  VITRO_BOUNDS_NEVER,
} VitroBoundsChecks;

typedef enum { VITRO_STDOUT = 1, VITRO_STDERR = 2 } VitroStream;

typedef struct {
  // Receives what scripts write to `stdout` and `stderr`, unbuffered and with no NUL at the end. It
  // must not call Vitro. If it is NULL, they write to C's streams of those names.
  void (*output)(VitroStream stream, const char *bytes, size_t length, void *data);
  void *output_data;
  size_t heap_limit;     // bytes, 32 MB or more, before an OutOfMemoryError; 0 for no limit
  size_t stack_limit;    // bytes, 1 MB or more, before a StackOverflowError; 0 for the whole stack
  bool is_interruptible; // compiled loops notice vitro_interrupt(), at a small cost; on by default
  VitroCompileMode compile;
  long hot_threshold; // scales how long code runs before it moves to a faster tier
  int optimization;   // 0 to 3
  VitroBoundsChecks bounds_checks;
  const char *program_file;     // PROGRAM_FILE
  const char *const *arguments; // ARGS
  int argument_count;
  short compile_threads; // 1 runs LLVM on a thread of its own while scripts go on; 0 by default
  bool parses_first;     // code with a syntax error anywhere does not run at all; on by default
} VitroConfig;

// The defaults, to change and pass to vitro_start().
VitroConfig vitro_default_config(void);

// Starts the runtime, copying `config`; NULL means the defaults. Fails on a
// setting out of range, on a stack under 1 MB, or if the runtime was ever started before.
bool vitro_start(const VitroConfig *config);

// Keeps optimized machine code in this folder from one run to the next, or with NULL stops that. It
// is off by default. The folder is made when needed, and one that cannot be used only costs time.
bool vitro_set_cache(const char *folder);

// Writes out what scripts have written to files and to the standard streams. Fails if that cannot
// be done, or if output has been lost since the last call with no script to tell, as when the
// collector closed a stream on a full disk.
bool vitro_flush(void);
// The same for `stdout` and `stderr` alone, as before you write to those descriptors yourself.
bool vitro_flush_standard_streams(void);

// Runs the scripts' `atexit` hooks, calls vitro_flush(), and ends the runtime for good. Values are
// then invalid, and function pointers return zero. Fails, and leaves the runtime running, if a hook
// or the flush fails or a script is running. A host that is about to exit needs it only for hooks.
bool vitro_stop(void);

// For the handler of a signal that is to end the process, installed without SA_RESTART; safe on any
// thread. Scripts' files are flushed and their temporary files removed, and then the signal takes
// its default action. That happens on the thread that is using the runtime, which must not block
// the signal, and perhaps only after the handler has returned.
void vitro_end_by_signal(int number);

// Makes the running script throw an InterruptException. Does nothing if none is running. Safe on
// any thread and in a signal handler. C code that the script is calling is not cut short.
void vitro_interrupt(void);
// The same, but scripts cannot catch it. As with `exit`, their `finally` blocks do not run.
void vitro_halt(void);

// Sets one of the compiler's limits; a negative value turns it off. Fails on an unknown name.
bool vitro_set_limit(const char *name, long value);

// ---- Errors

typedef struct {
  const char *type;      // such as "BoundsError"; no text here is NULL
  const char *message;   // what `showerror` prints, with no newline at the end
  const char *file;      // the innermost place outside Vitro's library, or ""
  int line;              // or 0
  const char *trace;     // a line for each call, innermost first; "" if there are none
  VitroValue *exception; // what was thrown; NULL for an exit, or if the runtime refused the call
  bool is_exit;          // the script called `exit(status)`, which is not a mistake
  int status;            // 1 for anything else
} VitroError;

// This thread's latest failure, or NULL if there has been none since vitro_clear_error(). Calls
// that succeed leave it alone. It lives until the next failure or clearing. Neither waits for
// another thread, except to describe what a script has thrown outside a kernel.
const VitroError *vitro_error(void);
void vitro_clear_error(void);

// ---- Running code

// Each runs code in the module Main, a statement at a time, and returns the last one's value. It
// fails at the first error, and what was defined before that stays; but see `parses_first`.
VitroValue *vitro_eval(const char *code);
VitroValue *vitro_eval_file(const char *path);
// `name` stands for the file in errors.
VitroValue *vitro_eval_named(const char *code, size_t length, const char *name);

// A global of Main, or with a name like "Physics.force", of another module. Getting fails if it is
// undefined; setting fails if it is constant, or cannot be converted to its declared type.
VitroValue *vitro_get(const char *name);
bool vitro_set(const char *name, VitroValue *value);

// Calls the newest method of `function` that fits the `count` values in `args`. Fails if it throws.
VitroValue *vitro_call(VitroValue *function, size_t count, VitroValue *const *args);
// `keywords` ends with one whose name is NULL.
typedef struct {
  const char *name;
  VitroValue *value;
} VitroKeyword;
VitroValue *vitro_call_keywords(VitroValue *function, size_t count, VitroValue *const *args,
                                const VitroKeyword *keywords);

// Runs a Task until it yields, waits or ends, and gives a turn to the other tasks that are ready.
// From then on it runs only in these calls. Fails if it has thrown.
bool vitro_resume(VitroValue *task, bool *is_done);

// ---- Making values. These fail if memory runs out.

VitroValue *vitro_nothing(void);
VitroValue *vitro_bool(bool truth);
VitroValue *vitro_int(int64_t number);    // an Int
VitroValue *vitro_float(double number);   // a Float64
VitroValue *vitro_pointer(void *address); // a Ptr{Cvoid}; the address may be NULL
VitroValue *vitro_string(const char *text);
VitroValue *vitro_sized_string(const char *bytes, size_t length);
VitroValue *vitro_symbol(const char *name);
VitroValue *vitro_tuple(size_t count, VitroValue *const *elements);
VitroValue *vitro_dict(void); // an empty Dict{Any,Any}

// ---- Reading values. These fail on a value of the wrong type, and leave `*result` alone.

bool vitro_to_bool(VitroValue *value, bool *result);
// Any real number will do, but this fails on one that is not whole, or too large.
bool vitro_to_int(VitroValue *value, int64_t *result);
// Any real number will do, and is rounded.
bool vitro_to_float(VitroValue *value, double *result);
// Any Ptr, or a Cstring.
bool vitro_to_pointer(VitroValue *value, void **result);
// The bytes of any string or symbol, followed by a NUL. `length` may be NULL. They live while the
// value does, if it is a String, and otherwise while a local or static variable points to them.
const char *vitro_to_string(VitroValue *value, size_t *length);

// Such as "Vector{Float64}". The text lives as long as the runtime.
const char *vitro_type_name(VitroValue *value);
// `value isa type`, for a type such as vitro_get("Real"). It is false, too, if it fails.
bool vitro_isa(VitroValue *value, VitroValue *type);
// `value.name`, and `value.name = item`.
VitroValue *vitro_field(VitroValue *value, const char *name);
bool vitro_set_field(VitroValue *value, const char *name, VitroValue *item);
// `length(value)`.
bool vitro_length(VitroValue *value, size_t *result);
// `value[index + 1]`, so it counts from 0 as C does. Fails out of bounds.
VitroValue *vitro_element(VitroValue *value, size_t index);
// `collection[key]`, and `collection[key] = item`.
VitroValue *vitro_entry(VitroValue *collection, VitroValue *key);
bool vitro_set_entry(VitroValue *collection, VitroValue *key, VitroValue *item);
// A step of a `for` loop: sets `*item` to the next one, or to NULL after the last. `*position`
// starts as NULL. A dictionary's items are pairs, with the fields "first" and "second".
bool vitro_next(VitroValue *collection, VitroValue **position, VitroValue **item);

// Keeps a value alive until it has been unpinned as many times. Unpinning fails if it has no pin.
// Pinning returns the value.
VitroValue *vitro_pin(VitroValue *value);
bool vitro_unpin(VitroValue *value);

// ---- Arrays. They are stored column by column. `element_type` names a type that holds no
// references, such as "Float64", "Cint" or a script's immutable struct, which has C's layout.

// An Array over your memory, with `rank` dimensions whose lengths are in `sizes`. Nothing is
// copied, so the memory must last for as long as scripts use the array. They cannot resize it.
// The type may also be a mutable struct with such fields, which scripts then change in place, as in
// `enemies[1].hp = 3`. For just one of those, give a rank of 0.
VitroValue *vitro_wrap_array(void *data, const char *element_type, size_t rank,
                             const size_t *sizes);

// The elements of an Array, to read or write in place, with their number in `*length` unless that
// is NULL. The pointer is good while the array lives and is not resized. Fails on any other
// element type.
void *vitro_array_data(VitroValue *array, const char *element_type, size_t *length);

// ---- Handles: your objects, as values that scripts can hold and dispatch on

// Defines a type in Main. Unless it is NULL, `finalize` is called once on the object of each
// handle: after the handle is collected, when a script calls `finalize` on it, or in vitro_stop().
VitroValue *vitro_handle_type(const char *name, void (*finalize)(void *object));
VitroValue *vitro_handle(VitroValue *type, void *object);
// Fails unless it is a handle of that type, and has not been finalized.
void *vitro_handle_object(VitroValue *handle, VitroValue *type);

// ---- Calling C from scripts, and scripts at C's speed

// Returns a value, or NULL to throw the latest error in the script. It may call Vitro. It must
// return, and not leave by longjmp or a C++ exception. `args` lasts for the call.
typedef VitroValue *(*VitroFunction)(size_t count, VitroValue *const *args, void *data);

// Defines a method in Main that calls `function` with `data`, which stays yours. `signature` is
// the head of a definition without keywords, such as "area(w::Real, h::Real)" or "log(words...)".
bool vitro_register(const char *signature, VitroFunction function, void *data);

// Makes an ErrorException the latest error, formatting as printf does, and returns NULL.
#ifdef __GNUC__
__attribute__((format(printf, 1, 2)))
#endif
VitroValue *
vitro_raise(const char *format, ...);

// A C function that calls `function`; cast it to the type that `signature` spells, such as
// "(Float64, Cint) -> Float64". It lasts until it is released, and always runs the newest
// definition. If that throws, it returns zero and vitro_error() says why. Fails if C has no such
// types, or if no method takes them.
typedef void (*VitroFunctionPointer)(void);
VitroFunctionPointer vitro_function_pointer(VitroValue *function, const char *signature);

// The same, but it is compiled now, and any number of threads may call it at once: it never waits,
// allocates or compiles. Fails with a KernelError, which has the line, if the code might have to.
// An argument that is mutable or holds references, such as a Vector{Float32}, is passed as a
// VitroValue *, which must stay alive. An error returns zero, and is that thread's vitro_error().
//
// It keeps its code when you redefine things. Ask again with the same function and signature, and
// the same pointer switches to the new code, even while it is in use; or if that fails, does not.
VitroFunctionPointer vitro_kernel(VitroValue *function, const char *signature);

// Lets a function pointer or a kernel be freed, however many times it was asked for. No thread may
// be calling it, now or later.
bool vitro_release(VitroFunctionPointer pointer);

// ---- Modules

// A new module with globals of its own. No script can name it, and it is a value like any other:
// once nothing reaches it or what it defined, it is freed with its code.
VitroValue *vitro_module(const char *name);
// These do in `module` what those without `_in` do in Main.
VitroValue *vitro_eval_in(VitroValue *module, const char *code, size_t length, const char *name);
VitroValue *vitro_eval_file_in(VitroValue *module, const char *path);
VitroValue *vitro_get_in(VitroValue *module, const char *name);
bool vitro_set_in(VitroValue *module, const char *name, VitroValue *value);
bool vitro_register_in(VitroValue *module, const char *signature, VitroFunction function,
                       void *data);

// ---- Pauses

// Optimizes `function` now for arguments such as "(Float64, Int)", with all that it calls without
// dynamic dispatch, and its function pointers. Fails if no method takes them.
bool vitro_compile(VitroValue *function, const char *argument_types);
// While it is not allowed, only vitro_compile() and vitro_kernel() compile. The rest is
// interpreted.
bool vitro_allow_compiling(bool is_allowed);
// While it is not allowed, only vitro_collect() collects, and the heap grows up to its limit.
bool vitro_allow_collecting(bool is_allowed);
// Collects now, and runs the finalizers that are due.
bool vitro_collect(void);

// ---- Snooping

// Seconds. The phases add up to `wall`.
typedef struct {
  double wall;
  double parse, lower, dispatch, infer, optimize, codegen, llvm_opt, llvm_emit, link, gc, run;
} VitroSnoop;

// Reads the times in what `@snooped` returned, and fails on anything else. vitro_field() reads the
// rest of the record.
bool vitro_read_snoop(VitroValue *record, VitroSnoop *result);

#ifdef __cplusplus
}
#endif

#endif
