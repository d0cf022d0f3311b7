// The steps that move a value between words, memory and a box; see recorder.h.
#include "runtime/interp/recorder.h"

#include <string.h>

void refuse(Recorder *r) { _longjmp(r->refusal, 1); }

// It undoes the stores, and goes on to the exit from before them.
static void write_undoing_exit(Recorder *r) {
  int start = r->exits.count;
  while (r->undo.count > 0) PUSH(r->exits, r->undo.items[--r->undo.count]);
  PUSH(r->exits, (Step){STEP_JUMP, .exit = (uint16_t)r->exit});
  r->exit = start;
}

Word add_step(Recorder *r, Step step) {
  enum { MOST_STEPS = 4000 };
  if (step.kind < STEP_JUMP && r->is_final) refuse(r);
  if (step.kind < STEP_JUMP && r->undo.count > 0) write_undoing_exit(r);
  bool sets_word = step.kind == STEP_REGISTER || step.kind >= STEP_LOAD;
  if ((sets_word && r->word_count == NO_WORD) || r->out->count >= MOST_STEPS) refuse(r);
  step.to = sets_word ? (Word)r->word_count++ : NO_WORD;
  step.exit = (uint16_t)r->exit;
  PUSH(*r->out, step);
  return step.to;
}

Word constant_word(Recorder *r, uint64_t bits) {
  for (int i = 0; i < r->constant_count; i++)
    if (r->constants[i] == bits) return (Word)i;
  if (r->constant_count == MOST_CONSTANTS) refuse(r);
  r->constants[r->constant_count] = bits;
  return (Word)r->constant_count++;
}

static Known *new_known(Known known) {
  // A type with one value needs no word.
  known.is_constant |= layout_of(known.sample->type)->singleton != NULL;
  return duplicate(&known, sizeof known);
}

Known *known_constant(Value *value) {
  return duplicate(&(Known){value, true, NO_WORD, NO_WORD}, sizeof(Known));
}

Known *known_bits(Value *sample, Word bits) {
  return new_known((Known){sample, false, NO_WORD, bits});
}

Known *known_fields(Value *sample, Known *const *fields, int count) {
  bool is_constant = true;
  for (int i = 0; i < count; i++) is_constant &= fields[i]->is_constant;
  return new_known((Known){sample, is_constant, NO_WORD, NO_WORD,
                           duplicate(fields, (size_t)count * sizeof(Known *))});
}

// Dispatch tells one type from another, so a type is guarded as a constant.
Known *known_box(Recorder *r, Value *sample, Word box) {
  Known *known = new_known((Known){sample, false, box, NO_WORD});
  if (is_type(sample)) constant_of(r, known);
  return known;
}

bool fits_word(const DataType *type) { return is_scalar_type(type) && width_of(type) <= 64; }

static uint64_t sample_bits(const Known *value) {
  uint64_t bits = 0;
  memcpy(&bits, payload(value->sample), width_of(value->sample->type) / 8);
  return bits;
}

static Word load_bytes(Recorder *r, size_t size, Word address, size_t offset) {
  return add_step(r, (Step){size == sizeof(uint64_t) ? STEP_LOAD : STEP_LOAD_NARROW, .a = address,
                            .index = (int32_t)size, (int64_t)offset});
}

static void store_bytes(Recorder *r, Word word, size_t size, Word address, size_t offset) {
  add_step(r, (Step){STEP_STORE, .a = address, word, .index = (int32_t)size, (int64_t)offset});
}

// What an exit works out is not there for the steps after its guard.
static bool may_remember(const Recorder *r) { return r->out == &r->steps; }

Word bits_of(Recorder *r, Known *value) {
  if (!fits_word(value->sample->type)) refuse(r);
  if (value->is_constant) return constant_word(r, sample_bits(value));
  if (value->bits != NO_WORD) return value->bits;
  Word bits = load_bytes(r, layout_of(value->sample->type)->size, value->box, sizeof(Value));
  return may_remember(r) ? (value->bits = bits) : bits;
}

// The bytes to move at a time.
static size_t piece_size(Recorder *r, Value *declared) {
  enum { LARGEST = 64 };
  if (stored_size(declared) > LARGEST || tagged_layout(declared)) refuse(r);
  size_t alignment = is_stored_inline(declared) ? layout_of((DataType *)declared)->alignment : 8;
  return alignment < sizeof(uint64_t) ? alignment : sizeof(uint64_t);
}

