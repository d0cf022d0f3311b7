// Syntax trees as values: converting between the front end's nodes and Expr, node for node.
#include "runtime/builtins/builtins.h"
#include "runtime/load/front_end.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/module.h"
#include "runtime/object/vector.h"

#include <string.h>

static Value *new_library_struct(const char *name, Value **fields, int count) {
  return new_struct((DataType *)base_value(name), fields, count);
}

static bool is_library_struct(const Value *value, const Symbol *name) {
  return value->type->name->name == name && value->type->name->module == base_module;
}

Value *new_expr(Symbol *head, Value *const *args, int count) {
  return new_library_struct("Expr", (Value *[]){VALUE(head), new_vector(args, count)}, 2);
}

enum { INTEGER_WIDTHS = 5 };
static DataType *const *const integer_types[2][INTEGER_WIDTHS] = {
    {&type_UInt8, &type_UInt16, &type_UInt32, &type_UInt64, &type_UInt128},
    {&type_Int8, &type_Int16, &type_Int32, &type_Int64, &type_Int128}};

static Value *integer_value(const Node *node) {
  int width = __builtin_ctz((unsigned)node->integer.bits / 8);
  uint64_t words[] = {node->integer.low, node->integer.high};
  return box_bits(*integer_types[node->integer.is_signed][width], words);
}

Value *node_to_value(const Node *node) {
  check_stack();
  switch (node->kind) {
  case NODE_NAME: return VALUE(node->name);
  case NODE_FORM: {
    Value **args = NEW_ARRAY(Value *, node->args.count);
    for (int i = 0; i < node->args.count; i++) args[i] = node_to_value(node->args.items[i]);
    return new_expr(node->head, args, node->args.count);
  }
  case NODE_QUOTED:
    return new_library_struct("QuoteNode", (Value *[]){node_to_value(node->quoted)}, 1);
  case NODE_LINE: {
    Value *file = node->location.file ? VALUE(node->location.file) : nothing_value;
    return new_library_struct("LineNumberNode", (Value *[]){box_int(node->location.line), file}, 2);
  }
  case NODE_GLOBAL: {
    Value *module = node->module ? node->module : core_module;
    return new_library_struct("GlobalRef", (Value *[]){module, VALUE(node->name)}, 2);
  }
  case NODE_NOTHING: return nothing_value;
  case NODE_BOOL: return box_bool(node->boolean);
  case NODE_INTEGER: return integer_value(node);
  case NODE_FLOAT:
    if (node->real.bits == 64) return box_float(node->real.value);
    return box_bits(type_Float32, &(float){(float)node->real.value});
  case NODE_CHAR: return box_bits(type_Char, &node->character);
  case NODE_STRING: return VALUE(new_string(node->string.bytes, node->string.length));
  case NODE_VALUE: break;
  }
  return node->value;
}

static Node *expr_to_node(Value *expr) {
  const Vector *args = (Vector *)get_field(expr, 1);
  Node **nodes = NEW_ARRAY(Node *, args->length);
  for (int64_t i = 0; i < args->length; i++) nodes[i] = value_to_node(vector_get(args, i));
  Symbol *head = (Symbol *)get_field(expr, 0);
  // Lowering cannot tell a module from any other value.
  if (head == SYM("hygienic-scope") && args->length >= 2 && nodes[1]->kind == NODE_VALUE)
    expect(nodes[1]->value, type_Module, "hygienic-scope");
  // The quoted field of `a.$b` is code, which an enclosing quote must be able to look into.
  if (head == SYM(".") && args->length == 2 && nodes[1]->kind == NODE_QUOTED)
    nodes[1] = quoted_node(value_to_node(get_field(vector_get(args, 1), 0)));
  return form_node(head, nodes, (int)args->length);
}

// Lowering looks into only these literals; any other value passes through it untouched.
Node *value_to_node(Value *value) {
  check_stack();
  DataType *type = value->type;
  if (type == type_Symbol) return name_node((Symbol *)value);
  if (type == type_Nothing) return new_node(NODE_NOTHING);
  if (type == type_Bool) return bool_node(value == true_value);
  if (type == type_Int64) return int_node(unbox_int(value));
  if (type == type_String)
    return string_node(((String *)value)->bytes, (size_t)((String *)value)->length);
  if (is_library_struct(value, SYM("Expr"))) return expr_to_node(value);
  if (is_library_struct(value, SYM("QuoteNode"))) {
    // A quoted Expr is one particular object, which must come out again uncopied.
    Value *quoted = get_field(value, 0);
    return quoted_node(is_library_struct(quoted, SYM("Expr")) ? value_node(quoted)
                                                              : value_to_node(quoted));
  }
  if (is_library_struct(value, SYM("GlobalRef")))
    return global_node(get_field(value, 0), (Symbol *)get_field(value, 1));
  if (is_library_struct(value, SYM("LineNumberNode"))) {
    Value *file = get_field(value, 1);
    return line_node((Location){file == nothing_value ? NULL : (Symbol *)file,
                                (int)unbox_int(get_field(value, 0))});
  }
  return value_node(value);
}

Node *literal_node(void *boxed) {
  const Value *value = boxed;
  Node *node = new_node(value->type == type_Char ? NODE_CHAR : NODE_FLOAT);
  if (value->type == type_Char) node->character = *(uint32_t *)payload(value);
  if (value->type == type_Float64)
    node->real.value = *(double *)payload(value), node->real.bits = 64;
  if (value->type == type_Char || value->type == type_Float64) return node;
  for (int i = 0; i < 2 * INTEGER_WIDTHS; i++) {
    if (value->type != *integer_types[i / INTEGER_WIDTHS][i % INTEGER_WIDTHS]) continue;
    *node = (Node){NODE_INTEGER, .integer = {.bits = 8 << i % INTEGER_WIDTHS, i / INTEGER_WIDTHS}};
    memcpy(&node->integer, payload(value), (size_t)node->integer.bits / 8);
    return node;
  }
  return NULL;
}
