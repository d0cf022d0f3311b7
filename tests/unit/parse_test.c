// The parser against trees that Julia's Meta.parse gives, and on text that it must refuse.
#include "lang/parse/parse.h"

#include <gc.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const struct {
  const char *text, *tree;
} trees[] = {
    {"a + b + c - d + e", "(call + (call - (call + a b c) d) e)"},
    {"a * b * c .* d .* e", "(call .* (call .* (call * a b c) d) e)"},
    {"a // b << c", "(call // a (call << b c))"},
    {"2^-x^y", "(call ^ 2 (call - (call ^ x y)))"},
    {"2x^2y", "(call * 2 (call ^ x (call * 2 y)))"},
    {"-1^2", "(call - (call ^ 1 2))"},
    {"-2x", "(call * -2 x)"},
    {"-(a,b)^2", "(call ^ (call - a b) 2)"},
    {"-(a)^2", "(call - (call ^ a 2))"},
    {"2√x", "(call * 2 (call √ x))"},
    {"x'y", "(call * (' x) y)"},
    {"a < b <= c", "(comparison a < b <= c)"},
    {"a <: b", "(<: a b)"},
    {"a:b:c:d", "(call : (call : a b c) d)"},
    {"a ? b : c ? d : e", "(if a b (if c d e))"},
    {"a => b ? c : d", "(call => a (if b c d))"},
    {"a, b = c, d", "(= (tuple a b) (tuple c d))"},
    {"a:b...", "(... (call : a b))"},
    {"A where B where C", "(where (where A B) C)"},
    {"a::B where C", "(:: a (where B C))"},
    {"A{<:B,>:C}", "(curly A (<: B) (>: C))"},
    {"f(x)::T where T = 1", "(= (:: (call f x) (where T T)) (block (line 1) 1))"},
    {"x->\ny", "(-> x (block (line 1) y))"},
    {"(a;b)->c", "(-> (block a (line 1) b) (block (line 1) c))"},
    {"(;a;b)", "(tuple (parameters (parameters b) a))"},
    {"(a,;b)", "(tuple (parameters b) a)"},
    {"f(a;b;c)", "(call f (parameters (parameters c) b) a)"},
    {"f(x for x in y, z in w if q for a in b)",
     "(call f (flatten (generator (generator x (= a b)) (filter q (= x y) (= z w)))))"},
    {"[a -b]", "(hcat a (call - b))"},
    {"[a - b]", "(vect (call - a b))"},
    {"[a b\nc d\n]", "(vcat (row a b) (row c d))"},
    {"[a;b;;c;d;;;e;f;;g;h]",
     "(ncat 3 (nrow 2 (nrow 1 a b) (nrow 1 c d)) (nrow 2 (nrow 1 e f) (nrow 1 g h)))"},
    {"[a;;]", "(ncat 2 a)"},
    {"T[]", "(ref T)"},
    {"a[b=1]", "(ref a (kw b 1))"},
    {"a[begin:end-1]", "(ref a (call : begin (call - end 1)))"},
    {"a.(b,c=1;d)", "(. a (tuple (parameters d) b (kw c 1)))"},
    {"a.:+", "(. a '+)"},
    {"a.$b", "(. a '($ b))"},
    {"f(.+)", "(call f (. +))"},
    {":(=)", "'="},
    {":true", "(quote true)"},
    {":(a,b)", "(quote (tuple a b))"},
    {"@m a -b", "(macrocall @m (line 1) a (call - b))"},
    {"@m(a, b=1; c=2)", "(macrocall @m (line 1) (parameters (kw c 2)) a (= b 1))"},
    {"@A.B.m a", "(macrocall (. (. A 'B) '@m) (line 1) a)"},
    {"@. a = b", "(macrocall @__dot__ (line 1) (= a b))"},
    {"f(@m a, b)", "(call f (macrocall @m (line 1) (tuple a b)))"},
    {"r\"a\"im", "(macrocall @r_str (line 1) \"a\" \"im\")"},
    {"var\"a b\"", "a b"},
    {"\"a$b c$(d)e\"", "(string \"a\" b \" c\" d \"e\")"},
    {"0x00f", "0x000f"},
    {"0o400", "0x0100"},
    {"-9223372036854775808", "-9223372036854775808"},
    {"9223372036854775808", "(macrocall (global-ref @int128_str) nothing \"9223372036854775808\")"},
    {"0x1_0000_0000_0000_0000",
     "(macrocall (global-ref @uint128_str) nothing \"0x10000000000000000\")"},
    {"if a b elseif c d else e end",
     "(if a (block (line 1) b) (elseif (block (line 1) c) (block (line 1) d) (block (line 1) e)))"},
    {"for i in a, j = b\nc\nend", "(for (block (= i a) (= j b)) (block (line 2) c (line 3)))"},
    {"for outer i in a end", "(for (= (outer i) a) (block (line 1) (line 1)))"},
    {"let a=1,b;c end", "(let (block (= a 1) b) (block (line 1) c))"},
    {"try a catch; b else c finally d end",
     "(try (block (line 1) a) false (block (line 1) b) (block (line 1) d) (block (line 1) c))"},
    {"function (f::T)(x) x end", "(function (call (:: f T) x) (block (line 1) (line 1) x))"},
    {"function f end", "(function f)"},
    {"mutable struct A const x::T\nend", "(struct true A (block (line 1) (const (:: x T))))"},
    {"abstract type A <: B end", "(abstract (<: A B))"},
    {"module A \"doc\"\nf end",
     "(module true A (block (line 1) (line 1) (macrocall (global-ref @doc) (line 1) \"doc\" f)))"},
    {"global const a = 1", "(const (global (= a 1)))"},
    {"using A: b, c as d, @e, +, (==)", "(using (: (. A) (. b) (as (. c) d) (. @e) (. +) (. ==)))"},
    {"using .A, ..B, ...C, ....D", "(using (. . A) (. . . B) (. . . . C) (. . . . . D))"},
    {"export a, @b, +, $c", "(export a @b + ($ c))"},
    {"f(x) do a, b\nc\nend", "(do (call f x) (-> (tuple a b) (block (line 2) c)))"},
    {"a;b", "(toplevel a b)"},
    {"#= a #= b =# =# c #= d =#", "c"},
    {"ɛ + µ − é · ℏ", "(call - (call + ε μ) (call ⋅ é ħ))"},
    {"'∀'", "(char e2888000)"},
    {"a .&& b .|| c", "(.|| (.&& a b) c)"},
    {"0x1.8p-1 + 1_0.5f1", "(call + (float64 0.75) (float32 105))"},
    {"\"\"\"\n  a\n\n   b\\\n c\n  \"\"\"", "\"a\n\n bc\n\""},
    {"raw\"a\\b\\\\\\\"\"", "(macrocall @raw_str (line 1) \"a\\b\\\"\")"},
    {"e\xcc\x81", "\xc3\xa9"},
    {"\xef\xbb\xbf#!/usr/bin/env vitro\r\nif a\r\n\tb\r\nend", "(if a (block (line 3) b))"},
    {"\"\"\"\r\n  a\r\n  b\"\"\"\r\n", "\"a\nb\""},
};

