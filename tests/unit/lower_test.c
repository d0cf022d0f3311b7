// Lowering on its own, with a host that knows one macro: what it rejects, what it boxes, and the
// promises of ir.h. Files named on the command line are lowered and checked too.
#include "lang/lower/expand.h"
#include "lang/lower/lower.h"
#include "lang/parse/parse.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <gc.h>
#include <stdio.h>
#include <string.h>

static char core, base, main_module, macro_module;
static bool accepts_any_macro;

// `@mine x` returns `x` unescaped. Other macros, if accepted, return their last argument escaped.
static void *find_macro(void *module, const Node *path) {
  (void)module;
  if (path->kind == NODE_NAME && path->name == SYM("@mine")) return &macro_module;
  if (path->kind == NODE_FORM) path = path->args.items[1]->quoted;
  if (is_compiler_macro(path->name)) return path->name;
  return accepts_any_macro ? &base : NULL;
}

static Symbol *library_name(void *macro) {
  return macro == &macro_module || macro == &base ? NULL : macro;
}

static Node *call_macro(void *macro, void *module, Location location, Node *const *args, int count,
                        void **home) {
  (void)module, (void)location;
  *home = macro;
  if (!count) return int_node(0);
  return macro == &macro_module ? args[0] : FORM("escape", args[count - 1]);
}

static bool has_global(void *module, Symbol *name) {
  (void)module;
  return name == SYM("existing");
}

static int warning_count;

static void warn(const char *message, Location location) {
  (void)message, (void)location;
  warning_count++;
}

static const LoweringHost host = {&core,      &base,      find_macro, library_name,
                                  call_macro, has_global, NULL,       warn};
static const LoweringOptions in_file = {.host = &host, .module = &main_module, .identity = 1};

static int successors(const Statement *statement, int index, int next[2]) {
  Opcode op = statement->op;
  int count = 0;
  if (op == IR_GOTO || op == IR_GOTO_UNLESS || op == IR_ENTER) next[count++] = statement->target;
  if (op != IR_GOTO && op != IR_RETURN) next[count++] = index + 1;
  return count;
}

// Whether `use` can be reached without running `definition`. Back edges add no such path.
static bool can_bypass(const IrFunction *function, int definition, int use) {
  bool *is_reached = NEW_ARRAY(bool, function->statements.count + 1);
  is_reached[0] = true;
  for (int i = 0; i < use; i++) {
    int next[2], count = successors(&function->statements.items[i], i, next);
    for (int j = 0; j < count && is_reached[i] && i != definition; j++) is_reached[next[j]] = true;
  }
  return is_reached[use];
}

static void check_operand(const IrFunction *function, Operand operand, int use) {
  int limits[] = {use, function->slots.count, function->statics.count, function->constants.count,
                  function->globals.count};
  assert_true(operand.index >= 0 && operand.index < limits[operand.kind]);
  if (operand.kind != OPERAND_TEMP) return;
  assert_true(function->statements.items[operand.index].op <= IR_CLOSURE);
  if (function->statements.count < 2000) assert_false(can_bypass(function, operand.index, use));
}

static void check_successor(const IrFunction *function, int from, int to) {
  const Statement *statements = function->statements.items, *statement = &statements[from];
  assert_true(to < function->statements.count);
  assert_true(to > from || statement->op == IR_GOTO);
  int handler = statement->handler;
  if (statement->op == IR_LEAVE) handler = statements[handler].handler;
  if (statement->op == IR_ENTER && to != statement->target) handler = from;
  assert_int_equal(statements[to].handler, handler);
}

static void check_ir(const IrFunction *function) {
  assert_true(function->statements.count > 0);
  for (int i = 0; i < function->statements.count; i++) {
    const Statement *statement = &function->statements.items[i];
    for (int j = 0; j < statement->count; j++) check_operand(function, statement->operands[j], i);
    if (statement->op == IR_RETURN) assert_int_equal(statement->handler, -1);
    if (statement->op == IR_LEAVE) assert_true(statement->handler >= 0);
    if (statement->op == IR_METHOD) {
      const IrFunction *method = function->methods.items[statement->target];
      assert_int_equal(statement->count, method->statics.count + method->argument_count);
    }
    int next[2], count = successors(statement, i, next);
    for (int j = 0; j < count; j++) check_successor(function, i, next[j]);
  }
  for (int i = 0; i < function->methods.count; i++) check_ir(function->methods.items[i]);
  for (int i = 0; i < function->closures.count; i++) {
    const IrClosure *closure = function->closures.items[i];
    for (int j = 0; j < closure->methods.count; j++) {
      check_ir(closure->methods.items[j].signature);
      check_ir(closure->methods.items[j].body);
    }
  }
}

