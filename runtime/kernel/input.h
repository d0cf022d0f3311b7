// The standard input of cells. Reading it asks the front end for a line.
#pragma once

#include "runtime/kernel/message.h"

// Replaces C's `stdin`, which scripts read too. Call it before the runtime starts.
void capture_input(void);
// Lines now come from whoever sent `request`, or with NULL the input is at its end. What an earlier
// cell left unread is dropped.
void take_input_from(const Message *request);
