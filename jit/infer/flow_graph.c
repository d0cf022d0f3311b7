// Dividing a body into basic blocks, and finding the calls that only prepare an error.
//
// Building an error message can reach all of printing. Inferring that for every bounds check would
// cost more than the rest of the function, so such calls stay dynamic.
#include "jit/infer/frame.h"
#include "lang/ir/liveness.h"
#include "runtime/load/library.h"

static bool ends_block(Opcode op) { return is_jump(op) || op == IR_RETURN; }

// The function that a call names by a constant, or NULL.
static Value *named_callee(const Body *body, const Statement *call) {
  if (call->op != IR_CALL) return NULL;
  Operand callee = call->operands[0];
  if (callee.kind == OPERAND_TEMP && body->ir->statements.items[callee.index].op == IR_READ)
    callee = body->ir->statements.items[callee.index].operands[0];
  if (callee.kind != OPERAND_GLOBAL) return NULL;
  Binding *binding = body->bindings[callee.index];
  return resolve_binding(binding)->kind == BINDING_CONSTANT ? binding_value(binding) : NULL;
}

static bool is_throw(const Value *callee) {
  const Builtin *builtin = callee ? callee->type->name->builtin : NULL;
  return builtin && builtin->id == BUILTIN_throw;
}

// The call of `throw` in the first block, or NULL.
static const Statement *immediate_throw(const Body *body) {
  const Statement *statement = body->ir->statements.items;
  for (; !ends_block(statement->op); statement++)
    if (is_throw(named_callee(body, statement))) return statement;
  return NULL;
}

// Those of this world; or none, if it is no generic function, or has more than a few.
static MethodList few_methods(Value *callee) {
  enum { FEW_METHODS = 3 };
  MethodList few = {0};
  if (!callee || !callee->type->name->is_function || callee->type->name->builtin) return few;
  if (library_count_definitions(callee->type->name) > FEW_METHODS) return few;
  Value *any_call = tuple_type((Value *[]){VALUE(callee->type), vararg_type(ANY, NULL)}, 2);
  TableList tables = tables_for_call(any_call);
  MethodList methods = tables.count ? tables.items[0]->methods : few;
  for (int i = 0; i < methods.count && few.count <= FEW_METHODS; i++)
    if (holds_in(methods.items[i]->worlds, state.world)) PUSH(few, methods.items[i]);
  return few.count <= FEW_METHODS ? few : (MethodList){0};
}

// `throw`, or a function such as `error` that does nothing else in this world.
static bool only_throws(Value *callee) {
  MethodList methods = few_methods(callee);
  for (int i = 0; i < methods.count; i++)
    if (!immediate_throw(method_body(methods.items[i]))) return false;
  return methods.count > 0 || is_throw(callee);
}

Value *exception_made_by(Value *callee) {
  enum { DEEPEST = 4 };
  for (int depth = 0; callee && !is_type(callee) && depth < DEEPEST; depth++) {
    MethodList methods = few_methods(callee);
    if (methods.count == 0) return NULL;
    const Body *body = method_body(methods.items[0]);
    const Statement *statements = body->ir->statements.items;
    const Statement *last = immediate_throw(body);
    if (!last) last = &statements[body->ir->statements.count - 1];
    if (last->count == 0 || last->operands[last->count - 1].kind != OPERAND_TEMP) return NULL;
    callee = named_callee(body, &statements[last->operands[last->count - 1].index]);
  }
  return callee && is_type(callee) ? callee : NULL;
}

static void mark_cold_calls(const Body *body, FlowGraph *graph, int block) {
  const Statement *statements = body->ir->statements.items;
  int first = graph->first[block];
  int last = graph->first[block + 1] - 1;
  while (last > first && statements[last].op != IR_CALL) last--;
  if (last == first || statements[last].handler >= 0) return;
  if (only_throws(named_callee(body, &statements[last])))
    for (int i = first; i < last; i++) graph->is_cold[i] = true;
}

const FlowGraph *flow_graph_of(Body *body) {
  if (body->graph && body->graph->world == state.world) return body->graph;
  const Statement *statements = body->ir->statements.items;
  int count = body->ir->statements.count;
  bool *starts = allocate((size_t)count + 1);
  starts[0] = true;
  for (int i = 0; i < count; i++) {
    if (is_jump(statements[i].op)) starts[statements[i].target] = true;
    if (ends_block(statements[i].op)) starts[i + 1] = true;
  }
  FlowGraph *graph = NEW(FlowGraph);
  *graph = (FlowGraph){0,
                       NEW_ARRAY(int, count + 1),
                       NEW_ARRAY(int, count),
                       NEW_ARRAY(int, count),
                       allocate((size_t)count),
                       state.world};
  for (int i = 0; i < count; i++) {
    if (starts[i]) graph->first[graph->block_count++] = i;
    graph->block_of[i] = graph->block_count - 1;
    for (int k = 0; k < statements[i].count; k++)
      if (statements[i].operands[k].kind == OPERAND_TEMP)
        graph->last_user[statements[i].operands[k].index] = graph->block_of[i];
  }
  graph->first[graph->block_count] = count;
  for (int block = 0; block < graph->block_count; block++) mark_cold_calls(body, graph, block);
  return body->graph = graph;
}
