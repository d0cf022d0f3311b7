// What LLVM's loop vectorizer has to say, for @why.
#include "jit/orc/hooks.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/LLVMContext.h>

using namespace llvm;

namespace {

long count_ordered_sums(const Function &function) {
  return count_if(instructions(function), [](const Instruction &it) {
    const auto *call = dyn_cast<IntrinsicInst>(&it);
    return call && call->getIntrinsicID() == Intrinsic::vector_reduce_fadd &&
           !call->hasAllowReassoc();
  });
}

class Listener : public DiagnosticHandler {
public:
  explicit Listener(const Observer *observer) : observer(observer) {}

  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef pass) const override { return pass == "loop-vectorize"; }
  bool isMissedOptRemarkEnabled(StringRef pass) const override { return pass == "loop-vectorize"; }
  bool isAnalysisRemarkEnabled(StringRef pass) const override { return pass == "loop-vectorize"; }

  // A "line" is the number of an origin; see lines.c.
  bool handleDiagnostics(const DiagnosticInfo &info) override {
    const auto *remark = dyn_cast<DiagnosticInfoOptimizationBase>(&info);
    if (!remark || !remark->isEnabled() || !StringRef(remark->getMsg()).contains("vectoriz"))
      return true;
    std::string text = remark->getMsg();
    long before = std::exchange(ordered_sums, count_ordered_sums(remark->getFunction()));
    if (ordered_sums > before) text += ", but its floating-point sum is not";
    observer->hear_remark(observer->context, static_cast<int>(remark->getLocation().getLine()),
                          text.c_str());
    return true;
  }

private:
  const Observer *observer;
  long ordered_sums = 0;
};

} // namespace

void listen_for_remarks(LLVMContextRef context, const Observer *observer) {
  unwrap(context)->setDiagnosticHandler(std::make_unique<Listener>(observer), true);
}
