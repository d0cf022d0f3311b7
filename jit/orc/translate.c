// Translating LIR to LLVM IR, nearly one instruction for one.
//
// Each variable gets stack space, which LLVM turns into registers. A continuation begins by taking
// the live registers out of quick code's frame, and jumps to its loop. An outer loop may set those
// again, so they get stack space too.
//
// A loop that is joined in the middle vectorizes badly, as nothing is known of its counter. So if a
// continuation starts at an innermost loop, the rest of that trip of the outer one is *peeled*: it
// gets a copy of its own.
#include "jit/orc/unit.h"

#include "jit/orc/scrub.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
  Unit *unit;
  const Lir *code;
  LLVMBuilderRef ir;
  LLVMTypeRef types[LEAF_NONE + 1];
  LLVMValueRef *values, *spaces; // by register
  int *positions;                // by label
  LLVMBasicBlockRef *blocks;     // by label; NULL if it cannot be reached
  LLVMBasicBlockRef *peeled;     // likewise
  int last_peeled;               // a position, or 0
  bool is_peeling;
  LLVMMetadataRef scope;        // for line numbers
  LLVMValueRef returned;        // by the latest call
  unsigned parameters, results; // how many have been taken
  // Whether LLVM may know that nothing else points to new memory. It cannot see a throw reach its
  // `catch`, so in a function with `try` it would drop the stores that only that reads.
  bool is_new_memory_fresh;
} Translator;

static Reg operand_of(const Translator *t, const Lir *it, int i) {
  return operands_of(t->unit->request)[it->first + i];
}

static LLVMValueRef word(const Translator *t, int64_t number) {
  return LLVMConstInt(t->types[LEAF_I64], (uint64_t)number, true);
}

// LLVM turns stack space into registers only if it is declared in the entry block.
static LLVMValueRef stack_space(const Translator *t, LLVMTypeRef type) {
  LLVMBasicBlockRef current = LLVMGetInsertBlock(t->ir);
  LLVMMetadataRef origin = LLVMGetCurrentDebugLocation2(t->ir);
  LLVMPositionBuilderBefore(t->ir,
                            LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(t->unit->function)));
  LLVMValueRef space = LLVMBuildAlloca(t->ir, type, "");
  if (LLVMGetAlignment(space) < sizeof(void *)) LLVMSetAlignment(space, sizeof(void *));
  LLVMPositionBuilderAtEnd(t->ir, current);
  LLVMSetCurrentDebugLocation2(t->ir, origin);
  return space;
}

static LLVMValueRef constant_of(const Translator *t, Leaf leaf, const void *bits) {
  if (leaf == LEAF_POINTER) return LLVMConstNull(t->types[leaf]);
  uint64_t words[2] = {0};
  memcpy(words, bits, (size_t)leaf_size(leaf));
  LLVMTypeRef integer = LLVMIntTypeInContext(t->unit->context, 8 * (unsigned)leaf_size(leaf));
  return LLVMConstBitCast(LLVMConstIntOfArbitraryPrecision(integer, 2, words), t->types[leaf]);
}

static LLVMValueRef table_contents(const Translator *t, const Lir *table) {
  const char *bytes = data_of(t->unit->request) + table->number;
  if (table->element == LEAF_NONE)
    return LLVMConstStringInContext2(t->unit->context, bytes, (size_t)table->extent, true);
  size_t size = (size_t)leaf_size(table->element);
  size_t count = (size_t)table->extent / size;
  LLVMValueRef *elements = NEW_ARRAY(LLVMValueRef, count);
  for (size_t i = 0; i < count; i++) elements[i] = constant_of(t, table->element, bytes + i * size);
  return LLVMConstArray2(t->types[table->element], elements, count);
}