static const struct {
  const char *text, *cause;
  int line, column;
  bool is_incomplete;
} mistakes[] = {
    {"x = 1\nf(a,\n  b", "no closing `)`", 2, 2, true},
    {"function f(x)\n  x", "no closing `end`", 1, 1, true},
    {"x = \"abc", "no closing `\"`", 1, 5, true},
    {"#= a", "unterminated comment", 1, 1, true},
    {"a +", "expected an expression", 1, 4, true},
    {"α β", "the end of the statement", 1, 3, false},
    {"x::-Int", "the end of the statement", 1, 5, false},
    {"f(a]", "expected `)`", 1, 4, false},
    {"f (a)", "after a space", 1, 3, false},
    {"a ** b", "`x^y`", 1, 3, false},
    {"a ? b:c", "a space on each side", 1, 6, false},
    {"if a\nelse if b\nend", "`elseif`", 2, 6, false},
    {"[a b, c]", "cannot mix commas", 1, 5, false},
    {"'ab'", "one character", 1, 1, false},
    {"\"a\n\\q\"", "invalid escape", 2, 1, false},
    {"1e999", "too large", 1, 1, false},
    {"0b12", "invalid digit", 1, 1, false},
    {"run(`ls)", "no closing ```", 1, 5, true},
    {"primitive type T end", "size in bits", 1, 18, false},
    {"x = 1 # caf\xe9\n", "invalid UTF-8", 1, 12, false},
    {"\"caf\xe9\"", "invalid UTF-8", 1, 5, false},
    {"\xff\xfex", "UTF-16", 1, 1, false},
};

