// Unions, in a normal form: flattened, rid of members that others include, and sorted into the
// order Julia prints. So Union{String,Union{Int,Real}} is built as Union{Real,String}.
//
// A union is stored as a linked list: its first member, and then the union of the rest, or the last
// member. Start reading at union_type().
#include "runtime/types/internal.h"

#include <string.h>

static Value *union_pair(Value *first, Value *rest) {
  assert(!is_union(first) && first != bottom_type && rest != bottom_type); // unions are flat
  UnionType *pair = NEW(UnionType);
  *pair = (UnionType){.header = {type_Union},
                      .a = first,
                      .b = rest,
                      .has_free_vars = is_open(first) || is_open(rest),
                      .depth = deeper(type_depth(first), type_depth(rest))};
  return VALUE(pair);
}

void union_members(Value *type, ValueList *members) {
  if (type == bottom_type) return;
  for (Value *rest = type; rest;) PUSH(*members, next_member(&rest));
}

// The groups of members, in order. Layouts know the first two as well, but cannot be asked: unions
// are built in the middle of computing one, for a type such as a linked list.
typedef enum { RANK_UNKNOWN, RANK_SINGLETON, RANK_BITS, RANK_DATATYPE, RANK_OTHER } Rank;

static Rank rank_of(Value *member, int levels);

static Rank rank_by_fields(DataType *type, int levels) {
  bool is_declared = type->name != name_Tuple && type->name != name_NamedTuple;
  int count = type->name == name_Tuple ? stored_count(type) : field_count(type);
  Rank rank = RANK_SINGLETON;
  for (int i = 0; i < count; i++) {
    if (is_declared && is_union(field_type(type->name->generic, i))) return RANK_DATATYPE;
    Rank field = rank_of(field_type(type, i), levels - 1);
    if (field >= RANK_DATATYPE) return RANK_DATATYPE;
    if (field > rank) rank = field;
  }
  return rank;
}

// Looks `levels` fields deep at most, since a struct may hold ever larger instances of itself.
static Rank rank_of(Value *member, int levels) {
  if (!is_datatype(member)) return RANK_OTHER;
  DataType *type = AS_DATATYPE(member);
  if (!type->is_concrete || !type->name->is_complete || levels == 0) return RANK_DATATYPE;
  if (type->name->kind == NAME_PRIMITIVE) return RANK_BITS;
  if (type->name->kind != NAME_IMMUTABLE) return RANK_DATATYPE;
  if (type->rank == RANK_UNKNOWN) {
    check_stack();
    type->rank = RANK_DATATYPE; // the answer if it turns out to contain itself
    type->rank = rank_by_fields(type, levels);
  }
  return type->rank;
}

// A module's first field is its name.
static const char *module_text(const TypeName *name) {
  const Symbol *symbol = *(Symbol **)payload(VALUE(name->module));
  return symbol->text;
}

static int compare_names(Value *a, Value *b) {
  if (!is_datatype(a) || !is_datatype(b)) return is_datatype(b) - is_datatype(a);
  if (a == b) return 0;
  check_stack();
  const DataType *x = AS_DATATYPE(a);
  const DataType *y = AS_DATATYPE(b);
  int order = strcmp(module_text(x->name), module_text(y->name));
  if (!order) order = strcmp(x->name->name->text, y->name->name->text);
  if (!order) order = x->count - y->count;
  for (int i = 0; !order && i < x->count && i < 3; i++)
    if (is_datatype(parameter(x, i)) && is_datatype(parameter(y, i)))
      order = compare_names(parameter(x, i), parameter(y, i));
  return order;
}

// A union under a `where` takes the place of its first member.
static Value *first_body(Value *type) {
  for (type = unwrap(type); is_union(type);) type = unwrap(AS_UNION(type)->a);
  return type;
}

static int compare_members(Value *a, Value *b) {
  enum { LEVELS = 32 };
  int order = (int)rank_of(a, LEVELS) - (int)rank_of(b, LEVELS);
  return order ? order : compare_names(first_body(a), first_body(b));
}

// Whether `larger` makes the member `smaller` needless. This is stricter than subtyping: in
// Union{Rational{T},Real} the first member must stay, since a call can get its T from there.
static bool includes(Value *larger, Value *smaller) {
  if (larger == smaller || larger == ANY) return true;
  check_stack();
  if (is_type_var(smaller)) return includes(larger, AS_VAR(smaller)->ub);
  // The lower bound itself stays. With T>:Int, an Int in Union{T,Int} is no use of T, which matters
  // to the diagonal rule.
  if (is_type_var(larger))
    return AS_VAR(larger)->lb != smaller && includes(AS_VAR(larger)->lb, smaller);
  if (has_name(larger, name_Type) && has_name(smaller, name_Type))
    return types_identical(larger, smaller);
  if (!is_open(larger))
    return (!is_open(smaller) || is_kind(AS_DATATYPE(larger))) && is_subtype(smaller, larger);
  if (is_datatype(larger) && is_datatype(smaller) &&
      inherits(AS_DATATYPE(smaller)->name, AS_DATATYPE(larger)->name))
    smaller = VALUE(ancestor_named(AS_DATATYPE(smaller), AS_DATATYPE(larger)->name));
  return types_identical(larger, smaller);
}

// Inserts `member` in order, unless it is needless, and removes those that it makes needless.
static void add_member(ValueList *members, Value *member) {
  for (int i = 0; i < members->count; i++)
    if (includes(members->items[i], member)) return;
  int kept = 0;
  for (int i = 0; i < members->count; i++)
    if (!includes(member, members->items[i])) members->items[kept++] = members->items[i];
  members->count = kept;
  PUSH(*members, member);
  for (; kept > 0 && compare_members(members->items[kept - 1], member) > 0; kept--)
    members->items[kept] = members->items[kept - 1];
  members->items[kept] = member;
}

Value *union_type(Value **members, int count) {
  ValueList kept = {0};
  for (int i = 0; i < count; i++) {
    if (!is_type_or_var(members[i])) throw_type_error("Union", name_Type->wrapper, members[i]);
    if (members[i] == bottom_type) continue;
    for (Value *rest = members[i]; rest;) add_member(&kept, next_member(&rest));
  }
  if (kept.count == 0) return bottom_type;
  Value *result = kept.items[kept.count - 1];
  for (int i = kept.count - 2; i >= 0; i--) result = union_pair(kept.items[i], result);
  return result;
}

static Value *unite(Value *a, Value *b) { return union_type((Value *[]){a, b}, 2); }

// Unions are not interned. Giving the same one again lets the answers about it be remembered.
Value *union_of_two(Value *a, Value *b) {
  if (a == bottom_type || a == b) return b;
  return b == bottom_type ? a : remembered(ASK_UNION, a, b, unite);
}