// With no type word in front it is not a box, so nothing will keep a pointer into the code.
static LLVMValueRef copy_table(const Translator *t, const Lir *table) {
  LLVMValueRef parts[] = {word(t, 0), table_contents(t, table)};
  LLVMValueRef whole = LLVMConstStructInContext(t->unit->context, parts, 2, true);
  LLVMValueRef global = LLVMAddGlobal(t->unit->module, LLVMTypeOf(whole), "data");
  LLVMSetInitializer(global, whole);
  LLVMSetGlobalConstant(global, true);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetAlignment(global, sizeof(void *));
  return global;
}

static LLVMValueRef make_value(const Translator *t, const Lir *it) {
  switch (it->op) {
  case LIR_CONSTANT: return constant_of(t, it->leaf, (int64_t[]){it->number, it->high});
  case LIR_ADDRESS: return global_address(t->unit, it->number, it->extent);
  case LIR_TABLE: return copy_table(t, it);
  case LIR_AREA: return stack_space(t, LLVMArrayType2(t->types[LEAF_I8], (uint64_t)it->number));
  case LIR_VARIABLE: return stack_space(t, t->types[it->leaf]);
  default: return LLVMGetPoison(t->types[it->leaf]);
  }
}

// Of a variable, its address.
static LLVMValueRef value_of(const Translator *t, Reg reg) {
  if (t->spaces[reg]) return LLVMBuildLoad2(t->ir, t->types[t->code[reg].leaf], t->spaces[reg], "");
  if (!t->values[reg]) t->values[reg] = make_value(t, &t->code[reg]);
  return t->values[reg];
}

static LLVMValueRef bit_of(const Translator *t, LLVMValueRef truth) {
  LLVMTypeRef bit = LLVMInt1TypeInContext(t->unit->context);
  bool is_widened = LLVMIsAZExtInst(truth) && LLVMTypeOf(LLVMGetOperand(truth, 0)) == bit;
  return is_widened ? LLVMGetOperand(truth, 0) : LLVMBuildTrunc(t->ir, truth, bit, "");
}

// Memory.

static void attach(const Translator *t, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef *items, size_t count) {
  LLVMContextRef context = t->unit->context;
  LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(context, kind, (unsigned)strlen(kind)),
                  LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, items, count)));
}

static LLVMMetadataRef metadata_string(const Translator *t, const char *text) {
  return LLVMMDStringInContext2(t->unit->context, text, strlen(text));
}

// Sibling types in LLVM's type-based alias analysis never alias.
static LLVMValueRef describe_access(const Translator *t, LLVMValueRef access, const Lir *it,
                                    Leaf leaf) {
  // A payload follows one word, so it is never aligned more strictly than that.
  unsigned alignment = leaf == LEAF_I128 ? sizeof(void *) : (unsigned)leaf_size(leaf);
  LLVMSetAlignment(access, it->flags & LIR_UNALIGNED ? 1 : alignment);
  if (!it->aliases) return access;
  LLVMContextRef context = t->unit->context;
  LLVMMetadataRef zero = LLVMValueAsMetadata(word(t, 0));
  LLVMMetadataRef root =
      LLVMMDNodeInContext2(context, (LLVMMetadataRef[]){metadata_string(t, "vitro")}, 1);
  LLVMMetadataRef name = metadata_string(t, format("class %d", it->aliases));
  LLVMMetadataRef node = LLVMMDNodeInContext2(context, (LLVMMetadataRef[]){name, root, zero}, 3);
  attach(t, access, "tbaa", (LLVMMetadataRef[]){node, node, zero}, 3);
  return access;
}

// Says of a load what `it` says of its pointer.
static LLVMValueRef describe_pointer(const Translator *t, LLVMValueRef load, const Lir *it) {
  if (it->leaf != LEAF_POINTER || it->extent == 0) return load;
  LLVMMetadataRef size = LLVMValueAsMetadata(word(t, it->extent));
  LLVMMetadataRef alignment = LLVMValueAsMetadata(word(t, sizeof(void *)));
  attach(t, load, "dereferenceable_or_null", &size, 1);
  attach(t, load, "align", &alignment, 1);
  if (it->flags & LIR_NOT_NULL) attach(t, load, "nonnull", NULL, 0);
  if (it->flags & LIR_NOT_NULL) attach(t, load, "noundef", NULL, 0);
  return load;
}

