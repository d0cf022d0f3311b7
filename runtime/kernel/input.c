// Asking for input; see input.h.
#include "runtime/kernel/input.h"

#include "runtime/kernel/connection.h"
#include "runtime/kernel/log.h"
#include "runtime/kernel/output.h"

#include <errno.h>
#include <stdio_ext.h>
#include <string.h>

static const char END_OF_INPUT[] = "\x04"; // what front ends send for Ctrl-D

static const Message *cell;
static bool has_asked;
static Message *answer;
static size_t answer_read; // bytes

static bool has_message(long milliseconds) {
  return zmq_poll(&(zmq_pollitem_t){connection.input, 0, ZMQ_POLLIN}, 1, milliseconds) > 0;
}

static void ask(void) {
  while (has_message(0)) free_message(receive_message(connection.input)); // came too late
  flush_output();
  send_to_sender(connection.input, cell, "input_request",
                 json_pack("{ss sb}", "prompt", "", "password", false));
  has_asked = true;
}

static json_t *line_of(const Message *message) {
  return json_object_get(message->content, "value");
}

// It gives up now and then, so that the runtime can look for an interrupt, and try again.
static bool await_answer(void) {
  enum { PATIENCE_MILLISECONDS = 100 };
  if (!has_asked) ask();
  Message *message = has_message(PATIENCE_MILLISECONDS) ? receive_message(connection.input) : NULL;
  if (!message || strcmp(message->type, "input_reply") != 0 || !json_is_string(line_of(message))) {
    free_message(message);
    return false;
  }
  has_asked = false;
  answer = message;
  answer_read = 0;
  return true;
}

static void drop_answer(void) {
  free_message(answer);
  answer = NULL;
}

static ssize_t read_input(void *unused, char *bytes, size_t limit) {
  (void)unused;
  if (!cell) return 0;
  if (!answer && !await_answer()) {
    errno = EINTR;
    return -1;
  }
  const char *line = json_string_value(line_of(answer));
  if (!strcmp(line, END_OF_INPUT)) return 0;
  size_t left = json_string_length(line_of(answer)) - answer_read;
  size_t count = left < limit ? left : limit;
  memcpy(bytes, line + answer_read, count);
  answer_read += count;
  if (count < limit) {
    bytes[count++] = '\n';
    drop_answer();
  }
  return (ssize_t)count;
}

void capture_input(void) {
  stdin = allocated(fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_input}));
}

void take_input_from(const Message *request) {
  cell = request;
  has_asked = false;
  drop_answer();
  __fpurge(stdin);
  clearerr(stdin);
}
