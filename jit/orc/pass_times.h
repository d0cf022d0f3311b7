// LLVM's time-trace profiler, which has no C API. It is the only one that sees single passes both
// in the optimizer and in machine-code emission. runtime/interp/jit.h declares the same, for C
// alone.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void jit_start_time_trace(void);
char *jit_finish_time_trace(void);

#ifdef __cplusplus
}
#endif
