// Desugaring: expanded syntax to terms. The table at the end leads from each form to its rule.
//
// Names stay unresolved, because a later statement can make an earlier name local. Instead each
// Scope collects what is declared and assigned in it, for resolve.c.
#include "lang/lower/desugar.h"

#include <limits.h>

static bool is_index_bound(const Lowering *l, const Node *node) {
  return l->around.indexing && (is_name(node, SYM("end")) || is_name(node, SYM("begin")));
}

Node *shared(Lowering *l, Node *node) {
  if (IS_FORM(node, "...")) return FORM("...", stand_in(once_term(l, desugar(l, ARG(node, 0)))));
  if (node->kind != NODE_FORM && !is_index_bound(l, node)) return node;
  return stand_in(once_term(l, desugar(l, node)));
}

Node *evaluated(Lowering *l, Term *block, Node *node) {
  Node *result = shared(l, node);
  if (result != node)
    PUSH(block->parts, desugar(l, IS_FORM(result, "...") ? ARG(result, 0) : result));
  return result;
}

Term *desugar_type(Lowering *l, Node *node) {
  bool outside = l->around.in_type;
  l->around.in_type = true;
  Term *type = desugar(l, node);
  l->around.in_type = outside;
  return type;
}

Term *open_scope(Lowering *l, bool is_soft) {
  Term *term = LEAF(l, TERM_SCOPE);
  l->around.scope = term->scope = NEW(Scope);
  term->scope->is_soft = is_soft;
  return term;
}

void require_toplevel(Lowering *l, const char *what) {
  if (l->around.lambda->name) REJECT(l, "\"%s\" expression not at top level", what);
}

Node *undotted(Node *node) {
  if (IS_FORM(node, ".") && node->args.count == 1) return ARG(node, 0);
  if (node->kind != NODE_NAME) return NULL;
  const char *text = node->name->text;
  return text[0] == '.' && text[1] && text[1] != '.' ? respelled(node, intern(text + 1)) : NULL;
}

static Term *desugar_name(Lowering *l, Node *name) {
  if (name->expansion && name->expansion->meaning) return name->expansion->meaning;
  if (is_index_bound(l, name)) return index_bound(l, name->name == SYM("end"));
  if (is_placeholder(name) && !l->around.in_type) // a type parameter may have such a name
    reject(l, "all-underscore identifiers are write-only and their values cannot be used in "
              "expressions");
  if (undotted(name)) return CALL(l, BASE(l, "BroadcastFunction"), desugar(l, undotted(name)));
  Term *term = LEAF(l, TERM_NAME);
  term->node = name;
  return term;
}

static Term *desugar_string(Lowering *l, Node *form) {
  return call_with(l, CALL(l, BASE(l, "string")), form->args);
}

static Term *desugar_adjoint(Lowering *l, Node *form) {
  return CALL(l, BASE(l, "adjoint"), desugar(l, ARG(form, 0)));
}

static Term *desugar_operator(Lowering *l, Node *form) {
  Term *function = form->head == SYM("<:")   ? CORE(l, "<:")
                   : form->head == SYM(">:") ? BASE(l, ">:")
                                             : desugar(l, name_node(form->head));
  return call_with(l, CALL(l, function), form->args);
}

static Term *desugar_assertion(Lowering *l, Node *form) {
  if (form->args.count == 1) reject(l, "invalid \"::\" syntax");
  return CALL(l, CORE(l, "typeassert"), desugar(l, ARG(form, 0)), desugar(l, ARG(form, 1)));
}

static Term *desugar_isdefined(Lowering *l, Node *form) {
  Node *name = ARG(form, 0);
  Term *term = name->kind == NODE_FORM ? NULL : desugar(l, name);
  if (!term || (term->kind != TERM_NAME && term->kind != TERM_GLOBAL))
    reject(l, "@isdefined takes the name of a variable");
  return TERM(l, TERM_IS_DEFINED, term);
}

static Term *desugar_inbounds(Lowering *l, Node *form) {
  int outside = l->around.call_flags;
  l->around.call_flags |= IR_INBOUNDS;
  Term *term = desugar(l, ARG(form, 0));
  l->around.call_flags = outside;
  return term;
}

