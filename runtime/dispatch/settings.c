// The default settings; see settings.h.
#include "runtime/dispatch/settings.h"

#include "runtime/object/state.h"

Settings settings = {
    .compile_mode = COMPILE_AUTO, .hot_threshold = DEFAULT_HOT_THRESHOLD, .optimization = 2};

bool may_compile(void) {
  enum { STACK_FOR_COMPILING = 2 << 20 }; // LLVM does not check the stack
  return settings.compile_mode != COMPILE_MIN && !settings.is_compiler_held &&
         !settings.is_code_refused && !state.is_serving && stack_remaining() >= STACK_FOR_COMPILING;
}
