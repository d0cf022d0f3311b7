// Listing typed IR; see listing.h. The library shows types and constants, as a program would see
// them.
#include "jit/ir/listing.h"

#include <string.h>

enum { LABEL_WIDTH = 5 };
static const char UNSTABLE[] = "   <- unstable";

static intptr_t number_of(Numbering *numbering, const void *thing, intptr_t *counter) {
  if (!map_get(&numbering->numbers, thing)) map_put(&numbering->numbers, thing, (void *)++*counter);
  return (intptr_t)map_get(&numbering->numbers, thing);
}

static int block_number(Numbering *numbering, const Block *block) {
  return (int)number_of(numbering, block, &numbering->blocks);
}

static const char *name_of(Numbering *numbering, const Op *op) {
  while (op->replacement) op = op->replacement;
  if (op->kind == OP_CONSTANT) return shown_value(op->fact->constant);
  return format("%%%td", number_of(numbering, op, &numbering->ops));
}

static const char *variable_name(Numbering *numbering, const Variable *variable) {
  return format("%s@%td", variable->name ? variable->name->text : "",
                number_of(numbering, variable, &numbering->variables));
}

static const char *arguments(Numbering *numbering, const Op *op, int from) {
  Text text = {0};
  text_append(&text, "", 0);
  for (int i = from; i < op->count; i++)
    text_printf(&text, "%s%s", i > from ? ", " : "", name_of(numbering, op->args[i]));
  return text.bytes;
}

static const char *global_name(const Binding *binding) {
  return format("%s.%s", binding->module->name->text, binding->name->text);
}

static const char *describe(Numbering *numbering, const Op *op) {
  const char *first = op->count ? name_of(numbering, op->args[0]) : "";
  switch (op->kind) {
  case OP_CONSTANT: break;
  case OP_ARGUMENT: return format("argument %d", op->index);
  case OP_NARROW: return format("narrow %s", first);
  case OP_LOAD: return variable_name(numbering, op->variable);
  case OP_STORE: return format("%s = %s", variable_name(numbering, op->variable), first);
  case OP_REQUIRE: return format("require %s if %s", op->name ? op->name->text : "a value", first);
  case OP_CONDITION: return format("condition %s", first);
  case OP_UNBOUND: return format("unbound %s", op->name->text);
  case OP_GLOBAL: return global_name(op->binding);
  case OP_SET_GLOBAL: return format("%s = %s", global_name(op->binding), first);
  case OP_HAS_GLOBAL: return format("isdefined %s", global_name(op->binding));
  case OP_CLOSURE: return format("closure(%s)", arguments(numbering, op, 0));
  case OP_BUILTIN: return format("%s(%s)", op->builtin->name, arguments(numbering, op, 0));
  case OP_CALL: return format("call %s(%s)", first, arguments(numbering, op, 1));
  case OP_DIRECT: return format("invoke %s(%s)", first, arguments(numbering, op, 1));
  case OP_LEAVE: return "leave";
  case OP_JUMP: return format("goto #%d", block_number(numbering, op->targets[0]));
  case OP_BRANCH:
    return format("goto #%d if %s, else #%d", block_number(numbering, op->targets[0]), first,
                  block_number(numbering, op->targets[1]));
  case OP_ENTER:
    return format("try #%d, catch #%d", block_number(numbering, op->targets[0]),
                  block_number(numbering, op->targets[1]));
  case OP_RETURN: return format("return %s", first);
  case OP_UNREACHABLE: return "unreachable";
  }
  return name_of(numbering, op);
}

static const char *row_text(Numbering *numbering, const Op *op) {
  if (!op->fact) return describe(numbering, op);
  const char *name = name_of(numbering, op);
  return format("%s = %s::%s", name, describe(numbering, op), shown_value(op->fact->type));
}

Listing *list_typed(const TypedFunction *function, Numbering *numbering, bool marks_unstable) {
  Listing *listing = new_listing(";");
  for (int b = 0; b < function->blocks.count; b++)
    block_number(numbering, function->blocks.items[b]);
  FOR_EACH_OP(op, function) {
    const Block *block = function->blocks.items[block_];
    const char *label =
        op == block->ops.items[0] ? format("#%d", block_number(numbering, block)) : "";
    bool is_unstable = marks_unstable && op->fact && !is_cold(block) && !is_stable(op->fact->type);
    add_row(listing,
            format("%-*s%s%s", LABEL_WIDTH, label, row_text(numbering, op),
                   is_unstable ? UNSTABLE : ""),
            op->origin)
        ->subject = op;
  }
  return listing;
}

// The variables that one name becomes are listed apart only if their types differ.
Listing *list_variables(const TypedFunction *function) {
  Listing *listing = new_listing(";");
  Map listed = {0};
  FOR_EACH_OP(op, function) {
    const Variable *variable = op->kind == OP_STORE ? op->variable : NULL;
    if (!variable || !variable->name || map_get(&listed, variable)) continue;
    const char *mark = variable->type == VALUE(type_Box) ? "   <- boxed, as a closure captures it"
                       : is_stable(variable->type)       ? ""
                                                         : UNSTABLE;
    Symbol *text =
        intern(format("  %s::%s%s", variable->name->text, shown_value(variable->type), mark));
    if (!map_get(&listed, text)) add_row(listing, text->text, NULL);
    map_put(&listed, variable, listing);
    map_put(&listed, text, listing);
  }
  return listing;
}

static void add_change(Listing *listing, Row row, char change) {
  row.change = change;
  PUSH(listing->rows, row);
}

// An operation that has moved up or changed is lost in one place, and added in another.
Listing *compare_listings(const Listing *before, const Listing *after) {
  Map earlier = {0};
  for (int i = 0; i < before->rows.count; i++)
    map_put(&earlier, before->rows.items[i].subject, &before->rows.items[i]);
  // From the end, so that what has moved up is not taken to have passed everything else.
  const Row **kept = NEW_ARRAY(const Row *, after->rows.count + 1);
  const Row *bound = kept[after->rows.count] = before->rows.items + before->rows.count;
  for (int i = after->rows.count - 1; i >= 0; i--) {
    const Row *row = &after->rows.items[i];
    const Row *old = map_get(&earlier, row->subject);
    if (old && old < bound && !strcmp(old->text + LABEL_WIDTH, row->text + LABEL_WIDTH))
      bound = kept[i] = old;
  }
  Listing *listing = new_listing(after->comment);
  const Row *lost = before->rows.items;
  for (int i = 0, next_kept = 0; i <= after->rows.count; i++) {
    while (next_kept < i || !kept[next_kept]) next_kept++;
    while (lost < kept[next_kept]) add_change(listing, *lost++, '-');
    if (i < after->rows.count) add_change(listing, after->rows.items[i], kept[i] ? ' ' : '+');
    lost += kept[i] != NULL;
  }
  return listing;
}
