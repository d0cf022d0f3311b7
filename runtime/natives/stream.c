// The library's IOStream: an open file that is closed when the script loses it. Failures are
// reported as system_error.h says.
#include "runtime/natives/stream.h"

#include "runtime/natives/descriptor.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/redirect.h"
#include "runtime/natives/system_error.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"
#include "runtime/object/state.h"
#include "runtime/object/stress.h"
#include "runtime/object/upcalls.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <gc.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// IOStream, of stdlib/base/io/stream.jl.
struct Stream {
  Value header;
  OpenFile *file; // NULL once closed
  String *name;
  bool readable, writable, is_appending;
  int8_t standard; // the descriptor that it had at the start, or NOT_STANDARD
};

__attribute__((unused)) static bool has_stream_layout(const Stream *stream) {
  return SHARES_FIELD(stream, file) && SHARES_FIELD(stream, name) &&
         SHARES_FIELD(stream, readable) && SHARES_FIELD(stream, writable) &&
         SHARES_FIELD(stream, is_appending) && SHARES_FIELD(stream, standard);
}

enum { NOT_STANDARD = -1 };
// What a read returns in place of a byte or a count.
enum { READ_END = -1, READ_FAILED = -2 };

// A wait that Ctrl-C has cut short ends in an InterruptException.
static bool check(bool succeeded) {
  if (!succeeded && errno == EINTR) check_limits();
  return check_system_call(succeeded);
}

static bool is_open(const Stream *stream) {
  if (!stream->file) errno = EBADF;
  return stream->file;
}

// ---- Opening and closing

void vitrolib_stream_standard(Stream *stream, int64_t descriptor) {
  assert(has_stream_layout(stream));
  stream->file = standard_file((int)descriptor);
  stream->standard = (int8_t)descriptor;
  if (!stream->file) on_out_of_memory();
}

static bool release_file(Stream *stream) {
  OpenFile *file = stream->file;
  stream->file = NULL;
  if (stream->standard != NOT_STANDARD) return true; // the runtime and the host still use it
  forget_redirection_to(file);
  return close_file(file);
}

static void close_unreachable(void *object, void *unused) {
  (void)unused;
  Stream *stream = object;
  if (!stream->file) return;
  int error = errno; // this runs inside some allocation
  flush_unasked(stream->file);
  release_file(stream);
  errno = error;
}

static void close_when_unreachable(Stream *stream) {
  GC_register_finalizer_no_order(stream, close_unreachable, NULL, NULL, NULL);
  if (is_stressed()) never_overwrite(stream);
}

bool vitrolib_stream_open(Stream *stream, const char *path, bool create, bool truncate,
                          bool append) {
  assert(has_stream_layout(stream));
  int flags = !stream->writable ? O_RDONLY : stream->readable ? O_RDWR : O_WRONLY;
  flags |= (create ? O_CREAT : 0) | (truncate ? O_TRUNC : 0) | (append ? O_APPEND : 0);
  close_when_unreachable(stream);
  stream->is_appending = append;
  stream->file = open_file(path, flags);
  return check(stream->file);
}

static bool adopt(Stream *stream, int descriptor) {
  assert(has_stream_layout(stream));
  if (descriptor >= 0) stream->file = adopt_descriptor(descriptor, stream->name->bytes);
  close_when_unreachable(stream);
  return check(stream->file);
}

// The stream gets a copy of the descriptor.
bool vitrolib_stream_copy_descriptor(Stream *stream, int32_t descriptor) {
  return adopt(stream, copy_descriptor(descriptor));
}

// A file that has no name, and lives in memory.
bool vitrolib_stream_scratch(Stream *stream) {
  return adopt(stream, memfd_create("vitro", MFD_CLOEXEC));
}

bool vitrolib_stream_pipe(Stream *reader, Stream *writer) {
  int ends[2];
  if (!check(pipe2(ends, O_CLOEXEC) == 0)) return false;
  bool has_reader = adopt(reader, ends[0]);
  if (!adopt(writer, ends[1])) return false;
  writer->file->is_unbuffered = writer->file->is_pipe = true;
  return has_reader;
}

bool vitrolib_stream_flush(Stream *stream) {
  return !stream->file || check(flush_file(stream->file));
}

bool vitrolib_stream_close(Stream *stream) {
  bool is_flushed = vitrolib_stream_flush(stream);
  return (!stream->file || check(release_file(stream))) && is_flushed;
}

