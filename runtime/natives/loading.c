// Parsing, expanding and evaluating code at a script's request.
#include "runtime/load/eval.h"
#include "runtime/load/front_end.h"
#include "runtime/load/library.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"
#include "runtime/object/vector.h"

#include <string.h>

// Each statement comes after its line.
Value *vitrolib_parse(String *text, Symbol *file, int64_t line) {
  Source source = {text->bytes, (size_t)text->length, file, 0, (int)line};
  ValueList statements = {0};
  Location start;
  for (Node *tree; (tree = next_statement(&source, &start));) {
    PUSH(statements, node_to_value(line_node(start)));
    PUSH(statements, node_to_value(tree));
  }
  return vector_of(statements);
}

Value *vitrolib_macroexpand(Module *module, Value *expression, bool is_recursive) {
  return node_to_value(macroexpand(module, value_to_node(expression), is_recursive));
}

Value *vitrolib_include(Module *module, String *path, Value *transform) {
  if (memchr(path->bytes, '\0', (size_t)path->length))
    throw_argument_error("embedded NULs are not allowed in a file's name");
  return eval_file(module, path->bytes,
                   (Reading){.transform = transform == nothing_value ? NULL : transform});
}

Value *vitrolib_include_string(Module *module, String *text, const char *file) {
  return eval_text(module, text->bytes, (size_t)text->length, file, (Reading){SCOPE_FILE});
}

Value *vitrolib_source_path(void) {
  return state.source_path ? string_value(state.source_path) : nothing_value;
}

Module *vitrolib_new_module(Symbol *name, bool uses_base, bool has_default_names) {
  return new_detached_module(name, uses_base, has_default_names);
}

Value *vitrolib_library_module(Symbol *name) {
  Module *module = library_root_module(name);
  return module ? VALUE(module) : nothing_value;
}

Value *vitrolib_imported_modules(void) { return vector_of(imported_library_modules); }
