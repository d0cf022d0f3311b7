// A whole function's quick code: its frame, its counters, and the patterns for all but intrinsics.
//
// Calls follow the System V ABI, as LLVM's do, so each tier can call the other. Cold blocks go
// last, out of the way of the rest.
#include "jit/quick/emitter.h"
#include "lang/base/stub.h"
#include "runtime/object/error.h"
#include "runtime/object/heap.h"

#include <assert.h>

static const Register ARGUMENT_REGISTERS[] = {RDI, RSI, RDX, RCX, R8, R9};
// The third is LLVM's, beyond the ABI.
static const Register RESULT_REGISTERS[INTEGER_RESULTS] = {RAX, RDX, RCX};
enum { FLOAT_ARGUMENTS = 8 };

// How many arguments or results of each kind have been given a place.
typedef struct {
  int integers, floats, on_stack;
} Crossed;

typedef struct {
  Emitter emitter;
  Crossed parameters, results;
  Counter **counter_of; // by block
  int exit;             // the label of the epilogue
  int first_tick;       // that of the code that calls the runtime for the first counter
  QuickCode made;
} Writer;

static Place next_argument(Crossed *crossed, Leaf leaf, Place stack) {
  if (is_float_leaf(leaf) && crossed->floats < FLOAT_ARGUMENTS)
    return in_register(XMM0 + crossed->floats++);
  if (!is_float_leaf(leaf) && crossed->integers < COUNT_OF(ARGUMENT_REGISTERS))
    return in_register(ARGUMENT_REGISTERS[crossed->integers++]);
  stack.offset += WORD * crossed->on_stack++;
  return stack;
}

static Place next_result(Crossed *crossed, Leaf leaf) {
  assert(is_float_leaf(leaf) ? crossed->floats < FLOAT_RESULTS
                             : crossed->integers < INTEGER_RESULTS);
  return in_register(is_float_leaf(leaf) ? XMM0 + crossed->floats++
                                         : (int)RESULT_REGISTERS[crossed->integers++]);
}

static void receive(Emitter *e, const Lir *it, Place from) {
  if (!e->flow.is_needed[register_of(e, it)]) return;
  if (it->leaf < LEAF_I64) load_leaf_from(e, it->leaf, R11, from);
  define(e, it, it->leaf < LEAF_I64 ? in_register(R11) : from);
}

// No value's place is an argument's, so they can be passed in any order.
static int pass_arguments(Emitter *e, const Lir *it, int first) {
  Crossed crossed = {0};
  for (int i = first; i < it->count; i++) {
    Reg value = operand(e, it, i);
    fetch(e, next_argument(&crossed, lir_at(e, value)->leaf, in_memory(RSP, 0)), value);
  }
  return crossed.floats;
}

static void emit_call(Emitter *e, const Lir *it) {
  int floats = pass_arguments(e, it, 1);
  fetch(e, in_register(R10), operand(e, it, 0));
  if (floats > 0) move_immediate(&e->code, in_register(RAX), floats); // a variadic callee needs it
  call_through(e, it, it->op == LIR_CALL ? in_register(R10) : in_memory(R10, (int32_t)it->number));
}

static void *allocate_zeroed(size_t bytes) { return allocate_small(bytes, NULL); }
static void clear(void *memory, size_t bytes) { memset(memory, 0, bytes); }

// The place of the destination may be that of a dying source.
static void emit_copy(Emitter *e, const Lir *it, Place to, Reg value) {
  Leaf leaf = lir_at(e, value)->leaf;
  bool may_be_cleared = leaf == LEAF_POINTER && to.is_memory;
  Place held = may_be_cleared ? in_register(locate_register(e, value, RAX)) : to;
  if (!may_be_cleared) fetch(e, to, value);
  release_operands(e, it);
  move(&e->code, to, held);
}

static void emit_select(Emitter *e, const Lir *it) {
  Place own = e->places.of[register_of(e, it)];
  Register condition = locate_register(e, operand(e, it, 0), RAX);
  encode(&e->code, X86_TEST, condition, in_register(condition));
  for (int word = it->leaf == LEAF_I128; word >= 0; word--) {
    fetch_word(e, in_register(RAX), operand(e, it, 1), word);
    fetch_word(e, in_register(RCX), operand(e, it, 2), word);
    encode(&e->code, X86_LOAD_IF + IF_EQUAL, RAX, in_register(RCX));
    if (word) move(&e->code, in_memory(RBP, own.offset + WORD), in_register(RAX));
  }
  define(e, it, in_register(RAX));
}

