// The requests that need the runtime. What needs to understand code is in stdlib/notebook/.
// Each takes a request, and returns the content of its reply.
#pragma once

#include "runtime/kernel/message.h"

// Prepares the runtime, which has just started, or dies.
void start_notebook(void);

json_t *execute(const Message *request);
json_t *complete(const Message *request);
json_t *inspect(const Message *request);
json_t *is_complete(const Message *request);

// Whether a cell has called `exit`, and if so with what.
bool has_exited(int *status);
