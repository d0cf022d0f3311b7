// What the kernel broadcasts, in the order in which it happened. Either thread may call these.
//
// Scripts' text arrives through the runtime's `output` function, and that of C code and child
// processes through pipes on descriptors 1 and 2. It is gathered for a moment, so that a loop that
// prints does not send a message for each line.
#pragma once

#include "runtime/kernel/message.h"

#include "vitro.h"

enum { OUTPUT_DESCRIPTOR_COUNT = 3 };

// Takes over descriptors 1 and 2. Fills in those to wait on, before calling forward_output().
void capture_output(int descriptors[OUTPUT_DESCRIPTOR_COUNT]);
void forward_output(void);
// The runtime's `output` function.
void write_output(VitroStream stream, const char *bytes, size_t length, void *unused);
// Sends all the text so far.
void flush_output(void);

// From now on, output belongs to the cell of this request.
void attribute_output(const Message *request);
// Sends the text so far, and then this, as the current cell's. Consumes `content`.
void publish(const char *type, json_t *content);
// Says that the kernel is "busy" with a request, or "idle" after it.
void publish_status(const Message *request, const char *status);

// Sends what is left, and closes the socket.
void close_output(void);
