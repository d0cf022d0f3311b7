// Choosing methods.
//
// A method applies when the argument types are a subtype of its signature. The winner is the one
// that no other applicable method is more specific than; with two such, the call is ambiguous.
// Given area(::Shape) and area(::Circle), a Circle fits both and gets the second.
//
// With abstract arguments a method may apply to only some calls. It is then a possible winner
// unless a more specific method takes all of those.
#include "runtime/dispatch/lookup.h"

#include "runtime/dispatch/dispatcher.h"
#include "runtime/dispatch/obsolete.h"
#include "runtime/object/log.h"

#include <assert.h>

Value *keyword_call;

typedef LIST(Match) MatchList;

static bool accepts_count(const Method *method, const DataType *call) {
  int required = method->ir->argument_count - method->ir->is_variadic;
  int given = call->count - is_variadic(call);
  return given == required || (given > required ? method->ir->is_variadic : is_variadic(call));
}

// The calls in `lookup` that fit the method, or Union{}.
static Value *fitting_calls(const Method *method, const Lookup *lookup) {
  if (!accepts_count(method, (DataType *)unwrap(lookup->signature))) return bottom_type;
  if (!lookup->only_covering) return intersect(lookup->signature, method->signature);
  return is_subtype(lookup->signature, method->signature) ? lookup->signature : bottom_type;
}

static bool is_beaten(const Match *match, const MatchList *rivals) {
  for (int i = 0; i < rivals->count; i++) {
    const Match *rival = &rivals->items[i];
    if (rival->method == match->method) continue;
    bool takes_all = rival->covers || is_subtype(match->signature, rival->method->signature);
    if (takes_all && is_more_specific(rival->method->signature, match->method->signature))
      return true;
  }
  return false;
}

// Specificity is not transitive. A method that has lost, but not to `winner`, still makes the calls
// they share ambiguous, unless it lost to one that takes all of those. The library's signatures are
// not Julia's, so they are spared this rule.
static bool still_contests(const Match *loser, const Match *winner, const MatchList *all) {
  Value *ours = loser->method->signature;
  Value *theirs = winner->method->signature;
  if (loser->method->is_library || winner->method->is_library || is_more_specific(theirs, ours))
    return false;
  Value *shared = intersect(ours, theirs);
  if (shared == bottom_type) return false;
  for (int i = 0; i < all->count; i++) {
    Value *other = all->items[i].method->signature;
    if (is_subtype(shared, other) && is_more_specific(other, ours)) return false;
  }
  return true;
}

static void add_contestants(Lookup *lookup, const MatchList *all) {
  int winners = lookup->matches.count;
  for (int i = 0; i < all->count; i++) {
    bool is_winner = false;
    bool contests = false;
    for (int w = 0; w < winners; w++)
      is_winner |= lookup->matches.items[w].method == all->items[i].method;
    for (int w = 0; w < winners && !is_winner && !contests; w++)
      contests = still_contests(&all->items[i], &lookup->matches.items[w], all);
    if (contests) PUSH(lookup->matches, all->items[i]);
  }
}

// Narrows the lookup's worlds to those in which `method` is as present or absent as in `world`.
static bool exists_in(const Method *method, World world, Lookup *lookup) {
  WorldRange range = method->worlds;
  if (range.first > range.last) return false;
  if (world < range.first)
    range = (WorldRange){LIBRARY_WORLD, range.first - 1};
  else if (world > range.last)
    range = (WorldRange){range.last + 1, LAST_WORLD};
  narrow_range(&lookup->worlds, range);
  return holds_in(method->worlds, world);
}

static void find_candidates(Lookup *lookup, TableList tables, World world, MatchList *covering,
                            MatchList *partial) {
  MethodList methods = {0};
  for (int t = 0; t < tables.count; t++)
    list_candidates(tables.items[t], lookup->signature, &methods);
  for (int i = 0; i < methods.count; i++) {
    Method *method = methods.items[i];
    Value *fitting = fitting_calls(method, lookup);
    if (fitting == bottom_type || !exists_in(method, world, lookup)) continue;
    if (lookup->only_covering || is_subtype(lookup->signature, method->signature))
      PUSH(*covering, (Match){method, lookup->signature, NULL, true});
    else
      PUSH(*partial, (Match){method, fitting, NULL, false});
  }
}

Value **type_vars_for(const Method *method, Value *calls) {
  int count = method->ir->type_var_count;
  Value **values = NEW_ARRAY(Value *, count);
  if (count == 0 || match_signature(calls, method->signature, values)) return values;
  // An intersection may be too large to fit, and then nothing is known.
  Value *signature = method->signature;
  for (int i = 0; i < count; i++, signature = ((UnionAll *)signature)->body)
    values[i] = VALUE(new_type_var(((UnionAll *)signature)->var->name, bottom_type, ANY));
  return values;
}