static void emit_index(Emitter *e, const Lir *it) {
  Assembler *a = &e->code;
  fetch(e, in_register(RAX), operand(e, it, 1));
  if (__builtin_popcountll((uint64_t)it->number) != 1) {
    move_immediate(a, in_register(RCX), it->number);
    encode(a, X86_IMUL, RAX, in_register(RCX));
  } else if (it->number > 1) {
    shift_by(a, SHIFT_LEFT, RAX, __builtin_ctzll((uint64_t)it->number));
  }
  encode(a, X86_ADD, RAX, locate(e, operand(e, it, 0), RCX));
  define(e, it, in_register(RAX));
}

static Place accessed_memory(Emitter *e, const Lir *it) {
  Reg pointer = operand(e, it, 0);
  if (lir_at(e, pointer)->op == LIR_AREA)
    return in_memory(RBP, e->places.of[pointer].offset + (int32_t)it->number);
  return in_memory(locate_register(e, pointer, RCX), (int32_t)it->number);
}

static void emit_load(Emitter *e, const Lir *it) {
  Place from = accessed_memory(e, it);
  if (it->leaf == LEAF_I128)
    move(&e->code, in_memory(RBP, e->places.of[register_of(e, it)].offset + WORD),
         in_memory(from.reg, from.offset + WORD));
  Register result = working_register(e, it);
  load_leaf_from(e, it->leaf, result, from);
  define(e, it, in_register(result));
}

static void emit_store(Emitter *e, const Lir *it) {
  static const X86Opcode narrow[] = {X86_STORE_8, X86_STORE_16, X86_STORE_32};
  Place to = accessed_memory(e, it);
  Reg value = operand(e, it, 1);
  Leaf leaf = lir_at(e, value)->leaf;
  if (leaf < LEAF_I64)
    encode(&e->code, narrow[leaf], locate_register(e, value, RAX), to);
  else if (leaf == LEAF_F32)
    encode(&e->code, SINGLE | X86_STORE_FLOAT, locate_register(e, value, XMM0), to);
  else
    fetch(e, to, value);
  release_operands(e, it);
}

static void emit_stack_check(Emitter *e, const Lir *it) {
  int passed = add_label(&e->code);
  move_immediate(&e->code, in_register(RAX), (intptr_t)&script_stack.poll_limit);
  encode(&e->code, X86_CMP, RBP, in_memory(RAX, 0));
  jump_if(&e->code, IF_NOT_BELOW, passed);
  call_function(e, it, (void *)check_limits);
  place_label(&e->code, passed);
}

// The block that is emitted after this one, or NULL.
static const LirBlock *next_block(const Emitter *e, const LirBlock *block) {
  for (const LirBlock *next = block + 1; next < e->flow.blocks + e->flow.count; next++)
    if (next->is_cold == block->is_cold) return next;
  return NULL;
}

// To targets[0] if the condition holds, and otherwise to targets[1].
static void emit_branch(Emitter *e, const Lir *it, Condition condition) {
  const LirBlock *next = next_block(e, e->block);
  bool is_flipped = condition != ALWAYS && e->flow.by_label[it->targets[0]] == next;
  if (condition != ALWAYS) jump_if(&e->code, condition ^ is_flipped, it->targets[is_flipped]);
  Label otherwise = it->targets[condition != ALWAYS && !is_flipped];
  if (e->flow.by_label[otherwise] != next) jump_if(&e->code, ALWAYS, otherwise);
}

static Condition test_operand(Emitter *e, const Lir *it) {
  Condition tested = e->tested;
  e->tested = ALWAYS;
  if (tested != ALWAYS) return tested;
  Register truth = locate_register(e, operand(e, it, 0), RAX);
  encode(&e->code, X86_TEST, truth, in_register(truth));
  return IF_NOT_EQUAL;
}

static void emit_set_jump(Emitter *e, const Lir *it) {
  pass_arguments(e, it, 0);
  call_function(e, it, (void *)_setjmp);
  encode(&e->code, X86_TEST & ~WIDE, RAX, in_register(RAX));
  emit_branch(e, it, IF_EQUAL);
}

static void emit_return(Writer *w, const Lir *it) {
  Emitter *e = &w->emitter;
  Crossed crossed = {0};
  for (int i = 0; i < it->count; i++)
    fetch(e, next_result(&crossed, lir_at(e, operand(e, it, i))->leaf), operand(e, it, i));
  if (next_block(e, e->block)) jump_if(&e->code, ALWAYS, w->exit);
}

