// Writing and reading lowered IR; see archive.h.
//
// Each function here is given the place of something. It writes what is there, or fills it.
#include "lang/ir/archive.h"

#include <string.h>

typedef struct {
  const ArchiveHost *host;
  // When writing:
  Text *out;
  ArchiveNames *written_names;
  bool has_failed;
  // When reading:
  const uint8_t *next;
  const char *names;

  Location location; // the previous one, from which the next is a small step
  void *modules[2];  // the latest, and the one before
} Archive;

// Seven bits to a byte, lowest first.
static uint64_t pass_unsigned(Archive *a, uint64_t number) {
  if (a->out) {
    uint64_t rest = number;
    do text_append(a->out, &(char){(char)((rest & 0x7f) | (rest > 0x7f) << 7)}, 1);
    while (rest >>= 7);
    return number;
  }
  number = 0;
  for (int shift = 0;; shift += 7) {
    number |= (uint64_t)(*a->next & 0x7f) << shift;
    if (*a->next++ < 0x80) return number;
  }
}

// The sign goes in the lowest bit.
static int64_t pass_signed(Archive *a, int64_t number) {
  uint64_t folded = pass_unsigned(a, (uint64_t)number << 1 ^ (uint64_t)(number >> 63));
  return (int64_t)(folded >> 1 ^ -(folded & 1));
}

// Two small numbers in one, the second being less than `limit`.
static inline void pass_pair(Archive *a, int *high, int *low, unsigned limit) {
  uint64_t both = pass_unsigned(a, (uint64_t)*high * limit + (unsigned)*low);
  *high = (int)(both / limit);
  *low = (int)(both % limit);
}

#define PASS(a, place) ((place) = (__typeof__(place))pass_signed(a, (int64_t)(place)))

// Passes the length of a list, and runs the statement that follows for each `item` of it.
#define PASS_LIST(a, list, allocator)                                                              \
  PASS(a, (list).count);                                                                           \
  if (!(a)->out && ((list).capacity = (list).count))                                               \
    (list).items = allocator((size_t)(list).count * sizeof *(list).items);                         \
  for (__typeof__((list).items) item = (list).items; item && item < (list).items + (list).count;   \
       item++)

static void pass_name(Archive *a, Symbol **name) {
  uintptr_t position = 0;
  if (a->out && *name) {
    ArchiveNames *names = a->written_names;
    a->has_failed |= strlen((*name)->text) != (*name)->length;
    if (!map_get(&names->positions, *name)) {
      map_put(&names->positions, *name, (void *)(1 + names->text.length));
      text_append(&names->text, (*name)->text, (*name)->length + 1);
    }
    position = (uintptr_t)map_get(&names->positions, *name);
  }
  position = pass_unsigned(a, position);
  if (!a->out && position) *name = intern(a->names + position - 1);
}

// Nearly all are one of the last two.
static void pass_module(Archive *a, void **module) {
  uint64_t age = pass_unsigned(a, *module == a->modules[0] ? 0 : *module == a->modules[1] ? 1 : 2);
  void *found = age < 2 ? a->modules[age] : NULL;
  if (age == 2) {
    Symbol *name = *module ? a->host->name_of(*module) : NULL;
    a->has_failed |= *module && !name;
    pass_name(a, &name);
    found = name ? a->host->named(name) : NULL;
  }
  if (age > 0) a->modules[1] = a->modules[0], a->modules[0] = found;
  if (!a->out) *module = found;
}

static void pass_location(Archive *a, Location *location) {
  int64_t step =
      2 * (int64_t)(location->line - a->location.line) + (location->file != a->location.file);
  PASS(a, step);
  a->location.line += (int)(step >> 1);
  if (step & 1) {
    a->location.file = location->file;
    pass_name(a, &a->location.file);
  }
  *location = a->location;
}

static void pass_string(Archive *a, Node *node) {
  PASS(a, node->string.length);
  if (a->out) {
    text_append(a->out, node->string.bytes, node->string.length);
  } else {
    node->string.bytes = (const char *)a->next;
    a->next += node->string.length;
  }
}

