// Scope resolution: which variable each name means, and what each closure captures.
//
// On entering a scope, a name assigned anywhere in it becomes a new local, unless it is a local of
// an enclosing scope or is declared global. At top level it is a global.
//
// The walk follows the order of evaluation, so it also finds where a variable is *definitely
// assigned*: from an assignment to the end of the DominanceInterval around it, and after an `if`
// that assigns it on both sides. A clock that ticks as the walk goes gives those places as numbers.
//
// A closure may copy a variable that is assigned once, definitely before the closure is made. Any
// other captured variable needs a box.
#include "lang/lower/term.h"

#include <inttypes.h>
#include <limits.h>

struct DominanceInterval {
  int end; // on the clock; INT_MAX until the walk leaves it
  VariableList assigned;
  DominanceInterval *outer; // in the same lambda
};

// What a name means in one scope. It shadows the meaning that the name had outside.
typedef struct Declaration {
  const void *identity;
  Variable *variable; // NULL for a global
  GlobalName global;
  int depth; // of its scope
  struct Declaration *shadowed;
} Declaration;

typedef struct {
  Lowering *l;
  Map visible;                      // identity -> its innermost Declaration
  LIST(Declaration *) declarations; // all that are in force, oldest first
  Lambda *lambda;
  DominanceInterval *interval;
  int depth, loop_depth;
  TermList scopes, sheltered; // around here; see Jump
  bool is_soft;               // only loops and `try` lie between here and the top level
  bool in_declared_type;
  int clock, assignment_count;
} Resolver;

enum { TOP_LEVEL = 1 }; // the depth of the top-level code's scope

static void resolve(Resolver *r, Term *term);

// A unique spelling for a macro's variable. A global needs one, and so does what `macroexpand`
// returns, since neither can carry the mark of an Expansion.
static Symbol *hidden_spelling(const Resolver *r, const Node *name) {
  return intern(format("#%" PRId64 "_%d#%s", r->l->options->identity, name->expansion->number,
                       name->name->text));
}

static GlobalName global_for(const Resolver *r, const Node *name) {
  return (GlobalName){name->expansion ? name->expansion->home : r->l->options->module, name->name};
}

static Declaration *declaration_of(const Resolver *r, const Node *name) {
  return map_get(&r->visible, name_identity(name));
}

// For `macroexpand`: records how a name from a macro is to be shown.
static void note_spelling(Resolver *r, const Node *name, const Declaration *declaration) {
  if (!r->l->spellings || !name->expansion || is_made_up(name)) return;
  bool is_own = declaration && (declaration->variable || declaration->global.name != name->name);
  map_put(r->l->spellings, name,
          is_own ? name_node(hidden_spelling(r, name))
                 : global_node(name->expansion->home, name->name));
}

static Declaration *declare_name(Resolver *r, const Node *name, Variable *variable) {
  Declaration *declaration = NEW(Declaration);
  *declaration = (Declaration){name_identity(name), variable, global_for(r, name), r->depth,
                               declaration_of(r, name)};
  map_put(&r->visible, declaration->identity, declaration);
  PUSH(r->declarations, declaration);
  if (variable) note_spelling(r, name, declaration);
  return declaration;
}

static void drop_declarations_to(Resolver *r, int count) {
  while (r->declarations.count > count) {
    Declaration *declaration = r->declarations.items[--r->declarations.count];
    map_put(&r->visible, declaration->identity, declaration->shadowed);
  }
}

static Variable *adopt(Resolver *r, Variable *variable) {
  variable->owner = r->lambda;
  variable->loop_depth = r->loop_depth;
  return variable;
}

static Variable *new_variable(Resolver *r, VariableKind kind, Node *name) {
  Variable *variable = adopt(r, NEW(Variable));
  variable->kind = kind;
  variable->name = name;
  if (name) declare_name(r, name, variable);
  return variable;
}

static bool is_definite_at(const Variable *variable, int time) {
  return variable->definite_in && variable->definite_from < time &&
         time < variable->definite_in->end;
}

