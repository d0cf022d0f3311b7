// The library's IOStream, on C's stdio. A script's output thus shares a buffer with that of C code
// it calls or is embedded in, and exit() flushes every open file.
#include "runtime/support/stream.h"

#include "runtime/object/value.h"
#include "runtime/support/system_error.h"

#include <errno.h>
#include <fcntl.h>
#include <gc.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <unistd.h>

// Mirrors IOStream in stdlib/base/io/stream.jl.
typedef struct {
  Value header;
  FILE *file; // NULL once closed
  String *name;
  bool readable, writable, wrote_last;
  int8_t standard; // the standard stream that writing reaches, as a descriptor; or 0
} Stream;

void (*output_sink)(int descriptor, const char *bytes, size_t length);

void write_warning(const char *text) {
  if (output_sink)
    output_sink(STDERR_FILENO, text, strlen(text));
  else
    fputs(text, stderr);
}

// Output to a terminal appears at once, even without a newline.
static bool stdout_is_terminal;

static bool fail_with(int error) {
  errno = error;
  return check_system_call(false);
}

static bool is_standard(FILE *file) { return file == stdin || file == stdout || file == stderr; }

void vitrolib_stream_standard(Stream *stream, int64_t descriptor) {
  stream->file = descriptor == STDIN_FILENO ? stdin : descriptor == STDOUT_FILENO ? stdout : stderr;
  stream->standard = (int8_t)descriptor;
  stdout_is_terminal = isatty(STDOUT_FILENO);
}

bool vitrolib_stream_close(Stream *stream) {
  FILE *file = stream->file;
  stream->file = NULL;
  if (!file || file == stdin) return true;
  // The runtime and the host still use the standard streams.
  return check_system_call((is_standard(file) ? fflush(file) : fclose(file)) == 0);
}

static void close_unreachable(void *stream, void *unused) {
  (void)unused;
  FILE *file = ((Stream *)stream)->file;
  if (file) fclose(file);
}

// Gives `stream` a newly opened descriptor, which is closed if the program loses the stream.
static bool adopt_descriptor(Stream *stream, int descriptor, bool append) {
  if (!check_system_call(descriptor >= 0)) return false;
  const char *mode = !stream->writable ? "r" : !stream->readable ? "w" : "r+";
  stream->file = fdopen(descriptor, mode);
  if (!check_system_call(stream->file)) {
    close(descriptor);
    return false;
  }
  __fsetlocking(stream->file, FSETLOCKING_BYCALLER); // no other thread can reach it
  if (append) fseeko(stream->file, 0, SEEK_END);
  GC_register_finalizer_no_order(stream, close_unreachable, NULL, NULL, NULL);
  return true;
}

bool vitrolib_stream_open(Stream *stream, const char *path, bool create, bool truncate,
                          bool append) {
  int flags = !stream->writable ? O_RDONLY : stream->readable ? O_RDWR : O_WRONLY;
  flags |= O_CLOEXEC | (create ? O_CREAT : 0) | (truncate ? O_TRUNC : 0) | (append ? O_APPEND : 0);
  int descriptor = open(path, flags, 0666);
  if (descriptor < 0 && errno == EMFILE) {
    GC_gcollect();
    GC_invoke_finalizers();
    descriptor = open(path, flags, 0666);
  }
  return adopt_descriptor(stream, descriptor, append);
}

bool vitrolib_stream_duplicate(Stream *twin, Stream *original) {
  if (!original->file) return fail_with(EBADF);
  twin->standard = original->standard;
  return adopt_descriptor(twin, fcntl(fileno(original->file), F_DUPFD_CLOEXEC, 0), false);
}

// Makes `stream` write to wherever `target` does.
bool vitrolib_stream_redirect(Stream *stream, Stream *target) {
  if (!stream->file || !target->file || !target->writable) return fail_with(EBADF);
  // What cannot be flushed is lost either way, and must not stop the stream from being restored.
  bool flushed = check_system_call(fflush(stream->file) == 0 && fflush(target->file) == 0);
  bool moved = check_system_call(dup2(fileno(target->file), fileno(stream->file)) >= 0);
  if (moved) stream->standard = target->standard;
  stdout_is_terminal = isatty(STDOUT_FILENO);
  return flushed && moved;
}

