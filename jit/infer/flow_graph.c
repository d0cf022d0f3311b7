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

static bool throws_at_once(Method *method) {
  const Body *body = method_body(method);
  const Statement *statement = body->ir->statements.items;
  for (; !ends_block(statement->op); statement++)
    if (is_throw(named_callee(body, statement))) return true;
  return false;
}

// `throw`, or a function such as `error` that does nothing else in this world.
static bool only_throws(Value *callee) {
  enum { FEW_METHODS = 3 };
  if (!callee || !callee->type->name->is_function) return false;
  if (callee->type->name->builtin) return is_throw(callee);
  if (library_count_definitions(callee->type->name) > FEW_METHODS) return false;
  Value *any_call = tuple_type((Value *[]){VALUE(callee->type), vararg_type(ANY, NULL)}, 2);
  TableList tables = tables_for_call(any_call);
  if (tables.count == 0) return false;
  MethodList methods = tables.items[0]->methods;
  int throwing = 0;
  for (int i = 0; i < methods.count; i++) {
    if (!holds_in(methods.items[i]->worlds, state.world)) continue;
    if (++throwing > FEW_METHODS || !throws_at_once(methods.items[i])) return false;
  }
  return throwing > 0;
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