static void mark_definite(Resolver *r, Variable *variable) {
  if (is_definite_at(variable, ++r->clock)) return;
  variable->definite_in = r->interval;
  variable->definite_from = r->clock;
  PUSH(r->interval->assigned, variable);
}

// Gives a variable the only value that it has on entry, or will ever have.
static void initialize(Resolver *r, Variable *variable) {
  variable->assignments = 1;
  variable->definite_in = r->interval;
  variable->definite_from = ++r->clock;
}

static void add_once(VariableList *list, Map *members, Variable *variable) {
  if (map_get(members, variable)) return;
  map_put(members, variable, variable);
  PUSH(*list, variable);
}

// Has each closure between the variable's owner and the current lambda capture it.
static void capture(Resolver *r, Variable *variable) {
  for (Lambda *lambda = r->lambda; lambda != variable->owner; lambda = lambda->parent) {
    Closure *closure = lambda->closure;
    if (lambda->is_signature) {
      add_once(&closure->tied, &closure->has_tied, variable);
      continue;
    }
    add_once(&closure->captured, &closure->has_captured, variable);
    variable->is_captured = true;
    if (lambda->parent == variable->owner && closure->variable != variable &&
        !is_definite_at(variable, closure->created_at))
      variable->is_unsettled = true;
  }
}

// Turns a TERM_NAME into a variable or a global. Returns the variable, if it is one.
static Variable *look_up(Resolver *r, Term *term) {
  if (term->kind == TERM_NAME) {
    Node *name = term->node;
    Declaration *declaration = declaration_of(r, name);
    note_spelling(r, name, declaration);
    term->kind = declaration && declaration->variable ? TERM_VARIABLE : TERM_GLOBAL;
    if (term->kind == TERM_VARIABLE)
      term->variable = declaration->variable;
    else
      term->global = declaration ? declaration->global : global_for(r, name);
  }
  if (term->kind != TERM_VARIABLE) return NULL;
  return term->variable->owner ? term->variable : adopt(r, term->variable);
}

// As in Julia, a declared type is evaluated anew wherever it is needed.
static Term *declared_type(Resolver *r, const Variable *variable) {
  Surroundings outside = r->l->around;
  r->l->around = (Surroundings){.lambda = r->lambda, .scope = NEW(Scope)};
  Term *type = desugar(r->l, variable->type);
  r->l->around = outside;
  return type;
}

static void resolve_use(Resolver *r, Term *term) {
  Variable *variable = look_up(r, term);
  if (!variable) return;
  if (variable->owner != r->lambda) {
    capture(r, variable);
  } else if (!is_definite_at(variable, ++r->clock)) {
    term->flags |= TERM_MAY_BE_UNSET;
    variable->may_be_read_unset = true;
  }
}

static void resolve_read(Resolver *r, Term *term) {
  resolve_use(r, term);
  if (term->kind != TERM_VARIABLE || !term->variable->type || r->in_declared_type) return;
  r->in_declared_type = true;
  PUSH(term->parts, declared_type(r, term->variable));
  resolve(r, term->parts.items[0]);
  r->in_declared_type = false;
}

static void resolve_once(Resolver *r, Term *term) {
  Variable *variable = term->variable;
  if (variable->owner) return capture(r, variable);
  resolve(r, term->parts.items[0]);
  initialize(r, adopt(r, variable));
  if (variable->name) declare_name(r, variable->name, variable);
}

static void record_assignment(Resolver *r, Variable *variable) {
  if (variable->kind == VARIABLE_STATIC || variable->kind == VARIABLE_TEMPORARY)
    REJECT(r->l, "local variable name \"%s\" conflicts with a static parameter",
           variable->name->name->text);
  variable->assignments++;
  r->assignment_count += variable->name != NULL;
  variable->is_unsettled |= variable->owner != r->lambda || variable->loop_depth < r->loop_depth;
  if (variable->owner == r->lambda)
    mark_definite(r, variable);
  else
    capture(r, variable);
}

