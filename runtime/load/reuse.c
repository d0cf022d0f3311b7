// Recognizing a closure by its IR; see reuse.h.
#include "runtime/load/reuse.h"

#include "runtime/object/layout.h"
#include "runtime/object/module.h"

#include <string.h>

// All that decides what a closure does, as words. Those that are pointers keep their objects alive.
typedef struct {
  LIST(uintptr_t) words;
  bool is_unreliable; // a signature may mean something else next time
} Fingerprint;

#define ADD(...)                                                                                   \
  add_words(print, (uintptr_t[]){__VA_ARGS__}, COUNT_OF(((uintptr_t[]){__VA_ARGS__})))
#define ADDRESS(pointer) ((uintptr_t)(pointer))

static void add_words(Fingerprint *print, const uintptr_t *words, int count) {
  for (int i = 0; i < count; i++) PUSH(print->words, words[i]);
}

static void add_bytes(Fingerprint *print, const uint8_t *bytes, size_t length) {
  ADD(length);
  for (size_t i = 0; i < length; i++) ADD(bytes[i]);
}

static void add_constant(Fingerprint *print, Value *value) {
  ADD(ADDRESS(value->type));
  if (value->type == type_String)
    add_bytes(print, (uint8_t *)((String *)value)->bytes, (size_t)((String *)value)->length);
  else if (is_plain_bits(value->type))
    add_bytes(print, payload(value), layout_of(value->type)->size);
  else
    ADD(ADDRESS(value));
}

// A signature is evaluated only once, so it may name only constant types and builtins.
static void add_signature_global(Fingerprint *print, GlobalName global) {
  const Binding *owner = resolve_binding(binding_of(global.module, global.name));
  print->is_unreliable |=
      owner->kind != BINDING_CONSTANT || (owner->module != core_module && !is_type(owner->value));
  ADD(ADDRESS(owner->value));
}

static void add_closure(Fingerprint *print, const IrClosure *closure);

static void add_function(Fingerprint *print, const IrFunction *ir) {
  ADD(ADDRESS(ir->name), ADDRESS(ir->module), ADDRESS(ir->location.file), ir->location.line,
      ir->flags, ir->argument_count, ir->is_variadic, ir->type_var_count, ir->statics.count,
      ir->slots.count, ir->statements.count, ir->constants.count, ir->globals.count,
      ir->closures.count);
  for (int i = 0; i < ir->statics.count; i++) ADD(ADDRESS(ir->statics.items[i]));
  for (int i = 0; i < ir->slots.count; i++)
    ADD(ADDRESS(ir->slots.items[i].name), ir->slots.items[i].nospecialize);
  for (int i = 0; i < ir->statements.count; i++) {
    const Statement *s = &ir->statements.items[i];
    ADD(s->op, s->flags, s->target, s->handler, s->count, ADDRESS(s->location.file),
        s->location.line);
    for (int k = 0; k < s->count; k++) ADD(s->operands[k].kind, s->operands[k].index);
  }
  for (int i = 0; i < ir->constants.count; i++)
    add_constant(print, node_to_value(ir->constants.items[i]));
  for (int i = 0; i < ir->globals.count; i++)
    ADD(ADDRESS(ir->globals.items[i].module), ADDRESS(ir->globals.items[i].name));
  for (int i = 0; i < ir->closures.count; i++) add_closure(print, ir->closures.items[i]);
}

static void add_closure(Fingerprint *print, const IrClosure *closure) {
  ADD(ADDRESS(closure->name), closure->captured.count, closure->methods.count);
  for (int i = 0; i < closure->captured.count; i++) ADD(ADDRESS(closure->captured.items[i]));
  for (int i = 0; i < closure->methods.count; i++) {
    const IrFunction *signature = closure->methods.items[i].signature;
    for (int k = 0; k < signature->globals.count; k++)
      add_signature_global(print, signature->globals.items[k]);
    add_function(print, signature);
    add_function(print, closure->methods.items[i].body);
  }
}

typedef struct {
  Fingerprint print;
  IrClosure *closure;
} Known;

static Map known_closures;
static int closures_in_text;

static size_t size_of(const Fingerprint *print) {
  return (size_t)print->words.count * sizeof(uintptr_t);
}

static bool has_print(const void *known, const void *wanted) {
  const Fingerprint *a = &((const Known *)known)->print;
  const Fingerprint *b = wanted;
  return size_of(a) == size_of(b) && !memcmp(a->words.items, b->words.items, size_of(a));
}

static IrClosure *first_like(IrClosure *closure) {
  Fingerprint print = {0};
  PUSH(print.words, (uintptr_t)closures_in_text++);
  add_closure(&print, closure);
  if (print.is_unreliable) return closure;
  uint64_t hash = hash_bytes(print.words.items, size_of(&print));
  const Known *known = map_find(&known_closures, hash, has_print, &print);
  if (known) return known->closure;
  map_add(&known_closures, hash, duplicate(&(Known){print, closure}, sizeof(Known)));
  return closure;
}

// Whether the library is given a function to call, as its first argument of several. The functions
// that only build a collection take anything there.
static bool takes_a_function(const IrFunction *thunk, const Statement *call) {
  if (call->op != IR_CALL || call->count < 3) return false;
  Operand callee = call->operands[0];
  if (callee.kind == OPERAND_TEMP && thunk->statements.items[callee.index].op == IR_READ)
    callee = thunk->statements.items[callee.index].operands[0];
  if (callee.kind != OPERAND_GLOBAL) return false;
  GlobalName global = thunk->globals.items[callee.index];
  const Binding *owner = resolve_binding(binding_of(global.module, global.name));
  static const char *const builders[] = {"vect", "vcat", "hcat", "fill", "=>", "Pair", "∘"};
  for (int i = 0; i < COUNT_OF(builders); i++)
    if (!strcmp(owner->name->text, builders[i])) return false;
  return owner->module == base_module;
}

void begin_text(void) { closures_in_text = 0; }

void reuse_closures(IrFunction *thunk) {
  for (int i = 0; thunk->closures.count > 0 && i < thunk->statements.count; i++) {
    const Statement *call = &thunk->statements.items[i];
    if (!takes_a_function(thunk, call) || call->operands[1].kind != OPERAND_TEMP) continue;
    const Statement *source = &thunk->statements.items[call->operands[1].index];
    if (source->op == IR_CLOSURE)
      thunk->closures.items[source->target] = first_like(thunk->closures.items[source->target]);
  }
}

void forget_closures(void) { map_clear(&known_closures); }