static LLVMValueRef offset_by(const Translator *t, LLVMValueRef pointer, int64_t bytes) {
  return bytes ? LLVMBuildInBoundsGEP2(t->ir, t->types[LEAF_I8], pointer,
                                       (LLVMValueRef[]){word(t, bytes)}, 1, "")
               : pointer;
}

static LLVMValueRef translate_load(const Translator *t, const Lir *it, LLVMValueRef pointer) {
  LLVMValueRef load =
      LLVMBuildLoad2(t->ir, t->types[it->leaf], offset_by(t, pointer, it->number), "");
  if (it->flags & LIR_INVARIANT) attach(t, load, "invariant.load", NULL, 0);
  return describe_pointer(t, describe_access(t, load, it, it->leaf), it);
}

static LLVMValueRef translate_index(const Translator *t, const Lir *it, LLVMValueRef *args) {
  LLVMTypeRef element = t->types[LEAF_I8];
  if (it->number != 1) element = LLVMArrayType2(element, (uint64_t)it->number);
  return it->flags & LIR_IN_BOUNDS ? LLVMBuildInBoundsGEP2(t->ir, element, args[0], &args[1], 1, "")
                                   : LLVMBuildGEP2(t->ir, element, args[0], &args[1], 1, "");
}

static LLVMValueRef as_variable_access(const Translator *t, const Lir *it, LLVMValueRef access) {
  LLVMSetVolatile(access, t->code[operand_of(t, it, 0)].flags & LIR_VOLATILE);
  LLVMSetAlignment(access, sizeof(void *));
  return access;
}

// Calls.

// Of the leaves that these registers have, as one result.
static LLVMTypeRef result_type(const Translator *t, const Reg *regs, int count) {
  LLVMTypeRef types[INTEGER_RESULTS + FLOAT_RESULTS] = {t->types[LEAF_NONE]};
  for (int i = 0; i < count; i++) types[i] = t->types[t->code[regs[i]].leaf];
  return count <= 1 ? types[0]
                    : LLVMStructTypeInContext(t->unit->context, types, (unsigned)count, false);
}

// Of all that is built next; see lines.c.
static void set_origin(const Translator *t, int32_t origin) {
  LLVMSetCurrentDebugLocation2(t->ir, LLVMDIBuilderCreateDebugLocation(
                                          t->unit->context, (unsigned)origin, 0, t->scope, NULL));
}

static LLVMValueRef distinct_call(const Translator *t, LLVMValueRef callee, LLVMTypeRef result,
                                  LLVMValueRef *args, int count) {
  LLVMValueRef call = build_call(t->unit, callee, result, args, count);
  mark_call(t->unit, call, "nomerge"); // two calls made one would have no origin
  return call;
}

static void translate_call(Translator *t, const Lir *it, LLVMValueRef *args) {
  Reg results[INTEGER_RESULTS + FLOAT_RESULTS];
  int count = 0;
  for (const Lir *next = it + 1; next->op == LIR_RESULT; next++)
    results[count++] = (Reg)(next - t->code);
  LLVMTypeRef type = result_type(t, results, count);
  t->results = 0;
  if (it->op == LIR_CALL) {
    t->returned = distinct_call(t, args[0], type, args + 1, it->count - 1);
  } else if (it->flags & LIR_RECURSIVE && !t->unit->request->start) {
    t->returned = distinct_call(t, t->unit->function, type, args + 1, it->count - 1);
  } else {
    LLVMValueRef entry =
        LLVMBuildLoad2(t->ir, t->types[LEAF_POINTER], offset_by(t, args[0], it->number), "");
    t->returned = distinct_call(t, entry, type, args, it->count);
    LLVMAddCallSiteAttribute(t->returned, 1, attribute(t->unit, "nest", 0)); // it goes in r10
  }
}

