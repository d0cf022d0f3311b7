// Choosing representations; see rep.h.
#include "jit/codegen/rep.h"

#include "runtime/builtins/intrinsics.h"
#include "runtime/dispatch/limits.h"
#include "runtime/object/error.h"

enum { MOST_MEMBERS = 8 };

static Rep *new_rep(RepKind kind, Value *type) {
  return duplicate(&(Rep){kind, type}, sizeof(Rep));
}

static const Rep *pointer_rep(RepKind kind, Value *type) {
  static Leaf pointer = LEAF_POINTER;
  return duplicate(&(Rep){kind, type, {&pointer, 1, 1}}, sizeof(Rep));
}

const Rep *box_rep(Value *type) { return pointer_rep(REP_BOX, type); }

static const Rep *large_rep(Value *type) {
  return pointer_rep(is_concrete(type) ? REP_LARGE : REP_BOX, type);
}

static void add_part(Rep *rep, const Rep *part) {
  PUSH(rep->parts, part);
  PUSH(rep->first_leaf, rep->leaves.count);
  for (int i = 0; i < part->leaves.count; i++) PUSH(rep->leaves, part->leaves.items[i]);
}

// LLVM's time grows faster than the number of values it juggles, so a long tuple stays in memory.
static const Rep *if_small(const Rep *rep) {
  return rep->leaves.count <= 2 * limits[LIMIT_tuple_unroll] ? rep : large_rep(rep->type);
}

static const Rep *scalar_rep(DataType *type) {
  Rep *rep = new_rep(REP_SCALAR, VALUE(type));
  Leaf integer = (Leaf)(LEAF_I8 + __builtin_ctz((unsigned)type->name->primitive_size));
  PUSH(rep->leaves, type == type_Float64        ? LEAF_F64
                    : type == type_Float32      ? LEAF_F32
                    : type->name == name_Buffer ? LEAF_POINTER
                                                : integer);
  return rep;
}

static const Rep *record_rep(DataType *type) {
  Rep *rep = new_rep(REP_RECORD, VALUE(type));
  if (type->name == name_Tuple && type->count > limits[LIMIT_tuple_unroll])
    return large_rep(rep->type);
  for (int i = 0; i < field_count(type); i++) {
    Value *declared = field_type(type, i);
    bool is_pointer = type->is_concrete && !field_of(type, i).is_inline && !only_value(declared);
    add_part(rep, is_pointer ? box_rep(declared) : rep_of(declared));
  }
  return if_small(rep);
}

static const Rep *union_rep(Value *type) {
  ValueList members = members_of(type);
  const Layout *tagged = tagged_layout(type); // its tags serve in registers too
  for (int i = 0; tagged && i < members.count; i++) members.items[i] = tagged->fields[i].type;
  ValueList boxed = {0};
  Rep *rep = new_rep(REP_UNION, type);
  PUSH(rep->leaves, LEAF_I8);
  for (int i = 0; i < members.count; i++) {
    const Rep *member = rep_of(members.items[i]);
    if (member->kind == REP_BOX)
      PUSH(boxed, members.items[i]);
    else
      add_part(rep, member);
  }
  // Ghosts have boxes ready-made, so Union{Nothing,Node} is just a pointer.
  if ((rep->leaves.count == 1 && !tagged) || members.count > MOST_MEMBERS) return box_rep(type);
  if (boxed.count > 0) add_part(rep, box_rep(union_type(boxed.items, boxed.count)));
  return if_small(rep);
}

static const Rep *choose_rep(Value *type) {
  check_stack();
  if (type == bottom_type || only_value(type)) return new_rep(REP_GHOST, type);
  if (is_union(type)) return union_rep(type);
  DataType *nominal = (DataType *)type;
  if (is_stored_inline(type)) {
    if (nominal->name->kind != NAME_PRIMITIVE) return record_rep(nominal);
    return is_scalar_type(nominal) ? scalar_rep(nominal) : large_rep(type);
  }
  bool is_loose_tuple =
      has_name(type, name_Tuple) && !nominal->is_concrete && !is_variadic(nominal);
  return is_loose_tuple ? record_rep(nominal) : box_rep(type);
}

static Map known_reps;

void forget_reps(void) { map_clear(&known_reps); }

static bool is_rep_of(const void *rep, const void *type) {
  Value *ours = ((const Rep *)rep)->type;
  return ours == type || types_identical(ours, (Value *)type);
}

const Rep *rep_of(Value *type) {
  static int64_t for_limit;
  if (for_limit != limits[LIMIT_tuple_unroll]) forget_reps();
  for_limit = limits[LIMIT_tuple_unroll];
  uint64_t hash = type_hash(type);
  const Rep *rep = map_find(&known_reps, hash, is_rep_of, type);
  if (!rep) map_add(&known_reps, hash, (void *)(rep = choose_rep(type)));
  return rep;
}
