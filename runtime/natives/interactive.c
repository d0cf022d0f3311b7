// What the prompt needs from the runtime; stdlib/repl/ calls these.
#include "runtime/builtins/define.h"
#include "runtime/dispatch/call.h"
#include "runtime/interp/tier.h"
#include "runtime/load/eval.h"
#include "runtime/load/front_end.h"
#include "runtime/load/library.h"
#include "runtime/natives/listing.h"
#include "runtime/natives/methods.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

// Parses as far as it can, and returns what stopped it, if anything.
static SyntaxError skim(Source *source) {
  Location start;
  SyntaxError error;
  while (parse_statement(source, &start, &error)) continue;
  return error;
}

// Whether more text could make this valid.
bool vitrolib_is_unfinished(const String *text) {
  return skim(&(Source){text->bytes, (size_t)text->length, NULL, 0, 1}).is_incomplete;
}

bool vitrolib_ends_in_semicolon(const String *text) {
  Source source = {text->bytes, (size_t)text->length, NULL, 0, 1};
  skim(&source);
  return source.ended_in_semicolon;
}

static const SourceText *source_text(const String *text, Symbol *file) {
  SourceText *source = duplicate(&(SourceText){file}, sizeof *source);
  text_append(&source->text, text->bytes, (size_t)text->length);
  return source;
}

// The mode for entries. Under --compile=all, the prompt would take seconds to compile itself.
static CompileMode entry_mode;

void vitrolib_leave_entry(void) {
  entry_mode = settings.compile_mode;
  trace_floor = 0;
  if (settings.compile_mode == COMPILE_ALL) settings.compile_mode = COMPILE_YES;
}

// Runs an entry in Main and leaves its value in `ans`. After a syntax error, none of it runs.
// vitrolib_leave_entry() must come before the first entry, and after each.
Value *vitrolib_eval_entry(const String *text, const String *name) {
  settings.compile_mode = entry_mode;
  Source source = {text->bytes, (size_t)text->length, intern(name->bytes), 0, 1};
  Node *entry = EMPTY_FORM("toplevel");
  // Stack traces end here, without the prompt's own calls.
  struct Frame *prompt = state.frame;
  state.frame = NULL;
  trace_floor = (uintptr_t)__builtin_frame_address(0);
  Location start = {0};
  for (Node *tree; (tree = next_statement(&source, &start));) {
    PUSH(entry->args, line_node(start));
    PUSH(entry->args, tree);
  }
  const SourceText *outer = state.source;
  state.source = source_text(text, source.file);
  Value *result = eval_in_scope(main_module, entry, start, SCOPE_PROMPT);
  state.source = outer;
  state.frame = prompt;
  // The program may have taken the name for something that cannot hold any value.
  Binding *ans = binding_of(main_module, SYM("ans"));
  bool is_free =
      ans->kind == BINDING_UNKNOWN || (ans->kind == BINDING_VARIABLE && !ans->declared_type);
  if (is_free && entry->args.count) assign_global(ans, result);
  return result;
}

// The whole file or entry that defined a method, as it was then; or nothing.
Value *vitrolib_method_source(const Method *method) {
  const Text *text = text_of_file(method->ir->source, method->ir->location.file);
  return text ? VALUE(new_string(text->bytes, text->length)) : nothing_value;
}

// The keywords that a method of Core.kwcall takes out of its named tuple: its named variables.
Value *vitrolib_keyword_names(Method *sorter) {
  const IrFunction *ir = method_body(sorter)->ir;
  ValueList names = {0};
  for (int i = ir->argument_count; i < ir->slots.count; i++)
    if (ir->slots.items[i].name) PUSH(names, VALUE(ir->slots.items[i].name));
  return vector_of(names);
}

static void do_nothing(int number) { (void)number; }

// While a child has the terminal, Ctrl-C is for it alone, as under system(). The child would
// inherit SIG_IGN, but not a handler. Calls come in pairs, which may overlap.
void vitrolib_ignore_ctrl_c(bool ignores) {
  static struct sigaction usual;
  static int depth;
  if (ignores && depth++ == 0)
    sigaction(SIGINT, &(struct sigaction){.sa_handler = do_nothing}, &usual);
  if (!ignores && --depth == 0) sigaction(SIGINT, &usual, NULL);
}

// ---- For `includet`

// What `function` evaluates belongs to the file at this absolute path, which holds `text`.
Value *vitrolib_call_in_file(Value *function, const String *text, Symbol *file) {
  const SourceText *outer = state.source;
  const char *outer_path = state.source_path;
  state.source = source_text(text, file);
  state.source_path = file->text;
  Value *result = CALL(function);
  state.source = outer;
  state.source_path = outer_path;
  return result;
}

static Map definitions; // to a ValueList of methods, from the name of each file that is watched

static void note_definition(Method *method) {
  ValueList *methods = state.source ? map_get(&definitions, state.source->file) : NULL;
  if (methods) PUSH(*methods, method_handle(method));
}

// The methods that evaluating a file has defined since the last call. The first call starts
// watching.
Value *vitrolib_take_definitions(Symbol *file) {
  const ValueList *methods = map_get(&definitions, file);
  map_put(&definitions, file, NEW(ValueList));
  on_definition = note_definition;
  return vector_of(methods ? *methods : (ValueList){0});
}

bool vitrolib_is_current(const Method *method) { return method->worlds.last == LAST_WORLD; }

void vitrolib_delete_method(Method *method) {
  if (!method->is_library && vitrolib_is_current(method)) delete_method(method);
}

// ---- For help and completion

static void list_own_docstrings(const Binding *binding, ValueList *pairs) {
  for (int i = 0; i < binding->docs.count; i++) {
    PUSH(*pairs, binding->docs.items[i].text);
    PUSH(*pairs, nothing_value);
  }
}

// A Vector{Any} of all that is written about the name, as `module` sees it. Each docstring is
// followed by the library's definition as an Expr, or by `nothing` if it is a program's own.
Value *vitrolib_docstrings(Module *module, Symbol *name) {
  Binding *binding = binding_of(module, name);
  Binding *owner = resolve_binding(binding);
  ValueList pairs = {0};
  if (owner->module->is_library) library_list_docstrings(owner->module, owner->name, &pairs);
  if (owner != binding) list_own_docstrings(owner, &pairs);
  list_own_docstrings(binding, &pairs);
  return vector_of(pairs);
}

// A Vector{Any} of the names that start with `prefix` and mean something in `module`. Some may
// repeat. Finding them loads nothing of the library's.
Value *vitrolib_names_starting(Module *module, const String *prefix) {
  ValueList names = {0};
  for (int u = -1; u < module->usings.count; u++) {
    bool is_own = u < 0;
    Module *source = is_own ? module : module->usings.items[u];
    if (source->is_library && (is_own || !module->is_library))
      library_list_names(source, !is_own, &names);
    for (int i = 0; i < source->bindings.capacity; i++) {
      const Binding *binding = source->bindings.entries[i].value;
      if (binding && (is_own ? binding->kind >= BINDING_USED : binding->is_exported))
        PUSH(names, VALUE(binding->name));
    }
  }
  ValueList matches = {0};
  for (int i = 0; i < names.count; i++) {
    const char *name = ((Symbol *)names.items[i])->text;
    if (!strncmp(name, prefix->bytes, (size_t)prefix->length) && !strchr(name, '#'))
      PUSH(matches, string_value(name));
  }
  return vector_of(matches);
}