static LLVMValueRef take_result(Translator *t, const Lir *it) {
  if (it->flags & LIR_FRESH && t->is_new_memory_fresh)
    LLVMAddCallSiteAttribute(t->returned, LLVMAttributeReturnIndex,
                             attribute(t->unit, "noalias", 0));
  if (LLVMGetTypeKind(LLVMTypeOf(t->returned)) != LLVMStructTypeKind) return t->returned;
  return LLVMBuildExtractValue(t->ir, t->returned, t->results++, "");
}

static LLVMValueRef take_parameter(Translator *t, const Lir *it) {
  unsigned position = ++t->parameters;
  if (it->extent > 0) {
    LLVMAddAttributeAtIndex(t->unit->function, position,
                            attribute(t->unit, "dereferenceable", (uint64_t)it->extent));
    LLVMAddAttributeAtIndex(t->unit->function, position,
                            attribute(t->unit, "align", sizeof(void *)));
  }
  return LLVMGetParam(t->unit->function, position - 1);
}

static LLVMBasicBlockRef new_block(const Translator *t) {
  return LLVMAppendBasicBlockInContext(t->unit->context, t->unit->function, "");
}

static void check_stack_limit(const Translator *t) {
  LLVMTypeRef pointer = t->types[LEAF_POINTER];
  LLVMValueRef limit =
      LLVMBuildLoad2(t->ir, pointer, global_address(t->unit, ADDRESS_OF_POLL_LIMIT, 0), "");
  LLVMSetVolatile(limit, true); // a signal handler sets it
  LLVMValueRef frame = llvm_intrinsic(t->unit, "frameaddress", &pointer, 1,
                                      VALUES(LLVMConstNull(t->types[LEAF_I32])));
  LLVMBasicBlockRef passed = new_block(t);
  LLVMBasicBlockRef failed = new_block(t);
  LLVMBuildCondBr(t->ir, LLVMBuildICmp(t->ir, LLVMIntUGE, frame, limit, ""), passed, failed);
  LLVMPositionBuilderAtEnd(t->ir, failed);
  LLVMValueRef check = global_address(t->unit, ADDRESS_OF_CHECK_LIMITS, 0);
  // Only a hint for laying out the code.
  mark_call(t->unit, distinct_call(t, check, t->types[LEAF_NONE], NULL, 0), "cold");
  LLVMBuildBr(t->ir, passed); // an interrupt may have to wait
  LLVMPositionBuilderAtEnd(t->ir, passed);
}

// Told that it returns twice, LLVM keeps each value that outlives the call in a place of its own,
// which a throw finds as it was.
static LLVMValueRef setjmp_function(Translator *t) {
  LLVMValueRef function = LLVMGetNamedFunction(t->unit->module, "_setjmp");
  if (function) return function;
  LLVMTypeRef type = LLVMFunctionType(t->types[LEAF_I32], &t->types[LEAF_POINTER], 1, false);
  function = LLVMAddFunction(t->unit->module, "_setjmp", type);
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          attribute(t->unit, "returns_twice", 0));
  return function;
}

// Blocks.

static bool is_peeled(const Translator *t, Label label) {
  int position = t->positions[label];
  return t->is_peeling && position >= t->positions[t->unit->request->start] &&
         position < t->last_peeled;
}

static LLVMBasicBlockRef *block_of(const Translator *t, Label label) {
  return &(is_peeled(t, label) ? t->peeled : t->blocks)[label];
}

static void translate_jump(Translator *t, const Lir *it, LLVMValueRef *args) {
  LLVMBasicBlockRef targets[2] = {0};
  bool jumps_back = false;
  for (int i = 0; i < lir_target_count(it); i++) {
    targets[i] = *block_of(t, it->targets[i]);
    jumps_back |= t->code + t->positions[it->targets[i]] < it;
  }
  t->unit->has_loop |= jumps_back;
  if (jumps_back && t->unit->request->is_interruptible)
    distinct_call(t, poll_marker(t->unit), t->types[LEAF_NONE], NULL, 0);
  LLVMValueRef condition = it->op == LIR_BRANCH ? bit_of(t, args[0]) : NULL;
  if (it->op == LIR_SET_JUMP)
    condition = LLVMBuildIsNull(
        t->ir, distinct_call(t, setjmp_function(t), t->types[LEAF_I32], args, 1), "");
  if (condition)
    LLVMBuildCondBr(t->ir, condition, targets[0], targets[1]);
  else
    LLVMBuildBr(t->ir, targets[0]);
}