static void pass_node(Archive *a, Node **place) {
  Node *node = *place;
  bool is_other_value = node && node->kind == NODE_VALUE && !a->host->name_of(node->value);
  if (is_other_value) node = a->host->literal_for(node->value);
  a->has_failed |= is_other_value && !node;
  uint64_t kind = pass_unsigned(a, node ? 1 + node->kind : 0);
  if (!kind) return;
  if (!a->out) *place = node = new_node((NodeKind)(kind - 1));
  switch (node->kind) {
  case NODE_GLOBAL: pass_module(a, &node->module); // fall through
  case NODE_NAME: pass_name(a, &node->name); break;
  case NODE_FORM:
    pass_name(a, &node->head);
    PASS_LIST(a, node->args, allocate) pass_node(a, item);
    break;
  case NODE_QUOTED: pass_node(a, &node->quoted); break;
  case NODE_LINE: pass_location(a, &node->location); break;
  case NODE_NOTHING: break;
  case NODE_BOOL: PASS(a, node->boolean); break;
  case NODE_INTEGER:
    PASS(a, node->integer.low), PASS(a, node->integer.high);
    PASS(a, node->integer.bits), PASS(a, node->integer.is_signed);
    break;
  case NODE_FLOAT: PASS(a, *(int64_t *)&node->real.value), PASS(a, node->real.bits); break;
  case NODE_CHAR: PASS(a, node->character); break;
  case NODE_STRING: pass_string(a, node); break;
  case NODE_VALUE: pass_module(a, &node->value); break;
  }
}

// All the operands of a function that is read are in one array, of which `free` is what remains.
static void pass_statement(Archive *a, Statement *statement, Operand **free) {
  int op = (int)statement->op;
  int handler = statement->handler + 1;
  pass_pair(a, &statement->count, &op, IR_LATEST_WORLD + 1);
  pass_pair(a, &handler, &statement->flags, 2 * IR_REASSOCIATE);
  statement->op = (Opcode)op;
  statement->handler = handler - 1;
  if (op >= IR_CLOSURE) PASS(a, statement->target);
  pass_location(a, &statement->location);
  if (!a->out) statement->operands = *free, *free += statement->count;
  for (int i = 0; i < statement->count; i++) {
    Operand *it = &statement->operands[i];
    int kind = (int)it->kind;
    pass_pair(a, &it->index, &kind, OPERAND_GLOBAL + 1);
    it->kind = (OperandKind)kind;
  }
}

static void pass_function(Archive *a, IrFunction **place);

static void pass_closure(Archive *a, IrClosure **place) {
  IrClosure *closure = a->out ? *place : (*place = NEW(IrClosure));
  pass_name(a, &closure->name);
  PASS_LIST(a, closure->captured, allocate) pass_name(a, item);
  PASS_LIST(a, closure->methods, allocate) {
    pass_function(a, &item->signature);
    pass_function(a, &item->body);
  }
}

static void pass_function(Archive *a, IrFunction **place) {
  IrFunction *f = a->out ? *place : (*place = NEW(IrFunction));
  pass_name(a, &f->name);
  pass_module(a, &f->module);
  pass_location(a, &f->location);
  PASS(a, f->flags), PASS(a, f->argument_count), PASS(a, f->is_variadic);
  PASS(a, f->type_var_count);
  PASS_LIST(a, f->statics, allocate) pass_name(a, item);
  PASS_LIST(a, f->slots, allocate) {
    pass_name(a, &item->name);
    PASS(a, item->nospecialize);
    pass_node(a, &item->pattern);
  }
  size_t operand_count = 0;
  for (int i = 0; i < f->statements.count; i++)
    operand_count += (size_t)f->statements.items[i].count;
  PASS(a, operand_count);
  Operand *free = a->out ? NULL : NEW_PLAIN_ARRAY(Operand, operand_count);
  PASS_LIST(a, f->statements, allocate) pass_statement(a, item, &free);
  PASS_LIST(a, f->constants, allocate) pass_node(a, item);
  PASS_LIST(a, f->globals, allocate) {
    pass_module(a, &item->module);
    pass_name(a, &item->name);
  }
  PASS_LIST(a, f->closures, allocate) pass_closure(a, item);
  PASS_LIST(a, f->methods, allocate) pass_function(a, item);
}

bool write_ir(Text *out, ArchiveNames *names, const ArchiveHost *host, const IrFunction *function) {
  Archive archive = {host, out, names};
  pass_function(&archive, (IrFunction **)&function);
  return !archive.has_failed;
}

IrFunction *read_ir(const char *bytes, const char *names, const ArchiveHost *host) {
  IrFunction *function = NULL;
  pass_function(&(Archive){host, .next = (const uint8_t *)bytes, names}, &function);
  return function;
}
