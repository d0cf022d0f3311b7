// Desugaring of types: `A{T}`, `where`, and type definitions with their constructors and `new`.
#include "lang/lower/desugar.h"

// The struct whose constructors are being desugared.
struct Structure {
  Node *name; // a NODE_GLOBAL
  NodeList parameters;
  NodeList field_names, field_types; // a type may be NULL
  Node *own_type;    // what a plain `new` builds in the current constructor, if it can tell
  int *least_fields; // the fewest that any `new` fills in
};

bool is_any(const Node *type) {
  return (type->kind == NODE_NAME || type->kind == NODE_GLOBAL) && type->name == SYM("Any");
}

void collect_mentions(Lowering *l, const Node *node, Map *names) {
  check_nesting(l);
  if (node->kind == NODE_NAME) map_put(names, name_identity(node), names);
  for (int i = 0; node->kind == NODE_FORM && i < node->args.count; i++)
    collect_mentions(l, ARG(node, i), names);
}

TypeParameter parse_type_parameter(Lowering *l, Node *node) {
  TypeParameter parameter = {.name = node};
  if (IS_FORM(node, "<:") && node->args.count == 2) {
    parameter = (TypeParameter){ARG(node, 0), NULL, ARG(node, 1)};
  } else if (IS_FORM(node, ">:") && node->args.count == 2) {
    parameter = (TypeParameter){ARG(node, 0), ARG(node, 1), NULL};
  } else if (IS_FORM(node, "comparison") && node->args.count == 5) {
    if (is_name(ARG(node, 1), SYM("<:")) && is_name(ARG(node, 3), SYM("<:")))
      parameter = (TypeParameter){ARG(node, 2), ARG(node, 0), ARG(node, 4)};
    if (is_name(ARG(node, 1), SYM(">:")) && is_name(ARG(node, 3), SYM(">:")))
      parameter = (TypeParameter){ARG(node, 2), ARG(node, 4), ARG(node, 0)};
  }
  if (parameter.name->kind != NODE_NAME)
    REJECT(l, "invalid type parameter name %s", describe_node(parameter.name));
  return parameter;
}

NodeList needed_type_parameters(Lowering *l, NodeList parameters, Map *mentioned) {
  NodeList needed = {0};
  if (!parameters.count) return needed;
  bool *is_needed = NEW_ARRAY(bool, parameters.count);
  for (int i = parameters.count - 1; i >= 0; i--) {
    Node *name = parse_type_parameter(l, parameters.items[i]).name;
    if ((is_needed[i] = map_get(mentioned, name_identity(name))))
      collect_mentions(l, parameters.items[i], mentioned);
  }
  for (int i = 0; i < parameters.count; i++)
    if (is_needed[i]) PUSH(needed, parameters.items[i]);
  return needed;
}

static Term *type_variable(Lowering *l, Symbol *name, Node *lower, Node *upper) {
  return once_term(l, CALL(l, CORE(l, "type_var"), symbol_term(l, name),
                           lower ? desugar_type(l, lower) : CORE(l, "Bottom"),
                           upper ? desugar_type(l, upper) : CORE(l, "Any")));
}

Term *declare_type_parameter(Lowering *l, Node *node) {
  TypeParameter parameter = parse_type_parameter(l, node);
  Term *term = type_variable(l, parameter.name->name, parameter.lower, parameter.upper);
  term->variable->name = parameter.name;
  return term;
}

// `variables` is a block that makes TypeVars. Appends `body where {variables...}` as its value.
static Term *quantify(Lowering *l, Term *variables, Term *body) {
  for (int i = variables->parts.count - 1; i >= 0; i--)
    body = CALL(l, CORE(l, "union_all"), variables->parts.items[i], body);
  PUSH(variables->parts, body);
  return variables;
}

// `A{<:B}` is `A{S} where S<:B`.
Term *desugar_curly(Lowering *l, Node *form) {
  Term *variables = LEAF(l, TERM_BLOCK);
  NodeList parts = {0};
  for (int i = 0; i < form->args.count; i++) {
    Node *part = ARG(form, i);
    if (i && (IS_FORM(part, "<:") || IS_FORM(part, ">:")) && part->args.count == 1) {
      Node *bound = ARG(part, 0);
      Symbol *name = intern(format("#s%d", ++l->hidden_count));
      Term *variable = IS_FORM(part, "<:") ? type_variable(l, name, NULL, bound)
                                           : type_variable(l, name, bound, NULL);
      PUSH(variables->parts, variable);
      part = stand_in(variable);
    }
    PUSH(parts, part);
  }
  return quantify(l, variables, call_with(l, CALL(l, CORE(l, "apply_type")), parts));
}