static void translate_return(const Translator *t, LLVMValueRef *results, int count) {
  if (count == 0)
    LLVMBuildRetVoid(t->ir);
  else if (count == 1)
    LLVMBuildRet(t->ir, results[0]);
  else
    LLVMBuildAggregateRet(t->ir, results, (unsigned)count);
}

static LLVMValueRef translate_operation(const Translator *t, const Lir *it, LLVMValueRef *args) {
  LLVMTypeRef type = t->types[it->leaf];
  LLVMValueRef result = translate_intrinsic(t->unit, it, args, type);
  return LLVMTypeOf(result) == type ? result : LLVMBuildZExt(t->ir, result, type, "");
}

static LLVMValueRef translate_instruction(Translator *t, const Lir *it, LLVMValueRef *args) {
  LLVMBuilderRef ir = t->ir;
  switch (it->op) {
  case LIR_PARAMETER: return take_parameter(t, it);
  case LIR_RESULT: return take_result(t, it);
  case LIR_GET:
    return as_variable_access(t, it, LLVMBuildLoad2(ir, t->types[it->leaf], args[0], ""));
  case LIR_SET: return as_variable_access(t, it, LLVMBuildStore(ir, args[1], args[0]));
  case LIR_INTRINSIC: return translate_operation(t, it, args);
  case LIR_SELECT: return LLVMBuildSelect(ir, bit_of(t, args[0]), args[1], args[2], "");
  case LIR_INDEX: return translate_index(t, it, args);
  case LIR_LOAD: return translate_load(t, it, args[0]);
  case LIR_STORE:
    return describe_access(t, LLVMBuildStore(ir, args[1], offset_by(t, args[0], it->number)), it,
                           t->code[operand_of(t, it, 1)].leaf);
  case LIR_THREAD: return llvm_intrinsic(t->unit, "thread.pointer", NULL, 0, NULL, 0);
  case LIR_ALLOCATE:
    return distinct_call(t, allocator(t->unit, t->is_new_memory_fresh), t->types[LEAF_POINTER],
                         VALUES(word(t, it->number)));
  case LIR_COPY: return LLVMBuildMemMove(ir, args[0], 1, args[1], 1, args[2]);
  case LIR_CLEAR: return LLVMBuildMemSet(ir, args[0], LLVMConstNull(t->types[LEAF_I8]), args[1], 1);
  case LIR_KEEP: require_in_register(t->unit, args[0]); break;
  case LIR_CHECK_STACK: check_stack_limit(t); break;
  case LIR_CALL:
  case LIR_CALL_CODE: translate_call(t, it, args); break;
  case LIR_RETURN: translate_return(t, args, it->count); break;
  case LIR_UNREACHABLE: return LLVMBuildUnreachable(ir);
  default: translate_jump(t, it, args);
  }
  return NULL;
}

static void translate_block(Translator *t, Label label, const bool *is_used) {
  LLVMPositionBuilderAtEnd(t->ir, *block_of(t, label));
  int32_t origin = -1;
  for (Reg reg = t->positions[label] + 1; t->code[reg - 1].op < LIR_JUMP; reg++) {
    const Lir *it = &t->code[reg];
    if (it->op <= LIR_VARIABLE || (it->op == LIR_INDEX && !is_used[reg])) continue;
    if (it->origin != origin) set_origin(t, origin = it->origin);
    LLVMValueRef few[3] = {0};
    LLVMValueRef *args = it->count <= COUNT_OF(few) ? few : NEW_ARRAY(LLVMValueRef, it->count);
    for (int i = 0; i < it->count; i++) args[i] = value_of(t, operand_of(t, it, i));
    t->values[reg] = translate_instruction(t, it, args);
    if (t->spaces[reg]) LLVMBuildStore(t->ir, t->values[reg], t->spaces[reg]);
  }
}

