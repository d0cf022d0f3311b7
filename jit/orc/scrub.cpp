// The pass that scrubs, which runs after register allocation; see scrub.h.
#include "jit/orc/scrub.h"

#include <llvm-c/Core.h>
#include <llvm/CodeGen/LivePhysRegs.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace {

// A *place* is a bit in a set: first the function's stack slots, then the registers that calls
// keep.
class Scrubber {
public:
  Scrubber(MachineFunction &function, const MachineLoopInfo &loops)
      : function(function), loops(loops), target(*function.getSubtarget().getInstrInfo()),
        machine(*function.getSubtarget().getRegisterInfo()), usage(function.getRegInfo()),
        slot_count(function.getFrameInfo().getObjectIndexEnd()) {}

  void run() {
    find_places();
    find_loops_with_calls();
    find_live_slots();
    for (MachineBasicBlock &block : function) find_points(block);
    find_dirty_places();
    for (MachineBasicBlock &block : function) follow_dirt(block, true);
  }

private:
  // Where places may be zeroed, with a free register to do it.
  struct Point {
    BitVector dead;
    MCRegister scratch;
  };

  MachineFunction &function;
  const MachineLoopInfo &loops;
  const TargetInstrInfo &target;
  const TargetRegisterInfo &machine;
  const MachineRegisterInfo &usage;
  const int slot_count;
  SmallVector<MCRegister> kept_registers;
  BitVector scrubbable;
  DenseSet<const MachineBasicBlock *> headers; // of the loops that make calls
  std::vector<BitVector> live_in, dirty_out;   // by block
  DenseMap<const MachineInstr *, Point> before;
  DenseMap<const MachineBasicBlock *, Point> at_end; // of a block that has no jump

  BitVector no_places() const { return BitVector(scrubbable.size()); }

  // An instruction names at most one slot. The arguments' slots are negative, and are the caller's.
  static int slot_of(const MachineInstr &instruction) {
    for (const MachineOperand &operand : instruction.operands())
      if (operand.isFI()) return operand.getIndex();
    return -1;
  }

  static bool is_setjmp(const MachineInstr &instruction) {
    if (!instruction.isCall() || !instruction.getOperand(0).isGlobal()) return false;
    const auto *callee = dyn_cast<Function>(instruction.getOperand(0).getGlobal());
    return callee && callee->hasFnAttribute(Attribute::ReturnsTwice);
  }

  // A slot qualifies if it is one word, its address goes nowhere, and an integer is stored there.
  void find_places() {
    for (const MCPhysReg *kept = usage.getCalleeSavedRegs(); *kept; kept++)
      if (!usage.isReserved(*kept)) kept_registers.push_back(*kept);
    scrubbable.resize(slot_count);
    scrubbable.resize(slot_count + kept_registers.size(), true);
    BitVector escaped = no_places();
    for (const MachineBasicBlock &block : function) {
      for (const MachineInstr &instruction : block) {
        int slot = slot_of(instruction);
        if (slot < 0) continue;
        Register stored = target.isStoreToStackSlot(instruction, slot);
        if (stored && words()->contains(stored)) scrubbable.set(slot);
        if (!instruction.mayLoadOrStore() || function.getFrameInfo().getObjectSize(slot) != 8)
          escaped.set(slot);
      }
    }
    scrubbable.reset(escaped);
  }

  const TargetRegisterClass *words() const { return machine.getPointerRegClass(function); }

  void find_loops_with_calls() {
    for (const MachineBasicBlock &block : function) {
      if (none_of(block, [](const MachineInstr &it) { return it.isCall(); })) continue;
      for (MachineLoop *loop = loops.getLoopFor(&block); loop; loop = loop->getParentLoop())
        headers.insert(loop->getHeader());
    }
  }

  bool enters_loop(const MachineBasicBlock &block) const {
    return any_of(block.successors(), [&](const MachineBasicBlock *next) {
      return headers.contains(next) && !loops.getLoopFor(next)->contains(&block);
    });
  }

  BitVector live_out(const MachineBasicBlock &block) const {
    BitVector live = no_places();
    for (const MachineBasicBlock *next : block.successors()) live |= live_in[next->getNumber()];
    return live;
  }

  // A throw returns to _setjmp by no edge of the graph, so what is live there is never touched.
  void step_back(const MachineInstr &instruction, BitVector &live) {
    if (is_setjmp(instruction)) scrubbable.reset(live);
    int slot = slot_of(instruction);
    if (slot < 0) return;
    Register stored = target.isStoreToStackSlot(instruction, slot);
    live[slot] = !stored || !words()->contains(stored);
  }