static void resolve_assignment(Resolver *r, Term *term) {
  Lowering *l = r->l;
  Term *target = term->parts.items[0];
  Variable *variable = look_up(r, target);
  if (variable && variable->type && !(term->flags & TERM_IS_CONVERTED)) {
    if (r->in_declared_type) reject(l, "assignment to a typed variable inside a type declaration");
    Term *value = once_term(l, term->parts.items[1]);
    Term *store =
        TERM(l, TERM_ASSIGN, target, converted_term(l, value, declared_type(r, variable)));
    store->flags |= TERM_IS_CONVERTED;
    *term = *BLOCK(l, value, store, value);
    resolve(r, value);
    r->in_declared_type = true;
    resolve(r, store);
    r->in_declared_type = false;
    return;
  }
  resolve(r, term->parts.items[1]);
  if (variable) record_assignment(r, variable);
}

static void declare_globals(Resolver *r, const Scope *scope) {
  for (int i = 0; i < scope->globals.count; i++) {
    Node *name = scope->globals.items[i];
    Declaration *declaration = declaration_of(r, name);
    if (declaration && declaration->variable && declaration->depth == r->depth)
      REJECT(r->l, "variable \"%s\" declared both local and global", name->name->text);
    if (declaration && declaration->variable && declaration->variable->owner == r->lambda &&
        declaration->variable->kind == VARIABLE_LOCAL)
      REJECT(r->l, "`global %s`: %s is a local variable in its enclosing scope", name->name->text,
             name->name->text);
    declare_name(r, name, NULL);
  }
}

static void declare_locals(Resolver *r, Scope *scope) {
  for (int i = 0; i < scope->locals.count; i++) {
    Node *name = scope->locals.items[i];
    Declaration *declaration = declaration_of(r, name);
    if (!declaration || declaration->depth < r->depth)
      PUSH(scope->variables, new_variable(r, VARIABLE_LOCAL, name));
    else if (declaration->variable->kind != VARIABLE_LOCAL)
      REJECT(r->l, "local variable name \"%s\" conflicts with %s", name->name->text,
             declaration->variable->kind == VARIABLE_STATIC ? "a static parameter" : "an argument");
    else
      note_spelling(r, name, declaration);
  }
}

// At the prompt, a loop assigns a global that exists, or that the same statement assigns. In a file
// it makes a new local instead, which is seldom what was meant.
static bool is_soft_global(const Resolver *r, const Node *name) {
  const LoweringOptions *options = r->l->options;
  if (!r->is_soft) return false;
  bool exists = !name->expansion && options->host->has_global(options->module, name->name);
  if (options->soft_scope) return exists || declaration_of(r, name);
  const char *text = name->name->text;
  if (exists && options->host->warn && !r->l->spellings)
    options->host->warn(
        format("assigning `%s` here makes a new local, though a global of that name "
               "exists. Write `global %s` to assign the global, or `local %s`",
               text, text, text),
        r->l->location);
  return false;
}

static void declare_assigned(Resolver *r, Scope *scope) {
  for (int i = 0; i < scope->assigned.count; i++) {
    Node *name = scope->assigned.items[i];
    Declaration *declaration = declaration_of(r, name);
    // Inner scopes inherit a `global` declaration, unless it was made at top level.
    if (declaration &&
        (declaration->variable || declaration->depth > TOP_LEVEL || r->depth == TOP_LEVEL))
      continue;
    if (r->depth == TOP_LEVEL) {
      declaration = declare_name(r, name, NULL);
      if (name->expansion)
        declaration->global = (GlobalName){r->l->options->module, hidden_spelling(r, name)};
    } else if (!is_soft_global(r, name)) {
      PUSH(scope->variables, new_variable(r, VARIABLE_LOCAL, name));
    }
  }
}

static void declare_types(Resolver *r, const Scope *scope) {
  for (int i = 0; i < scope->typed.count; i++) {
    Node **parts = scope->typed.items[i]->args.items;
    Declaration *declaration = declaration_of(r, parts[0]);
    if (!declaration || !declaration->variable) continue;
    const char *name = parts[0]->name->text;
    if (declaration->variable->owner != r->lambda)
      REJECT(r->l, "type of \"%s\" declared in inner scope", name);
    if (declaration->variable->type && declaration->variable->type != parts[1])
      REJECT(r->l, "multiple type declarations for \"%s\"", name);
    declaration->variable->type = parts[1];
  }
}