static void emit_thread_pointer(Emitter *e, const Lir *it) {
  put_bytes(&e->code, 0x25048b4864, 5); // mov rax, fs:[0]
  put_bytes(&e->code, 0, 4);
  define(e, it, in_register(RAX));
}

static void emit_instruction(Writer *w, const Lir *it) {
  Emitter *e = &w->emitter;
  if (it->op == LIR_PARAMETER)
    receive(e, it, next_argument(&w->parameters, it->leaf, in_memory(RBP, 2 * WORD)));
  if (it->op == LIR_RESULT)
    receive(e, it, next_result(&w->results, it->leaf));
  else
    w->results = (Crossed){0};
  if (!e->flow.is_needed[register_of(e, it)]) return;
  if (it->origin) note_origin(e, it);
  switch (it->op) {
  case LIR_GET: emit_copy(e, it, e->places.of[register_of(e, it)], operand(e, it, 0)); break;
  case LIR_SET: emit_copy(e, it, e->places.of[operand(e, it, 0)], operand(e, it, 1)); break;
  case LIR_INTRINSIC: emit_intrinsic_pattern(e, it); break;
  case LIR_SELECT: emit_select(e, it); break;
  case LIR_INDEX: emit_index(e, it); break;
  case LIR_LOAD: emit_load(e, it); break;
  case LIR_STORE: emit_store(e, it); break;
  case LIR_THREAD: emit_thread_pointer(e, it); break;
  case LIR_ALLOCATE:
    move_immediate(&e->code, in_register(RDI), it->number);
    call_function(e, it, (void *)allocate_zeroed);
    define(e, it, in_register(RAX));
    break;
  case LIR_COPY:
  case LIR_CLEAR:
    pass_arguments(e, it, 0);
    call_function(e, it, it->op == LIR_COPY ? (void *)memmove : (void *)clear);
    break;
  case LIR_KEEP: release_operands(e, it); break;
  case LIR_CHECK_STACK: emit_stack_check(e, it); break;
  case LIR_CALL:
  case LIR_CALL_CODE: emit_call(e, it); break;
  case LIR_JUMP: emit_branch(e, it, ALWAYS); break;
  case LIR_BRANCH: emit_branch(e, it, test_operand(e, it)); break;
  case LIR_SET_JUMP: emit_set_jump(e, it); break;
  case LIR_RETURN: emit_return(w, it); break;
  case LIR_UNREACHABLE: put_bytes(&e->code, 0x0b0f, 2); break; // ud2
  default: break;
  }
}

// Counters.

static CarriedList carried_into(const Emitter *e, const LirBlock *header, RegList volatiles) {
  CarriedList carried = {0};
  for (int i = 0; i < volatiles.count; i++)
    PUSH_PLAIN(carried,
               (Carried){volatiles.items[i], e->places.of[volatiles.items[i]].offset, true});
  for (int i = 0; i < header->live_in.count; i++) {
    Reg reg = header->live_in.items[i];
    assert(e->places.of[reg].is_memory);
    if (!(lir_at(e, reg)->flags & LIR_VOLATILE))
      PUSH_PLAIN(carried, (Carried){reg, e->places.of[reg].offset, e->flow.is_pinned[reg]});
  }
  return carried;
}

static void add_counters(Writer *w) {
  const Emitter *e = &w->emitter;
  const LirBlock *blocks = e->flow.blocks;
  int loops = 0;
  for (int b = 0; b < e->flow.count; b++) loops += blocks[b].is_loop_header;
  RegList volatiles = {0};
  for (Reg reg = 1; reg < e->function->code.count && loops > 0; reg++)
    if (lir_at(e, reg)->flags & LIR_VOLATILE) PUSH_PLAIN(volatiles, reg);
  w->made.counters = NEW_ARRAY(Counter, 1 + loops);
  w->first_tick = e->code.labels.count;
  for (int b = 0; b < e->flow.count; b++) {
    if (b == 0 || blocks[b].is_loop_header) {
      Counter *counter = &w->made.counters[w->made.counter_count++];
      *counter = (Counter){.header = (Label)lir_at(e, blocks[b].first)->number,
                           .outer = w->counter_of[blocks[b].loop - blocks]};
      w->counter_of[b] = counter;
      add_label(&w->emitter.code); // where it ticks,
      add_label(&w->emitter.code); // and where it goes on
      if (b > 0) counter->carried = carried_into(e, &blocks[b], volatiles);
    }
    Counter *counter = w->counter_of[w->counter_of[b] ? b : blocks[b].loop - blocks];
    for (int i = blocks[b].first; i <= blocks[b].last && !blocks[b].is_cold; i++)
      counter->weight += e->flow.is_needed[i];
  }
}

