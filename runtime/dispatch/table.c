// Method tables, and what happens to compiled code when a method is added to one.
//
// A method is filed under the type of the thing it makes callable: `f`'s own type, or `Shape` for
// `(s::Shape)(x)`. Each type has four tables: for calling its values or constructing it, with or
// without keywords. A call searches that type's table and those of its supertypes.
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/interp/library.h"
#include "runtime/object/error.h"
#include "runtime/snoop/log.h"

typedef struct {
  DataType *owner;
  bool constructs, has_keywords;
  bool is_exact; // the signature admits callees of this one family only
} Filing;

static Value *bound_of(Value *type) {
  type = unwrap(type);
  while (is_type_var(type) || is_vararg(type)) {
    Value *bound = is_vararg(type) ? ((Vararg *)type)->element : ((TypeVar *)type)->ub;
    type = bound ? unwrap(bound) : ANY;
  }
  return type;
}

// The nearest declared type that includes all of `type`.
static DataType *common_family(Value *type) {
  type = bound_of(type);
  if (is_datatype(type)) return ((DataType *)type)->name->generic;
  if (!is_union(type)) return type_Any;
  DataType *family = common_family(((UnionType *)type)->a);
  DataType *other = common_family(((UnionType *)type)->b);
  for (; family != type_Any; family = supertype(family))
    for (DataType *above = other; above != type_Any; above = supertype(above))
      if (above->name == family->name) return family->name->generic;
  return type_Any;
}

// What the constructed types have in common, or NULL unless all of `callee` are types.
static Value *constructed_type(Value *callee) {
  callee = bound_of(callee);
  if (has_name(callee, name_Type)) return parameter((DataType *)callee, 0);
  if (is_union(callee))
    return constructed_type(((UnionType *)callee)->a) && constructed_type(((UnionType *)callee)->b)
               ? ANY
               : NULL;
  return NULL;
}

static Filing filing_for(Value *signature) {
  DataType *tuple = (DataType *)unwrap(signature);
  Filing filing = {0};
  Value *callee = parameter(tuple, 0);
  if (callee == VALUE(keyword_call->type) && tuple->count > 2) {
    filing.has_keywords = true;
    callee = parameter(tuple, 2);
  }
  Value *constructed = constructed_type(callee);
  filing.constructs = constructed != NULL;
  filing.owner = common_family(constructed ? constructed : callee);
  Value *written = constructed ? constructed : callee;
  bool is_leaf = filing.owner->name->kind != NAME_ABSTRACT && !is_kind(filing.owner);
  bool is_one_type = has_name(callee, name_Type) && !is_type_var(written);
  // In kwcall(args...), the function that is being given keywords is one of the `args`.
  bool hides_callee = callee == VALUE(keyword_call->type) && is_variadic(tuple);
  filing.is_exact = (is_leaf || is_one_type) && !hides_callee;
  return filing;
}

static MethodTable *table_of(TypeName *name, bool constructs, bool has_keywords) {
  MethodTable **table = &name->tables[2 * constructs + has_keywords];
  if (!*table) *table = NEW(MethodTable);
  return *table;
}

// Where the positional arguments start: after f, or after kwcall, the keywords and f.
static int first_argument(bool has_keywords) { return has_keywords ? 3 : 1; }

static void add_tables(TableList *tables, Value *signature, Filing filing) {
  for (DataType *family = filing.owner;; family = supertype(family)) {
    library_load_methods(family->name, filing.constructs, signature,
                         first_argument(filing.has_keywords));
    PUSH(*tables, table_of(family->name, filing.constructs, filing.has_keywords));
    if (family == type_Any) return;
  }
}

TableList tables_for_call(Value *signature) {
  TableList tables = {0};
  Filing filing = filing_for(signature);
  if (!filing.is_exact) return tables;
  add_tables(&tables, signature, filing);
  if (filing.constructs)
    add_tables(&tables, signature, (Filing){type_Any, false, filing.has_keywords});
  return tables;
}

// The type at a position of a signature, if it admits just one kind of argument; or NULL.
static Value *index_key(Value *signature, int position) {
  DataType *tuple = (DataType *)unwrap(signature);
  Value *type = position < tuple->count ? parameter(tuple, position) : ANY;
  if (has_name(type, name_Type)) return is_concrete(parameter((DataType *)type, 0)) ? type : NULL;
  return is_concrete(type) && !is_kind((DataType *)type) ? type : NULL;
}

