// Method tables, and invalidation: what happens to compiled code when a method is added to one.
//
// A method is filed under the type of the thing it makes callable: `f`'s own type, or `Shape` for
// `(s::Shape)(x)`. Each type has four tables: for calling its values or constructing it, with or
// without keywords. A call searches that type's table and those of its supertypes.
//
// A table also lists the lookups that searched it. Suppose that `g(x) = f(x)` was compiled for an
// Int, with `f(::Real)` inlined. Adding `f(::Int)` changes the answer of that lookup, whose
// backedge leads to g's code, and from there to g's callers. Adding `f(::String)` invalidates
// nothing.
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"
#include "runtime/object/orphans.h"

#include <assert.h>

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
    // The body of a definition with keywords is filed under its marker.
    Value *first = parameter(tuple, 1);
    bool is_body = is_concrete(first) && supertype((DataType *)first) == type_KeywordBody;
    callee = is_body ? first : parameter(tuple, 2);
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

typedef struct {
  Code *code;
  int cause;
} Victim;
typedef LIST(Victim) VictimList;

static void add_victims(VictimList *victims, Map *seen, CodeList codes, World last, int cause) {
  for (int i = 0; i < codes.count; i++) {
    if (codes.items[i]->worlds.last <= last || map_get(seen, codes.items[i])) continue;
    map_put(seen, codes.items[i], seen);
    PUSH(*victims, (Victim){codes.items[i], cause});
  }
}

void invalidate(CodeList *backedges, World last, int cause) {
  VictimList victims = {0};
  Map seen = {0};
  add_victims(&victims, &seen, *backedges, last, cause);
  for (int next = 0; next < victims.count; next++) {
    Victim victim = victims.items[next];
    const Code *code = victim.code;
    Event event = {SYM("invalidate"), .instance = code->instance,
                   .amount = code->tier != TIER_NONE};
    if (code->kind == CODE_GENERAL) victim.cause = log_note_under(victim.cause, event);
    add_victims(&victims, &seen, code->backedges, last, victim.cause);
  }
  // Nothing can fail from here on.
  for (int i = 0; i < victims.count; i++) {
    Code *code = victims.items[i].code;
    assert(code->worlds.last > last); // a range only ever shrinks
    code->worlds.last = last;
    if (code->kind != CODE_GENERAL) continue;
    code->instance->hotness = 0;
    totals.invalidated++;
  }
  *backedges = (CodeList){0};
  if (victims.count > 0) note_possible_orphan();
}

static bool has_ended(const void *lookup) {
  return ((const Lookup *)lookup)->worlds.last != LAST_WORLD;
}

// Ends the lookups whose answer `method` changes, by coming or going in `world`. To have ended some
// is harmless, if the definition then fails.
static void revise_lookups(MethodTable *table, Method *method, World world) {
  World last = world - 1;
  int cause =
      log_note((Event){SYM("definition"), .location = method->ir->location, .method = method});
  for (int i = 0; i < table->lookups.count; i++) {
    Lookup *lookup = table->lookups.items[i];
    if (has_ended(lookup) || !changes_lookup(method, lookup, world)) continue;
    invalidate(&lookup->backedges, last, cause);
    lookup->worlds.last = last;
  }
  drop_items(table->lookups.items, &table->lookups.count, has_ended);
}

static Method *method_to_replace(const MethodTable *table, const Method *method) {
  MethodList rivals = {0};
  list_candidates(table, method->signature, &rivals);
  for (int i = 0; i < rivals.count; i++) {
    Method *old = rivals.items[i];
    if (old->worlds.last == LAST_WORLD && old->ir->argument_count == method->ir->argument_count &&
        types_equal(old->signature, method->signature))
      return old;
  }
  return NULL;
}

typedef struct {
  MethodTable *table;
  Method *method;
} Addition;

static void insert_and_revise(void *context) {
  const Addition *addition = context;
  insert_method(addition->table, addition->method);
  // A library method is loaded before any lookup that it could change.
  if (!addition->method->is_library)
    revise_lookups(addition->table, addition->method, addition->method->worlds.first);
}

TableList extended_tables;

void add_method(Method *method) {
  // A closure's method starts in the past, with the function that it is written in.
  assert(method->worlds.first <= latest_world && method->worlds.last == LAST_WORLD);
  assert(method->is_library == (method->worlds.first == LIBRARY_WORLD));
  Filing filing = filing_for(method->signature);
  if (filing.owner->name->builtin && !filing.constructs && !filing.has_keywords)
    throw_error("cannot add methods to the builtin function `%s`", method->ir->name->text);
  MethodTable *table = table_of(filing.owner->name, filing.constructs, filing.has_keywords);
  if (method->is_library && library_may_repeat() && method_to_replace(table, method)) return;
  Method *old = NULL;
  if (!method->is_library) {
    library_load_methods(filing.owner->name, filing.constructs, method->signature,
                         first_argument(filing.has_keywords));
    if (method->ir->flags & FUNCTION_GENERATED) keep_first_world(&method->worlds);
    old = method_to_replace(table, method);
    if (filing.owner->name->module->is_library && !table->is_extended) {
      PUSH(extended_tables, table);
      table->is_extended = true;
    }
  }
  if (old) old->worlds.last = method->worlds.first - 1;
  const Thrown *thrown = try_call(insert_and_revise, &(Addition){table, method});
  if (old && !thrown) note_possible_orphan();
  if (!thrown) return;
  if (old) old->worlds.last = LAST_WORLD;
  withdraw_method(method);
  throw_again(thrown->exception, thrown->trace);
}

static void revise_for_deletion(void *context) {
  Method *method = context;
  Filing filing = filing_for(method->signature);
  revise_lookups(table_of(filing.owner->name, filing.constructs, filing.has_keywords), method,
                 latest_world);
}

void delete_method(Method *method) {
  assert(!method->is_library && method->worlds.last == LAST_WORLD);
  method->worlds.last = latest_world++;
  const Thrown *thrown = try_call(revise_for_deletion, method);
  note_possible_orphan();
  if (!thrown) return;
  method->worlds.last = LAST_WORLD;
  throw_again(thrown->exception, thrown->trace);
}

void withdraw_method(Method *method) { method->worlds = NO_WORLDS; }

// Julia keeps a method for ever. But one for a type that is gone would keep that type's module.
static bool is_callable(const void *item) {
  const Method *method = item;
  return !is_obsolete_method(method) &&
         (is_reached(method) || signature_may_fit(method->signature));
}

static bool is_live_lookup(const void *lookup) { return is_reached(lookup) && !has_ended(lookup); }

static void weaken_index(ArgumentIndex *index) {
  weaken_list(&index->all, is_callable);
  weaken_keys(&index->by_type, is_reached); // as it is from the signature of each method listed
  for (int i = 0; i < index->by_type.capacity; i++)
    if (index->by_type.entries[i].key) weaken_list(index->by_type.entries[i].value, is_callable);
}

void weaken_tables_of(TypeName *name) {
  for (int t = 0; t < COUNT_OF(name->tables); t++) {
    MethodTable *table = name->tables[t];
    if (!table) continue;
    weaken_list(&table->methods, is_callable);
    weaken_list(&table->unindexed, is_callable);
    weaken_list(&table->lookups, is_live_lookup);
    for (int i = 0; i < table->indexes.count; i++) weaken_index(&table->indexes.items[i]);
  }
}