// C requires a seek between reading and writing one file.
static void set_direction(Stream *stream, bool writing) {
  if (stream->wrote_last != writing && stream->readable && stream->writable)
    fseeko(stream->file, 0, SEEK_CUR);
  stream->wrote_last = writing;
}

bool vitrolib_stream_flush(Stream *stream) {
  return !stream->file || !stream->writable || check_system_call(fflush(stream->file) == 0);
}

bool vitrolib_stream_write(Stream *stream, const void *bytes, int64_t count) {
  FILE *file = stream->file;
  if (!file || !stream->writable) return fail_with(EBADF);
  if (output_sink && stream->standard) {
    output_sink(stream->standard, bytes, (size_t)count);
    return true;
  }
  set_direction(stream, true);
  if (file == stderr) fflush(stdout); // keeps the two in order when they go to one place
  if (!check_system_call(fwrite(bytes, 1, (size_t)count, file) == (size_t)count)) return false;
  return file != stdout || !stdout_is_terminal || vitrolib_stream_flush(stream);
}

bool vitrolib_stream_write_string(Stream *stream, const String *text) {
  return vitrolib_stream_write(stream, text->bytes, text->length);
}

bool vitrolib_stream_write_byte(Stream *stream, uint8_t byte) {
  return vitrolib_stream_write(stream, &byte, 1);
}

// A stream that is closed or only for writing is at its end.
static bool start_reading(Stream *stream) {
  if (!stream->file || !stream->readable) return false;
  set_direction(stream, false);
  if (stream->file == stdin) fflush(stdout); // whoever must answer a prompt has to see it
  if (stream->file != stdin && feof_unlocked(stream->file)) clearerr(stream->file); // it may grow
  return true;
}

// Called by each read as it ends, while errno is still that of the read.
static void finish_reading(Stream *stream) { check_system_call(!ferror_unlocked(stream->file)); }

// Whether a read has failed since this was last asked.
bool vitrolib_stream_failed(Stream *stream) {
  if (!stream->file || !stream->readable || !ferror(stream->file)) return false;
  clearerr(stream->file);
  return true;
}

int64_t vitrolib_stream_next_byte(Stream *stream, bool consume) {
  if (!start_reading(stream)) return -1;
  int byte = getc(stream->file);
  if (byte == EOF) {
    finish_reading(stream);
    return -1;
  }
  if (!consume) ungetc(byte, stream->file);
  return byte;
}

int64_t vitrolib_stream_read(Stream *stream, void *destination, int64_t limit) {
  if (!start_reading(stream)) return 0;
  size_t count = fread(destination, 1, (size_t)limit, stream->file);
  finish_reading(stream);
  return (int64_t)count;
}

String *vitrolib_stream_read_through(Stream *stream, uint8_t delimiter) {
  static char *line; // getdelim's, kept from call to call
  static size_t capacity;
  if (!start_reading(stream)) return new_string("", 0);
  ssize_t count = getdelim(&line, &capacity, delimiter, stream->file);
  if (count < 0 && !feof(stream->file) && errno == ENOMEM) on_out_of_memory();
  finish_reading(stream);
  return count < 0 ? new_string("", 0) : new_string(line, (size_t)count);
}

int64_t vitrolib_stream_position(Stream *stream) {
  errno = EBADF;
  off_t offset = stream->file ? ftello(stream->file) : -1;
  check_system_call(offset >= 0);
  return offset;
}

bool vitrolib_stream_seek(Stream *stream, int64_t offset, bool from_end) {
  if (!stream->file) return fail_with(EBADF);
  return check_system_call(fseeko(stream->file, offset, from_end ? SEEK_END : SEEK_SET) == 0);
}

bool vitrolib_stream_truncate(Stream *stream, int64_t size) {
  if (!stream->file) return fail_with(EBADF);
  return check_system_call(fflush(stream->file) == 0 && ftruncate(fileno(stream->file), size) == 0);
}