static Node *parsed(const char *text) {
  Source source = {text, strlen(text), SYM("test"), 0, 1};
  Location start;
  SyntaxError error = {0};
  Node *tree = parse_statement(&source, &start, &error);
  if (!tree) fail_msg("%s: %s", text, error.message);
  return tree;
}

static const char *listing(const LoweringOptions *options, const char *text) {
  SyntaxError error;
  IrFunction *function = lower_toplevel(options, parsed(text), &error);
  if (!function) fail_msg("%s: %s", text, error.message);
  check_ir(function);
  Text out = {0};
  IrLineList lines = list_ir(function, print_node);
  for (int i = 0; i < lines.count; i++) text_printf(&out, "%s\n", lines.items[i].text);
  return out.bytes;
}

static void expect(const char *text, const char *piece, bool is_present) {
  const char *ir = listing(&in_file, text);
  if ((strstr(ir, piece) != NULL) != is_present) fail_msg("%s: `%s` in\n%s", text, piece, ir);
}

static void mistakes_are_named(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"break", "outside loop"},
      {"for i in x; () -> continue; end", "outside loop"},
      {"1 = 2", "invalid assignment location"},
      {"x = _", "write-only"},
      {"a..., b... = x", "multiple \"...\""},
      {"f(x, x) = 1", "not unique"},
      {"f(x = 1, y) = 1", "must occur at end"},
      {"f(x..., y) = 1", "non-final"},
      {"f(1) = 1", "not a valid function argument name"},
      {"f(k = 1; k = 2)", "repeated"},
      {"f(x) = (local x)", "conflicts with an argument"},
      {"f(x::T) where T = (T = 1)", "conflicts with a static parameter"},
      {"f(g) = (g() = 1)", "cannot add method"},
      {"f() = (const x = 1)", "`const`"},
      {"let; const x = 1; end", "`const`"},
      {"f() = (global g() = 1)", "top level"},
      {"f() = (global x::Int)", "top level"},
      {"function f(); struct A end; end", "not at top level"},
      {"function f(); using A; end", "not at top level"},
      {"let x; global x; end", "both local and global"},
      {"let; x::Int = 1; x::Bool = 1; end", "multiple type declarations"},
      {"for outer i in x; end", "no outer local"},
      {"[(return 1) for i in x]", "not allowed inside comprehension"},
      {"struct A; x; x; end", "duplicate field"},
      {"struct A; x = 1; end", "reserved"},
      {"struct A{T}; A() = new(); end", "too few type parameters"},
      {"struct A; A() = new(1); end", "too many arguments"},
      {"ccall(:f, Int, (Int,))", "more types than arguments"},
      {"@nowhere 1", "@nowhere"},
      {"$x", "outside quote"},
  };
  for (int i = 0; i < COUNT_OF(cases); i++) {
    SyntaxError error;
    if (lower_toplevel(&in_file, parsed(cases[i][0]), &error)) fail_msg("%s lowers", cases[i][0]);
    if (!strstr(error.message, cases[i][1])) fail_msg("%s: %s", cases[i][0], error.message);
  }
}

static void boxes_only_where_needed(void **state) {
  (void)state;
  expect("f(x) = () -> x", "Box", false);
  expect("f() = (x = 1; () -> x)", "Box", false);
  expect("f() = for i in 1:2; g(() -> i); end", "Box", false);
  expect("f() = (g(n) = g(n - 1); g)", "Box", false);
  expect("f(x) = (x = 1; () -> x)", "Box", true);
  expect("f() = (g = () -> x; x = 1)", "Box", true);
  expect("f(c) = (c && (x = 1); () -> x)", "Box", true);
  expect("f() = (local x; for i in 1:2; x = i; g(() -> x); end)", "Box", true);
}

