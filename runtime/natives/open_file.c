// Open files; see open_file.h. The fields of a FILE that are used here are the ones that glibc's
// `getc` and `putc` macros compile into programs, so they cannot change.
#include "runtime/natives/open_file.h"

#include "runtime/natives/descriptor.h"
#include "runtime/natives/ending.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <gc.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// ---- Opening and closing

OpenFile *newest_file;
static struct {
  rlim_t count;
  rlim_t fewest; // since lost files were last collected
} open_files;

static void drop_input(OpenFile *file) {
  file->next_input = file->input_end = file->input + MOST_UNREAD;
}

static OpenFile *new_file(int descriptor, const char *name) {
  size_t name_size = strlen(name) + 1;
  OpenFile *file = malloc(sizeof *file + name_size);
  if (!file) return NULL;
  memset(file, 0, offsetof(OpenFile, input));
  memcpy(file->name, name, name_size);
  file->descriptor = descriptor;
  file->output_end = file->output;
  drop_input(file);
  begin_critical_section();
  file->older = newest_file;
  if (newest_file) newest_file->newer = file;
  newest_file = file;
  end_critical_section();
  open_files.count++;
  return file;
}

// Streams that a script has lost may hold half of the descriptors that were free, and no more,
// since the host and C libraries cannot ask for a collection when they run out.
static void collect_lost_files(void) {
  enum { ALWAYS_FINE = 8, MOST_LOST = 2000 };
  if (open_files.count < open_files.fewest) open_files.fewest = open_files.count;
  rlim_t perhaps_lost = open_files.count - open_files.fewest;
  struct rlimit limit;
  if (perhaps_lost < ALWAYS_FINE || getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  if (perhaps_lost < MOST_LOST && open_files.fewest + 2 * perhaps_lost < limit.rlim_cur) return;
  GC_gcollect();
  GC_invoke_finalizers();
  open_files.fewest = open_files.count;
}

OpenFile *adopt_descriptor(int descriptor, const char *name) {
  OpenFile *file = new_file(descriptor, name);
  if (!file) close(descriptor);
  return file;
}

OpenFile *open_file(const char *path, int flags) {
  collect_lost_files();
  int descriptor = open_descriptor(path, flags);
  if (descriptor < 0) return NULL;
  if (flags & O_APPEND) lseek(descriptor, 0, SEEK_END);
  return adopt_descriptor(descriptor, path);
}

OpenFile *standard_file(int descriptor) {
  static const char *const names[] = {"standard input", "standard output", "standard error"};
  static OpenFile *files[3];
  if (!files[descriptor] && (files[descriptor] = new_file(descriptor, names[descriptor])))
    files[descriptor]->shared = (FILE *[]){stdin, stdout, stderr}[descriptor];
  return files[descriptor];
}

bool close_file(OpenFile *file) {
  begin_critical_section();
  if (file->older) file->older->newer = file->newer;
  *(file->newer ? &file->newer->older : &newest_file) = file->older;
  end_critical_section();
  open_files.count--;
  // Linux frees the descriptor even if a signal cuts this short.
  bool is_closed = close(file->descriptor) == 0 || errno == EINTR;
  free(file);
  return is_closed;
}

// ---- Writing

// A signal's handler takes this lock too, and would wait for ever if it found it half taken.
static void lock_output(FILE *shared) {
  begin_critical_section();
  flockfile(shared);
  end_critical_section();
}

static void unlock_output(FILE *shared) {
  begin_critical_section();
  funlockfile(shared);
  end_critical_section();
}

// Empties the buffer from `start` to `*end`. A signal's handler sees just what is left to write.
static bool drain(int descriptor, char *start, char **end) {
  while (*end > start) {
    begin_critical_section();
    ssize_t written = write(descriptor, start, (size_t)(*end - start));
    if (written > 0) {
      *end -= written;
      memmove(start, start + written, (size_t)(*end - start));
    }
    end_critical_section();
    if (written >= 0 || should_retry(descriptor, POLLOUT)) continue;
    if (errno != EINTR) *end = start;
    return false;
  }
  return true;
}

bool flush_shared(FILE *shared) {
  if (__fpending(shared) == 0) return true;
  lock_output(shared);
  // A host may have put a stream with no descriptor in the place of a standard one.
  int descriptor = fileno(shared);
  bool is_flushed =
      (descriptor < 0 || drain(descriptor, shared->_IO_write_base, &shared->_IO_write_ptr)) &&
      fflush_unlocked(shared) == 0;
  unlock_output(shared);
  return is_flushed;
}

bool flush_file(OpenFile *file) {
  if (file->shared) return flush_shared(file->shared);
  return drain(file->descriptor, file->output, &file->output_end);
}

static char lost_output[PATH_MAX];

void flush_unasked(OpenFile *file) {
  bool is_flushed = false;
  do is_flushed = flush_file(file);
  while (!is_flushed && errno == EINTR);
  if (!is_flushed && !*lost_output)
    snprintf(lost_output, sizeof lost_output, "cannot write to %.1000s: %s", file->name,
             strerror(errno));
}

const char *take_lost_output(void) {
  static char taken[sizeof lost_output];
  if (!*lost_output) return NULL;
  memcpy(taken, lost_output, sizeof taken);
  *lost_output = '\0';
  return taken;
}

// A stream that is line-buffered or unbuffered shows no room, so a terminal gets its text at once.
static bool has_room(const FILE *shared, size_t count) {
  return shared->_IO_write_end - shared->_IO_write_ptr >= (ptrdiff_t)count;
}

static bool write_shared(FILE *shared, const char *bytes, size_t count) {
  if (!has_room(shared, count) && fileno(shared) >= 0) {
    if (!flush_shared(shared)) return false;
    lock_output(shared);
    __overflow(shared, EOF); // sets the buffer up, if this is its first use
    unlock_output(shared);
    if (!has_room(shared, count)) return write_all(fileno(shared), bytes, count);
  }
  lock_output(shared);
  bool is_written = fwrite_unlocked(bytes, 1, count, shared) == count;
  unlock_output(shared);
  return is_written;
}

bool write_file(OpenFile *file, const char *bytes, size_t count) {
  // Writing starts where reading got to. A pipe or a terminal has no such place, and keeps its
  // input.
  if (file->next_input < file->input_end) seek_file(file, 0, SEEK_CUR);
  if (file->shared) return write_shared(file->shared, bytes, count);
  size_t room = sizeof file->output - (size_t)(file->output_end - file->output);
  if (count > room && !flush_file(file)) return false;
  if (count > sizeof file->output || file->is_unbuffered)
    return write_all(file->descriptor, bytes, count);
  memcpy(file->output_end, bytes, count);
  atomic_signal_fence(memory_order_release);
  file->output_end += count;
  return true;
}

// ---- Reading

static ssize_t take_input(char **next, const char *end, char *bytes, size_t limit, int delimiter) {
  size_t count = (size_t)(end - *next) < limit ? (size_t)(end - *next) : limit;
  const char *found = delimiter == NO_DELIMITER ? NULL : memchr(*next, delimiter, count);
  if (found) count = (size_t)(found - *next) + 1;
  memcpy(bytes, *next, count);
  *next += count;
  return (ssize_t)count;
}

// Makes sure that `stdin` has input in its buffer. Returns 1, or 0 at the end, or -1.
static int fill_standard_input(void) {
  if (stdin->_IO_read_ptr < stdin->_IO_read_end) return 1;
  OpenFile *output = standard_file(STDOUT_FILENO);
  if (output) flush_unasked(output); // whoever must answer a prompt has to see it
  int descriptor = fileno(stdin);    // this sets errno if a host's stream has none
  int byte = EOF;
  while ((byte = getc_unlocked(stdin)) == EOF) {
    if (feof_unlocked(stdin)) return 0;
    clearerr_unlocked(stdin);
    if (!should_retry(descriptor, POLLIN)) return -1;
  }
  ungetc(byte, stdin);
  return 1;
}

static ssize_t read_standard_input(char *bytes, size_t limit, int delimiter) {
  flockfile(stdin);
  ssize_t count = fill_standard_input();
  if (count > 0)
    count = take_input(&stdin->_IO_read_ptr, stdin->_IO_read_end, bytes, limit, delimiter);
  funlockfile(stdin);
  return count;
}

ssize_t read_file(OpenFile *file, char *bytes, size_t limit, int delimiter) {
  if (file->shared == stdin) return read_standard_input(bytes, limit, delimiter);
  if (file->next_input == file->input_end) {
    if (!flush_file(file)) return -1;
    drop_input(file);
    if (limit >= PIPE_BUF && delimiter == NO_DELIMITER)
      return read_some(file->descriptor, bytes, limit);
    ssize_t count = read_some(file->descriptor, file->next_input, PIPE_BUF);
    if (count <= 0) return count;
    file->input_end += count;
  }
  return take_input(&file->next_input, file->input_end, bytes, limit, delimiter);
}

void unread_file(OpenFile *file, const char *bytes, size_t count) {
  assert(count <= MOST_UNREAD);
  if (file->shared == stdin) {
    while (count > 0) ungetc((unsigned char)bytes[--count], stdin);
    return;
  }
  assert(count <= (size_t)(file->next_input - file->input));
  file->next_input -= count;
  memcpy(file->next_input, bytes, count);
}

// ---- Moving

bool seek_file(OpenFile *file, off_t offset, int whence) {
  if (file->shared == stdin) return fseeko(stdin, offset, whence) == 0;
  off_t read_ahead = file->input_end - file->next_input;
  if (whence == SEEK_CUR && offset > 0 && offset <= read_ahead) {
    file->next_input += offset;
    return true;
  }
  if (whence == SEEK_CUR && __builtin_sub_overflow(offset, read_ahead, &offset)) offset = LONG_MIN;
  if (!flush_file(file) || lseek(file->descriptor, offset, whence) < 0) return false;
  drop_input(file);
  return true;
}

off_t file_position(OpenFile *file) {
  if (file->shared == stdin) return ftello(stdin);
  off_t offset = lseek(file->descriptor, 0, SEEK_CUR);
  off_t unwritten =
      file->shared ? (off_t)__fpending(file->shared) : file->output_end - file->output;
  return offset < 0 ? -1 : offset + unwritten - (file->input_end - file->next_input);
}