  void find_live_slots() {
    live_in.assign(function.getNumBlockIDs(), no_places());
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (const MachineBasicBlock &block : reverse(function)) {
        BitVector live = live_out(block);
        for (const MachineInstr &instruction : reverse(block)) step_back(instruction, live);
        has_grown |= live != live_in[block.getNumber()];
        live_in[block.getNumber()] = live;
      }
    }
  }

  Point point_for(const BitVector &live_slots, const LivePhysRegs &live_registers) const {
    Point point = {scrubbable, MCRegister()};
    point.dead.reset(live_slots);
    for (size_t i = 0; i < kept_registers.size(); i++)
      point.dead[slot_count + i] = live_registers.available(usage, kept_registers[i]);
    for (MCRegister free : *words())
      if (!point.scratch && !is_contained(kept_registers, free) &&
          live_registers.available(usage, free))
        point.scratch = free;
    if (!point.scratch) point.dead.reset(0, slot_count);
    return point;
  }

  void find_points(MachineBasicBlock &block) {
    bool throws = block.succ_empty() && !block.isReturnBlock();
    if (throws) return;
    BitVector live = live_out(block);
    LivePhysRegs registers(machine);
    registers.addLiveOutsNoPristines(block);
    auto jump = block.getFirstTerminator();
    bool is_entrance = enters_loop(block);
    if (is_entrance && jump == block.end()) at_end[&block] = point_for(live, registers);
    for (MachineInstr &instruction : reverse(block)) {
      step_back(instruction, live);
      registers.stepBackward(instruction);
      if (instruction.isCall() || (is_entrance && jump == instruction.getIterator()))
        before[&instruction] = point_for(live, registers);
    }
  }

  void zero(MachineBasicBlock &block, MachineBasicBlock::iterator where, const Point &point,
            BitVector places) const {
    DebugLoc nowhere;
    bool may_change_flags = where != block.end() && where->isCall();
    places &= point.dead;
    if (places.find_first_in(0, slot_count) >= 0)
      target.buildClearRegister(point.scratch, block, where, nowhere, may_change_flags);
    for (int place : places.set_bits()) {
      if (place < slot_count)
        target.storeRegToStackSlot(block, where, point.scratch, false, place, words(), &machine, 0);
      else
        target.buildClearRegister(kept_registers[place - slot_count], block, where, nowhere,
                                  may_change_flags);
    }
  }

  // A place is *dirty* if it may hold a pointer of this function's, or for a slot, of an earlier
  // one. Returns those that are at the end of the block.
  BitVector follow_dirt(MachineBasicBlock &block, bool is_final) {
    BitVector dirty = no_places();
    if (block.isEntryBlock()) dirty.set(0, slot_count);
    for (const MachineBasicBlock *earlier : block.predecessors())
      dirty |= dirty_out[earlier->getNumber()];
    auto clean = [&](MachineBasicBlock::iterator where, const Point &point) {
      if (is_final) zero(block, where, point, dirty);
      dirty.reset(point.dead);
    };
    for (MachineInstr &instruction : block) {
      if (auto point = before.find(&instruction); point != before.end())
        clean(instruction, point->second);
      if (instruction.mayStore() && slot_of(instruction) >= 0) dirty.set(slot_of(instruction));
      for (size_t i = 0; i < kept_registers.size(); i++)
        if (instruction.modifiesRegister(kept_registers[i], &machine)) dirty.set(slot_count + i);
    }
    if (auto point = at_end.find(&block); point != at_end.end()) clean(block.end(), point->second);
    return dirty;
  }

  void find_dirty_places() {
    dirty_out.assign(function.getNumBlockIDs(), no_places());
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (MachineBasicBlock &block : function) {
        BitVector dirty = follow_dirt(block, false);
        has_grown |= dirty != dirty_out[block.getNumber()];
        dirty_out[block.getNumber()] = dirty;
      }
    }
  }
};

struct ScrubPass : MachineFunctionPass {
  static inline char ID;
  ScrubPass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "Scrub dead registers and stack slots"; }

  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.addRequired<MachineLoopInfoWrapperPass>();
    usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(MachineFunction &function) override {
    if (!function.getFunction().hasFnAttribute(SCRUBBED)) return false;
    Scrubber(function, getAnalysis<MachineLoopInfoWrapperPass>().getLI()).run();
    return true;
  }
};

} // namespace

LLVMMemoryBufferRef emit_scrubbed(LLVMTargetMachineRef machine, LLVMModuleRef module,
                                  LLVMCodeGenFileType type) {
  auto &target = *reinterpret_cast<LLVMTargetMachine *>(machine);
  SmallString<0> bytes;
  raw_svector_ostream out(bytes);
  legacy::PassManager passes; // which owns each pass that it is given
  auto *module_info = new MachineModuleInfoWrapperPass(&target);
  TargetPassConfig *pipeline = target.createPassConfig(passes);
  pipeline->setDisableVerify(true);
  // That is the first pass after register allocation at every level of optimization.
  pipeline->insertPass(&RemoveRedundantDebugValuesID, new ScrubPass());
  passes.add(pipeline);
  passes.add(module_info);
  if (pipeline->addISelPasses()) return nullptr;
  pipeline->addMachinePasses();
  pipeline->setInitialized();
  auto kind =
      type == LLVMAssemblyFile ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
  if (target.addAsmPrinter(passes, out, nullptr, kind, module_info->getMMI().getContext()))
    return nullptr;
  passes.add(createFreeMachineFunctionPass());
  passes.run(*unwrap(module));
  return LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.data(), bytes.size(), "");
}