Term *desugar_where(Lowering *l, Node *form) {
  Scope *outside = l->around.scope;
  Term *scope = open_scope(l, true);
  for (int i = 1; i < form->args.count; i++)
    PUSH(scope->parts, declare_type_parameter(l, ARG(form, i)));
  quantify(l, scope, desugar(l, ARG(form, 0)));
  l->around.scope = outside;
  return scope;
}

Node *enter_constructor(Lowering *l, Node *callee) {
  Structure *structure = l->around.structure;
  bool has_parameters = IS_FORM(callee, "curly");
  Node *name = has_parameters ? ARG(callee, 0) : callee;
  if (!structure || l->around.lambda->name || !is_name(name, structure->name->name)) return callee;
  if (!has_parameters) return structure->name;
  callee = form_node(callee->head, callee->args.items, callee->args.count);
  ARG(callee, 0) = structure->name;
  if (callee->args.count - 1 == structure->parameters.count) {
    l->around.structure = duplicate(structure, sizeof *structure);
    l->around.structure->own_type = callee;
  }
  return callee;
}

static Node *type_built_by(Lowering *l, Node *callee) {
  Structure *structure = l->around.structure;
  if (!IS_FORM(callee, "curly")) {
    if (structure->own_type) return structure->own_type;
    callee = FORM("curly", callee);
  }
  int count = callee->args.count - 1;
  bool has_splat = false;
  for (int i = 1; i <= count; i++) has_splat |= IS_FORM(ARG(callee, i), "...");
  if (!has_splat && count != structure->parameters.count)
    REJECT(l, "too %s type parameters specified in \"new{...}\"",
           count < structure->parameters.count ? "few" : "many");
  if (!count) return structure->name;
  Node *type = form_node(callee->head, callee->args.items, callee->args.count);
  ARG(type, 0) = structure->name;
  return type;
}

Term *desugar_new(Lowering *l, Node *call) {
  Structure *structure = l->around.structure;
  Term *type = once_term(l, desugar_type(l, type_built_by(l, ARG(call, 0))));
  NodeList values = args_from(call, 1);
  int plain_count = 0;
  for (int i = 0; i < values.count; i++) {
    if (IS_FORM(values.items[i], "parameters") || IS_FORM(values.items[i], "kw"))
      reject(l, "\"new\" does not accept keyword arguments");
    plain_count += !IS_FORM(values.items[i], "...");
  }
  if (plain_count > structure->field_names.count)
    REJECT(l, "new: too many arguments (expected %d)", structure->field_names.count);
  if (plain_count < *structure->least_fields) *structure->least_fields = plain_count;
  if (plain_count < values.count)
    return call_with(l, CALL(l, BASE(l, "new_converting"), type), values);

  Term *result = CALL(l, CORE(l, "new_struct"), type);
  for (int i = 0; i < values.count; i++) {
    Term *value = desugar(l, values.items[i]);
    if (structure->field_types.items[i])
      value = converted_term(l, value, CALL(l, CORE(l, "fieldtype"), type, int_term(l, i + 1)));
    PUSH(result->parts, value);
  }
  return result;
}

// A type definition, taken apart.
typedef struct {
  Structure structure;
  Symbol *kind;
  Node *written_name, *supertype;
  Term *const_flags;
  Node *constructors; // a block
  bool has_constructors;
  int least_fields;
  Map has_field;
} TypeDefinition;

static void parse_heading(Lowering *l, TypeDefinition *definition, Node *heading) {
  if (IS_FORM(heading, "<:") && heading->args.count == 2) {
    definition->supertype = ARG(heading, 1);
    heading = ARG(heading, 0);
  }
  if (IS_FORM(heading, "curly")) {
    definition->structure.parameters = args_from(heading, 1);
    heading = ARG(heading, 0);
  }
  if (heading->kind != NODE_NAME && heading->kind != NODE_GLOBAL)
    reject(l, "invalid type signature");
  definition->written_name = heading;
  definition->structure.name = // hygiene does not apply to the name of a type
      heading->kind == NODE_GLOBAL ? heading : global_node(l->options->module, heading->name);
  definition->const_flags = CALL(l, CORE(l, "tuple"));
  definition->constructors = EMPTY_FORM("block");
}

