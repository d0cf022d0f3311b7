// Values, globals, arrays and errors, as a host sees them.
#include "check.h"

#include <stdlib.h>

TEST(makes_values) {
  VitroValue *parts[] = {vitro_nothing(), vitro_bool(true),   vitro_int(INT64_MIN),
                         vitro_float(.5), vitro_string("αβ"), vitro_sized_string("a\0b", 3)};
  SHOWS(vitro_tuple(6, parts), "(nothing, true, -9223372036854775808, 0.5, \"αβ\", \"a\\0b\")");
  SHOWS(vitro_tuple(0, NULL), "()");
  void *address = NULL;
  SUCCEEDS(vitro_to_pointer(vitro_pointer(parts), &address));
  assert_ptr_equal(address, parts);
}

TEST(checks_conversions) {
  int64_t integer = 0;
  double real = 0;
  bool truth = false;
  size_t length = 0;
  SUCCEEDS(vitro_to_int(vitro_eval("0x07"), &integer));
  FAILS(vitro_to_int(vitro_float(1.5), &integer), "InexactError", "1.5");
  FAILS(vitro_to_int(vitro_eval("typemax(UInt)"), &integer), "InexactError", "");
  FAILS(vitro_to_int(vitro_eval("'a'"), &integer), "TypeError", "Char");
  FAILS(vitro_to_int(vitro_int(1), NULL), "ArgumentError", "`result` is NULL");
  assert_int_equal(integer, 7);
  SUCCEEDS(vitro_to_float(vitro_eval("1//4"), &real) && vitro_to_bool(vitro_eval("1<2"), &truth));
  assert_true(real == 0.25 && truth);
  FAILS(vitro_to_bool(vitro_int(1), &truth), "TypeError", "Int64");
  assert_string_equal(vitro_to_string(vitro_eval("strip(\" é \")"), &length), "é");
  assert_int_equal(length, 2);
  assert_string_equal(vitro_to_string(vitro_eval(":name"), NULL), "name");
  FAILS(vitro_to_string(vitro_int(1), NULL), "TypeError", "AbstractString");
}

TEST(reads_parts) {
  VitroValue *box = vitro_eval("struct Crate{T}; items::Vector{T}; end; Crate([4, 5])");
  size_t length = 0;
  assert_string_equal(vitro_type_name(box), "Crate{Int64}");
  SHOWS(vitro_element(vitro_field(box, "items"), 1), "5");
  SUCCEEDS(vitro_length(vitro_field(box, "items"), &length));
  assert_int_equal(length, 2);
  FAILS(vitro_element(vitro_field(box, "items"), 2), "BoundsError", "");
  FAILS(vitro_field(box, "lid"), "FieldError", "lid");
}

TEST(reaches_globals) {
  SUCCEEDS(vitro_eval("const c = 1; typed::Float64 = 0; module M; x = 1; end"));
  SUCCEEDS(vitro_set("typed", vitro_int(2)) && vitro_set("M.x", vitro_string("y")));
  SHOWS(vitro_eval("typed, M.x"), "(2.0, \"y\")");
  SHOWS(vitro_get("Base.Iterators.take"), "Base.Iterators.take");
  FAILS(vitro_set("c", vitro_int(2)), "ErrorException", "constant");
  FAILS(vitro_get("absent"), "UndefVarError", "absent");
  FAILS(vitro_get("c.x"), "TypeError", "Module");
}

TEST(passes_errors_along) {
  double real = 0;
  FAILS(vitro_to_float(vitro_call(vitro_get("absent"), 1, (VitroValue *[]){vitro_int(1)}), &real),
        "UndefVarError", "absent");
  FAILS(vitro_call(vitro_get("abs"), 1, (VitroValue *[]){vitro_eval("1 ÷ 0")}), "DivideError", "");
  FAILS(vitro_eval(NULL), "ArgumentError", "NULL");
  vitro_clear_error();
  assert_null(vitro_error());
}

static VitroValue *eval_script(const char *code) {
  return vitro_eval_named(code, strlen(code), "script.jl");
}

static void expect_place(int line) {
  assert_string_equal(vitro_error()->file, "script.jl");
  assert_int_equal(vitro_error()->line, line);
}

