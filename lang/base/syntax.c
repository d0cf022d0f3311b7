// Constructors for syntax trees, and their S-expression form.
#include "lang/base/syntax.h"

#include <inttypes.h>

Node *new_node(NodeKind kind) {
  Node *node = NEW(Node);
  node->kind = kind;
  return node;
}

static Node *copy_of(Node node) { return duplicate(&node, sizeof node); }

Node *name_node(Symbol *name) { return copy_of((Node){NODE_NAME, .name = name}); }
Node *quoted_node(Node *quoted) { return copy_of((Node){NODE_QUOTED, .quoted = quoted}); }
Node *line_node(Location location) { return copy_of((Node){NODE_LINE, .location = location}); }
Node *bool_node(bool value) { return copy_of((Node){NODE_BOOL, .boolean = value}); }
Node *value_node(void *value) { return copy_of((Node){NODE_VALUE, .value = value}); }

Node *global_node(void *module, Symbol *name) {
  return copy_of((Node){NODE_GLOBAL, .name = name, .module = module});
}

Node *int_node(int64_t value) {
  uint64_t high = value < 0 ? UINT64_MAX : 0;
  return copy_of((Node){NODE_INTEGER, .integer = {(uint64_t)value, high, 64, true}});
}

Node *string_node(const char *bytes, size_t length) {
  return copy_of((Node){NODE_STRING, .string = {bytes, length}});
}

Node *form_node(Symbol *head, Node *const *args, int count) {
  NodeList list = {count ? duplicate(args, (size_t)count * sizeof(Node *)) : NULL, count, count};
  return copy_of((Node){NODE_FORM, .head = head, .args = list});
}

Node *callee_of(const Node *signature) {
  while (IS_FORM(signature, "where") || (IS_FORM(signature, "::") && signature->args.count == 2))
    signature = signature->args.items[0];
  return IS_FORM(signature, "call") ? signature->args.items[0] : NULL;
}

void print_node(Text *out, const Node *node) {
  switch (node->kind) {
  case NODE_NAME: text_printf(out, "%s", node->name->text); break;
  case NODE_GLOBAL: text_printf(out, "(global-ref %s)", node->name->text); break;
  case NODE_LINE: text_printf(out, "(line %d)", node->location.line); break;
  case NODE_NOTHING: text_printf(out, "nothing"); break;
  case NODE_BOOL: text_printf(out, node->boolean ? "true" : "false"); break;
  case NODE_FLOAT: text_printf(out, "(float%d %.17g)", node->real.bits, node->real.value); break;
  case NODE_CHAR: text_printf(out, "(char %08" PRIx32 ")", node->character); break;
  case NODE_VALUE: text_printf(out, "(value)"); break;
  case NODE_STRING:
    text_printf(out, "\"%.*s\"", (int)node->string.length, node->string.bytes);
    break;
  case NODE_INTEGER:
    if (node->integer.is_signed)
      text_printf(out, "%" PRId64, (int64_t)node->integer.low);
    else
      text_printf(out, "0x%0*" PRIx64, node->integer.bits / 4, node->integer.low);
    break;
  case NODE_QUOTED:
    text_printf(out, "'");
    print_node(out, node->quoted);
    break;
  case NODE_FORM:
    text_printf(out, "(%s", node->head->text);
    for (int i = 0; i < node->args.count; i++) {
      text_printf(out, " ");
      print_node(out, node->args.items[i]);
    }
    text_printf(out, ")");
    break;
  }
}