static void parse_member(Lowering *l, TypeDefinition *definition, Node *member) {
  check_nesting(l);
  if (IS_FORM(member, "documented")) member = ARG(member, 1);
  if (IS_FORM(member, "block")) {
    for (int i = 0; i < member->args.count; i++) parse_member(l, definition, ARG(member, i));
    return;
  }
  if (member->kind == NODE_LINE) l->location = member->location;
  // With one thread, every field is atomic.
  bool is_const = IS_FORM(member, "const"), is_atomic = IS_FORM(member, "atomic");
  Node *field = is_const || is_atomic ? ARG(member, 0) : member;
  bool is_typed = IS_FORM(field, "::") && field->args.count == 2;
  Node *name = is_typed ? ARG(field, 0) : field;
  if (name->kind != NODE_NAME) {
    if (is_typed || (IS_FORM(field, "=") && !is_method_definition(field)))
      REJECT(l, "%s inside type definition is reserved", describe_node(field));
    PUSH(definition->constructors->args, member);
    definition->has_constructors |= member->kind == NODE_FORM;
    return;
  }
  if ((is_const || is_atomic) && definition->kind != SYM("mutable"))
    REJECT(l, "invalid field attribute %s for immutable struct", member->head->text);
  if (map_get(&definition->has_field, name->name))
    REJECT(l, "duplicate field name: \"%s\" is not unique", name->name->text);
  map_put(&definition->has_field, name->name, name);
  PUSH(definition->structure.field_names, name);
  PUSH(definition->structure.field_types,
       is_typed && !is_any(ARG(field, 1)) ? ARG(field, 1) : NULL);
  PUSH(definition->const_flags->parts, bool_term(l, is_const));
}

// `(self::Type{type})(fields...) where {parameters...} = builder(fields...)`. `types` may be empty.
static Term *default_constructor(Lowering *l, Structure *structure, Node *self, Node *type,
                                 NodeList types, Node *builder) {
  Node *signature = FORM("call", FORM("::", self, FORM("curly", CORE_NODE(l, "Type"), type)));
  Expansion *private = NEW(Expansion); // a field may have the name of a type parameter
  private->home = l->options->module;
  for (int i = 0; i < structure->field_names.count; i++) {
    Node *field = name_node(structure->field_names.items[i]->name);
    field->expansion = private;
    if (is_placeholder(field)) field = made_up_name();
    PUSH(signature->args,
         types.count && types.items[i] ? FORM("::", field, types.items[i]) : field);
    PUSH(builder->args, field);
  }
  signature = FORM("where", signature);
  for (int i = 0; i < structure->parameters.count; i++)
    PUSH(signature->args, structure->parameters.items[i]);
  Term *term = desugar(l, FORM("function", signature, builder));
  Lambda *lambda = term->definition->methods.items[0];
  lambda->name = structure->name->name;
  lambda->flags |= FUNCTION_INLINE | FUNCTION_IMPLICIT;
  return term;
}

static Node *with_parameters(Lowering *l, const Structure *structure, Node *type) {
  if (!structure->parameters.count) return type;
  Node *curly = FORM("curly", type);
  for (int i = 0; i < structure->parameters.count; i++)
    PUSH(curly->args, parse_type_parameter(l, structure->parameters.items[i]).name);
  return curly;
}

// One constructor converts any arguments to the field types. Another takes exactly those types, and
// finds the type's parameters from them if it can.
static Term *default_constructors(Lowering *l, Structure *structure, Node *type) {
  Node *self = structure->own_type = made_up_name();
  Term *block = LEAF(l, TERM_BLOCK);
  NodeList types = {0};
  Map mentioned = {0};
  bool has_typed_field = false;
  for (int i = 0; i < structure->field_types.count; i++) {
    Node *written = structure->field_types.items[i];
    if (written && structure->parameters.count)
      collect_mentions(l, written, &mentioned);
    else if (written)
      written = FORM("call", CORE_NODE(l, "fieldtype"), type, int_node(i + 1));
    has_typed_field |= written != NULL;
    PUSH(types, written);
  }
  NodeList inferable = needed_type_parameters(l, structure->parameters, &mentioned);
  if (has_typed_field && inferable.count == structure->parameters.count) {
    Node *builder = FORM("call", CORE_NODE(l, "new_struct"), with_parameters(l, structure, self));
    PUSH(block->parts, default_constructor(l, structure, self, type, types, builder));
  }
  PUSH(block->parts, default_constructor(l, structure, self, with_parameters(l, structure, type),
                                         (NodeList){0}, FORM("call", name_node(SYM("new")))));
  return block;
}

