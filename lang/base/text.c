// Building text; see text.h.
#include "lang/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <gc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Makes room for `extra` bytes and a NUL. False if the heap has none.
static bool text_try_reserve(Text *text, size_t extra) {
  if (extra < text->capacity - text->length) return true;
  if (extra > SIZE_MAX / 4) return false;
  size_t capacity = 2 * (text->length + extra) + 16;
  char *bytes = GC_MALLOC_ATOMIC(capacity);
  if (!bytes) return false;
  if (text->length) memcpy(bytes, text->bytes, text->length);
  text->bytes = bytes;
  text->capacity = capacity;
  return true;
}

// Returns the end of the text, with that room after it.
static char *text_reserve(Text *text, size_t extra) {
  if (!text_try_reserve(text, extra)) on_out_of_memory();
  return text->bytes + text->length;
}

void text_append(Text *text, const char *bytes, size_t length) {
  char *end = text_reserve(text, length);
  if (length) memcpy(end, bytes, length);
  end[length] = '\0';
  text->length += length;
}

static void text_vprintf(Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  // With our formats, printing fails only for want of memory or on more than INT_MAX bytes.
  int length = vsnprintf(NULL, 0, format, arguments);
  bool is_printed = length >= 0 && text_try_reserve(text, (size_t)length) &&
                    vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again) >= 0;
  va_end(again);
  if (!is_printed) on_out_of_memory();
  text->length += (size_t)length;
}

// Nothing may throw while the file is open.
static int read_to_end(Text *text, int descriptor) {
  enum { LEAST_ROOM = 4096 };
  for (;;) {
    if (!text_try_reserve(text, LEAST_ROOM)) return ENOMEM;
    ssize_t count = read(descriptor, text->bytes + text->length, text->capacity - text->length - 1);
    if (count > 0) text->length += (size_t)count;
    text->bytes[text->length] = '\0';
    if (count == 0) return 0;
    if (count < 0 && errno != EINTR) return errno;
  }
}

int text_append_file(Text *text, const char *path) {
  int descriptor = -1;
  do descriptor = open(path, O_RDONLY | O_CLOEXEC);
  while (descriptor < 0 && errno == EINTR);
  if (descriptor < 0) return errno;
  int error = read_to_end(text, descriptor);
  close(descriptor);
  if (error == ENOMEM) on_out_of_memory();
  return error;
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}

char *format_list(const char *format, va_list arguments) {
  Text text = {0};
  text_vprintf(&text, format, arguments);
  return text.bytes;
}

char *format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = format_list(format, arguments);
  va_end(arguments);
  return text;
}