static void resolve_parts(Resolver *r, Term *term) {
  for (int i = 0; i < term->parts.count; i++) resolve(r, term->parts.items[i]);
}

// Resolves a TERM_SCOPE at the current depth, where a lambda's arguments may be declared already.
static void resolve_in_place(Resolver *r, Term *term) {
  Scope *scope = term->scope;
  for (int i = 0; i < scope->outer.count; i++) {
    Declaration *declaration = declaration_of(r, scope->outer.items[i]);
    if ((!declaration || !declaration->variable) && !r->l->spellings)
      reject(r->l, "no outer local variable declaration exists for \"for outer\"");
  }
  declare_locals(r, scope);
  declare_globals(r, scope);
  declare_assigned(r, scope);
  declare_types(r, scope);
  resolve_parts(r, term);
}

static void resolve_scope(Resolver *r, Term *term) {
  int count = r->declarations.count;
  bool was_soft = r->is_soft;
  r->is_soft &= term->scope->is_soft;
  r->depth++;
  PUSH(r->scopes, term);
  resolve_in_place(r, term);
  r->scopes.count--;
  r->depth--;
  r->is_soft = was_soft;
  drop_declarations_to(r, count);
}

static DominanceInterval *new_interval(void) {
  DominanceInterval *interval = NEW(DominanceInterval);
  interval->end = INT_MAX;
  return interval;
}

static DominanceInterval *resolve_in_interval(Resolver *r, Term *term) {
  DominanceInterval *outside = r->interval, *interval = r->interval = new_interval();
  interval->outer = outside;
  resolve(r, term);
  interval->end = ++r->clock;
  r->interval = outside;
  return interval;
}

static void resolve_sheltered(Resolver *r, Term *term) {
  for (int i = 0; i < term->parts.count; i++) {
    bool is_else_block = i == 2;
    if (!is_else_block) PUSH(r->sheltered, term->parts.items[i]);
    if (term->kind == TERM_GUARDED)
      resolve(r, term->parts.items[i]);
    else
      resolve_in_interval(r, term->parts.items[i]);
    if (!is_else_block) r->sheltered.count--;
  }
}

static TermList copy_of(TermList list) {
  return (TermList){duplicate(list.items, (size_t)list.count * sizeof(Term *)), list.count};
}

// A jump to a label may have skipped any assignment before it, unless that is made on every path
// and before any `@goto`. And the code after a label may repeat, like a loop that never ends.
static void pass_label(Resolver *r) {
  int first_goto_at = r->lambda->first_goto_at ? r->lambda->first_goto_at : INT_MAX;
  for (DominanceInterval *interval = r->interval; interval; interval = interval->outer) {
    for (int i = 0; i < interval->assigned.count; i++) {
      Variable *variable = interval->assigned.items[i];
      if (!interval->outer && variable->definite_from < first_goto_at) continue;
      variable->definite_in = NULL;
      variable->is_unsettled = true;
    }
    interval->assigned.count = 0;
  }
  r->loop_depth++;
}

static void resolve_jump(Resolver *r, Term *term) {
  term->jump->scopes = copy_of(r->scopes);
  term->jump->sheltered = copy_of(r->sheltered);
  if (term->kind == TERM_LABEL)
    pass_label(r);
  else if (!r->lambda->first_goto_at)
    r->lambda->first_goto_at = ++r->clock;
}

static void resolve_if(Resolver *r, Term *term) {
  resolve(r, term->parts.items[0]);
  DominanceInterval *first = resolve_in_interval(r, term->parts.items[1]);
  DominanceInterval *second = resolve_in_interval(r, term->parts.items[2]);
  for (int i = 0; i < first->assigned.count; i++)
    if (first->assigned.items[i]->definite_in == second) mark_definite(r, first->assigned.items[i]);
}