// A standard stream can be put back even if the script has closed it.
bool vitrolib_stream_redirect(int64_t descriptor, Stream *target) {
  if (target->standard == descriptor)
    return check(redirect((int)descriptor, standard_file(target->standard)));
  errno = EBADF;
  return check(target->file && target->writable && redirect((int)descriptor, target->file));
}

// ---- Writing

void (*output_sink)(int descriptor, const char *bytes, size_t length);

static bool write_standard(int descriptor, OpenFile *file, const char *bytes, size_t count) {
  if (output_sink) {
    output_sink(descriptor, bytes, count);
    return true;
  }
  // This keeps the two in order when they go to one place.
  if (descriptor == STDERR_FILENO && standard_file(STDOUT_FILENO))
    flush_unasked(standard_file(STDOUT_FILENO));
  if (write_file(file, bytes, count)) return true;
  if (errno != EINTR && file->shared) file->shared->_flags |= _IO_ERR_SEEN; // for ferror(3)
  return false;
}

void write_warning(const char *text) {
  OpenFile *file = redirected_file(STDERR_FILENO);
  if (!file) return;
  if (file == standard_file(STDERR_FILENO))
    write_standard(STDERR_FILENO, file, text, strlen(text));
  else
    write_file(file, text, strlen(text));
}

static bool is_ready(const OpenFile *file, short events, bool waits) {
  return poll(&(struct pollfd){file->descriptor, events}, 1, waits ? -1 : 0) > 0;
}

// Whether the next read, or a write of PIPE_BUF bytes, would return at once.
bool vitrolib_stream_is_ready(Stream *stream, bool waits) {
  check_limits();
  return !stream->file || vitrolib_stream_buffered(stream) > 0 ||
         is_ready(stream->file, stream->writable ? POLLOUT : POLLIN, waits);
}

// The reader may be another task, so a write that could block fails with EAGAIN instead. SIGPIPE
// would end the process, so it is held back and then dropped.
static bool write_pipe(OpenFile *file, const char *bytes, size_t count) {
  if (count > PIPE_BUF || !is_ready(file, POLLOUT, false)) {
    errno = EAGAIN;
    return false;
  }
  sigset_t broken;
  sigset_t before;
  sigemptyset(&broken);
  sigaddset(&broken, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken, &before);
  bool is_written = write_file(file, bytes, count);
  int error = errno;
  if (!is_written && error == EPIPE) sigtimedwait(&broken, NULL, &(struct timespec){0});
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  errno = error;
  return is_written;
}

bool vitrolib_stream_write(Stream *stream, const void *bytes, int64_t count) {
  if (!stream->file || !stream->writable) {
    errno = EBADF;
    return check(false);
  }
  if (stream->file->is_pipe) return check(write_pipe(stream->file, bytes, (size_t)count));
  if (stream->standard == NOT_STANDARD)
    return check(write_file(stream->file, bytes, (size_t)count));
  return check(write_standard(stream->standard, stream->file, bytes, (size_t)count));
}

bool vitrolib_stream_write_string(Stream *stream, const String *text) {
  return vitrolib_stream_write(stream, text->bytes, text->length);
}

bool vitrolib_stream_write_byte(Stream *stream, uint8_t byte) {
  return vitrolib_stream_write(stream, &byte, 1);
}

// ---- Reading

// A stream that is closed or only for writing is at its end.
static ssize_t read_part(Stream *stream, char *bytes, size_t limit, int delimiter) {
  if (!stream->file || !stream->readable) return 0;
  ssize_t count = read_file(stream->file, bytes, limit, delimiter);
  return count >= 0 || check(false) ? count : READ_FAILED;
}

int64_t vitrolib_stream_next_byte(Stream *stream, bool consume) {
  OpenFile *file = stream->file;
  if (file && file->next_input < file->input_end)
    return (uint8_t) * (consume ? file->next_input++ : file->next_input);
  char byte = 0;
  ssize_t count = read_part(stream, &byte, 1, NO_DELIMITER);
  if (count <= 0) return count == 0 ? READ_END : READ_FAILED;
  if (!consume) unread_file(file, &byte, 1);
  return (uint8_t)byte;
}

// If `is_whole`, it reads fewer than `limit` bytes only at the end.
int64_t vitrolib_stream_read(Stream *stream, char *bytes, int64_t limit, bool is_whole) {
  int64_t total = 0;
  while (total < limit) {
    ssize_t count = read_part(stream, bytes + total, (size_t)(limit - total), NO_DELIMITER);
    if (count < 0) return READ_FAILED;
    total += count;
    if (count == 0 || !is_whole) break;
  }
  return total;
}

