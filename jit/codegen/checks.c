// In the checking build, compiled code tests what inference said about each value before relying on
// it. An ordinary build would take a wrong type on trust, and misread the value.
#include "jit/codegen/generator.h"
#include "lang/base/checked.h"

#include <stdio.h>
#include <stdlib.h>

static void require_fact(Value *value, const Fact *fact, const Origin *origin) {
  bool holds = is_informative(fact) ? fact_includes(fact, fact_of_value(value))
                                    : value_isa(value, fact->type);
  // A type with free variables is only on its way into a `where`.
  if (holds || (is_type(value) && has_free_vars(value))) return;
  fflush(stdout);
  fprintf(stderr, "vitro: a value of type %s is not what was inferred, at\n",
          value->type->name->name->text);
  for (; origin; origin = origin->inlined_at)
    fprintf(stderr, "  %s:%d\n", file_name(origin->location), origin->location.line);
  abort();
}

void check_fact(Generator *g, Val value, const Fact *fact) {
  if (!VITRO_CHECKED || g->kernel || fact->type == ANY) return;
  // Leaves have no type word that could disagree with their representation.
  bool is_sure = value.rep->kind != REP_BOX && is_subtype(value.rep->type, fact->type) &&
                 !is_informative(fact);
  if (is_sure || (value.constant && fact_includes(fact, fact_of_value(value.constant)))) return;
  CALL_C(LEAF_NONE, require_fact, box(g, value), named_address(g, fact, "fact"),
         named_address(g, g->op->origin, "origin"));
}
