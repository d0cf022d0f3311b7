// Emission of control flow: conditions as jumps, loops, and the ways out of `try`.
//
// A `finally` block is emitted once. Each way into it first stores a number that says how to go on
// afterwards: normally, by throwing again, or with one of the jumps or returns that it interrupted.
#include "lang/lower/emit.h"

// A jump to the end of `labeled`, or a return if that is NULL.
typedef struct {
  Term *labeled;
  Operand value;
} Departure;

enum { GO_ON, RETHROW, FIRST_DEPARTURE };

struct Enclosure {
  enum {
    IN_LABELED,
    IN_TRY,
    IN_CATCH,
    IN_GUARDED,
    IN_PROTECTED, // the body of a `finally`
    IN_CLEANUP,   // its cleanup
  } kind;
  Enclosure *outer;
  Term *term;
  Label end;   // IN_PROTECTED: where the cleanup starts
  int handler; // outside it
  // For `finally`:
  Operand way; // the slot that says how to go on: GO_ON, RETHROW, or FIRST_DEPARTURE + an index
  LIST(Departure) departures;
};

static void add_jump(Emitter *e, Label *label, const Operand *unless) {
  if (!e->is_reachable) return;
  Operand jump =
      unless ? add_unary(e, IR_GOTO_UNLESS, 0, *unless) : add_statement(e, IR_GOTO, 0, NULL, 0);
  PUSH(label->jumps, jump.index);
}

static void place(Emitter *e, const Label *label) {
  Statement *statements = e->function->statements.items;
  for (int i = 0; i < label->jumps.count; i++)
    statements[label->jumps.items[i]].target = e->function->statements.count;
  e->is_reachable |= label->jumps.count > 0;
}

static bool is_bool(const Term *term) {
  return term->kind == TERM_CONSTANT && term->node->kind == NODE_BOOL;
}

// Jumps if the condition is `sense`, and otherwise goes on.
static void jump_when(Emitter *e, Term *condition, bool sense, Label *label) {
  check_nesting(e->l);
  Term **parts = condition->parts.items;
  Label skip = {0};
  if (is_bool(condition)) {
    if (condition->node->boolean == sense) add_jump(e, label, NULL);
  } else if (condition->kind == TERM_BLOCK && condition->parts.count) {
    for (int i = 0; i < condition->parts.count - 1; i++) emit_term(e, parts[i], TO(NOWHERE));
    jump_when(e, parts[condition->parts.count - 1], sense, label);
  } else if (condition->kind == TERM_IF && (is_bool(parts[1]) || is_bool(parts[2]))) {
    bool decisive = !is_bool(parts[2]); // this value of the first operand decides `&&` or `||`
    bool result = parts[decisive ? 1 : 2]->node->boolean;
    jump_when(e, parts[0], decisive, result == sense ? label : &skip);
    jump_when(e, parts[decisive ? 2 : 1], sense, label);
  } else {
    Location outside = e->location;
    Operand value = emit_term(e, condition, TO(NEXT_USE));
    e->location = condition->location;
    add_jump(e, sense ? &skip : label, &value);
    if (sense) add_jump(e, label, NULL);
    e->location = outside;
  }
  place(e, &skip);
}

static Operand is_way(Emitter *e, const Enclosure *enclosure, int way) {
  return CALL_BUILTIN(e, "===", enclosure->way, constant_operand(e, int_node(way)));
}

static void set_way(Emitter *e, const Enclosure *enclosure, int way) {
  add_unary(e, IR_ASSIGN, enclosure->way.index, constant_operand(e, int_node(way)));
}

static void pop_exception(Emitter *e) { add_builtin_call(e, SYM("pop_exception"), NULL, 0); }

// What any way out of the enclosure does, other than a throw.
static void leave(Emitter *e, const Enclosure *enclosure) {
  switch (enclosure->kind) {
  case IN_LABELED: break;
  case IN_TRY:
  case IN_PROTECTED:
    add_statement(e, IR_LEAVE, 0, NULL, 0);
    e->handler = enclosure->handler;
    break;
  case IN_CATCH: pop_exception(e); break;
  case IN_GUARDED: emit_term(e, enclosure->term->parts.items[1], TO(NOWHERE)); break;
  case IN_CLEANUP: {
    Label not_thrown = {0};
    Operand was_thrown = is_way(e, enclosure, RETHROW);
    add_jump(e, &not_thrown, &was_thrown);
    pop_exception(e);
    place(e, &not_thrown);
    break;
  }
  }
}

// Leaves a `finally` body for its cleanup, which will resume the departure.
static void postpone(Emitter *e, Enclosure *enclosure, Departure departure) {
  int index = 0;
  while (index < enclosure->departures.count &&
         enclosure->departures.items[index].labeled != departure.labeled)
    index++;
  if (index == enclosure->departures.count)
    PUSH(enclosure->departures,
         (Departure){departure.labeled, departure.labeled ? departure.value : new_slot(e, NULL)});
  if (!departure.labeled)
    add_unary(e, IR_ASSIGN, enclosure->departures.items[index].value.index, departure.value);
  set_way(e, enclosure, FIRST_DEPARTURE + index);
  add_jump(e, &enclosure->end, NULL);
}

static void depart(Emitter *e, Departure departure) {
  int handler = e->handler;
  for (Enclosure *enclosure = e->enclosure; enclosure && e->is_reachable;
       enclosure = enclosure->outer) {
    leave(e, enclosure);
    if (enclosure->term == departure.labeled) add_jump(e, &enclosure->end, NULL);
    if (enclosure->kind == IN_PROTECTED) postpone(e, enclosure, departure);
  }
  if (!departure.labeled) add_unary(e, IR_RETURN, 0, departure.value);
  e->handler = handler;
}