TEST(locates_errors) {
  FAILS(eval_script("\nroot(x) = sqrt(x)\n\nroot(-1.0)"), "DomainError", "-1.0");
  expect_place(2);
  assert_non_null(strstr(vitro_error()->trace, "root at script.jl:2\n"));
  SHOWS(vitro_field(vitro_error()->exception, "val"), "-1.0");
  FAILS(eval_script("x = 1\n\nx = )"), "ParseError", "");
  expect_place(3);
  FAILS(vitro_eval_named("\n)", 2, "run 12:30:05"), "ParseError", "");
  assert_string_equal(vitro_error()->file, "run 12:30:05");
  assert_int_equal(vitro_error()->line, 2);
  FAILS(eval_script("\n@absent"), "LoadError", "@absent");
  expect_place(2);
  FAILS(eval_script("error(\"ends in a newline\\n\")"), "ErrorException", "");
  assert_string_equal(vitro_error()->message, "ends in a newline");
  FAILS(vitro_eval_file("/no/such.jl"), "SystemError", "/no/such.jl");
}

TEST(survives_bad_reports) {
  SUCCEEDS(vitro_eval("struct Loud end; Base.showerror(io::IO, ::Loud) = error(\"again\");"
                      "struct Gone end; Base.showerror(io::IO, ::Gone) = exit(1)"));
  FAILS(vitro_eval("throw(Loud())"), "Loud", "again");
  FAILS(vitro_eval("throw(Gone())"), "Gone", "Gone");
  FAILS(vitro_eval("throw(3)"), "Int64", "3");
}

TEST(reuses_only_equal_closures) {
  SUCCEEDS(vitro_set("f", vitro_eval("x -> 2x")));
  SHOWS(vitro_eval("(x -> 2x) === f"), "false");
  SUCCEEDS(vitro_set("kept", vitro_eval("[x -> 2x, 1]")));
  SHOWS(vitro_eval("[x -> 2x, 1] == kept"), "false");
  SUCCEEDS(vitro_set("doubled", vitro_eval("(2x for x in 1:3)")));
  SHOWS(vitro_eval("typeof(2x for x in 1:3) === typeof(doubled)"), "true");
  SHOWS(vitro_eval("(x -> 3x)(1)"), "3");
  SHOWS(vitro_eval("(x -> 2.0x)(1)"), "2.0");
  SHOWS(vitro_eval("g = x -> x; h = x -> x; g === h"), "false");
  SHOWS(vitro_eval("T = Int; applicable((x::T) -> x, 1)"), "true");
  SHOWS(vitro_eval("T = Bool; applicable((x::T) -> x, 1)"), "false");
  SHOWS(vitro_eval("const U = Int; applicable((x::U) -> x, 1)"), "true");
  SHOWS(vitro_eval("const U = Bool; applicable((x::U) -> x, 1)"), "false");
  SHOWS(vitro_eval("step_size() = 1; sum(step_size() for _ in 1:20_000)"), "20000");
  SHOWS(vitro_eval("step_size() = 2; sum(step_size() for _ in 1:20_000)"), "40000");
}

TEST(reports_exit) {
  assert_null(vitro_eval("try exit(3) catch; end"));
  assert_true(vitro_error()->is_exit);
  assert_int_equal(vitro_error()->status, 3);
  SHOWS(vitro_eval("1 + 1"), "2");
}

TEST(wraps_arrays) {
  double grid[] = {1, 2, 3, 4, 5, 6};
  SUCCEEDS(vitro_set("grid", vitro_wrap_array(grid, "Float64", 2, (size_t[]){2, 3})));
  SHOWS(vitro_eval("grid[1, 2] = 9; grid"), "[1.0 9.0 5.0; 2.0 4.0 6.0]");
  assert_true(grid[2] == 9);
  struct {
    int8_t tag;
    double x;
  } points[] = {{1, 2}, {3, 4}};
  SUCCEEDS(vitro_eval("struct Point; tag::Int8; x::Float64; end"));
  SHOWS(vitro_element(vitro_wrap_array(points, "Point", 1, (size_t[]){2}), 1), "Point(3, 4.0)");
  SHOWS(vitro_wrap_array(NULL, "Complex{Cint}", 1, (size_t[]){0}), "Complex{Int32}[]");
  FAILS(vitro_wrap_array(grid, "String", 1, (size_t[]){1}), "ArgumentError", "plain");
  FAILS(vitro_wrap_array(NULL, "Int", 1, (size_t[]){1}), "ArgumentError", "NULL");
  FAILS(vitro_wrap_array(grid, "Int", 1, (size_t[]){SIZE_MAX}), "ArgumentError", "");
}