static void append_methods(MethodList *to, const MethodList *from) {
  for (int i = 0; from && i < from->count; i++) PUSH(*to, from->items[i]);
}

void list_candidates(const MethodTable *table, Value *signature, MethodList *candidates) {
  append_methods(candidates, &table->unindexed);
  for (int position = 0; position < table->indexes.count; position++) {
    const ArgumentIndex *index = &table->indexes.items[position];
    Value *key = index_key(signature, position);
    append_methods(candidates, key ? map_get(&index->by_type, key) : &index->all);
  }
}

// Under whichever of its types has the fewest methods so far.
static void insert_method(MethodTable *table, Method *method) {
  enum { POSITIONS = 6 };
  PUSH_DROPPING(table->methods, is_obsolete_method, method);
  ArgumentIndex *best_index = NULL;
  MethodList *best = NULL;
  while (table->indexes.count < POSITIONS && table->indexes.count < method->ir->argument_count)
    PUSH(table->indexes, (ArgumentIndex){0});
  for (int position = table->indexes.count - 1; position >= 0; position--) {
    ArgumentIndex *index = &table->indexes.items[position];
    Value *key = index_key(method->signature, position);
    if (!key) continue;
    if (!map_get(&index->by_type, key)) map_put(&index->by_type, key, NEW(MethodList));
    MethodList *list = map_get(&index->by_type, key);
    if (best && list->count >= best->count) continue;
    best = list;
    best_index = index;
  }
  if (best) PUSH_DROPPING(*best, is_obsolete_method, method);
  MethodList *all = best ? &best_index->all : &table->unindexed;
  PUSH_DROPPING(*all, is_obsolete_method, method);
}

void invalidate(CodeList *dependents, World last, int cause) {
  typedef struct {
    Code *code;
    int cause;
  } Victim;
  LIST(Victim) victims = {0};
  for (int i = 0; i < dependents->count; i++) PUSH(victims, (Victim){dependents->items[i], cause});
  *dependents = (CodeList){0};
  for (int next = 0; next < victims.count; next++) {
    Victim victim = victims.items[next];
    Code *code = victim.code;
    if (code->worlds.last <= last) continue;
    code->worlds.last = last;
    if (code->kind == CODE_GENERAL) {
      code->instance->heat = code->instance->work = code->instance->price = 0;
      totals.invalidated++;
      Event event = {SYM("invalidate"), .instance = code->instance, .amount = code->boxed != NULL};
      victim.cause = log_note_under(victim.cause, event);
    }
    for (int i = 0; i < code->dependents.count; i++)
      PUSH(victims, (Victim){code->dependents.items[i], victim.cause});
  }
}

// Ends the lookups whose answer `method` changes, and keeps the rest.
static void revise_lookups(MethodTable *table, Method *method) {
  World world = method->worlds.first;
  int cause =
      log_note((Event){SYM("definition"), .location = method->ir->location, .method = method});
  int kept = 0;
  for (int i = 0; i < table->lookups.count; i++) {
    Lookup *lookup = table->lookups.items[i];
    if (lookup->worlds.last != LAST_WORLD) continue;
    if (changes_lookup(method, lookup)) {
      lookup->worlds.last = world - 1;
      invalidate(&lookup->dependents, world - 1, cause);
    } else {
      table->lookups.items[kept++] = lookup;
    }
  }
  table->lookups.count = kept;
}

void add_method(Method *method) {
  Filing filing = filing_for(method->signature);
  if (filing.owner->name->builtin && !filing.constructs && !filing.has_keywords)
    throw_error("cannot add methods to the builtin function `%s`", method->ir->name->text);
  MethodTable *table = table_of(filing.owner->name, filing.constructs, filing.has_keywords);
  World world = method->worlds.first;
  if (world == LIBRARY_WORLD) { // loaded before any lookup that it could change
    insert_method(table, method);
    return;
  }
  library_load_methods(filing.owner->name, filing.constructs, method->signature,
                       first_argument(filing.has_keywords));
  MethodList rivals = {0};
  list_candidates(table, method->signature, &rivals);
  for (int i = 0; i < rivals.count; i++) {
    Method *old = rivals.items[i];
    if (old->worlds.last == LAST_WORLD && old->ir->argument_count == method->ir->argument_count &&
        types_equal(old->signature, method->signature))
      old->worlds.last = world - 1;
  }
  insert_method(table, method);
  revise_lookups(table, method);
}