void leave_sheltered(Emitter *e, int count) {
  for (Enclosure *enclosure = e->enclosure; count > 0; enclosure = enclosure->outer) {
    if (enclosure->kind == IN_PROTECTED)
      reject(e->l, "goto from a try/finally block is not permitted");
    leave(e, enclosure);
    count -= enclosure->kind != IN_LABELED;
  }
}

void emit_return(Emitter *e, Operand value, bool is_volatile) {
  if (e->enclosure) value = deliver(e, value, is_volatile, TO(OPERAND));
  depart(e, (Departure){NULL, value});
}

// The label that an exit can simply jump to, or NULL.
static Label *direct_exit(const Emitter *e, const Term *term) {
  if (term->kind != TERM_EXIT) return NULL;
  for (Enclosure *enclosure = e->enclosure; enclosure->kind == IN_LABELED;
       enclosure = enclosure->outer)
    if (enclosure->term == term->labeled) return &enclosure->end;
  return NULL;
}

static void emit_if(Emitter *e, Term **parts, Destination destination) {
  Label otherwise = {0}, end = {0};
  Label *exit = direct_exit(e, parts[2]);
  jump_when(e, parts[0], false, exit ? exit : &otherwise);
  emit_term(e, parts[1], destination);
  bool has_else = !exit && (destination.kind != TO_NOWHERE || parts[2]->kind != TERM_CONSTANT);
  if (has_else && (otherwise.jumps.count || has_labels(e))) add_jump(e, &end, NULL);
  bool goes_on = e->is_reachable;
  e->is_reachable = false;
  place(e, &otherwise);
  if (has_else) emit_term(e, parts[2], destination);
  e->is_reachable |= goes_on;
  place(e, &end);
}

// Emits `body` inside the enclosure, and leaves it.
static void emit_inside(Emitter *e, Enclosure *enclosure, Term *body, Destination destination) {
  enclosure->outer = e->enclosure;
  e->enclosure = enclosure;
  emit_term(e, body, destination);
  e->enclosure = enclosure->outer;
  if (enclosure->kind != IN_CLEANUP) leave(e, enclosure);
}

static void enter_handler(Emitter *e, Enclosure *enclosure, Label *on_throw) {
  enclosure->handler = e->handler;
  if (!e->is_reachable) return;
  e->handler = add_statement(e, IR_ENTER, 0, NULL, 0).index;
  PUSH(on_throw->jumps, e->handler);
}

static void emit_try(Emitter *e, Term *term, Destination destination) {
  Term **parts = term->parts.items;
  bool has_else = term->parts.count == 3;
  Enclosure body = {.kind = IN_TRY, .term = term}, handler = {.kind = IN_CATCH, .term = term};
  Label on_throw = {0}, end = {0};
  enter_handler(e, &body, &on_throw);
  emit_inside(e, &body, parts[0], has_else ? TO(NOWHERE) : destination);
  if (has_else) emit_term(e, parts[2], destination);
  add_jump(e, &end, NULL);
  place(e, &on_throw);
  emit_inside(e, &handler, parts[1], destination);
  place(e, &end);
}

static void emit_finally(Emitter *e, Term *term, Destination destination) {
  Enclosure body = {.kind = IN_PROTECTED, .term = term, .way = new_slot(e, NULL)};
  Enclosure cleanup = {.kind = IN_CLEANUP, .term = term, .way = body.way};
  bool is_used = destination.kind != TO_NOWHERE;
  Operand result = is_used ? new_slot(e, NULL) : (Operand){0};
  Label on_throw = {0}, not_thrown = {0};
  enter_handler(e, &body, &on_throw);
  emit_inside(e, &body, term->parts.items[0],
              is_used ? (Destination){TO_SLOT, result.index} : destination);
  set_way(e, &body, GO_ON);
  add_jump(e, &body.end, NULL);
  place(e, &on_throw);
  set_way(e, &body, RETHROW);
  place(e, &body.end);
  emit_inside(e, &cleanup, term->parts.items[1], TO(NOWHERE));

  Operand was_thrown = is_way(e, &body, RETHROW);
  add_jump(e, &not_thrown, &was_thrown);
  add_builtin_call(e, SYM("rethrow_exception"), NULL, 0);
  place(e, &not_thrown);
  for (int i = 0; i < body.departures.count; i++) {
    Label next = {0};
    Operand is_this = is_way(e, &body, FIRST_DEPARTURE + i);
    add_jump(e, &next, &is_this);
    depart(e, body.departures.items[i]);
    place(e, &next);
  }
  if (is_used) deliver(e, result, false, destination);
}

static void emit_loop(Emitter *e, Term *body) {
  int header = e->function->statements.count;
  e->is_reachable |= has_labels(e); // by way of a label in the body
  e->loop_depth++;
  emit_term(e, body, TO(NOWHERE));
  e->loop_depth--;
  add_statement(e, IR_GOTO, header, NULL, 0);
}

void emit_control(Emitter *e, Term *term, Destination destination) {
  Term **parts = term->parts.items;
  Enclosure enclosure = {.kind = term->kind == TERM_GUARDED ? IN_GUARDED : IN_LABELED,
                         .term = term};
  switch (term->kind) {
  case TERM_IF: emit_if(e, parts, destination); break;
  case TERM_TRY: emit_try(e, term, destination); break;
  case TERM_FINALLY: emit_finally(e, term, destination); break;
  case TERM_LOOP: emit_loop(e, parts[0]); break;
  case TERM_EXIT: depart(e, (Departure){.labeled = term->labeled}); break;
  case TERM_RETURN: emit_term(e, parts[0], TO(CALLER)); break;
  default: emit_inside(e, &enclosure, parts[0], destination); place(e, &enclosure.end);
  }
}
