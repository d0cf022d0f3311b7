// `isa` and `===`. What the types leave open is usually one comparison: of a union's tag, of a
// box's type word, or of two pointers.
#include "jit/codegen/generator.h"
#include "runtime/builtins/intrinsics.h"

static Reg truth(Generator *g, bool value) { return constant(g, LEAF_I8, value); }

static Reg equal(Generator *g, Reg a, Reg b) { return COMPUTE(eq_int, a, b); }

// These leave out the constant that a chain of tests starts from.
static Reg either(Generator *g, Reg a, Reg b) {
  return is_constant(g, b, false) ? a : COMPUTE(or_int, a, b);
}
static Reg both(Generator *g, Reg a, Reg b) {
  return is_constant(g, b, true) ? a : COMPUTE(and_int, a, b);
}

// Whether two values of this type are identical only if they are one box.
static bool has_unique_box(Value *type) {
  if (is_union(type))
    return has_unique_box(((UnionType *)type)->a) && has_unique_box(((UnionType *)type)->b);
  Value *only = only_value(type);
  if (only) return !is_type(only) || is_concrete(only) || only == bottom_type;
  type = unwrap(type);
  if (!is_datatype(type)) return false;
  DataType *nominal = (DataType *)type;
  return nominal->name->kind == NAME_MUTABLE || nominal == type_Symbol || nominal == type_Module;
}

static Reg test_box(Generator *g, Reg pointer, Value *known, Value *type) {
  // Of a union's members, only those that fit need a test.
  Value *common = is_union(known) ? intersect(known, type) : type;
  if (is_subtype(common, type)) type = common;
  if (is_union(type)) {
    Reg first = test_box(g, pointer, ANY, ((UnionType *)type)->a);
    return either(g, first, test_box(g, pointer, ANY, ((UnionType *)type)->b));
  }
  if (only_value(type) && has_unique_box(type))
    return equal(g, pointer, constant_box(g, only_value(type)));
  if (is_concrete(type)) return equal(g, type_word(g, pointer), constant_box(g, type));
  const TypeName *family = is_datatype(unwrap(type)) ? ((DataType *)unwrap(type))->name : NULL;
  if (family && family->wrapper == type && family->kind != NAME_ABSTRACT) {
    Reg name =
        load_leaf(g, LEAF_POINTER, payload_address(g, type_word(g, pointer), 0), IMMUTABLE_CLASS);
    return equal(g, name, address_of(g, family));
  }
  return is_not_zero(g, CALL_C(LEAF_I8, value_isa, pointer, address_of(g, type)));
}

static Val test_member(Generator *g, Val member, const void *type) {
  return bool_val(test_type(g, member, (Value *)type));
}

static Reg test_union(Generator *g, Val value, Value *type) {
  Reg fits = truth(g, false);
  for (int i = 0; i < value.rep->parts.count; i++) {
    Value *member = value.rep->parts.items[i]->type;
    if (is_subtype(member, type))
      fits = either(g, equal(g, value.leaves[0], constant(g, LEAF_I8, i)), fits);
    else if (!are_disjoint(member, type))
      return scalar(g, for_each_member(g, value, rep_of(VALUE(type_Bool)), test_member, type));
  }
  return fits;
}

Reg test_type(Generator *g, Val value, Value *type) {
  if (value.constant) return truth(g, value_isa(value.constant, type));
  if (is_subtype(value.rep->type, type)) return truth(g, true);
  if (are_disjoint(value.rep->type, type)) return truth(g, false);
  if (value.rep->kind == REP_UNION) return test_union(g, value, type);
  return test_box(g, box(g, value), value.rep->type, type);
}

// Both values have the type that `rep` is for.
static Reg test_unboxed(Generator *g, const Rep *rep, Val a, Val b) {
  a = convert(g, a, rep);
  b = convert(g, b, rep);
  if (rep->kind == REP_SCALAR) {
    if (!is_float_type((DataType *)rep->type)) return equal(g, a.leaves[0], b.leaves[0]);
    Leaf bits = rep->leaves.items[0] == LEAF_F32 ? LEAF_I32 : LEAF_I64;
    return equal(g, CAST(bitcast, bits, a.leaves[0]), CAST(bitcast, bits, b.leaves[0]));
  }
  Reg all = truth(g, true);
  for (int i = 0; i < rep->parts.count; i++)
    all = both(g, test_identical(g, part_of(a, i), part_of(b, i)), all);
  return all;
}

// Starts `condition || ...` if `answer` is true, and `condition && ...` if it is false.
static Merge begin_shortcut(Generator *g, Reg condition, bool answer) {
  Merge merge = begin_merge(g, rep_of(VALUE(type_Bool)));
  Label decided = new_label(g);
  Label open = new_label(g);
  branch(g, condition, answer ? decided : open, answer ? open : decided);
  continue_in(g, decided);
  merge_value(g, &merge, constant_val(box_bool(answer)));
  continue_in(g, open);
  return merge;
}

static Reg end_shortcut(Generator *g, const Merge *merge, Reg answer) {
  merge_value(g, merge, bool_val(answer));
  return scalar(g, end_merge(g, merge));
}

static bool is_unboxed(Value *type) {
  return is_stored_inline(type) && rep_of(type)->kind != REP_LARGE;
}

static Val compare_member(Generator *g, Val member, const void *other) {
  return bool_val(test_identical(g, member, *(const Val *)other));
}

Reg test_identical(Generator *g, Val a, Val b) {
  if (a.constant && b.constant) return truth(g, values_identical(a.constant, b.constant));
  if (are_disjoint(a.rep->type, b.rep->type)) return truth(g, false);
  if (!is_unboxed(a.rep->type) &&
      (is_unboxed(b.rep->type) || (b.rep->kind == REP_UNION && a.rep->kind != REP_UNION)))
    return test_identical(g, b, a);
  if (is_unboxed(a.rep->type)) {
    const Rep *rep = rep_of(a.rep->type);
    if (rep->kind == REP_GHOST) return test_type(g, b, rep->type);
    if (b.rep->type == rep->type) return test_unboxed(g, rep, a, b);
    Merge merge = begin_shortcut(g, test_type(g, b, rep->type), false);
    return end_shortcut(g, &merge, test_unboxed(g, rep, a, b));
  }
  if (a.rep->kind == REP_UNION)
    return scalar(g, for_each_member(g, a, rep_of(VALUE(type_Bool)), compare_member, &b));
  Reg x = box(g, a);
  Reg y = box(g, b);
  if (has_unique_box(a.rep->type) || has_unique_box(b.rep->type)) return equal(g, x, y);
  Merge merge = begin_shortcut(g, equal(g, x, y), true);
  return end_shortcut(g, &merge, is_not_zero(g, CALL_C(LEAF_I8, values_identical, x, y)));
}