TEST(refuses_to_resize) {
  static int numbers[] = {3, 1, 2};
  SUCCEEDS(vitro_set("v", vitro_wrap_array(numbers, "Cint", 1, (size_t[]){3})));
  const char *attempts[] = {"push!(v, 1)",      "pop!(v)",         "pushfirst!(v, 1)",
                            "popfirst!(v)",     "resize!(v, 9)",   "empty!(v)",
                            "insert!(v, 2, 1)", "deleteat!(v, 1)", "append!(v, v)",
                            "sizehint!(v, 9)",  "splice!(v, 2)",   "prepend!(v, v)"};
  for (size_t i = 0; i < sizeof attempts / sizeof *attempts; i++)
    FAILS(vitro_eval(attempts[i]), "ArgumentError", "cannot resize");
  SHOWS(vitro_eval("push!(copy(v), 4), push!(deepcopy(v), 5), sort!(v)"),
        "(Int32[3, 1, 2, 4], Int32[3, 1, 2, 5], Int32[1, 2, 3])");
}

TEST(reads_arrays_in_place) {
  VitroValue *array = vitro_eval("a = [1 2; 3 4]");
  size_t length = 0;
  int64_t *data = vitro_array_data(array, "Int", &length);
  assert_true(data && length == 4 && data[1] == 3);
  data[3] = 7;
  SHOWS(vitro_get("a"), "[1 2; 3 7]");
  assert_non_null(vitro_array_data(vitro_eval("Float64[]"), "Float64", NULL));
  FAILS(vitro_array_data(array, "Float64", NULL), "TypeError", "Matrix{Int64}");
  FAILS(vitro_array_data(vitro_eval("1:3"), "Int", NULL), "TypeError", "UnitRange");
}

TEST(pins_values) {
  enum { COUNT = 1000 };
  VitroValue **kept = (VitroValue **)calloc(COUNT, sizeof(VitroValue *));
  for (int i = 0; i < COUNT; i++) kept[i] = vitro_pin(vitro_float(i));
  SUCCEEDS(vitro_unpin(vitro_pin(kept[0])));
  SUCCEEDS(vitro_eval("GC.gc(); Any[-0.5i for i in 1:100_000]; GC.gc()"));
  for (int i = 0; i < COUNT; i++) {
    double real = -1;
    assert_true(vitro_to_float(kept[i], &real) && real == i && vitro_unpin(kept[i]));
  }
  FAILS(vitro_unpin(kept[0]), "ArgumentError", "not pinned");
  free((void *)kept);
}

TEST(reads_snoop_records) {
  VitroValue *record = vitro_eval("double(x) = 2x; @snooped double(21)");
  VitroSnoop s;
  SUCCEEDS(vitro_read_snoop(record, &s));
  assert_true(s.infer > 0 && s.llvm_emit > 0);
  double sum = s.parse + s.lower + s.dispatch + s.infer + s.optimize + s.codegen + s.llvm_opt +
               s.llvm_emit + s.link + s.gc + s.run;
  assert_true(sum > s.wall - 1e-6 && sum < s.wall + 1e-6);
  SHOWS(vitro_field(record, "value"), "42");
  FAILS(vitro_read_snoop(vitro_int(1), &s), "TypeError", "SnoopRecord");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(makes_values),         cmocka_unit_test(checks_conversions),
      cmocka_unit_test(reads_parts),          cmocka_unit_test(reaches_globals),
      cmocka_unit_test(passes_errors_along),  cmocka_unit_test(locates_errors),
      cmocka_unit_test(survives_bad_reports), cmocka_unit_test(reuses_only_equal_closures),
      cmocka_unit_test(reports_exit),         cmocka_unit_test(wraps_arrays),
      cmocka_unit_test(refuses_to_resize),    cmocka_unit_test(reads_arrays_in_place),
      cmocka_unit_test(pins_values),          cmocka_unit_test(reads_snoop_records)};
  return vitro_start(NULL) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