static void operands_are_copied_only_where_needed(void **state) {
  (void)state;
  expect("f(x, y) = x + g(y)", "= x\n", false);
  expect("f(x) = x + (x = 2)", "= x\n", true);
  expect("f() = for i in 1:2; y = i; g(y); end", "unset", false);
  expect("f() = for i in 1:2; i == 1 && (y = i); g(y); end", "unset y", true);
}

static void hints_reach_the_calls(void **state) {
  (void)state;
  expect("f(a) = @inbounds a[1]", "getindex(a, 1) @inbounds", true);
  expect("f(a) = @inbounds () -> a[1]", "@inbounds", false);
  expect("f(a, s) = @simd for x in a; s += x; end", "+(s, x) @simd", true);
  expect("f(a, s) = @simd for x in a; s = x - s; end", "@simd", false);
}

static void soft_scope_assigns_existing_globals(void **state) {
  (void)state;
  LoweringOptions at_prompt = in_file;
  at_prompt.soft_scope = true;
  const char *loop = "for i in x; existing = i; other = i; end";
  assert_non_null(strstr(listing(&at_prompt, loop), "global existing"));
  assert_null(strstr(listing(&at_prompt, loop), "global other"));
  assert_null(strstr(listing(&at_prompt, "let; existing = 1; end"), "global"));
  assert_int_equal(warning_count, 0);
  assert_null(strstr(listing(&in_file, loop), "global"));
  assert_int_equal(warning_count, 1);
}

static void expansion_spells_out_hygiene(void **state) {
  (void)state;
  SyntaxError error;
  Text out = {0};
  print_node(&out, expand_to_syntax(&in_file, parsed("@mine(x -> f(x; k = y))"), &error));
  assert_string_equal(out.bytes, "(-> #1_1#x (block (line 1) (call (global-ref f) "
                                 "(parameters (kw k (global-ref y))) #1_1#x)))");
}

static const char *const samples[] = {
    "function f(a, (b, c), d = 1, r...; k::T = 2, o...)::T where {T<:R}; a[end] += 1; end",
    "for i in a, (j, k) in b; try; i > 1 && continue; j && break; return k; finally; i = 2; end; "
    "end",
    "while a; try; try; f() && break; catch e; g() || continue; else; return 1; end; finally; "
    "h() && return 2; end; end",
    "x = try; f(); catch; GC.@preserve a (c ? (return 1) : 2); finally; g(); end",
    "mutable struct A{T,L<:S<:U} <: B{T}; const x::T; y; A{T,S}(x) where {T,S} = new(x); end",
    "struct A{T}; x::V{<:T}; y::Int; end",
    "let a = 1, (b, c...) = t, d::T, f(x) = a; global g(y::Int) = (a += y; z::typeof(b) -> d); end",
    "y[i, end] .+= f.(a .< b < c() <= d .< e; k = 1) .^ 2 .&& [u v; w...] .|| T[1;; 2 ;;; 3]",
    "(; p, q::T), m.n, r..., s = f(a..., k = 1; b, c.d, e => g, h...) do x; (x = 1, y...); end",
    "[(i, j) for i in a if p(i) for j in b, k in c]",
    "macro m(a, b...); :(f($a, $(b...), x.$a, :($($a)))); end",
    "\"doc\" const A{T} = ccall((:f, \"l\"), R, (Any, S...), 1, 2, 3)",
    "@mine (global g = 1; local x::T = 2; h(; k = x) = \"$k\"; @isdefined(x) && a' <: b)",
};

static void samples_keep_the_promises(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(samples); i++) listing(&in_file, samples[i]);
}

static void collect_forms(Node *node, NodeList *forms) {
  if (node->kind != NODE_FORM) return;
  PUSH(*forms, node);
  for (int i = 0; i < node->args.count; i++) collect_forms(node->args.items[i], forms);
}

static Node *copy_tree(const Node *node) {
  if (node->kind != NODE_FORM) return duplicate(node, sizeof *node);
  Node *copy = form_node(node->head, node->args.items, node->args.count);
  for (int i = 0; i < copy->args.count; i++) copy->args.items[i] = copy_tree(copy->args.items[i]);
  return copy;
}

static int below(uint64_t *seed, int limit) {
  *seed = hash_mix(*seed, 1);
  return (int)(*seed % (uint64_t)limit);
}