// Declares the type, then completes it with the supertype and field types, which may mention it.
static Term *type_creation(Lowering *l, TypeDefinition *definition, Term *least_fields) {
  Structure *structure = &definition->structure;
  Scope *outside = l->around.scope;
  // Inside a `let` or a test set, an outer constructor must not make a local function.
  PUSH(outside->globals, structure->name);
  Term *scope = open_scope(l, false);
  Term *variables = CALL(l, CORE(l, "tuple")), *names = CALL(l, CORE(l, "tuple"));
  for (int i = 0; i < structure->parameters.count; i++)
    PUSH(variables->parts, declare_type_parameter(l, structure->parameters.items[i]));
  for (int i = 0; i < structure->field_names.count; i++)
    PUSH(names->parts, symbol_term(l, structure->field_names.items[i]->name));
  Term *declare = declaration(l, CORE(l, "declare_type"), structure->name);
  Term *details[] = {symbol_term(l, definition->kind), variables, names, definition->const_flags,
                     least_fields};
  for (int i = 0; i < COUNT_OF(details); i++) PUSH(declare->parts, details[i]);

  Term *type = once_term(l, declare);
  type->variable->name = name_node(structure->name->name);
  PUSH(scope->parts, type);
  if (definition->written_name->kind == NODE_NAME && definition->written_name->expansion) {
    Node *name = definition->written_name;
    map_put(&name->expansion->verbatim, name->name, name);
    PUSH(scope->parts, type = once_term(l, type));
    type->variable->name = name;
  }
  Term *supertype =
      once_term(l, definition->supertype ? desugar_type(l, definition->supertype) : CORE(l, "Any"));
  PUSH(scope->parts, CALL(l, CORE(l, "set_supertype"), type, supertype));
  Term *complete = CALL(l, CORE(l, "complete_type"), type, supertype);
  for (int i = 0; i < structure->field_types.count; i++) {
    Node *written = structure->field_types.items[i];
    PUSH(complete->parts, written ? desugar_type(l, written) : CORE(l, "Any"));
  }
  PUSH(scope->parts, complete);
  l->around.scope = outside;
  return scope;
}

static Term *fieldless_type(Lowering *l, Symbol *kind, Node *heading, Term *size) {
  TypeDefinition definition = {.kind = kind};
  parse_heading(l, &definition, heading);
  Term *type = type_creation(l, &definition, size);
  return BLOCK(l, constant_definition(l, definition.structure.name, type), nothing_term(l));
}

Term *desugar_abstract(Lowering *l, Node *form) {
  require_toplevel(l, "abstract type");
  return fieldless_type(l, SYM("abstract"), ARG(form, 0), int_term(l, 0));
}

Term *desugar_primitive(Lowering *l, Node *form) {
  require_toplevel(l, "primitive type");
  return fieldless_type(l, SYM("primitive"), ARG(form, 0), desugar(l, ARG(form, 1)));
}

Term *desugar_struct(Lowering *l, Node *form) {
  require_toplevel(l, "struct");
  if (ARG(form, 0)->kind != NODE_BOOL) REJECT(l, "malformed %s", describe_node(form));
  TypeDefinition definition = {.kind = ARG(form, 0)->boolean ? SYM("mutable") : SYM("immutable")};
  Structure *structure = &definition.structure;
  Location location = l->location;
  parse_heading(l, &definition, ARG(form, 1));
  parse_member(l, &definition, ARG(form, 2));
  l->location = location;

  Term *least_fields = nothing_term(l); // known once the constructors have been seen
  Term *type = once_term(l, type_creation(l, &definition, least_fields));
  Term *constant = constant_definition(l, structure->name, type);

  Surroundings outside = l->around;
  definition.least_fields = structure->field_names.count;
  structure->least_fields = &definition.least_fields;
  l->around.structure = structure;
  Term *scope = open_scope(l, false);
  PUSH(scope->parts, definition.has_constructors
                         ? desugar(l, definition.constructors)
                         : default_constructors(l, structure, stand_in(type)));
  l->around = outside;
  least_fields->node = int_node(definition.least_fields);
  return BLOCK(l, type, constant, scope, nothing_term(l));
}