static void answer(Lookup *lookup, TableList tables, World world) {
  enum { MOST_CANDIDATES = 4 * MOST_MATCHES };
  MatchList covering = {0};
  MatchList partial = {0};
  MatchList candidates = {0};
  find_candidates(lookup, tables, world, &covering, &partial);
  for (int i = 0; i < partial.count && candidates.count <= MOST_CANDIDATES; i++)
    if (!is_beaten(&partial.items[i], &covering)) PUSH(candidates, partial.items[i]);
  lookup->is_open = tables.count == 0 || candidates.count > MOST_CANDIDATES;
  if (lookup->is_open) return;
  for (int i = 0; i < covering.count; i++) PUSH(candidates, covering.items[i]);
  for (int i = 0; i < candidates.count; i++)
    if (!is_beaten(&candidates.items[i], &candidates)) PUSH(lookup->matches, candidates.items[i]);
  MatchList all = partial;
  for (int i = 0; i < covering.count; i++) PUSH(all, covering.items[i]);
  add_contestants(lookup, &all);
  for (int i = 0; i < lookup->matches.count; i++) {
    Match *match = &lookup->matches.items[i];
    match->type_vars = type_vars_for(match->method, match->signature);
  }
  lookup->is_ambiguous = lookup->only_covering && covering.count > 0 && lookup->matches.count != 1;
  if (lookup->is_ambiguous) lookup->matches.count = 0;
  lookup->is_open = lookup->matches.count > MOST_MATCHES;
}

static void drop_obsolete(Lookup **newest) {
  for (Lookup **link = newest; *link;) {
    if (is_obsolete_lookup(*link))
      *link = (*link)->older;
    else
      link = &(*link)->older;
  }
}

static Lookup *find_lookup(Value *signature, bool only_covering) {
  for (Lookup *known = map_get(&dispatcher.lookups[only_covering], signature); known;
       known = known->older)
    if (holds_in(known->worlds, state.world)) return known;
  TableList tables = tables_for_call(signature);
  // Inference's own lookups count as inference.
  Phase outer = enter_phase(state.phase == PHASE_RUN ? PHASE_DISPATCH : state.phase);
  int span = outer == PHASE_INFER ? begin_span((Event){SYM("match")}) : NO_EVENT;
  Lookup *lookup = NEW(Lookup);
  *lookup = (Lookup){signature, only_covering, .worlds = ALL_WORLDS,
                     .older = map_get(&dispatcher.lookups[only_covering], signature)};
  answer(lookup, tables, state.world);
  assert(holds_in(lookup->worlds, state.world));
  assert(!only_covering || lookup->matches.count <= 1);
  drop_obsolete(&lookup->older);
  // It is remembered only once every definition that could change it would find it.
  for (int i = 0; i < tables.count; i++)
    PUSH_DROPPING(tables.items[i]->lookups, is_obsolete_lookup, lookup);
  map_put(&dispatcher.lookups[only_covering], signature, lookup);
  end_span(span);
  enter_phase(outer);
  return lookup;
}

// A lookup is worked out again if need be, so it stays only for the sake of code that relies on it.
static bool is_relied_on(const void *newest) {
  const Lookup *lookup = newest;
  while (lookup && !is_reached(lookup)) lookup = lookup->older;
  return lookup != NULL;
}

void weaken_lookups(void) {
  for (Map *map = dispatcher.lookups; map < dispatcher.lookups + COUNT_OF(dispatcher.lookups);
       map++) {
    weaken_map(map, is_relied_on);
    for (int i = 0; i < map->capacity; i++) {
      drop_obsolete((Lookup **)&map->entries[i].value);
      for (Lookup *lookup = map->entries[i].value; lookup; lookup = lookup->older)
        weaken_list(&lookup->backedges, is_live_code);
    }
  }
}

Lookup *lookup_methods(Value *signature) {
  return find_lookup(signature, is_exact_signature(signature));
}

Lookup *lookup_covering(Value *signature) { return find_lookup(signature, true); }

Method *method_for_open_call(Value *signature) {
  Lookup lookup = {signature, true, .worlds = ALL_WORLDS};
  answer(&lookup, tables_for_call(signature), state.world);
  return lookup.matches.count ? lookup.matches.items[0].method : NULL;
}

bool changes_lookup(const Method *method, const Lookup *lookup, World world) {
  // Too many methods become few enough only if the new one takes all their calls.
  if (lookup->is_open ? !is_subtype(lookup->signature, method->signature)
                      : fitting_calls(method, lookup) == bottom_type)
    return false;
  Lookup fresh = {lookup->signature, lookup->only_covering, .worlds = ALL_WORLDS};
  answer(&fresh, tables_for_call(lookup->signature), world);
  if (fresh.is_open || lookup->is_open) return fresh.is_open != lookup->is_open;
  if (fresh.is_ambiguous != lookup->is_ambiguous || fresh.matches.count != lookup->matches.count)
    return true;
  for (int i = 0; i < fresh.matches.count; i++)
    if (fresh.matches.items[i].method != lookup->matches.items[i].method) return true;
  return false;
}
