// The natives: every C function of the runtime that stdlib/ calls, with `ccall`.
//
// A row gives the result type, the name and the parameters. It is both the prototype that the
// definition is compiled against and the entry that find_native() looks up, and
// tests/natives/table_test.py checks each `ccall` against it.
#pragma once

#include "runtime/types/types.h"

// Boxes of the library's types.
typedef struct BigInt BigInt;
typedef struct Regex Regex;
typedef struct Stream Stream;

// What the library holds only by address.
typedef struct Callback Callback;
typedef struct Instance Instance;
typedef struct Method Method;
typedef struct Recording Recording;
typedef struct Listing Listing;
typedef struct Usage Usage;
// The VitroFunction of vitro.h.
typedef struct VitroValue *(*HostFunction)(size_t count, struct VitroValue *const *args,
                                           void *data);

// clang-format off
#define NATIVES(X)                                                                                 \
  /* big_float.c */                                                                                \
  X(Value *, vitrolib_big_float, DataType *type, int64_t precision)                                \
  X(void, vitrolib_big_check_room, int64_t bits)                                                   \
  /* big_integer.c */                                                                              \
  X(BigInt *, vitrolib_big_from_limbs, DataType *type, const void *limbs, int64_t count,           \
    bool negative)                                                                                 \
  X(BigInt *, vitrolib_big_from_words, DataType *type, uint64_t low, uint64_t high, bool negative) \
  X(BigInt *, vitrolib_big_from_float, DataType *type, double whole)                               \
  X(void, vitrolib_big_lend, BigInt *a)                                                            \
  X(int, vitrolib_big_compare, const BigInt *a, const BigInt *b)                                   \
  X(int, vitrolib_big_compare_int, const BigInt *a, int64_t b)                                     \
  X(int, vitrolib_big_compare_float, const BigInt *a, double b)                                    \
  X(BigInt *, vitrolib_big_shift, const BigInt *a, int64_t count)                                  \
  X(BigInt *, vitrolib_big_power, const BigInt *base, uint64_t exponent)                           \
  X(BigInt *, vitrolib_big_power_mod, const BigInt *base, const BigInt *exponent,                  \
    const BigInt *modulus)                                                                         \
  X(BigInt *, vitrolib_big_factorial, DataType *type, uint64_t n)                                  \
  X(BigInt *, vitrolib_big_binomial, const BigInt *n, uint64_t k)                                  \
  X(Value *, vitrolib_big_text, const BigInt *a, int base)                                         \
  X(Value *, vitrolib_big_parse, DataType *type, const String *digits, int base)                   \
  X(BigInt *, vitrolib_big_copy, const BigInt *a)                                                  \
  X(BigInt *, vitrolib_big_negate, const BigInt *a)                                                \
  X(BigInt *, vitrolib_big_not, const BigInt *a)                                                   \
  X(BigInt *, vitrolib_big_sqrt, const BigInt *a)                                                  \
  X(BigInt *, vitrolib_big_add, const BigInt *left, const BigInt *right)                           \
  X(BigInt *, vitrolib_big_add_int, const BigInt *left, int64_t right)                             \
  X(BigInt *, vitrolib_big_subtract, const BigInt *left, const BigInt *right)                      \
  X(BigInt *, vitrolib_big_subtract_int, const BigInt *left, int64_t right)                        \
  X(BigInt *, vitrolib_big_multiply, const BigInt *left, const BigInt *right)                      \
  X(BigInt *, vitrolib_big_multiply_int, const BigInt *left, int64_t right)                        \
  X(BigInt *, vitrolib_big_div, const BigInt *left, const BigInt *right)                           \
  X(BigInt *, vitrolib_big_div_int, const BigInt *left, int64_t right)                             \
  X(BigInt *, vitrolib_big_rem, const BigInt *left, const BigInt *right)                           \
  X(BigInt *, vitrolib_big_rem_int, const BigInt *left, int64_t right)                             \
  X(BigInt *, vitrolib_big_mod, const BigInt *left, const BigInt *right)                           \
  X(BigInt *, vitrolib_big_mod_int, const BigInt *left, int64_t right)                             \
  X(BigInt *, vitrolib_big_and, const BigInt *left, const BigInt *right)                           \
  X(BigInt *, vitrolib_big_or, const BigInt *left, const BigInt *right)                            \
  X(BigInt *, vitrolib_big_xor, const BigInt *left, const BigInt *right)                           \
  X(BigInt *, vitrolib_big_gcd, const BigInt *left, const BigInt *right)                           \
  /* children.c */                                                                                 \
  X(int32_t, vitrolib_spawn, const char *program, char *const *arguments,                          \
    char *const *environment, const char *directory, const int32_t *streams, bool detach)          \
  X(bool, vitrolib_reap_child, int32_t pid, bool waits, int64_t *exit_code, int32_t *signal)       \
  /* blas.c */                                                                                     \
  X(void *, vitrolib_blas_routine, Symbol *name)                                                   \
  /* ffi.c */                                                                                      \
  X(void *, vitrolib_lasting_callback, Value *adapter, bool is_hosts) \
  X(void, vitrolib_needs_heap, Value *reason, bool is_rare)                                        \
  X(void *, vitrolib_update_kernel, Value *adapter, Instance *instance) \
  X(void, vitrolib_compile_for_host, Value *function, Instance *instance) \
  X(Value *, vitrolib_call_host_with_few, HostFunction function, void *data, int64_t count,        \
    Value *a, Value *b, Value *c)                                                                  \
  X(Callback *, vitrolib_collected_callback, Value *adapter, void **address)                       \
  X(Value *, vitrolib_call_host, HostFunction function, void *data, Value *tuple)                  \
  X(void *, vitrolib_foreign_address, Value *target)                                               \
  X(Value *, vitrolib_object_at, void *fields)                                                     \
  X(bool, vitrolib_is_mutable_c_struct, Value *type)                                               \
  X(Value *, vitrolib_copy_struct, DataType *type, const void *fields)                             \
  X(void, vitrolib_mend_bools, DataType *type, uint8_t *values, int64_t count)                     \
  /* file_status.c */                                                                              \
  X(Value *, vitrolib_file_status, const char *path, bool follow_links)                            \
  X(Value *, vitrolib_descriptor_status, int32_t descriptor)                                       \
  X(bool, vitrolib_change_mode, const char *path, uint32_t mode)                                   \
  X(bool, vitrolib_change_owner, const char *path, int32_t user, int32_t group)                    \
  X(bool, vitrolib_touch, const char *path)                                                        \
  /* files.c */                                                                                    \
  X(Value *, vitrolib_file_kind, const char *path, bool follow_links)                              \
  X(int64_t, vitrolib_file_size, const char *path)                                                 \
  X(Value *, vitrolib_working_directory, void)                                                     \
  X(Value *, vitrolib_list_directory, const char *path)                                            \
  X(bool, vitrolib_make_directory, const char *path, uint32_t mode)                                \
  X(int32_t, vitrolib_make_file, char *path)                                                       \
  X(bool, vitrolib_change_directory, const char *path)                                             \
  X(bool, vitrolib_rename, const char *from, const char *to)                                       \
  X(bool, vitrolib_link, const char *target, const char *path, bool is_symbolic)                   \
  X(Value *, vitrolib_resolve_link, const char *path, bool is_whole)                               \
  X(bool, vitrolib_remove, const char *path, bool recursive)                                       \
  /* finalizers.c */                                                                               \
  X(bool, vitrolib_add_finalizer, Value *function, Value *object)                                  \
  X(void, vitrolib_adopt_block, void *start, int64_t size) \
  X(Value *, vitrolib_take_due_finalizers, void)                                                   \
  X(Value *, vitrolib_take_finalizers, Value *object)                                              \
  X(void *, vitrolib_new_weak_cell, Value *target)                                                 \
  X(int64_t, vitrolib_weak_deaths, void)                                                           \
  X(Value *, vitrolib_weak_target, void *cell)                                                     \
  /* interactive.c */                                                                              \
  X(bool, vitrolib_is_unfinished, const String *text)                                              \
  X(bool, vitrolib_ends_in_semicolon, const String *text)                                          \
  X(void, vitrolib_leave_entry, void)                                                              \
  X(void, vitrolib_ignore_ctrl_c, bool ignores)                                                    \
  X(Value *, vitrolib_eval_entry, const String *text, const String *name)                          \
  X(Value *, vitrolib_method_source, const Method *method) \
  X(Value *, vitrolib_keyword_names, Method *sorter) \
  X(Value *, vitrolib_call_in_file, Value *function, const String *text, Symbol *file) \
  X(Value *, vitrolib_take_definitions, Symbol *file) \
  X(bool, vitrolib_is_current, const Method *method) \
  X(void, vitrolib_delete_method, Method *method) \
  X(Value *, vitrolib_docstrings, Module *module, Symbol *name)                                    \
  X(Value *, vitrolib_names_starting, Module *module, const String *prefix)                        \
  /* loading.c */                                                                                  \
  X(Value *, vitrolib_parse, String *text, Symbol *file, int64_t line)                             \
  X(Value *, vitrolib_macroexpand, Module *module, Value *expression, bool is_recursive)           \
  X(Value *, vitrolib_include, Module *module, String *path, Value *transform)                     \
  X(Value *, vitrolib_include_string, Module *module, String *text, const char *file)              \
  X(Value *, vitrolib_source_path, void)                                                           \
  X(Module *, vitrolib_new_module, Symbol *name, bool uses_base, bool has_default_names)           \
  X(Value *, vitrolib_library_module, Symbol *name)                                                \
  X(Value *, vitrolib_imported_modules, void)                                                      \
  /* listing.c */                                                                                  \
  X(Value *, vitrolib_listing_text, const Listing *listing, bool has_source)                       \
  X(const Listing *, vitrolib_listing, Instance *instance, const Symbol *kind)                     \
  /* memory.c */                                                                                   \
  X(void, vitrolib_collect_garbage, void)                                                          \
  X(int64_t, vitrolib_live_bytes, void)                                                            \
  X(Value *, vitrolib_blank_object, Value *type)                                                   \
  X(int64_t, vitrolib_inject_fault, Symbol *kind, int64_t to_pass, int64_t to_fail)                \
  /* methods.c */                                                                                  \
  X(bool, vitrolib_is_const, Module *module, Symbol *name)                                         \
  X(bool, vitrolib_is_visible, Module *module, Symbol *name)                                       \
  X(Value *, vitrolib_module_names, Module *module, bool all, bool imported)                       \
  X(Value *, vitrolib_methods, Value *signature)                                                   \
  X(Value *, vitrolib_extending_methods, void)                                                     \
  X(Value *, vitrolib_describe_method, const Method *method)                                       \
  X(bool, vitrolib_is_ambiguous, Value *signature)                                                 \
  X(Value *, vitrolib_instances, const Method *method)                                             \
  X(Value *, vitrolib_describe_instance, const Instance *instance)                                 \
  X(Value *, vitrolib_backedges, const Instance *instance)                                         \
  X(Value *, vitrolib_method_for, Value *signature)                                                \
  X(Value *, vitrolib_instance_of, Method *method, Value *signature, bool as_called)               \
  X(Value *, vitrolib_reason_for_widening, Instance *instance)                                     \
  X(Value *, vitrolib_guesses, const Instance *instance)                                           \
  X(Value *, vitrolib_inferred_type, Instance *instance)                                           \
  X(Value *, vitrolib_decisions, Instance *instance)                                               \
  X(Value *, vitrolib_symptoms, Instance *instance)                                                \
  X(Value *, vitrolib_row_walks, Instance *instance)                                               \
  X(Value *, vitrolib_explore, Instance *instance)                                                 \
  X(bool, vitrolib_precompile, Instance *instance)                                                 \
  X(void, vitrolib_reset_instances, void)                                                          \
  /* number_text.c */                                                                              \
  X(String *, vitrolib_integer_text, uint64_t magnitude, bool negative, int64_t base, int64_t pad) \
  X(String *, vitrolib_int_text, int64_t n)                                                        \
  X(Value *, vitrolib_float_text, double x, bool single, bool compact,                             \
    const String *exponent_mark)                                                                   \
  X(String *, vitrolib_float_with_precision, double x, bool fixed, int32_t precision)              \
  X(bool, vitrolib_parse_float, const char *text, int64_t length, bool single, double *result)     \
  /* process.c */                                                                                  \
  X(Value *, vitrolib_arguments, void)                                                             \
  X(double, vitrolib_wall_clock, void)                                                             \
  X(uint64_t, vitrolib_steady_clock, void)                                                         \
  X(bool, vitrolib_set_variable, const char *name, const char *value)                              \
  X(Value *, vitrolib_environment_entry, int64_t index)                                            \
  X(_Noreturn void, vitrolib_exit, int64_t status)                                                 \
  /* reflection.c */                                                                               \
  X(bool, vitrolib_has_free_vars, Value *type)                                                     \
  X(bool, vitrolib_mentions_var, Value *type, TypeVar *var)                                        \
  X(Symbol *, vitrolib_module_name, Module *module)                                                \
  X(Module *, vitrolib_parent_module, Module *module)                                              \
  X(Symbol *, vitrolib_function_name, DataType *type)                                              \
  X(bool, vitrolib_is_const_field, DataType *type, int64_t field)                                  \
  X(int64_t, vitrolib_field_offset, DataType *type, int64_t field)                                 \
  X(bool, vitrolib_is_exported, Module *module, Symbol *name)                                      \
  X(Value *, vitrolib_declared_subtypes, DataType *type)                                           \
  X(Value *, vitrolib_type_aliases, Module *module)                                                \
  X(bool, vitrolib_is_more_specific, Value *a, Value *b)                                           \
  /* regex.c */                                                                                    \
  X(void, vitrolib_regex_compile, Regex *regex)                                                    \
  X(bool, vitrolib_regex_search, Regex *regex, const String *text, int64_t start,                  \
    int64_t length, int64_t offset, int64_t restriction)                                           \
  X(int64_t, vitrolib_regex_boundary, int64_t n)                                                   \
  X(int64_t, vitrolib_regex_group_count, Regex *regex)                                             \
  X(Value *, vitrolib_regex_group_key, Regex *regex, int64_t group)                                \
  /* settings.c */                                                                                 \
  X(Symbol *, vitrolib_compile_mode, void)                                                         \
  X(void, vitrolib_set_compile_mode, Symbol *name)                                                 \
  X(Value *, vitrolib_limits, void)                                                                \
  X(void, vitrolib_set_limit, Symbol *name, int64_t value)                                         \
  /* stream.c */                                                                                   \
  X(void, vitrolib_stream_standard, Stream *stream, int64_t descriptor)                            \
  X(bool, vitrolib_stream_open, Stream *stream, const char *path, bool create, bool truncate,      \
    bool append)                                                                                   \
  X(bool, vitrolib_stream_copy_descriptor, Stream *stream, int32_t descriptor)                     \
  X(bool, vitrolib_stream_scratch, Stream *stream)                                                 \
  X(bool, vitrolib_stream_pipe, Stream *reader, Stream *writer)                                    \
  X(bool, vitrolib_stream_is_ready, Stream *stream, bool waits)                                    \
  X(bool, vitrolib_stream_flush, Stream *stream)                                                   \
  X(bool, vitrolib_stream_close, Stream *stream)                                                   \
  X(bool, vitrolib_stream_redirect, int64_t descriptor, Stream *target)                            \
  X(bool, vitrolib_stream_write, Stream *stream, const void *bytes, int64_t count)                 \
  X(bool, vitrolib_stream_write_string, Stream *stream, const String *text)                        \
  X(bool, vitrolib_stream_write_byte, Stream *stream, uint8_t byte)                                \
  X(int64_t, vitrolib_stream_next_byte, Stream *stream, bool consume)                              \
  X(int64_t, vitrolib_stream_read, Stream *stream, char *bytes, int64_t limit, bool is_whole)      \
  X(void, vitrolib_stream_unread, Stream *stream, const char *bytes, int64_t count)                \
  X(Value *, vitrolib_stream_read_through, Stream *stream, uint8_t delimiter, bool drops_ending)   \
  X(int64_t, vitrolib_stream_remaining, Stream *stream)                                            \
  X(int32_t, vitrolib_stream_descriptor, Stream *stream)                                           \
  X(int64_t, vitrolib_stream_buffered, Stream *stream)                                             \
  X(int64_t, vitrolib_stream_position, Stream *stream)                                             \
  X(bool, vitrolib_stream_seek, Stream *stream, int64_t offset, int64_t whence)                    \
  X(int64_t, vitrolib_stream_size, Stream *stream)                                                 \
  X(bool, vitrolib_stream_truncate, Stream *stream, int64_t size)                                  \
  X(int64_t, vitrolib_terminal_extent, Stream *stream, bool across)                                \
  /* syntax.c */                                                                                   \
  X(int64_t, vitrolib_operator_precedence, const Symbol *name)                                     \
  X(bool, vitrolib_is_operator, const Symbol *name)                                                \
  X(bool, vitrolib_is_identifier, const Symbol *name)                                              \
  X(bool, vitrolib_symbol_is_less, const Symbol *a, const Symbol *b)                               \
  X(Symbol *, vitrolib_gensym, const String *hint)                                                 \
  X(int64_t, vitrolib_statement_end, const String *text, int64_t offset)                           \
  /* system_error.c */                                                                             \
  X(int32_t, vitrolib_last_error, void)                                                            \
  /* tasks.c */                                                                                    \
  X(void *, vitrolib_first_context, Value *task)                                                   \
  X(void *, vitrolib_new_context, Value *task)                                                     \
  X(bool, vitrolib_give_stack, void *context)                                                      \
  X(Value *, vitrolib_current_task, void)                                                          \
  X(bool, vitrolib_may_switch, void)                                                               \
  X(bool, vitrolib_switch, void *context)                                                          \
  X(_Noreturn void, vitrolib_throw_escaped, void)                                                  \
  X(int64_t, vitrolib_interruptions, void)                                                         \
  X(bool, vitrolib_idle_until, int64_t deadline)                                                   \
  /* temporary.c */                                                                                \
  X(String *, vitrolib_unguessable_text, int64_t length)                                           \
  X(bool, vitrolib_add_temporary, const String *path, bool is_directory)                           \
  X(bool, vitrolib_remove_temporary, const String *path)                                           \
  /* timing.c */                                                                                   \
  X(void, vitrolib_start_usage, Usage *usage)                                                      \
  X(void, vitrolib_stop_usage, Usage *usage)                                                       \
  /* traces.c */                                                                                   \
  X(Value *, vitrolib_backtrace, void)                                                             \
  X(Value *, vitrolib_current_exceptions, void)                                                    \
  /* utf8.c */                                                                                     \
  X(uint64_t, vitrolib_hash_bytes, const uint8_t *bytes, int64_t count)                            \
  X(int64_t, vitrolib_find_byte, const uint8_t *bytes, int64_t count, uint8_t byte)                \
  X(int64_t, vitrolib_find_last_byte, const uint8_t *bytes, int64_t count, uint8_t byte)           \
  X(int64_t, vitrolib_find_bytes, const uint8_t *bytes, int64_t count, const uint8_t *part,        \
    int64_t part_count)                                                                            \
  X(bool, vitrolib_is_ascii, const uint8_t *bytes, int64_t count)                                  \
  X(bool, vitrolib_is_plain_text, const uint8_t *bytes, int64_t count)                             \
  X(bool, vitrolib_is_utf8, const uint8_t *bytes, int64_t count)                                   \
  X(int64_t, vitrolib_count_chars, const uint8_t *bytes, int64_t count)                            \
  X(String *, vitrolib_flip_case, const uint8_t *bytes, int64_t count, uint8_t first_letter)       \
  X(uint32_t, vitrolib_encode_char, uint32_t code)                                                 \
  X(int64_t, vitrolib_decode_char, uint32_t bits)                                                  \
  /* snoop/costs.c */                                                                              \
  X(Value *, vitrolib_recorded_instances, Recording *recording)                                    \
  X(Value *, vitrolib_recorded_compilations, Recording *recording)                                 \
  X(Value *, vitrolib_recorded_methods, Recording *recording)                                      \
  X(Value *, vitrolib_recorded_passes, const Recording *recording)                                 \
  /* snoop/excerpts.c */                                                                           \
  X(Value *, vitrolib_linked_listings, Instance *instance, Value *handles)                         \
  /* snoop/json.c */                                                                               \
  X(Value *, vitrolib_json, Value *value)                                                          \
  /* snoop/lines.c */                                                                              \
  X(Value *, vitrolib_recorded_tiers, const Recording *recording)                                  \
  X(Value *, vitrolib_recorded_lines, const Recording *recording)                                  \
  X(Value *, vitrolib_recorded_tallies, const Recording *recording)                                \
  /* snoop/live.c */                                                                               \
  X(void, vitrolib_trace_compiles, void)                                                           \
  /* snoop/recording.c */                                                                          \
  X(Recording *, vitrolib_start_recording, Value *mode)                                            \
  X(void, vitrolib_stop_recording, Recording *recording)                                           \
  X(Value *, vitrolib_phase_names, void)                                                           \
  X(Value *, vitrolib_recorded_totals, const Recording *recording)                                 \
  /* snoop/sources.c */                                                                            \
  X(Value *, vitrolib_recorded_backedges, const Recording *recording)                              \
  X(Value *, vitrolib_recorded_listings, const Recording *recording, const Instance *instance)     \
  X(Value *, vitrolib_library_source, const Symbol *file)                                          \
  /* snoop/symptoms.c */                                                                           \
  X(Value *, vitrolib_recorded_notes, Recording *recording, Symbol *kind)                          \
  /* snoop/trace.c */                                                                              \
  X(Value *, vitrolib_recorded_trace, Recording *recording, int64_t shortest)                      \
  /* snoop/trees.c */                                                                              \
  X(Value *, vitrolib_recorded_inference, Recording *recording)                                    \
  X(Value *, vitrolib_recorded_inference_parts, const Recording *recording)                        \
  X(Value *, vitrolib_recorded_invalidations, Recording *recording)
// clang-format on

#define DECLARE_NATIVE(Result, name, ...) Result name(__VA_ARGS__);
NATIVES(DECLARE_NATIVE)
#undef DECLARE_NATIVE
