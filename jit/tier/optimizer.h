// Asking LLVM for optimized code, on this thread.
#pragma once

#include "jit/orc/orc.h"
#include "jit/quick/quick.h"
#include "runtime/natives/listing.h"

// Loads LLVM's library at the first call, on any thread. NULL if it is missing, or of another
// build.
const Optimizer *the_optimizer(void);

// For the whole function, or if `counter` is a loop's, for the continuation from there.
Request *new_request(const LirFunction *function, const Counter *counter);
// Moves an image from malloc's memory to the collector's. It may be NULL.
const Image *adopt_image(Image *image);

// NULL if there is no optimizer, or it fails.
const Image *optimize_here(const Request *request);

// This throws if there is no optimizer.
Listing *list_llvm(const LirFunction *function, bool is_optimized, bool as_assembly);
typedef struct {
  const struct Origin *origin;
  const char *text;
} Remark;
typedef LIST(Remark) RemarkList;
// What LLVM says about vectorizing each loop; nothing if there is no optimizer.
RemarkList remarks_on(const LirFunction *function);