// Where the loop around the start jumps back, if the start is an innermost loop's; or 0.
static int end_of_outer_loop(const Translator *t) {
  int start = t->positions[t->unit->request->start];
  bool has_ended = false;
  for (int at = start; start > 0 && at < t->unit->request->code_count; at++) {
    for (int i = 0; i < lir_target_count(&t->code[at]); i++) {
      int target = t->positions[t->code[at].targets[i]];
      if (target < start) return has_ended ? at : 0;
      if (target > start && target < at && !has_ended) return 0;
      has_ended |= target == start;
    }
  }
  return 0;
}

// Makes a block for each label that can be reached, in their order. Returns the labels by which the
// peeled ones are left.
typedef LIST(Label) Labels;
static Labels add_blocks(Translator *t, Labels waiting) {
  const Request *request = t->unit->request;
  bool *is_reached = NEW_ARRAY(bool, request->label_count);
  Labels left = {0};
  while (waiting.count > 0) {
    Label label = waiting.items[--waiting.count];
    if (t->is_peeling && !is_peeled(t, label)) PUSH(left, label);
    if (is_reached[label] || t->is_peeling != is_peeled(t, label)) continue;
    is_reached[label] = true;
    const Lir *last = &t->code[t->positions[label]];
    while (last->op < LIR_JUMP) last++;
    for (int i = 0; i < lir_target_count(last); i++) PUSH(waiting, last->targets[i]);
  }
  for (const Lir *it = t->code; it < t->code + request->code_count; it++)
    if (it->op == LIR_LABEL && is_reached[it->number])
      *block_of(t, (Label)it->number) = new_block(t);
  return left;
}

// A register that both copies set must reach the blocks that use it through memory.
static void share_registers(Translator *t) {
  for (int at = 0, block = 0; at < t->unit->request->code_count; at++) {
    if (t->code[at].op == LIR_LABEL) block = at;
    for (int i = 0; i < t->code[at].count; i++) {
      Reg reg = operand_of(t, &t->code[at], i);
      if (reg < block && t->code[reg].op > LIR_VARIABLE && !t->spaces[reg])
        t->spaces[reg] = stack_space(t, t->types[t->code[reg].leaf]);
    }
  }
}

// A volatile variable stays where it is, for the catch blocks of the frame that waits.
static void take_carried(Translator *t, Carried carried) {
  const Lir *it = &t->code[carried.reg];
  LLVMTypeRef type = t->types[it->leaf];
  LLVMValueRef place = offset_by(t, LLVMGetParam(t->unit->function, 0), carried.offset);
  if (it->flags & LIR_VOLATILE) {
    t->values[carried.reg] = place;
    return;
  }
  LLVMValueRef value = LLVMBuildLoad2(t->ir, type, place, "");
  LLVMSetAlignment(value, sizeof(void *));
  LLVMValueRef space = stack_space(t, type);
  LLVMBuildStore(t->ir, describe_pointer(t, value, it), space);
  (it->op == LIR_VARIABLE ? t->values : t->spaces)[carried.reg] = space;
  if (it->leaf == LEAF_POINTER && !carried.is_pinned)
    LLVMBuildStore(t->ir, LLVMConstNull(type), place);
}

static void add_setting(const Unit *unit, const char *name, const char *value) {
  LLVMAddAttributeAtIndex(unit->function, LLVMAttributeFunctionIndex,
                          LLVMCreateStringAttribute(unit->context, name, (unsigned)strlen(name),
                                                    value, (unsigned)strlen(value)));
}

