// A libFuzzer target: any bytes must lex, parse and lower, or give a syntax error. `./dev soak`
// builds it with the sanitizers, and starts it from the conformance programs.
#include "lang/lower/expand.h"
#include "lang/lower/lower.h"
#include "lang/parse/parse.h"

#include <gc.h>
#include <stdlib.h>

// Small enough that a short input can reach the checks for deep nesting.
enum { STACK_ALLOWED = 1 << 20 };

static char core, base, main_module;

// A macro whose name is one letter returns its last argument, which is escaped for `@e`.
static void *find_macro(void *module, const Node *path) {
  (void)module;
  if (path->kind == NODE_FORM) path = path->args.items[1]->quoted;
  return path->name->length == 2 || is_compiler_macro(path->name) ? path->name : NULL;
}

static Symbol *library_name(void *macro) { return macro; }

static Node *call_macro(void *macro, void *module, Location location, Node *const *args, int count,
                        void **home) {
  (void)module, (void)location;
  *home = &base;
  if (count == 0) return int_node(0);
  return macro == SYM("@e") ? FORM("escape", args[count - 1]) : args[count - 1];
}

static bool has_global(void *module, Symbol *name) {
  (void)module;
  return name->length == 1;
}

static void require_message(const SyntaxError *error) {
  if (!error->message) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static const LoweringHost host = {&core, &base, find_macro, library_name, call_macro, has_global};
  if (!stack_limit) GC_INIT();
  stack_limit = (uintptr_t)__builtin_frame_address(0) - STACK_ALLOWED;
  Source source = {(const char *)bytes, length, SYM("input"), .line = 1};
  LoweringOptions options = {&host, &main_module, .soft_scope = length % 2};
  SyntaxError error = {0};
  for (Node *tree; (tree = parse_statement(&source, &options.location, &error));) {
    SyntaxError refusal = {0};
    if (!lower_toplevel(&options, tree, &refusal)) require_message(&refusal);
    if (!expand_to_syntax(&options, tree, &refusal)) require_message(&refusal);
  }
  return 0;
}

// The collector must see every local variable on the real stack, and owns what looks like leaks.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
const char *__asan_default_options(void) {
  return "detect_stack_use_after_return=0:detect_leaks=0";
}
