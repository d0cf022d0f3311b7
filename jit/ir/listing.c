// Typed IR as text. Types and constants are shown by the library, as a program would see them.
#include "jit/ir/typed.h"
#include "runtime/dispatch/call.h"

typedef struct {
  Text text;
  Map numbers; // of operations and variables, from 1
  intptr_t ops, variables;
} Listing;

static const char *shown(Value *value) {
  enum { LONGEST = 200 };
  const TypeName *name = value->type->name;
  if (name->is_function && !name->is_closure) return name->name->text + 1;
  State before = begin_service();
  String *text = (String *)expect(CALL(base_value("repr"), value), type_String, "repr");
  end_service(before);
  if (text->length <= LONGEST || is_type(value)) return text->bytes;
  return format("<%s>", shown(VALUE(value->type)));
}

static intptr_t number_of(Listing *listing, const void *thing, intptr_t *counter) {
  if (!map_get(&listing->numbers, thing)) map_put(&listing->numbers, thing, (void *)++*counter);
  return (intptr_t)map_get(&listing->numbers, thing);
}

static const char *name_of(Listing *listing, const Op *op) {
  if (op->kind == OP_CONSTANT) return shown(op->fact->constant);
  return format("%%%td", number_of(listing, op, &listing->ops));
}

static const char *variable_name(Listing *listing, const Variable *variable) {
  return format("%s@%td", variable->name ? variable->name->text : "",
                number_of(listing, variable, &listing->variables));
}

static const char *arguments(Listing *listing, const Op *op, int from) {
  Text text = {0};
  text_append(&text, "", 0);
  for (int i = from; i < op->count; i++)
    text_printf(&text, "%s%s", i > from ? ", " : "", name_of(listing, op->args[i]));
  return text.bytes;
}

static const char *global_name(const Binding *binding) {
  return format("%s.%s", binding->module->name->text, binding->name->text);
}

static const char *describe(Listing *listing, const Op *op) {
  const char *first = op->count ? name_of(listing, op->args[0]) : "";
  switch (op->kind) {
  case OP_CONSTANT: break;
  case OP_ARGUMENT: return format("argument %d", op->index);
  case OP_NARROW: return format("narrow %s", first);
  case OP_LOAD: return variable_name(listing, op->variable);
  case OP_STORE: return format("%s = %s", variable_name(listing, op->variable), first);
  case OP_REQUIRE: return format("require %s if %s", op->name ? op->name->text : "a value", first);
  case OP_CONDITION: return format("condition %s", first);
  case OP_UNBOUND: return format("unbound %s", op->name->text);
  case OP_GLOBAL: return global_name(op->binding);
  case OP_SET_GLOBAL: return format("%s = %s", global_name(op->binding), first);
  case OP_HAS_GLOBAL: return format("isdefined %s", global_name(op->binding));
  case OP_CLOSURE: return format("closure(%s)", arguments(listing, op, 0));
  case OP_BUILTIN: return format("%s(%s)", op->builtin->name, arguments(listing, op, 0));
  case OP_CALL: return format("call %s(%s)", first, arguments(listing, op, 1));
  case OP_DIRECT: return format("invoke %s(%s)", first, arguments(listing, op, 1));
  case OP_LEAVE: return "leave";
  case OP_JUMP: return format("goto #%d", op->targets[0]->position + 1);
  case OP_BRANCH:
    return format("goto #%d if %s, else #%d", op->targets[0]->position + 1, first,
                  op->targets[1]->position + 1);
  case OP_ENTER:
    return format("try #%d, catch #%d", op->targets[0]->position + 1, op->targets[1]->position + 1);
  case OP_RETURN: return format("return %s", first);
  case OP_UNREACHABLE: return "unreachable";
  }
  return name_of(listing, op);
}

// A type or `nothing` is how every loop and search answers, and costs nothing.
static bool is_stable(Value *type) {
  ValueList members = members_of(type);
  int others = 0;
  for (int i = 0; i < members.count; i++) others += members.items[i] != VALUE(type_Nothing);
  return is_precise(type) && others <= 1;
}

const char *print_typed(TypedFunction *function, bool marks_unstable) {
  Listing listing = {0};
  for (int b = 0; b < function->blocks.count; b++) {
    const OpList *ops = &function->blocks.items[b]->ops;
    for (int i = 0; i < ops->count; i++) {
      const Op *op = ops->items[i];
      text_printf(&listing.text, "%-5s", i == 0 ? format("#%d", b + 1) : "");
      if (op->fact) text_printf(&listing.text, "%s = ", name_of(&listing, op));
      text_printf(&listing.text, "%s", describe(&listing, op));
      if (op->fact) text_printf(&listing.text, "::%s", shown(op->fact->type));
      bool is_unstable = marks_unstable && op->fact && !is_cold(function->blocks.items[b]) &&
                         !is_stable(op->fact->type);
      text_printf(&listing.text, is_unstable ? "   <- unstable\n" : "\n");
    }
  }
  return listing.text.bytes;
}