static void declare_function(Translator *t) {
  Unit *unit = t->unit;
  const Request *request = unit->request;
  LIST(LLVMTypeRef) parameters = {0};
  LLVMTypeRef result = t->types[LEAF_NONE];
  if (request->start) PUSH(parameters, t->types[LEAF_POINTER]);
  for (const Lir *it = t->code; it < t->code + request->code_count; it++) {
    if (it->op == LIR_PARAMETER && !request->start) PUSH(parameters, t->types[it->leaf]);
    if (it->op == LIR_RETURN) result = result_type(t, operands_of(request) + it->first, it->count);
    if (it->op == LIR_LABEL) t->positions[it->number] = (int)(it - t->code);
    if (it->op == LIR_SET_JUMP) t->is_new_memory_fresh = false;
  }
  unit->function = LLVMAddFunction(
      unit->module, format("vitro_%s", unit->named ? unit->named->name : "function"),
      LLVMFunctionType(result, parameters.items, (unsigned)parameters.count, false));
  add_setting(unit, "frame-pointer", "all");       // stack traces need every frame,
  add_setting(unit, "disable-tail-calls", "true"); // and runaway recursion must run out of stack
  if (request->handles_pointers) add_setting(unit, SCRUBBED, "");
  // See build_call(); and Vitro has done the inlining.
  LLVMAddAttributeAtIndex(unit->function, LLVMAttributeFunctionIndex,
                          attribute(unit, "nounwind", 0));
  LLVMAddAttributeAtIndex(unit->function, LLVMAttributeFunctionIndex,
                          attribute(unit, "noinline", 0));
  t->scope = describe_function(unit);
}

void translate_function(Unit *unit) {
  const Request *request = unit->request;
  LLVMContextRef context = unit->context;
  Translator t = {unit,
                  request->code,
                  unit->builder,
                  {[LEAF_F32] = LLVMFloatTypeInContext(context),
                   [LEAF_F64] = LLVMDoubleTypeInContext(context),
                   [LEAF_POINTER] = LLVMPointerTypeInContext(context, 0),
                   [LEAF_NONE] = LLVMVoidTypeInContext(context)},
                  NEW_ARRAY(LLVMValueRef, request->code_count),
                  NEW_ARRAY(LLVMValueRef, request->code_count),
                  NEW_ARRAY(int, request->label_count),
                  NEW_ARRAY(LLVMBasicBlockRef, request->label_count),
                  NEW_ARRAY(LLVMBasicBlockRef, request->label_count),
                  .is_new_memory_fresh = true};
  for (Leaf leaf = LEAF_I8; leaf <= LEAF_I128; leaf++)
    t.types[leaf] = LLVMIntTypeInContext(context, 8U << leaf);
  declare_function(&t);
  LLVMPositionBuilderAtEnd(t.ir, new_block(&t));
  LLVMBasicBlockRef start = new_block(&t);
  LLVMBuildBr(t.ir, start);
  LLVMPositionBuilderAtEnd(t.ir, start);
  for (int i = 0; i < request->carried_count; i++) take_carried(&t, carried_of(request)[i]);
  Labels first = {0};
  PUSH(first, request->start);
  t.last_peeled = end_of_outer_loop(&t);
  t.is_peeling = t.last_peeled;
  if (t.is_peeling) {
    share_registers(&t);
    first = add_blocks(&t, first);
  }
  t.is_peeling = false;
  add_blocks(&t, first);
  LLVMBuildBr(t.ir, (t.last_peeled ? t.peeled : t.blocks)[request->start]);
  // Most offsets have become part of a load or a store.
  bool *is_used = NEW_ARRAY(bool, request->code_count);
  for (int i = 0; i < request->operand_count; i++) is_used[operands_of(request)[i]] = true;
  for (int copy = 0; copy < 2; copy++) {
    t.is_peeling = copy == 0;
    for (const Lir *it = t.code; it < t.code + request->code_count; it++)
      if (it->op == LIR_LABEL && (t.is_peeling ? t.peeled : t.blocks)[it->number])
        translate_block(&t, (Label)it->number, is_used);
  }
  LLVMSetCurrentDebugLocation2(t.ir, NULL);
}