void vitrolib_stream_unread(Stream *stream, const char *bytes, int64_t count) {
  if (count > 0) unread_file(stream->file, bytes, (size_t)count);
}

static Value *line_of(const char *bytes, size_t count, bool drops_ending) {
  if (drops_ending && count > 0 && bytes[count - 1] == '\n')
    count -= count > 1 && bytes[count - 2] == '\r' ? 2 : 1;
  return VALUE(new_string(bytes, count));
}

// A String, or `nothing` on failure.
Value *vitrolib_stream_read_through(Stream *stream, uint8_t delimiter, bool drops_ending) {
  char part[PIPE_BUF];
  Text earlier = {0};
  for (;;) {
    ssize_t count = read_part(stream, part, sizeof part, delimiter);
    if (count < 0) return nothing_value;
    bool is_last = count == 0 || (uint8_t)part[count - 1] == delimiter;
    if (is_last && earlier.length == 0) return line_of(part, (size_t)count, drops_ending);
    text_append(&earlier, part, (size_t)count);
    if (is_last) return line_of(earlier.bytes, earlier.length, drops_ending);
  }
}

typedef struct {
  int descriptor, error;
  Text *text;
} SourceFile;

static void read_to_end(void *context) {
  SourceFile *source = context;
  char part[4 * PIPE_BUF];
  ssize_t count = 0;
  while ((count = read_some(source->descriptor, part, sizeof part)) > 0)
    text_append(source->text, part, (size_t)count);
  if (!check(count == 0)) source->error = errno;
}

int read_source_file(Text *text, const char *path) {
  text_append(text, "", 0);
  SourceFile source = {open_descriptor(path, O_RDONLY), 0, text};
  if (!check(source.descriptor >= 0)) return errno;
  const Thrown *thrown = try_call(read_to_end, &source);
  close(source.descriptor);
  if (thrown) throw_again(thrown->exception, thrown->trace);
  return source.error;
}

// ---- Places and sizes. Those that return a number give -1 on failure.

int32_t vitrolib_stream_descriptor(Stream *stream) {
  return stream->file ? stream->file->descriptor : -1;
}

// How much has been read ahead.
int64_t vitrolib_stream_buffered(Stream *stream) {
  const OpenFile *file = stream->file;
  if (!file) return 0;
  int64_t shared = file->shared ? file->shared->_IO_read_end - file->shared->_IO_read_ptr : 0;
  return file->input_end - file->next_input + shared;
}

int64_t vitrolib_stream_position(Stream *stream) {
  off_t offset = is_open(stream) ? file_position(stream->file) : -1;
  check(offset >= 0);
  return offset;
}

// A stream that was opened for appending writes at the end only until it is moved elsewhere.
bool vitrolib_stream_seek(Stream *stream, int64_t offset, int64_t whence) {
  if (!check(is_open(stream) && seek_file(stream->file, offset, (int)whence))) return false;
  if (stream->is_appending && whence != SEEK_END) {
    int descriptor = stream->file->descriptor;
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) & ~O_APPEND);
    stream->is_appending = false;
  }
  return true;
}

int64_t vitrolib_stream_size(Stream *stream) {
  struct stat status;
  bool is_known =
      is_open(stream) && flush_file(stream->file) && fstat(stream->file->descriptor, &status) == 0;
  check(is_known);
  return is_known ? status.st_size : -1;
}

// How much of a regular file is yet to be read, or else 0.
int64_t vitrolib_stream_remaining(Stream *stream) {
  struct stat status;
  if (!stream->file || !stream->readable || fstat(stream->file->descriptor, &status) != 0) return 0;
  off_t offset = S_ISREG(status.st_mode) ? file_position(stream->file) : -1;
  return offset >= 0 && offset < status.st_size ? status.st_size - offset : 0;
}

bool vitrolib_stream_truncate(Stream *stream, int64_t size) {
  // Seeking empties both buffers.
  if (!check(is_open(stream) && seek_file(stream->file, 0, SEEK_CUR))) return false;
  while (ftruncate(stream->file->descriptor, size) != 0)
    if (!should_retry(stream->file->descriptor, 0)) return check(false);
  return true;
}

// The terminal's rows or columns; 0 if the stream is closed or no terminal.
int64_t vitrolib_terminal_extent(Stream *stream, bool across) {
  struct winsize size;
  if (!stream->file || ioctl(stream->file->descriptor, TIOCGWINSZ, &size) != 0) return 0;
  return across ? size.ws_col : size.ws_row;
}
