// A listing of lowered IR, as `@code_lowered` shows it.
#include "lang/ir/ir.h"

// A slot goes by its name, unless it has none or shares it.
typedef struct {
  Text *out;
  const IrFunction *function;
  Map first_slots; // Symbol -> the first Slot of that name
  int indent;
  PrintConstant print_constant;
} Listing;

static void print_slot(const Listing *listing, int index) {
  const Slot *slot = &listing->function->slots.items[index];
  if (!slot->name)
    text_printf(listing->out, "_%d", index);
  else if (map_get(&listing->first_slots, slot->name) == slot)
    text_printf(listing->out, "%s", slot->name->text);
  else
    text_printf(listing->out, "%s_%d", slot->name->text, index);
}

static void print_operand(const Listing *listing, Operand operand) {
  Text *out = listing->out;
  const IrFunction *function = listing->function;
  switch (operand.kind) {
  case OPERAND_TEMP: text_printf(out, "%%%d", operand.index); break;
  case OPERAND_SLOT: print_slot(listing, operand.index); break;
  case OPERAND_STATIC: text_printf(out, "%s", function->statics.items[operand.index]->text); break;
  case OPERAND_GLOBAL:
    text_printf(out, "%s", function->globals.items[operand.index].name->text);
    break;
  case OPERAND_CONSTANT: {
    const Node *constant = function->constants.items[operand.index];
    if (constant->kind == NODE_NAME) text_printf(out, ":");
    (constant->kind == NODE_NAME ? print_node : listing->print_constant)(out, constant);
    break;
  }
  }
}

// Prints the operands from `first` on, between `open` and `close`.
static void print_operands(const Listing *listing, const Statement *statement, int first,
                           const char *open, const char *close) {
  text_printf(listing->out, "%s", open);
  for (int i = first; i < statement->count; i++) {
    if (i > first) text_printf(listing->out, ", ");
    print_operand(listing, statement->operands[i]);
  }
  text_printf(listing->out, "%s", close);
}

static void print_statement(const Listing *listing, const Statement *statement) {
  Text *out = listing->out;
  const IrFunction *function = listing->function;
  int target = statement->target;
  switch (statement->op) {
  case IR_READ: print_operands(listing, statement, 0, "", ""); break;
  case IR_CALL:
    print_operand(listing, statement->operands[0]);
    print_operands(listing, statement, 1, "(", ")");
    break;
  case IR_IS_DEFINED: print_operands(listing, statement, 0, "@isdefined ", ""); break;
  case IR_BOUNDSCHECK: text_printf(out, "boundscheck"); break;
  case IR_CLOSURE:
    text_printf(out, "closure %s", function->closures.items[target]->name->text);
    print_operands(listing, statement, 0, "(", ")");
    break;
  case IR_ASSIGN:
    print_slot(listing, target);
    print_operands(listing, statement, 0, " = ", "");
    break;
  case IR_UNSET:
    text_printf(out, "unset ");
    print_slot(listing, target);
    break;
  case IR_ASSIGN_GLOBAL:
    text_printf(out, "global %s", function->globals.items[target].name->text);
    print_operands(listing, statement, 0, " = ", "");
    break;
  case IR_GOTO: text_printf(out, "goto %d", target); break;
  case IR_GOTO_UNLESS:
    text_printf(out, "goto %d", target);
    print_operands(listing, statement, 0, " unless ", "");
    break;
  case IR_RETURN: print_operands(listing, statement, 0, "return ", ""); break;
  case IR_ENTER: text_printf(out, "enter, on a throw goto %d", target); break;
  case IR_LEAVE: text_printf(out, "leave"); break;
  case IR_METHOD:
    text_printf(out, "method %s", function->methods.items[target]->name->text);
    print_operands(listing, statement, 0, "(", ")");
    break;
  case IR_LATEST_WORLD: text_printf(out, "latest world"); break;
  }
  if (statement->flags & IR_INBOUNDS) text_printf(out, " @inbounds");
  if (statement->flags & IR_REASSOCIATE) text_printf(out, " @simd");
}

static void print_heading(const Listing *listing) {
  const IrFunction *function = listing->function;
  Text *out = listing->out;
  text_printf(out, "%*s", listing->indent, "");
  if (!function->name) return text_printf(out, "top-level code");
  text_printf(out, "function %s(", function->name->text);
  for (int i = 1; i < function->argument_count; i++) {
    if (i > 1) text_printf(out, ", ");
    print_slot(listing, i);
  }
  text_printf(out, function->is_variadic ? "...)" : ")");
  for (int i = 0; i < function->type_var_count; i++)
    text_printf(out, " where %s", function->statics.items[i]->text);
}

static void end_line(const Listing *listing, IrLineList *lines, Location location) {
  PUSH(*lines, (IrLine){listing->out->bytes, listing->function, location});
  *listing->out = (Text){0};
}

static void list_function(IrLineList *lines, const IrFunction *function, int indent,
                          PrintConstant print_constant) {
  Text line = {0};
  Listing listing = {&line, function, {0}, indent, print_constant};
  for (int i = function->slots.count - 1; i >= 0; i--) {
    Slot *slot = &function->slots.items[i];
    if (slot->name) map_put(&listing.first_slots, slot->name, slot);
  }
  print_heading(&listing);
  end_line(&listing, lines, (Location){0});
  for (int i = 0; i < function->statements.count; i++) {
    const Statement *statement = &function->statements.items[i];
    text_printf(&line, "%*s%4d  ", indent, "", i);
    if (has_result(statement->op)) text_printf(&line, "%%%d = ", i);
    print_statement(&listing, statement);
    end_line(&listing, lines, statement->location);
  }
  for (int i = 0; i < function->closures.count; i++) {
    const IrClosure *closure = function->closures.items[i];
    for (int j = 0; j < closure->methods.count; j++)
      list_function(lines, closure->methods.items[j].body, indent + 4, print_constant);
  }
  for (int i = 0; i < function->methods.count; i++)
    list_function(lines, function->methods.items[i], indent + 4, print_constant);
}

IrLineList list_ir(const IrFunction *function, PrintConstant print_constant) {
  IrLineList lines = {0};
  list_function(&lines, function, 0, print_constant);
  return lines;
}