// A macro can return any tree, so each damaged sample must give valid IR or an error.
static void damaged_trees_never_crash(void **state) {
  (void)state;
  NodeList trees = {0}, donors = {0};
  for (int i = 0; i < COUNT_OF(samples); i++) PUSH(trees, parsed(samples[i]));
  for (int i = 0; i < trees.count; i++) collect_forms(trees.items[i], &donors);
  uint64_t seed = 7;
  for (int round = 0; round < 20000; round++) {
    Node *tree = copy_tree(trees.items[round % trees.count]);
    NodeList forms = {0};
    collect_forms(tree, &forms);
    for (int change = 0; change <= round % 3; change++) {
      Node *form = forms.items[below(&seed, forms.count)];
      Node *donor = copy_tree(donors.items[below(&seed, donors.count)]);
      int way = below(&seed, 4);
      if (way == 0) form->head = donor->head;
      if (donor->args.count && below(&seed, 2))
        donor = donor->args.items[below(&seed, donor->args.count)];
      if (way == 1) PUSH(form->args, donor);
      if (way == 2 && form->args.count) form->args.count--;
      if (way == 3 && form->args.count) form->args.items[below(&seed, form->args.count)] = donor;
    }
    SyntaxError error;
    IrFunction *function = lower_toplevel(&in_file, tree, &error);
    if (function)
      check_ir(function);
    else
      assert_non_null(error.message);
    expand_to_syntax(&in_file, tree, &error);
  }
}

static void deep_nesting_is_an_error(void **state) {
  (void)state;
  Node *tree = int_node(1);
  for (int i = 0; i < 100000; i++) tree = FORM("call", name_node(SYM("f")), tree);
  SyntaxError error;
  assert_null(lower_toplevel(&in_file, tree, &error));
  assert_non_null(strstr(error.message, "nested too deeply"));
}

static char **files;

static void check_statement(Node *tree, Location start) {
  Node *inner = IS_FORM(tree, "module") ? tree->args.items[2] : tree;
  if (inner != tree || IS_FORM(tree, "toplevel")) {
    for (int i = 0; i < inner->args.count; i++) check_statement(inner->args.items[i], start);
    return;
  }
  SyntaxError error;
  accepts_any_macro = false;
  IrFunction *function = lower_toplevel(&in_file, tree, &error);
  bool needs_macros = !function && strstr(error.message, "is not defined");
  accepts_any_macro = needs_macros;
  if (needs_macros) function = lower_toplevel(&in_file, tree, &error);
  if (function)
    check_ir(function);
  else if (!needs_macros) // a mock expansion need not be valid
    fail_msg("%s:%d: %s", start.file->text, start.line, error.message);
}

static void files_keep_the_promises(void **state) {
  (void)state;
  for (char **path = files; *path; path++) {
    FILE *file = fopen(*path, "rb");
    assert_non_null(file);
    Text text = {0};
    char chunk[4096];
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, file));)
      text_append(&text, chunk, count);
    fclose(file);
    Source source = {text.bytes, text.length, intern(*path), 0, 1};
    Location start;
    SyntaxError error = {0};
    for (Node *tree; (tree = parse_statement(&source, &start, &error));)
      check_statement(tree, start);
    if (error.message) fail_msg("%s:%d: %s", *path, error.location.line, error.message);
  }
}

int main(int count, char **arguments) {
  GC_INIT();
  stack_limit = (uintptr_t)__builtin_frame_address(0) - (2 << 20);
  files = arguments + 1;
  const struct CMUnitTest given_files[] = {cmocka_unit_test(files_keep_the_promises)};
  if (count > 1) return cmocka_run_group_tests(given_files, NULL, NULL);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mistakes_are_named),
      cmocka_unit_test(boxes_only_where_needed),
      cmocka_unit_test(operands_are_copied_only_where_needed),
      cmocka_unit_test(hints_reach_the_calls),
      cmocka_unit_test(soft_scope_assigns_existing_globals),
      cmocka_unit_test(expansion_spells_out_hygiene),
      cmocka_unit_test(samples_keep_the_promises),
      cmocka_unit_test(damaged_trees_never_crash),
      cmocka_unit_test(deep_nesting_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
