// Laws that the relations between types must obey, checked on random types from a fixed seed.
#include "runtime/load/start.h"
#include "tests/unit/type_notation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { TYPE_COUNT = 400, VALUE_COUNT = 400 };

typedef struct {
  const char *text;
  Value *type;
} Sample;

// Signatures, and the argument types of calls: concrete, but for Type{X} in place of a kind.
static Sample types[TYPE_COUNT], calls[VALUE_COUNT];
static uint64_t seed = 1;

static int random_below(int bound) {
  seed = hash_mix(seed, 0x2545f4914f6cdd1d);
  return (int)(seed % (uint64_t)bound);
}
#define PICK(...)                                                                                  \
  ((const char *[]){__VA_ARGS__})[random_below(COUNT_OF(((const char *[]){__VA_ARGS__})))]

// `var` is the variable in scope, or a type to use in its place.
static const char *random_type(int depth, const char *var) {
  if (depth == 0 || random_below(3) == 0)
    return PICK(var, var, var, "Int", "Bool", "String", "Integer", "Any", "Any", "Vec", "DataType");
  const char *first = random_type(depth - 1, var);
  switch (random_below(6)) {
  case 0:
  case 1: return format("%s{%s}", PICK("Vec", "Seq", "Type"), first);
  case 2: return format("Union{%s,%s}", first, random_type(depth - 1, var));
  case 3: return format("Tuple{%s,%s}", first, random_type(depth - 1, var));
  case 4: return format("Tuple{Vararg{%s}}", first);
  default: return format("(%s{S} where S<:%s)", PICK("Vec", "Seq", "Type"), first);
  }
}

static const char *random_signature(void) {
  const char *var = PICK("T", "T", "Real");
  const char *first = random_type(random_below(3), var);
  const char *second = random_type(random_below(3), var);
  if (random_below(4) == 0) second = format("Vararg{%s}", second);
  return format("Tuple{%s,%s} where T%s", first, second, PICK("", "", "<:Integer", "<:Seq"));
}

static const char *random_argument(void) {
  return PICK("Int", "Int", "Bool", "String", "Bits", "Vec{Int}", "Vec{Any}", "Vec{Integer}",
              "Vec{Vec{Int}}", "Type{Int}", "Type{Integer}", "Type{Vec}", "Tuple{}",
              "Tuple{Int,Int}", "Tuple{Int,String}", "Vec{Union{Int,String}}");
}

static const char *random_call(void) {
  const char *text = random_argument();
  for (int extra = random_below(5); extra > 0; extra -= 3)
    text = format("%s,%s", text, random_argument());
  return format("Tuple{%s}", text);
}

#define EACH(sample, samples)                                                                      \
  for (const Sample *sample = samples; sample < samples + COUNT_OF(samples); sample++)

static void test_a_type_equals_a_fresh_copy_of_itself(void **unused) {
  (void)unused;
  EACH(a, types) {
    Value *copy = read_type(a->text);
    assert_true(types_identical(a->type, copy));
    assert_int_equal(type_hash(a->type), type_hash(copy));
    // Inside a union the comparison cannot stop at seeing the same spelling.
    Value *wider = union_type((Value *[]){copy, VALUE(type_Symbol)}, 2);
    if (!is_subtype(a->type, wider)) fail_msg("not reflexive: %s", a->text);
  }
}

static void check_transitive(const Sample *a, const Sample *b) {
  if (!is_subtype(a->type, b->type)) return;
  EACH(c, types) {
    if (is_subtype(b->type, c->type) && !is_subtype(a->type, c->type))
      fail_msg("not transitive: %s <: %s <: %s", a->text, b->text, c->text);
  }
}

static void test_subtyping_is_transitive(void **unused) {
  (void)unused;
  EACH(b, types) {
    EACH(a, types) check_transitive(a, b);
    EACH(a, calls) check_transitive(a, b);
  }
}

static void test_intersection_keeps_every_common_call(void **unused) {
  (void)unused;
  int checked = 0;
  EACH(a, types) {
    LIST(const Sample *) members = {0};
    EACH(call, calls) if (is_subtype(call->type, a->type)) PUSH(members, call);
    EACH(b, types) {
      Value *common = intersect(a->type, b->type);
      assert_false(has_free_vars(common));
      for (int i = 0; i < members.count; i++) {
        const Sample *call = members.items[i];
        if (!is_subtype(call->type, b->type)) continue;
        if (!is_subtype(call->type, common))
          fail_msg("%s is lost from %s and %s", call->text, a->text, b->text);
        checked++;
      }
    }
  }
  assert_true(checked > TYPE_COUNT * VALUE_COUNT / 10);
}

static void test_specificity_is_asymmetric(void **unused) {
  (void)unused;
  EACH(a, types) {
    EACH(b, types) {
      if (is_more_specific(a->type, b->type) && is_more_specific(b->type, a->type))
        fail_msg("each is more specific: %s and %s", a->text, b->text);
    }
  }
}

// What inference concludes from a signature must hold for every call that the signature admits.
static void check_statics(const Sample *a, const Sample *b) {
  Value *predicted = NULL;
  if (!is_union_all(b->type) || !match_signature(a->type, b->type, &predicted)) return;
  EACH(call, calls) {
    Value *actual = NULL;
    if (!is_subtype(call->type, a->type) || !match_signature(call->type, b->type, &actual))
      continue;
    bool holds = is_type_var(predicted)
                     ? is_type_var(actual) || is_subtype(actual, ((TypeVar *)predicted)->ub)
                     : !is_type_var(actual) && types_equal(actual, predicted);
    if (!holds) fail_msg("%s misleads about %s in %s", a->text, call->text, b->text);
  }
}

static void test_static_parameters_hold_for_every_call(void **unused) {
  (void)unused;
  EACH(a, types) EACH(b, types) check_statics(a, b);
}

static void fill(Sample *samples, int count, const char *(*generate)(void)) {
  for (int i = 0; i < count; i++) {
    samples[i].text = generate();
    samples[i].type = read_type(samples[i].text);
  }
}

// Another seed may be given as the argument.
int main(int argc, char **argv) {
  if (argc > 1) seed = strtoull(argv[1], NULL, 10);
  start_runtime(thread_stack());
  declare_test_types();
  fill(types, TYPE_COUNT, random_signature);
  fill(calls, VALUE_COUNT, random_call);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_a_type_equals_a_fresh_copy_of_itself),
      cmocka_unit_test(test_subtyping_is_transitive),
      cmocka_unit_test(test_intersection_keeps_every_common_call),
      cmocka_unit_test(test_specificity_is_asymmetric),
      cmocka_unit_test(test_static_parameters_hold_for_every_call),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
