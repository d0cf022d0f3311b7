// The type system, example by example. The expected answers are Julia's.
#include "runtime/load/start.h"
#include "runtime/object/state.h"
#include "tests/unit/type_notation.h"

#include <stdarg.h>

#include <cmocka.h>

typedef struct {
  const char *a, *b, *expected;
} Case;
#define EACH_CASE(item, cases)                                                                     \
  for (const Case *item = cases; item < cases + COUNT_OF(cases); item++)

static void expect_type(const Case *item, Value *actual) {
  if (!types_equal(actual, read_type(item->expected)))
    fail_msg("%s and %s: expected %s", item->a, item->b, item->expected);
}

// Checks a relation in both directions: "<" or ">" for one, "=" for both, "|" for neither.
static void expect_order(const Case *item, bool (*relation)(Value *, Value *)) {
  Value *a = read_type(item->a);
  Value *b = read_type(item->b);
  char actual = "|><="[2 * relation(a, b) + relation(b, a)];
  if (actual != item->expected[0])
    fail_msg("%s %c %s: expected %s", item->a, actual, item->b, item->expected);
}

static void test_subtyping(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Vec{Int}", "Vec{Real}", "|"},
      {"Vec{Int}", "Seq{T} where T<:Real", "<"},
      {"Vec{Real}", "Vec{T} where T>:Int", "<"},
      {"Bits", "Seq{Bool}", "<"},
      {"Vec{Vec}", "Vec{Vec{T}} where T", "|"},
      {"Two{T,T} where T", "Two", "<"},
      {"Tuple{Int,String}", "Tuple{Real,Any}", "<"},
      {"Tuple{Union{Int,String},Bool}", "Union{Tuple{Int,Bool},Tuple{String,Bool}}", "="},
      {"Tuple{Union{Int,Bool},Union{Int,Bool}}", "Union{Tuple{Int,Int},Tuple{Bool,Bool}}", ">"},
      {"Tuple{Union{Int,Bool},Union{Int,Bool}}",
       "Union{Tuple{Int,Union{Int,Bool}},Tuple{Union{Int,Bool},Bool}}", ">"},
      {"Tuple{Union{Vec{Int},Vec{Bool}}}", "Tuple{Vec{T}} where T", "<"},
      {"Tuple{Vec}", "Tuple{Vec{T}} where T", "="},
      {"Tuple{Vararg{Vec}}", "Tuple{Vararg{Vec{T}}} where T", ">"},
      {"Tuple{Int,Int}", "Tuple{T,T} where T", "<"},
      {"Tuple{Real,Real}", "Tuple{T,T} where T", "|"},
      {"Tuple{Int,Bool}", "Tuple{Vararg{T}} where T", "|"},
      {"Tuple{Vec{Real},Int,Bool}", "Tuple{Vec{T},T,T} where T", "<"},
      {"Tuple{Type{Int},Type{Bool}}", "Tuple{T,T} where T", "<"},
      {"Tuple{Type{Int},Type{Vec}}", "Tuple{T,T} where T", "|"},
      {"Tuple{Vec{Union{Int,String}},Vec{Int}}", "Tuple{Vec{Union{T,S}},Vec{S}} where {T,S}", "<"},
      {"Tuple{T,Union{T,Vec}} where T>:Int", "Tuple{T,Union{T,Seq}} where T>:Int", "<"},
      {"Type{Int}", "DataType", "<"},
      {"DataType", "Type{T} where T<:Real", "|"},
      {"Type{Union{}}", "TypeofBottom", "="},
      {"Tuple{Vararg{Int}}", "Tuple{Vararg{Int,N}} where N", "="},
      {"Vec{Tuple{Vararg{Int}}}", "Vec{Tuple{Vararg{Int,N}}} where N", "|"},
      {"Tuple{Grid{Int,2},Int,Int}", "Tuple{Grid{T,N},Vararg{Int,N}} where {T,N}", "<"},
      {"Tuple{Grid{Int,2},Int}", "Tuple{Grid{T,N},Vararg{Int,N}} where {T,N}", "|"},
      {"Tuple{Tuple{Int,Vararg{Int,M}},Tuple{Int,Vararg{Int,M}}} where M",
       "Tuple{Tuple{Vararg{Int,N}},Tuple{Vararg{Int,N}}} where N", "<"},
  };
  EACH_CASE(item, cases) expect_order(item, is_subtype);
}