static Variable *declare_parameter(Resolver *r, VariableKind kind, Node *name) {
  if (name && is_placeholder(name)) name = NULL;
  Declaration *other = name ? declaration_of(r, name) : NULL;
  if (other && other->depth == r->depth)
    REJECT(r->l, "%s name not unique: \"%s\"",
           kind == VARIABLE_STATIC ? "function static parameter" : "function argument",
           name->name->text);
  Variable *variable = new_variable(r, kind, name);
  initialize(r, variable);
  return variable;
}

// What entering a lambda changes.
typedef struct {
  Lambda *lambda;
  DominanceInterval *interval;
  int loop_depth, declaration_count, assignment_count;
  bool is_soft;
} Outside;

static Outside enter_lambda(Resolver *r, Lambda *lambda) {
  Outside outside = {r->lambda,           r->interval, r->loop_depth, r->declarations.count,
                     r->assignment_count, r->is_soft};
  lambda->parent = r->lambda;
  r->lambda = lambda;
  r->interval = new_interval();
  r->loop_depth = 0;
  r->is_soft = !lambda->name;
  r->depth++;
  return outside;
}

static void leave_lambda(Resolver *r, Outside outside) {
  drop_declarations_to(r, outside.declaration_count);
  r->depth--;
  r->lambda = outside.lambda;
  r->interval = outside.interval;
  r->loop_depth = outside.loop_depth;
  r->assignment_count = outside.assignment_count;
  r->is_soft = outside.is_soft;
}

static void resolve_lambda(Resolver *r, Lambda *lambda) {
  Outside outside = enter_lambda(r, lambda);
  for (int i = 0; i < lambda->static_names.count; i++)
    PUSH(lambda->static_variables,
         declare_parameter(r, VARIABLE_STATIC, lambda->static_names.items[i]));
  for (int i = 0; i < lambda->arguments.count; i++) {
    Argument *argument = &lambda->arguments.items[i];
    Variable *variable = declare_parameter(r, VARIABLE_ARGUMENT, argument->name);
    PUSH(lambda->argument_variables, variable);
    if (argument->is_keyword && argument->name->expansion && !is_made_up(argument->name))
      declare_name(r, name_node(argument->name->name), variable); // keywords are not hygienic
  }
  resolve_in_place(r, lambda->body);
  leave_lambda(r, outside);
}

static void resolve_signature(Resolver *r, Lambda *method) {
  int count = r->declarations.count;
  for (int i = 0; i < method->signature.count; i++) resolve(r, method->signature.items[i]);
  drop_declarations_to(r, count);
}

static Closure *new_closure(Resolver *r, Symbol *name) {
  Closure *closure = NEW(Closure);
  *closure = (Closure){.name = name, .creator = r->lambda, .created_at = ++r->clock};
  return closure;
}

static void add_local_methods(Resolver *r, Closure *closure, LambdaList methods) {
  for (int i = 0; i < methods.count; i++) {
    Lambda *method = methods.items[i], *code = method->signature_code = NEW(Lambda);
    *code = (Lambda){.name = method->name, .location = method->location, .is_signature = true};
    method->closure = code->closure = closure;
    Outside outside = enter_lambda(r, code);
    resolve_signature(r, method);
    leave_lambda(r, outside);
    resolve_lambda(r, method);
    PUSH(closure->methods, method);
  }
}

// A local function is made where it is first defined, with the methods of all its definitions.
static void define_local(Resolver *r, Term *term, Term *name, Variable *variable) {
  Definition *definition = term->definition;
  if (variable->kind == VARIABLE_ARGUMENT)
    REJECT(r->l, "cannot add method to function argument %s", variable->name->name->text);
  if (variable->closure && variable->closure->creator == r->lambda) {
    add_local_methods(r, variable->closure, definition->methods);
    *term = *name;
    return resolve_read(r, term);
  }
  Term *creation = LEAF(r->l, TERM_CLOSURE);
  creation->closure = variable->closure = new_closure(r, variable->name->name);
  creation->closure->variable = variable;
  add_local_methods(r, creation->closure, definition->methods);
  *term = *TERM(r->l, TERM_ASSIGN, name, creation);
  record_assignment(r, variable);
}