static int tick_label(const Writer *w, const Counter *counter) {
  return w->first_tick + 2 * (int)(counter - w->made.counters);
}

static void emit_count(Writer *w, const Counter *counter) {
  Assembler *a = &w->emitter.code;
  move_immediate(a, in_register(R10), (intptr_t)counter);
  encode_immediate(a, X86_SUB, in_memory(R10, offsetof(Counter, countdown)),
                   (int32_t)counter->weight);
  jump_if(a, IF_NEGATIVE, tick_label(w, counter));
  place_label(a, tick_label(w, counter) + 1);
}

void enter_after_tick(void);
ENTRY_STUB(enter_after_tick, tick_at_entry);

static void emit_tick(Writer *w, const Counter *counter) {
  Emitter *e = &w->emitter;
  place_label(&e->code, tick_label(w, counter));
  if (!counter->outer) {
    move_immediate(&e->code, in_register(RAX), (intptr_t)enter_after_tick);
    encode(&e->code, X86_INDIRECT, INDIRECT_JUMP, in_register(RAX));
    return;
  }
  e->block = e->flow.by_label[counter->header];
  const Lir *header = lir_at(e, e->block->first);
  move(&e->code, in_register(RDI), in_register(R10));
  call_function(e, header, (void *)tick_in_loop);
  encode(&e->code, X86_TEST, RAX, in_register(RAX));
  jump_if(&e->code, IF_EQUAL, tick_label(w, counter) + 1);
  move(&e->code, in_register(RDI), in_register(RBP));
  call_through(e, header, in_register(RAX));
  jump_if(&e->code, ALWAYS, w->exit);
}

// The frame.

static void save_registers(Emitter *e, bool restores) {
  for (int i = 0, offset = 0; i < COUNT_OF(KEPT_REGISTERS); i++)
    if (e->places.used >> KEPT_REGISTERS[i] & 1)
      encode(&e->code, restores ? X86_LOAD : X86_STORE, KEPT_REGISTERS[i],
             in_memory(RBP, offset -= WORD));
}

static void emit_prologue(Emitter *e) {
  put_bytes(&e->code, 0xe5894855, 4); // push rbp; mov rbp, rsp
  encode_immediate(&e->code, X86_ADD, in_register(RSP), e->places.frame_bottom);
  save_registers(e, false);
  // What an earlier call left in a slot would stay alive.
  for (int at = e->places.slots_bottom; at < e->places.slots_top && e->places.may_collect;
       at += WORD)
    move_immediate(&e->code, in_memory(RBP, at), 0);
}

static void emit_blocks(Writer *w, bool are_cold) {
  Emitter *e = &w->emitter;
  for (int b = 0; b < e->flow.count; b++) {
    const LirBlock *block = e->block = &e->flow.blocks[b];
    if (block->is_cold != are_cold) continue;
    place_label(&e->code, (int)lir_at(e, block->first)->number);
    for (int i = 0; i < block->dying.count && e->places.may_collect; i++)
      if (e->places.of[block->dying.items[i]].is_memory)
        move_immediate(&e->code, e->places.of[block->dying.items[i]], 0);
    if (w->counter_of[b]) emit_count(w, w->counter_of[b]);
    if (b == 0) emit_prologue(e);
    for (int i = block->first + 1; i <= block->last; i++) emit_instruction(w, lir_at(e, i));
  }
}

QuickCode compile_quickly(const LirFunction *function, bool is_counted) {
  Writer w = {{function, analyze_flow(function), .tested = ALWAYS}};
  Emitter *e = &w.emitter;
  e->places = choose_places(e);
  for (int i = 0; i <= function->label_count; i++) w.exit = add_label(&e->code);
  w.counter_of = NEW_ARRAY(Counter *, e->flow.count);
  if (is_counted) add_counters(&w);
  emit_blocks(&w, false);
  place_label(&e->code, w.exit);
  save_registers(e, true);
  put_bytes(&e->code, 0xc3c9, 2); // leave; ret
  emit_blocks(&w, true);
  for (int i = 0; i < w.made.counter_count; i++) emit_tick(&w, &w.made.counters[i]);
  resolve_jumps(&e->code);
  Image header = {.line_count = e->lines.count, .code_size = e->code.bytes.count};
  w.made.image = new_image(allocate_bytes, &header, e->lines.items, NULL, e->code.bytes.items);
  return w.made;
}