static Term *desugar_simd(Lowering *l, Node *form) {
  bool outside = l->around.in_simd;
  l->around.in_simd = true;
  Term *term = desugar(l, ARG(form, 0));
  l->around.in_simd = outside;
  return term;
}

static Term *desugar_boundscheck(Lowering *l, Node *form) {
  (void)form;
  return LEAF(l, TERM_BOUNDSCHECK);
}

static Term *desugar_latest_world(Lowering *l, Node *form) {
  (void)form;
  return LEAF(l, TERM_LATEST_WORLD);
}

// (new type field...) and (splatnew type fields), which make an instance outside any constructor.
static Term *desugar_instance(Lowering *l, Node *form) {
  Node *call = FORM("call", CORE_NODE(l, "new_struct"), ARG(form, 0));
  for (int i = 1; i < form->args.count; i++)
    PUSH(call->args, IS_FORM(form, "new") ? ARG(form, i) : FORM("...", ARG(form, i)));
  return desugar_call(l, call);
}

static Term *desugar_ignored(Lowering *l, Node *form) {
  (void)form;
  return nothing_term(l);
}

static Term *desugar_for_runtime(Lowering *l, Node *form) {
  require_toplevel(l, form->head->text);
  Term *module = constant_term(l, value_node(l->options->module));
  Term *result = once_term(l, CALL(l, CORE(l, "eval_in"), module, constant_term(l, form)));
  return BLOCK(l, result, LEAF(l, TERM_LATEST_WORLD), result);
}

static Term *desugar_misplaced(Lowering *l, Node *form) {
  Symbol *head = form->head;
  if (head == SYM("$")) reject(l, "\"$\" expression outside quote");
  if (head == SYM("...")) reject(l, "\"...\" expression outside call");
  if (head == SYM("parameters")) reject(l, "unexpected semicolon");
  if (head == SYM("kw")) reject(l, "misplaced keyword argument or assignment");
  if (head == SYM("braces") || head == SYM("bracescat"))
    reject(l, "{ } vector syntax is discontinued");
  if ((head == SYM("error") || head == SYM("incomplete")) && form->args.count &&
      ARG(form, 0)->kind == NODE_STRING)
    REJECT(l, "%.*s", (int)ARG(form, 0)->string.length, ARG(form, 0)->string.bytes);
  REJECT(l, "invalid syntax: unexpected %s", describe_node(form));
}

typedef struct {
  const char *head;
  int least, most; // arguments
  Term *(*desugar)(Lowering *l, Node *form);
} Rule;

enum { MANY = INT_MAX };

