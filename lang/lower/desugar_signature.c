// Taking signatures apart, and rejecting malformed ones; see desugar_signature.h.
#include "lang/lower/desugar_signature.h"

static Node *without_nospecialize(Node *node, Parameter *parameter) {
  if (!IS_FORM(node, "meta") || node->args.count != 2 ||
      !is_name(ARG(node, 0), SYM("nospecialize")))
    return node;
  parameter->nospecialize = true;
  return ARG(node, 1);
}

static Parameter parse_parameter(Lowering *l, Node *node) {
  Parameter parameter = {0};
  node = without_nospecialize(node, &parameter);
  if (IS_FORM(node, "kw") || IS_FORM(node, "=")) {
    parameter.default_value = ARG(node, 1);
    node = without_nospecialize(ARG(node, 0), &parameter);
  }
  if ((parameter.is_splat = IS_FORM(node, "...")))
    node = without_nospecialize(ARG(node, 0), &parameter);
  if (IS_FORM(node, "::")) {
    parameter.type = ARG(node, node->args.count - 1);
    node = node->args.count == 2 ? ARG(node, 0) : made_up_name();
  }
  parameter.is_variadic =
      parameter.is_splat || (parameter.type && last_name(parameter.type) == SYM("Vararg"));
  if (IS_FORM(node, "tuple")) parameter.pattern = node;
  if (parameter.pattern || is_placeholder(node)) node = made_up_name();
  if (node->kind != NODE_NAME)
    REJECT(l, "%s is not a valid function argument name", describe_node(node));
  parameter.name = node;
  return parameter;
}

static void parse_keywords(Lowering *l, MethodSyntax *method, NodeList items) {
  for (int i = 0; i < items.count; i++) {
    if (items.items[i]->kind == NODE_LINE) continue;
    if (IS_FORM(items.items[i], "parameters"))
      reject(l, "more than one semicolon in argument list");
    Parameter keyword = parse_parameter(l, items.items[i]);
    keyword.is_keyword = true;
    keyword.is_variadic = false;
    if (keyword.pattern || (is_made_up(keyword.name) && !keyword.is_splat))
      reject(l, "invalid keyword argument syntax: a keyword needs a name");
    if (keyword.is_splat && (i + 1 < items.count || keyword.default_value))
      reject(l, "invalid \"...\" on non-final keyword argument");
    if (keyword.name->expansion) map_put(&keyword.name->expansion->verbatim, keyword.name->name, l);
    PUSH(method->keywords, keyword);
  }
}

static void parse_parameters(Lowering *l, MethodSyntax *method, NodeList items) {
  Parameter previous = {0};
  for (int i = 0; i < items.count; i++) {
    if (IS_FORM(items.items[i], "parameters")) {
      if (method->keywords.count) reject(l, "more than one semicolon in argument list");
      parse_keywords(l, method, items.items[i]->args);
      continue;
    }
    Parameter parameter = parse_parameter(l, items.items[i]);
    if (previous.is_variadic) reject(l, "invalid \"...\" on non-final argument");
    if (previous.default_value && !parameter.default_value && !parameter.is_variadic)
      reject(l, "optional positional arguments must occur at end");
    PUSH(method->positional, previous = parameter);
  }
}

static Node *own_type(Lowering *l) { return stand_in(LEAF(l, TERM_OWN_TYPE)); }

static void parse_callee(Lowering *l, MethodSyntax *method, Node *callee) {
  callee = enter_constructor(l, callee);
  method->function = (Parameter){.name = made_up_name()};
  method->name = last_name(callee);
  if (callee->kind == NODE_NAME || callee->kind == NODE_GLOBAL) {
    if (undotted(callee) || is_placeholder(callee) || callee->name == SYM("ccall"))
      REJECT(l, "invalid function name %s", describe_node(callee));
    method->result->name = callee;
    method->function.type = own_type(l);
  } else if (IS_FORM(callee, "::")) {
    method->function = parse_parameter(l, callee);
    if (method->function.is_variadic) reject(l, "invalid function name: a Vararg");
    Node *type = method->function.type;
    bool is_constructor = IS_FORM(type, "curly") && type->args.count == 2 &&
                          last_name(type) == SYM("Type") && last_name(ARG(type, 1));
    method->name = last_name(is_constructor ? ARG(type, 1) : type);
  } else if (IS_FORM(callee, "curly")) {
    method->function.type = FORM("curly", CORE_NODE(l, "Type"), callee);
  } else if (method->name || callee->kind == NODE_VALUE) {
    if (l->options->is_package && IS_FORM(callee, "."))
      callee = FORM("call", BASE_NODE(l, "function_to_extend"), ARG(callee, 0), ARG(callee, 1));
    method->function.type = FORM("call", CORE_NODE(l, "Typeof"), callee);
  } else {
    REJECT(l, "invalid function name %s", describe_node(callee));
  }
  if (!method->name) method->name = SYM("callable");
}

static void parse_anonymous(Lowering *l, MethodSyntax *method, Node *parameters) {
  method->result->is_anonymous = true;
  method->name = intern(format("#%d", ++l->hidden_count));
  method->function = (Parameter){.name = made_up_name(), .type = own_type(l)};
  if (IS_FORM(parameters, "block") && parameters->args.count) { // `(x; k = 1) -> ...`
    parse_keywords(l, method, args_from(parameters, 1));
    parameters = FORM("tuple", ARG(parameters, 0));
  }
  bool is_list = IS_FORM(parameters, "tuple") || IS_FORM(parameters, "block");
  parse_parameters(l, method, is_list ? parameters->args : FORM("tuple", parameters)->args);
}

void parse_signature(Lowering *l, MethodSyntax *method, Node *signature, bool is_arrow) {
  for (;; signature = ARG(signature, 0)) {
    if (IS_FORM(signature, "where")) {
      for (int i = 1; i < signature->args.count; i++)
        PUSH(method->type_parameters, ARG(signature, i));
    } else if (!is_arrow && !method->return_type && IS_FORM(signature, "::") &&
               signature->args.count == 2 && ARG(signature, 0)->kind == NODE_FORM) {
      method->return_type = ARG(signature, 1);
    } else {
      break;
    }
  }
  if (!is_arrow && IS_FORM(signature, "call")) {
    parse_callee(l, method, ARG(signature, 0));
    parse_parameters(l, method, args_from(signature, 1));
  } else {
    parse_anonymous(l, method, signature);
  }
}
