// Vitro's C interface. docs/embedding.md is the guide; this file has the contracts.
//
// Threads.  There is one runtime per process, used from the thread that started it. On any other
//           thread, a function fails unless it says otherwise.
// Failure.  A function that fails returns NULL or false, and vitro_error() says why. Given NULL for
//           a value or a text, a function fails with that same error, so calls can be nested and
//           checked once. The library never exits unasked, and never jumps across your frames.
// Values.   The collector owns them and never moves them. One lives while a script can reach it, or
//           a static variable or a local of the runtime's thread points to it. Pin any other, such
//           as one kept in memory from malloc or `new`.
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
  int compile_threads; // 1 runs LLVM on a thread of its own while scripts go on; 0 by default
} VitroConfig;

// The defaults, to change and pass to vitro_start().
VitroConfig vitro_default_config(void);

// Starts the runtime on the calling thread, copying `config`; NULL means the defaults. Fails on a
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
// its default action. That happens on the runtime's thread, which must not block the signal, and
// perhaps only after the handler has returned.
void vitro_end_by_signal(int number);

// Makes the running script throw an InterruptException. Does nothing if none is running. Safe on
// any thread and in a signal handler. C code that the script is calling is not cut short.
void vitro_interrupt(void);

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

// The latest failure, or NULL if there has been none since vitro_clear_error(). Calls that succeed
// leave it alone. It lives until the next failure or clearing.
const VitroError *vitro_error(void);
void vitro_clear_error(void);

// ---- Running code

// Each runs code in the module Main, a statement at a time, and returns the last one's value. It
// fails at the first error, and what was defined before that stays.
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

// ---- Making values. These fail if memory runs out.

VitroValue *vitro_nothing(void);
VitroValue *vitro_bool(bool truth);
VitroValue *vitro_int(int64_t number);    // an Int
VitroValue *vitro_float(double number);   // a Float64
VitroValue *vitro_pointer(void *address); // a Ptr{Cvoid}; the address may be NULL
VitroValue *vitro_string(const char *text);
VitroValue *vitro_sized_string(const char *bytes, size_t length);
VitroValue *vitro_tuple(size_t count, VitroValue *const *elements);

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
// `value.name`.
VitroValue *vitro_field(VitroValue *value, const char *name);
// `length(value)`.
bool vitro_length(VitroValue *value, size_t *result);
// `value[index + 1]`, so it counts from 0 as C does. Fails out of bounds.
VitroValue *vitro_element(VitroValue *value, size_t index);

// Keeps a value alive until it has been unpinned as many times. Unpinning fails if it has no pin.
// Pinning returns the value.
VitroValue *vitro_pin(VitroValue *value);
bool vitro_unpin(VitroValue *value);

// ---- Arrays. They are stored column by column. `element_type` names a type that holds no
// references, such as "Float64", "Cint" or a script's immutable struct, which has C's layout.

// An Array over your memory, with `rank` dimensions whose lengths are in `sizes`. Nothing is
// copied, so the memory must last for as long as scripts use the array. They cannot resize it.
VitroValue *vitro_wrap_array(void *data, const char *element_type, size_t rank,
                             const size_t *sizes);

// The elements of an Array, to read or write in place, with their number in `*length` unless that
// is NULL. The pointer is good while the array lives and is not resized. Fails on any other
// element type.
void *vitro_array_data(VitroValue *array, const char *element_type, size_t *length);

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
// "(Float64, Cint) -> Float64". It lasts as long as the runtime, and always runs the newest
// definition. If that throws, it returns zero and vitro_error() says why. Fails if C has no such
// types, or if no method takes them.
typedef void (*VitroFunctionPointer)(void);
VitroFunctionPointer vitro_function_pointer(VitroValue *function, const char *signature);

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