static void test_specificity(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Tuple{Int,Any}", "Tuple{Any,Int}", "|"},
      {"Tuple{Union{Int,String}}", "Tuple{Integer}", "<"},
      {"Tuple{Union{Int,String}}", "Tuple{Union{Int,Symbol}}", "|"},
      {"Tuple{Vec}", "Tuple{Seq{Int}}", "<"},
      {"Tuple{Grid{T,1}} where T", "Tuple{Grid{Int}}", "<"},
      {"Tuple{Two{T,Int}} where T", "Tuple{Two{Int}}", "|"},
      {"Tuple{Vararg{Int}}", "Tuple{Any}", "<"},
      {"Tuple{Any,Any}", "Tuple{Vararg{T}} where T", "<"},
      {"Tuple{Real,Real}", "Tuple{T,T} where T", "<"},
      {"Tuple{Int,Any}", "Tuple{T,T} where T", "|"},
      {"Tuple{Integer,Vararg{String}}", "Tuple{Vararg{Number}}", "<"},
      {"Tuple{Int,Vararg{Any}}", "Tuple{Vararg{Real}}", "|"},
      {"Tuple{Type{T}} where T<:Real", "Tuple{DataType}", "<"},
      {"Tuple{Type{Union{}},Any}", "Tuple{Type{T},Real} where T<:Real", "<"},
      {"Tuple{Grid{T,N},Vararg{Int,N}} where {T,N}", "Tuple{Grid,Int}", "<"},
  };
  EACH_CASE(item, cases) expect_order(item, is_more_specific);
}

static void test_intersection(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Vec{Int}", "Seq{Real}", "Union{}"},
      {"Vec", "Seq{Int}", "Vec{Int}"},
      {"Union{Int,String}", "Real", "Int"},
      {"Tuple{Int,Any}", "Tuple{Any}", "Union{}"},
      {"Tuple{T,T} where T", "Tuple{Int,Any}", "Tuple{Int,Int}"},
      {"Tuple{T,T} where T", "Tuple{Integer,AbstractFloat}", "Union{}"},
      {"Tuple{T,T} where T", "Tuple{Real,Integer}", "Tuple{T,T} where T<:Integer"},
      {"Tuple{T,Vec{T}} where T", "Tuple{String,Seq{S}} where S<:Real", "Union{}"},
      {"Tuple{Vararg{Int}}", "Tuple{Any,Vararg{String}}", "Tuple{Int}"},
      {"Tuple{Grid{Int,N},Vararg{Int,N}} where N", "Tuple{Seq,Any}", "Tuple{Grid{Int,1},Int}"},
      {"Type{T} where T<:Real", "Type{T} where T<:String", "Type{Union{}}"},
      {"Type{Vec}", "DataType", "Union{}"},
  };
  EACH_CASE(item, cases) {
    expect_type(item, intersect(read_type(item->a), read_type(item->b)));
    expect_type(item, intersect(read_type(item->b), read_type(item->a)));
  }
}

static void test_join(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Int", "Float64", "Real"},
      {"Vec{Bool}", "Bits", "Seq{Bool}"},
      {"Grid{Int,1}", "Grid{Int,2}", "Grid{Int}"},
      {"Union{Int,Float64}", "Int8", "Real"},
      {"Tuple{Int}", "Tuple{Int8,Float64}", "Tuple{Signed,Vararg{Float64}}"},
      {"DataType", "UnionAll", "Type"},
  };
  EACH_CASE(item, cases) expect_type(item, type_join(read_type(item->a), read_type(item->b)));
}

// The value of the first variable, or "?" where the arguments leave it open.
static void test_static_parameters(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Tuple{Type{Int}}", "Tuple{T} where T", "DataType"},
      {"Tuple{Vec{Real},Int}", "Tuple{Seq{T},T} where T", "Real"},
      {"Tuple{Type{Union{Real,Nothing}}}", "Tuple{Type{Union{T,Nothing}}} where T", "Real"},
      {"Tuple{Nothing}", "Tuple{Union{T,Nothing}} where T", "?"},
      {"Tuple{}", "Tuple{Vararg{T}} where T", "?"},
      {"Tuple{Real}", "Tuple{T} where T", "?"},
      {"Tuple{Any}", "Tuple{T} where T", "?"},
      {"Tuple{Vec}", "Tuple{Vec{T}} where T", "?"},
      {"Tuple{Seq{Int},Real}", "Tuple{Seq{T},Any} where T", "Int"},
      {"Tuple{Grid{Int}}", "Tuple{Grid{T,N}} where {T,N}", "Int"},
      {"Tuple{Vararg{Int}}", "Tuple{Vararg{T}} where T", "?"},
      {"Tuple{Union{Vec{Int},Nothing}}", "Tuple{Union{Vec{T},Nothing}} where T", "?"},
      {"Tuple{Union{Vec{Int},Vec{Bool}}}", "Tuple{Vec{T}} where T", "?"},
  };
  EACH_CASE(item, cases) {
    Value *statics[2];
    assert_true(match_signature(read_type(item->a), read_type(item->b), statics));
    if (item->expected[0] != '?')
      expect_type(item, statics[0]);
    else if (!is_type_var(statics[0]))
      fail_msg("%s settled the variable of %s", item->a, item->b);
  }
}

