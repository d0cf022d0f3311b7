// Recognizing a closure by its IR; see reuse.h.
#include "runtime/interp/reuse.h"

#include "runtime/interp/quote.h"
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

typedef struct Known {
  Fingerprint print;
  IrClosure *closure;
  struct Known *same_hash;
} Known;

static int closures_in_text;

static IrClosure *first_like(IrClosure *closure) {
  static Map by_hash;
  Fingerprint print = {0};
  PUSH(print.words, (uintptr_t)closures_in_text++);
  add_closure(&print, closure);
  if (print.is_unreliable) return closure;
  size_t size = (size_t)print.words.count * sizeof(uintptr_t);
  const void *hash = (void *)(uintptr_t)(hash_bytes(print.words.items, size) | 1);
  Known *newest = map_get(&by_hash, hash);
  for (const Known *known = newest; known; known = known->same_hash)
    if (known->print.words.count == print.words.count &&
        !memcmp(known->print.words.items, print.words.items, size))
      return known->closure;
  map_put(&by_hash, hash, duplicate(&(Known){print, closure, newest}, sizeof(Known)));
  return closure;
}

void begin_text(void) { closures_in_text = 0; }

void reuse_closures(IrFunction *thunk) {
  for (int i = 0; i < thunk->closures.count; i++)
    thunk->closures.items[i] = first_like(thunk->closures.items[i]);
}
