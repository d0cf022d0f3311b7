// Changing a value's representation: boxing and unboxing, entering a union and leaving one.
//
// An Int is one leaf. Stored in a variable of type Union{Nothing,Int}, it gains a tag; passed as
// Any, it is copied into a box. Going the other way needs no test, since inference has shown which
// type is there.
#include "jit/codegen/generator.h"

Val constant_val(Value *value) { return (Val){box_rep(fact_of_value(value)->type), NULL, value}; }

Val leaves_val(const Rep *rep, Reg *leaves) {
  return (Val){rep, leaves, rep->kind == REP_GHOST ? only_value(rep->type) : NULL};
}

Val leaf_val(const Rep *rep, Reg leaf) { return leaves_val(rep, duplicate(&leaf, sizeof(leaf))); }

Val bool_val(Reg truth) { return leaf_val(rep_of(VALUE(type_Bool)), truth); }

Val part_of(Val value, int part) {
  return leaves_val(value.rep->parts.items[part], value.leaves + value.rep->first_leaf.items[part]);
}

// Leaves that nothing will look at: the other members of a union, or a value on a path that the
// types rule out. They are copied and selected, which is harmless, but never tested or followed.
static Val unset_val(Generator *g, const Rep *rep) {
  Reg *leaves = NEW_PLAIN_ARRAY(Reg, rep->leaves.count);
  for (int i = 0; i < rep->leaves.count; i++) {
    Leaf leaf = rep->leaves.items[i];
    if (!g->unset[leaf]) g->unset[leaf] = emit(g, (Lir){LIR_UNSET, leaf}, NULL, 0);
    leaves[i] = g->unset[leaf];
  }
  return leaves_val(rep, leaves);
}

static void set_part(Generator *g, Val whole, int part, Val value) {
  const Rep *rep = whole.rep->parts.items[part];
  value = convert(g, value, rep);
  for (int i = 0; i < rep->leaves.count; i++)
    whole.leaves[whole.rep->first_leaf.items[part] + i] = value.leaves[i];
}

static Val tagged(Generator *g, const Rep *rep, int member, Val value) {
  Val whole = unset_val(g, rep);
  set_part(g, whole, member, value);
  whole.leaves[0] = constant(g, LEAF_I8, member);
  return whole;
}

Val for_each_member(Generator *g, Val value, const Rep *result,
                    Val (*action)(Generator *g, Val member, const void *context),
                    const void *context) {
  Merge merge = begin_merge(g, result);
  int count = value.rep->parts.count;
  for (int i = 0; i < count - 1; i++) {
    Label otherwise = begin_if(g, COMPUTE(eq_int, value.leaves[0], constant(g, LEAF_I8, i)));
    merge_value(g, &merge, action(g, part_of(value, i), context));
    continue_in(g, otherwise);
  }
  merge_value(g, &merge, action(g, part_of(value, count - 1), context));
  return end_merge(g, &merge);
}

static Val from_constant(Generator *g, Value *constant, const Rep *rep) {
  if (rep->kind == REP_BOX) return leaf_val(rep, constant_box(g, constant));
  if (rep->kind == REP_LARGE) return leaf_val(rep, large_constant(g, constant));
  if (rep->kind == REP_SCALAR)
    return leaf_val(rep, constant_leaf(g, rep->leaves.items[0], constant));
  Val value = unset_val(g, rep);
  for (int i = 0; i < rep->parts.count; i++) {
    if (rep->kind == REP_RECORD)
      set_part(g, value, i, constant_val(get_field(constant, i)));
    else if (value_isa(constant, rep->parts.items[i]->type))
      return tagged(g, rep, i, constant_val(constant));
  }
  return value;
}

static Val union_from_box(Generator *g, Val value, const Rep *rep) {
  LIST(int) possible = {0};
  for (int i = 0; i < rep->parts.count; i++)
    if (!are_disjoint(value.rep->type, rep->parts.items[i]->type)) PUSH(possible, i);
  if (possible.count == 0) return unset_val(g, rep);
  Merge merge = begin_merge(g, rep);
  for (int k = 0; k < possible.count - 1; k++) {
    int i = possible.items[k];
    Label otherwise = begin_if(g, test_type(g, value, rep->parts.items[i]->type));
    merge_value(g, &merge, tagged(g, rep, i, value));
    continue_in(g, otherwise);
  }
  merge_value(g, &merge, tagged(g, rep, possible.items[possible.count - 1], value));
  return end_merge(g, &merge);
}

static Val from_box(Generator *g, Val value, const Rep *rep) {
  if (rep->kind == REP_UNION) return union_from_box(g, value, rep);
  if (rep->kind == REP_LARGE) return leaves_val(rep, value.leaves);
  Value *known = is_concrete(rep->type) ? rep->type : value.rep->type;
  if (is_stored_inline(known) && rep_of(known)->kind != REP_LARGE)
    return convert(g, load_value(g, known, payload_address(g, value.leaves[0], 0), IMMUTABLE_CLASS),
                   rep);
  // A tuple whose layout is known only at run time.
  Val tuple = unset_val(g, rep);
  for (int i = 0; i < rep->parts.count; i++) {
    Reg element = CALL_C(LEAF_POINTER, get_field, value.leaves[0], int32_constant(g, i));
    set_part(g, tuple, i, leaf_val(box_rep(rep->parts.items[i]->type), element));
  }
  return tuple;
}