static Term *module_term(Lowering *l, const Term *global) {
  return constant_term(l, value_node(global->global.module));
}

static void define_global(Resolver *r, Term *term, Term *name) {
  Lowering *l = r->l;
  if (r->lambda->name)
    reject(l, "Global method definition needs to be placed at the top level, or use \"eval\"");
  if (name)
    PUSH(term->parts, CALL(l, CORE(l, "declare_function"), module_term(l, name),
                           symbol_term(l, name->global.name)));
  for (int i = 0; i < term->definition->methods.count; i++) {
    Lambda *method = term->definition->methods.items[i];
    resolve_signature(r, method);
    method->closure = new_closure(r, method->name);
    method->closure->is_global = true;
    resolve_lambda(r, method);
  }
}

static void resolve_definition(Resolver *r, Term *term) {
  Definition *definition = term->definition;
  if (definition->is_anonymous) {
    term->kind = TERM_CLOSURE;
    term->closure = new_closure(r, definition->methods.items[0]->name);
    return add_local_methods(r, term->closure, definition->methods);
  }
  if (!definition->name) return define_global(r, term, NULL);
  Node *written = definition->name;
  Term *name = written->kind == NODE_GLOBAL ? global_term(r->l, written->module, written->name)
                                            : LEAF(r->l, TERM_NAME);
  if (name->kind == TERM_NAME) name->node = written;
  Variable *variable = look_up(r, name);
  if (variable)
    define_local(r, term, name, variable);
  else
    define_global(r, term, name);
}

static void resolve_declare_term(Resolver *r, Term *term) {
  Lowering *l = r->l;
  Term *name = term->parts.items[1];
  if (look_up(r, name)) {
    if (!(term->flags & TERM_IS_OPTIONAL))
      reject(l, "unsupported `const` declaration on local variable");
    *term = *nothing_term(l);
    return;
  }
  if (r->lambda->name) reject(l, "type declarations on global variables must be at top level");
  Term *call =
      CALL(l, term->parts.items[0], module_term(l, name), symbol_term(l, name->global.name));
  for (int i = 2; i < term->parts.count; i++) PUSH(call->parts, term->parts.items[i]);
  resolve_parts(r, call);
  bool changes_world = call->parts.items[0]->global.name == SYM("declare_global");
  *term = changes_world ? *BLOCK(l, call, LEAF(l, TERM_LATEST_WORLD)) : *call;
}

static void resolve(Resolver *r, Term *term) {
  if (term->kind == TERM_CONSTANT || term->kind == TERM_GLOBAL) return;
  r->l->location = term->location;
  check_nesting(r->l);
  int assignments_before = r->assignment_count;
  switch (term->kind) {
  case TERM_NAME:
  case TERM_VARIABLE: resolve_read(r, term); break;
  case TERM_IS_DEFINED: resolve_use(r, term->parts.items[0]); break;
  case TERM_ONCE: resolve_once(r, term); break;
  case TERM_ASSIGN: resolve_assignment(r, term); break;
  case TERM_SCOPE: resolve_scope(r, term); break;
  case TERM_IF: resolve_if(r, term); break;
  case TERM_DEFINE: resolve_definition(r, term); break;
  case TERM_DECLARE: resolve_declare_term(r, term); break;
  case TERM_LOOP:
    r->loop_depth++;
    resolve_in_interval(r, term->parts.items[0]);
    r->loop_depth--;
    break;
  case TERM_LABELED: resolve_in_interval(r, term->parts.items[0]); break;
  case TERM_LABEL:
  case TERM_GOTO: resolve_jump(r, term); break;
  case TERM_TRY:
  case TERM_FINALLY:
  case TERM_GUARDED: resolve_sheltered(r, term); break;
  default: resolve_parts(r, term);
  }
  if (r->assignment_count != assignments_before) term->flags |= TERM_ASSIGNS;
}

void resolve_names(Lowering *l, Lambda *lambda) {
  resolve_lambda(&(Resolver){.l = l, .depth = lambda->name ? TOP_LEVEL : 0}, lambda);
}