static void test_equal_parameters_are_interned_as_one(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Vec{Vec}", "Vec{Vec{S} where S}", NULL},
      {"Vec{Tuple{Union{Int,Bool}}}", "Vec{Union{Tuple{Int},Tuple{Bool}}}", NULL},
      {"Vec{Tuple{T} where T<:Real}", "Vec{Tuple{Real}}", NULL},
      {"Vec{Union{Grid{Int,1},Grid{Int,2}}}", "Vec{Union{Grid{Int,2},Grid{Int,1}}}", NULL},
      {"Tuple{Int,Vararg{Int,2}}", "Tuple{Int,Int,Int}", NULL},
  };
  EACH_CASE(item, cases) assert_ptr_equal(read_type(item->a), read_type(item->b));
}

static void test_a_field_may_hold_a_larger_instance(void **unused) {
  (void)unused;
  TypeVar *var = new_type_var(intern("T"), bottom_type, ANY);
  TypeName *name = declare_type(type_Any->name->module, intern("Nest"), NAME_IMMUTABLE, &var, 1);
  map_put(&known_types, name->name, name->wrapper);
  name->field_count = 1;
  Reader reader = {.next = "Union{Nothing,Nest{Vec{T}}}"};
  PUSH(reader.scope, var);
  Value *field = read_where(&reader);
  complete_type(name, type_Any, &field);
  assert_true(types_identical(field_type((DataType *)read_type("Nest{Int}"), 0),
                              read_type("Union{Nothing,Nest{Vec{Int}}}")));
}

static Value *doubled(Value *leaf, int depth) {
  for (int i = 0; i < depth; i++) leaf = tuple_type((Value *[]){leaf, VALUE(type_Bool), leaf}, 3);
  return leaf;
}

// Each of these would run for years if it took time in proportion to the type written out.
static void test_large_types(void **unused) {
  (void)unused;
  assert_true(is_subtype(doubled(VALUE(type_Int64), 200), doubled(VALUE(type_Real), 200)));
  Value *ints = doubled(VALUE(type_Int64), 200);
  assert_ptr_equal(type_join(ints, doubled(VALUE(type_Float64), 200)),
                   doubled(VALUE(type_Real), 200));
  assert_ptr_equal(
      intersect(doubled(read_type("Union{Int,String}"), 200), doubled(VALUE(type_Real), 200)),
      ints);

  Value *row[100];
  for (int i = 0; i < COUNT_OF(row); i++) row[i] = read_type(i < 99 ? "Vec{Int}" : "Vec{Bool}");
  assert_false(is_subtype(tuple_type(row, COUNT_OF(row)),
                          read_type("Tuple{Vararg{Union{Vec{T},Seq{T}}}} where T")));

  Value *many = uniform_tuple_type(VALUE(type_Int64), 10000000);
  assert_true(is_subtype(many, read_type("Tuple{Vararg{T,N}} where {T,N}")));
  assert_ptr_equal(intersect(many, read_type("Tuple{Vararg{String}}")), bottom_type);

  Value *unions = uniform_tuple_type(read_type("Union{Int,Bool,String}"), 60);
  assert_true(is_subtype(unions, read_type("Union{Tuple{Vararg{Union{Real,String}}},Vec}")));
  assert_false(is_subtype(unions, read_type("Union{Tuple{Vararg{Real}},Tuple{Vararg{String}}}")));
  assert_false(is_subtype(unions, read_type("Tuple{Vararg{T}} where T")));

  Value *deep = VALUE(type_Int64);
  for (int i = 0; i < 10000; i++) deep = apply_type(name_Ref->wrapper, &deep, 1);
  assert_true(is_subtype(deep, read_type("Ref{Ref{T}} where T<:Ref")));
}

static void read_for_error(void *text) { read_type(text); }

static void test_bad_parameters_throw(void **unused) {
  (void)unused;
  static const Case cases[] = {
      {"Vec{Int,Int}", NULL, "ErrorException"},
      {"Int{Int}", NULL, "TypeError"},
      {"Union{1}", NULL, "TypeError"},
      {"Tuple{Vararg{Int},Int}", NULL, "TypeError"},
      {"Tuple{Union{}}", NULL, "ErrorException"},
      {"Tuple{Vararg{Int,99999999999}}", NULL, "ErrorException"},
      {"Vararg{Int,Int}", NULL, "TypeError"},
      {"NamedTuple{1,Int}", NULL, "TypeError"},
  };
  EACH_CASE(item, cases) {
    const Thrown *thrown = try_call(read_for_error, (void *)item->a);
    assert_string_equal(thrown ? thrown->exception->type->name->name->text : item->a,
                        item->expected);
  }
}

int main(void) {
  start_runtime(thread_stack());
  declare_test_types();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_subtyping),
      cmocka_unit_test(test_specificity),
      cmocka_unit_test(test_intersection),
      cmocka_unit_test(test_join),
      cmocka_unit_test(test_static_parameters),
      cmocka_unit_test(test_equal_parameters_are_interned_as_one),
      cmocka_unit_test(test_a_field_may_hold_a_larger_instance),
      cmocka_unit_test(test_large_types),
      cmocka_unit_test(test_bad_parameters_throw),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
