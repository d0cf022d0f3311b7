// Open files: a descriptor and its buffers. A failure leaves its reason in errno.
//
// C's stdio will not do. It drops its buffer when a signal or a full non-blocking pipe stops a
// write, a forked child writes that buffer again, and a signal handler cannot flush it. The
// standard streams do keep their bytes in stdio's buffers, so that a script's input and output stay
// in order with those of the C code around it; but it is this file that empties them.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

// The most that can be put back after reading: enough for any number.
enum { MOST_UNREAD = 32 };

typedef struct OpenFile {
  struct OpenFile *older, *newer;
  int descriptor;
  FILE *shared;       // C's stream, if its buffer is used in place of those here
  bool is_unbuffered; // for writing
  bool is_pipe;       // that the script made: a write with no reader fails, and sends no signal
  char *next_input, *input_end, *output_end;
  char input[MOST_UNREAD + PIPE_BUF], output[PIPE_BUF];
  char name[];
} OpenFile;

// All that are open, for ending.c. The list is whole outside critical sections.
extern OpenFile *newest_file;

// `flags` are those of open(2). NULL on failure.
OpenFile *open_file(const char *path, int flags);
// Takes over a descriptor, and closes it on failure.
OpenFile *adopt_descriptor(int descriptor, const char *name);
// The file that this standard descriptor had at the start. It is never closed.
OpenFile *standard_file(int descriptor);
// Frees the file, whose output must have been flushed.
bool close_file(OpenFile *file);

// Both keep what they could not write only if they fail with EINTR.
bool write_file(OpenFile *file, const char *bytes, size_t count);
bool flush_file(OpenFile *file);
// The same for C's `stdout` or `stderr`, whichever file has it now.
bool flush_shared(FILE *shared);
// For a flush that no script asked for: a failure is kept for take_lost_output().
void flush_unasked(OpenFile *file);
// NULL, or a description of the first such failure since the last call.
const char *take_lost_output(void);

enum { NO_DELIMITER = -1 };
// Reads from 1 to `limit` bytes, and none past `delimiter`. Returns their count, 0 at the end, or
// -1.
ssize_t read_file(OpenFile *file, char *bytes, size_t limit, int delimiter);
// Puts back the bytes that were read last.
void unread_file(OpenFile *file, const char *bytes, size_t count);

// `whence` is that of lseek(2).
bool seek_file(OpenFile *file, off_t offset, int whence);
// -1 on failure.
off_t file_position(OpenFile *file);