static const Rule rules[] = {
    {"block", 0, MANY, desugar_block},
    {"if", 2, 3, desugar_if},
    {"elseif", 2, 3, desugar_if},
    {"&&", 0, MANY, desugar_short_circuit},
    {"||", 0, MANY, desugar_short_circuit},
    {"while", 2, 2, desugar_while},
    {"for", 2, 2, desugar_for},
    {"break", 0, 0, desugar_jump},
    {"continue", 0, 0, desugar_jump},
    {"symboliclabel", 1, 1, desugar_goto_or_label},
    {"symbolicgoto", 1, 1, desugar_goto_or_label},
    {"return", 0, 1, desugar_return},
    {"let", 2, 2, desugar_let},
    {"try", 3, 5, desugar_try},
    {"tryfinally", 2, 2, desugar_tryfinally},

    {"=", 2, 2, desugar_assignment},
    {"local", 1, MANY, desugar_declaration},
    {"global", 1, MANY, desugar_declaration},
    {"const", 1, 1, desugar_const},

    {"call", 1, MANY, desugar_call},
    {"do", 2, 2, desugar_do},
    {".", 1, 2, desugar_dot},
    {"tuple", 0, MANY, desugar_tuple},
    {"comparison", 3, MANY, desugar_comparison},
    {".&&", 2, 2, desugar_broadcast},
    {".||", 2, 2, desugar_broadcast},
    {"string", 0, MANY, desugar_string},
    {"'", 1, 1, desugar_adjoint},
    {"<:", 1, MANY, desugar_operator},
    {">:", 1, MANY, desugar_operator},
    {"-->", 1, MANY, desugar_operator},
    {"::", 1, 2, desugar_assertion},
    {"foreigncall_variadic", 4, MANY, desugar_variadic_ccall},

    {"ref", 1, MANY, desugar_ref},
    {"vect", 0, MANY, desugar_vect},
    {"vcat", 0, MANY, desugar_concatenation},
    {"hcat", 0, MANY, desugar_concatenation},
    {"ncat", 1, MANY, desugar_concatenation},
    {"typed_vcat", 1, MANY, desugar_concatenation},
    {"typed_hcat", 1, MANY, desugar_concatenation},
    {"typed_ncat", 2, MANY, desugar_concatenation},
    {"generator", 2, MANY, desugar_generator},
    {"flatten", 1, 1, desugar_flatten},
    {"comprehension", 1, MANY, desugar_comprehension},
    {"typed_comprehension", 2, MANY, desugar_comprehension},

    {"function", 1, 2, desugar_function},
    {"->", 2, 2, desugar_function},
    {"macro", 1, 2, desugar_macro},
    {"curly", 1, MANY, desugar_curly},
    {"where", 1, MANY, desugar_where},
    {"struct", 3, 3, desugar_struct},
    {"abstract", 1, 1, desugar_abstract},
    {"primitive", 2, 2, desugar_primitive},

    {"module", 3, 3, desugar_for_runtime},
    {"toplevel", 0, MANY, desugar_for_runtime},
    {"using", 1, MANY, desugar_for_runtime},
    {"import", 1, MANY, desugar_for_runtime},
    {"export", 0, MANY, desugar_for_runtime},
    {"public", 0, MANY, desugar_for_runtime},

    // What macros turn into.
    {"meta", 0, MANY, desugar_meta},
    {"isdefined", 1, 1, desugar_isdefined},
    {"inbounds_block", 1, 1, desugar_inbounds},
    {"simd_loop", 1, 1, desugar_simd},
    {"boundscheck", 0, 1, desugar_boundscheck},
    {"preserve", 1, MANY, desugar_preserve},
    {"documented", 2, 2, desugar_documented},
    {"latestworld-if-toplevel", 0, 0, desugar_latest_world},

    // What packages' macros write by hand.
    {"new", 1, MANY, desugar_instance},
    {"splatnew", 2, 2, desugar_instance},
    {"inbounds", 1, 1, desugar_ignored},
    {"loopinfo", 0, MANY, desugar_ignored},

    // Forms that expansion removes, or that only have a meaning inside others.
    {"macrocall", 2, MANY, desugar_misplaced},
    {"quote", 1, 1, desugar_misplaced},
    {"inert", 1, 1, desugar_misplaced},
    {"escape", 1, 1, desugar_misplaced},
    {"hygienic-scope", 2, 3, desugar_misplaced},
    {"...", 1, 1, desugar_misplaced},
    {"kw", 2, 2, desugar_misplaced},
    {"atomic", 1, 1, desugar_misplaced},
    {"outer", 1, 1, desugar_misplaced},
    {"filter", 2, MANY, desugar_misplaced},
    {"nrow", 1, MANY, desugar_misplaced},
};

static const Rule *rule_for(const Symbol *head) {
  static const Rule update = {"+=", 2, 2, desugar_update};
  static const Rule unknown = {"", 0, MANY, desugar_misplaced};
  static Map by_head; // the table, indexed; it never changes
  if (!by_head.count) {
    Map index = {0};
    for (int i = 0; i < COUNT_OF(rules); i++)
      map_put(&index, intern(rules[i].head), (void *)&rules[i]);
    by_head = index;
  }
  const Rule *rule = map_get(&by_head, head);
  if (rule) return rule;
  bool is_update = head->length > 1 && head->text[head->length - 1] == '=' && head != SYM(":=");
  return is_update ? &update : &unknown;
}

void check_arity(Lowering *l, const Node *form) {
  const Rule *rule = rule_for(form->head);
  if (form->args.count < rule->least || form->args.count > rule->most)
    REJECT(l, "malformed %s", describe_node(form));
}

Term *desugar(Lowering *l, Node *node) {
  switch (node->kind) {
  case NODE_NAME: return desugar_name(l, node);
  case NODE_GLOBAL: return global_term(l, node->module, node->name);
  case NODE_QUOTED: return constant_term(l, node->quoted);
  case NODE_LINE: return nothing_term(l);
  case NODE_FORM: check_nesting(l); return rule_for(node->head)->desugar(l, node);
  default: return constant_term(l, node);
  }
}
