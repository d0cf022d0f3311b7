// File descriptors, in a process that may get signals, may have inherited non-blocking descriptors,
// and may have been started without its standard ones. A failure leaves its reason in errno.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Fills each of the descriptors 0 to 2 that is closed, so that no file can take its place. Using
// one still fails.
void reserve_standard_descriptors(void);

// open(2) and dup(2). The result is never a standard descriptor, and is closed by exec.
int open_descriptor(const char *path, int flags);
int copy_descriptor(int descriptor);

// Whether to repeat a call on `descriptor` that has just failed. If it would have blocked, this
// first waits for poll(2)'s `events`. It gives up with EINTR only if the script is to be
// interrupted.
bool should_retry(int descriptor, short events);

// read(2), repeated until it gets something, meets the end or really fails.
ssize_t read_some(int descriptor, void *bytes, size_t limit);
// write(2), repeated until all is written.
bool write_all(int descriptor, const char *bytes, size_t count);