static Val same_value(Generator *g, Val member, const void *context) {
  (void)g, (void)context;
  return member;
}

static Val from_union(Generator *g, Val value, const Rep *rep) {
  int possible = 0;
  int member = 0;
  for (int i = 0; i < value.rep->parts.count; i++) {
    if (are_disjoint(value.rep->parts.items[i]->type, rep->type)) continue;
    possible++;
    member = i;
  }
  if (possible <= 1) return convert(g, part_of(value, member), rep);
  return for_each_member(g, value, rep, same_value, NULL);
}

static Val *parts_of(Val record) {
  Val *parts = NEW_ARRAY(Val, record.rep->parts.count);
  for (int i = 0; i < record.rep->parts.count; i++) parts[i] = part_of(record, i);
  return parts;
}

static Reg fill_new_box(Generator *g, Val value) {
  Reg pointer = allocate_box(g, (DataType *)value.rep->type);
  store_value(g, value.rep->type, value, payload_address(g, pointer, 0), IMMUTABLE_CLASS);
  return pointer;
}

// Of a scalar, a record or a large value.
static Reg make_box(Generator *g, Val value) {
  DataType *type = (DataType *)value.rep->type;
  if (!type->is_concrete) {
    int count = value.rep->parts.count;
    return CALL_C(LEAF_POINTER, new_tuple, boxed_array(g, parts_of(value), count),
                  int32_constant(g, count));
  }
  if (value.rep->kind == REP_LARGE)
    return CALL_C(LEAF_POINTER, box_around, address_of(g, type),
                  payload_address(g, value.leaves[0], 0));
  if (type == type_Bool)
    return select_leaf(g, value.leaves[0], constant_box(g, true_value),
                       constant_box(g, false_value));
  if (type == type_Int64) return CALL_C(LEAF_POINTER, box_int, value.leaves[0]);
  if (type == type_Float64) return CALL_C(LEAF_POINTER, box_float, value.leaves[0]);
  return fill_new_box(g, value);
}

Val convert(Generator *g, Val value, const Rep *rep) {
  const Rep *from = value.rep;
  if (rep->kind == REP_GHOST) return leaves_val(rep, NULL);
  if (value.constant)
    return value_isa(value.constant, rep->type) ? from_constant(g, value.constant, rep)
                                                : unset_val(g, rep);
  if (from == rep || (from->kind == REP_BOX && rep->kind == REP_BOX))
    return leaves_val(rep, value.leaves);
  if (are_disjoint(from->type, rep->type)) return unset_val(g, rep);
  if (from->kind == REP_UNION) return from_union(g, value, rep);
  for (int i = 0; rep->kind == REP_UNION && i < rep->parts.count; i++)
    if (is_subtype(from->type, rep->parts.items[i]->type)) return tagged(g, rep, i, value);
  if (from->kind == REP_BOX) return from_box(g, value, rep);
  if (from->kind == rep->kind && rep->kind != REP_RECORD) return leaves_val(rep, value.leaves);
  if (from->kind == REP_RECORD && rep->kind == REP_RECORD) {
    Val record = unset_val(g, rep);
    for (int i = 0; i < rep->parts.count; i++) set_part(g, record, i, part_of(value, i));
    return record;
  }
  return convert(g, leaf_val(box_rep(from->type), make_box(g, value)), rep);
}

Val narrow(Generator *g, Val value, Value *type) {
  if (is_subtype(value.rep->type, type)) return value;
  bool stays_boxed = value.rep->kind == REP_BOX && rep_of(type)->kind != REP_GHOST;
  return convert(g, value, stays_boxed ? box_rep(type) : rep_of(type));
}

Reg scalar(Generator *g, Val value) { return convert(g, value, rep_of(value.rep->type)).leaves[0]; }

Reg box(Generator *g, Val value) { return convert(g, value, box_rep(ANY)).leaves[0]; }

Reg box_in_view(Generator *g, Val value) {
  bool is_number = value.rep->kind == REP_SCALAR && value.rep->type != VALUE(type_Bool);
  return is_number && !value.constant ? fill_new_box(g, value) : box(g, value);
}

Reg object_pointer(Generator *g, Val object) {
  const Rep *rep = rep_of(object.rep->type);
  return rep->kind == REP_LARGE ? convert(g, object, rep).leaves[0] : box(g, object);
}

Val build_record(Generator *g, Value *type, const Val *fields, int count) {
  const Rep *rep = rep_of(type);
  if (rep->kind != REP_BOX && rep->kind != REP_LARGE) {
    Val record = unset_val(g, rep);
    // A field that `new` leaves out holds no pointers, but its leaf may be one, and must be valid.
    Value *blank = count < rep->parts.count ? new_box((DataType *)type) : NULL;
    for (int i = 0; i < rep->parts.count; i++)
      set_part(g, record, i, i < count ? fields[i] : constant_val(get_field(blank, i)));
    return record;
  }
  DataType *nominal = (DataType *)type;
  Reg pointer = rep->kind == REP_LARGE ? new_stack_slot(g, nominal) : allocate_box(g, nominal);
  for (int i = 0; i < count; i++) {
    Field field = field_of(nominal, i);
    store_value(g, field.type, fields[i], payload_address(g, pointer, field.offset),
                field_class(nominal, i));
  }
  return leaf_val(rep, pointer);
}