void record_undo(Recorder *r, Value *declared, Word address, size_t offset) {
  size_t piece = piece_size(r, declared);
  for (size_t at = offset; at < offset + stored_size(declared); at += piece)
    PUSH(r->undo, (Step){STEP_STORE, .a = address, load_bytes(r, piece, address, at),
                         .index = (int32_t)piece, (int64_t)at});
}

// It needs no guards.
static void store_payload(Recorder *r, Known *value, Word address, size_t offset) {
  DataType *type = value->sample->type;
  const Layout *layout = layout_of(type);
  if (fits_word(type)) {
    store_bytes(r, bits_of(r, value), layout->size, address, offset);
  } else if (value->fields) {
    for (int i = 0; i < layout->count; i++)
      record_store(r, field_of(type, i).type, value->fields[i], address,
                   offset + field_of(type, i).offset);
  } else {
    size_t piece = piece_size(r, VALUE(type));
    for (size_t at = 0; at < layout->size; at += piece)
      store_bytes(r, load_bytes(r, piece, box_of(r, value), sizeof(Value) + at), piece, address,
                  offset + at);
  }
}

static Word make_box(Recorder *r, Known *value) {
  DataType *type = value->sample->type;
  if (type == type_Bool)
    return add_step(r,
                    (Step){STEP_SELECT, .a = value->bits, constant_word(r, (uintptr_t)true_value),
                           constant_word(r, (uintptr_t)false_value)});
  if (type == type_Int64 || type == type_Float64)
    return add_step(r,
                    (Step){type == type_Int64 ? STEP_BOX_INT : STEP_BOX_FLOAT, .a = value->bits});
  Word box = add_step(r, (Step){STEP_NEW, .number = (intptr_t)type});
  store_payload(r, value, box, sizeof(Value));
  return box;
}

Word box_of(Recorder *r, Known *value) {
  if (value->box != NO_WORD) return value->box;
  if (value->is_constant) return constant_word(r, (uintptr_t)value->sample);
  Word box = make_box(r, value);
  return may_remember(r) ? (value->box = box) : box;
}

Value *constant_of(Recorder *r, Known *value) {
  if (value->is_constant) return value->sample;
  bool is_bits = fits_word(value->sample->type);
  if (!is_bits && !is_mutable(value->sample->type)) refuse(r);
  add_step(r, (Step){STEP_GUARD, .a = is_bits ? bits_of(r, value) : value->box,
                     .number = is_bits ? (int64_t)sample_bits(value) : (intptr_t)value->sample});
  // Only from here on, so an exit that is already written still has the word.
  value->is_constant = true;
  return value->sample;
}

Known *record_load(Recorder *r, Value *declared, Value *sample, Word address, size_t offset) {
  DataType *type = sample->type;
  if (tagged_layout(declared)) refuse(r);
  if (!is_stored_inline(declared)) {
    Word box = add_step(r, (Step){STEP_LOAD, .a = address, .number = (int64_t)offset});
    add_step(r, (Step){STEP_GUARD_TYPE, .a = box, .number = (intptr_t)type});
    return known_box(r, sample, box);
  }
  if (fits_word(type))
    return known_bits(sample, load_bytes(r, layout_of(type)->size, address, offset));
  enum { MOST_FIELDS = 8 };
  int count = layout_of(type)->count;
  if (count > MOST_FIELDS || type->name->kind == NAME_PRIMITIVE) refuse(r);
  Known **fields = NEW_ARRAY(Known *, count);
  for (int i = 0; i < count; i++) {
    Field field = field_of(type, i);
    fields[i] = record_load(r, field.type, get_field(sample, i), address, offset + field.offset);
  }
  return known_fields(sample, fields, count);
}

void record_store(Recorder *r, Value *declared, Known *value, Word address, size_t offset) {
  if (tagged_layout(declared)) refuse(r);
  if (is_stored_inline(declared))
    store_payload(r, value, address, offset);
  else
    store_bytes(r, box_of(r, value), sizeof(Value *), address, offset);
}

Known *record_field(Recorder *r, Known *object, int i) {
  DataType *type = object->sample->type;
  if (object->fields) return object->fields[i];
  Value *sample = get_field(object->sample, i);
  if (!sample) refuse(r);
  if (object->is_constant && type->name->kind != NAME_MUTABLE) return known_constant(sample);
  Field field = field_of(type, i);
  return record_load(r, field.type, sample, box_of(r, object), sizeof(Value) + field.offset);
}