static Source source_of(const char *text) { return (Source){text, strlen(text), NULL, 0, 1}; }

static SyntaxError first_error(const char *text) {
  Source source = source_of(text);
  Location start;
  SyntaxError error;
  while (parse_statement(&source, &start, &error)) continue;
  return error;
}

static void builds_julias_trees(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(trees); i++) {
    Source source = source_of(trees[i].text);
    Location start;
    SyntaxError error;
    Node *tree = parse_statement(&source, &start, &error);
    Text printed = {0};
    if (tree) print_node(&printed, tree);
    assert_string_equal(tree ? printed.bytes : error.message, trees[i].tree);
    assert_int_equal(source.offset, source.length);
  }
}

static void names_and_places_mistakes(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(mistakes); i++) {
    SyntaxError error = first_error(mistakes[i].text);
    if (!error.message || !strstr(error.message, mistakes[i].cause))
      fail_msg("%s: %s", mistakes[i].text, error.message ? error.message : "accepted");
    assert_int_equal(error.location.line, mistakes[i].line);
    assert_int_equal(error.column, mistakes[i].column);
    assert_int_equal(error.is_incomplete, mistakes[i].is_incomplete);
  }
}

static void stops_before_a_later_mistake(void **state) {
  (void)state;
  Source source = source_of("\n\"text\"\n\n\xff");
  Location start;
  SyntaxError error;
  assert_non_null(parse_statement(&source, &start, &error));
  assert_int_equal(start.line, 2);
  assert_null(parse_statement(&source, &start, &error));
  assert_int_equal(error.location.line, 4);
}

static void refuses_endless_nesting(void **state) {
  (void)state;
  const char *const openers[] = {"(",        "[",       "!",    "$",          "a=", "a^",
                                 "x->",      "begin ",  "\"$(", "@m ",        ":(", "a.$(",
                                 "a ? b : ", "f() do;", "<:",   "function (", "::"};
  for (int i = 0; i < COUNT_OF(openers); i++) {
    Text text = {0};
    for (int depth = 0; depth < 100000; depth++) text_append(&text, openers[i], strlen(openers[i]));
    assert_string_equal(first_error(text.bytes).message, "the expression is nested too deeply");
  }
}

static void classifies_names(void **state) {
  (void)state;
  assert_int_equal(operator_precedence(intern(".+")), 11);
  assert_int_equal(operator_precedence(intern("≤")), 7);
  assert_int_equal(operator_precedence(intern("in")), 7);
  assert_int_equal(operator_precedence(intern("!")), 0);
  assert_true(is_operator(intern("+′")));
  assert_false(is_operator(intern("+a")));
  assert_true(is_identifier(intern("∇f₁!")));
  assert_false(is_identifier(intern("1a")));
}

int main(void) {
  GC_INIT();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(builds_julias_trees),
      cmocka_unit_test(names_and_places_mistakes),
      cmocka_unit_test(stops_before_a_later_mistake),
      cmocka_unit_test(refuses_endless_nesting),
      cmocka_unit_test(classifies_names),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
