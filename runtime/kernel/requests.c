// The two loops; see requests.h.
#include "runtime/kernel/requests.h"

#include "runtime/cli/machine.h"
#include "runtime/kernel/cells.h"
#include "runtime/kernel/connection.h"
#include "runtime/kernel/log.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

static atomic_bool is_stopping;
static int stop_event; // wakes the runtime's thread
static pthread_t runtime_thread;

void start_runtime_thread(void *(*run)(void *)) {
  stop_event = eventfd(0, EFD_CLOEXEC);
  if (stop_event < 0) die("cannot make an event: %s", strerror(errno));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size());
  int error = pthread_create(&runtime_thread, &attributes, run, NULL);
  if (error) die("cannot allocate a stack: %s", strerror(error));
}

// ---- The requests that do not need the runtime

static json_t *kernel_info(const Message *request) {
  (void)request;
  return json_pack(
      "{ss ss ss ss s{ss ss ss ss} ss s[]}", "status", "ok", "protocol_version", PROTOCOL_VERSION,
      "implementation", "vitro", "implementation_version", VITRO_VERSION, "language_info", "name",
      "julia", "version", "1.12", "mimetype", "application/julia", "file_extension", ".jl",
      "banner", "Vitro " VITRO_VERSION ": a subset of Julia, with a compiler you can see through.",
      "help_links");
}

static json_t *no_history(const Message *request) {
  (void)request;
  return json_pack("{ss s[]}", "status", "ok", "history");
}

static json_t *no_comms(const Message *request) {
  (void)request;
  return json_pack("{ss s{}}", "status", "ok", "comms");
}

// A signal also cuts short a wait, as vitro_interrupt() alone would not.
static json_t *interrupt(const Message *request) {
  (void)request;
  pthread_kill(runtime_thread, SIGINT);
  return json_pack("{ss}", "status", "ok");
}

static json_t *shut_down(const Message *request) {
  return json_pack("{ss sb}", "status", "ok", "restart",
                   json_is_true(json_object_get(request->content, "restart")));
}

// ---- Choosing the answer

typedef struct {
  const char *type;
  json_t *(*answer)(const Message *request);
} Handler;

static const Handler SHELL_HANDLERS[] = {{"execute_request", execute},
                                         {"complete_request", complete},
                                         {"inspect_request", inspect},
                                         {"is_complete_request", is_complete},
                                         {"history_request", no_history},
                                         {"comm_info_request", no_comms},
                                         {"kernel_info_request", kernel_info},
                                         {"shutdown_request", shut_down},
                                         {0}};

static const Handler CONTROL_HANDLERS[] = {{"interrupt_request", interrupt},
                                           {"kernel_info_request", kernel_info},
                                           {"shutdown_request", shut_down},
                                           {0}};

// The content of the reply. NULL for a message of another type, which the protocol says to ignore.
static json_t *answer(const Handler *handlers, const Message *request) {
  for (const Handler *handler = handlers; handler->type; handler++)
    if (!strcmp(handler->type, request->type)) return handler->answer(request);
  return NULL;
}

static void stop(void) {
  pthread_kill(runtime_thread, SIGINT); // first, so that it cannot strike an `atexit` hook
  is_stopping = true;
  eventfd_write(stop_event, 1);
}

static void conclude(void *socket, Message *request, json_t *reply) {
  if (reply) send_reply(socket, request, reply);
  publish_status(request, "idle");
  // Only now, or the sockets might close before the reply is sent.
  if (!strcmp(request->type, "shutdown_request")) stop();
  free_message(request);
}

// ---- The shell

static bool is_cell(const Message *request) { return !strcmp(request->type, "execute_request"); }

static bool stops_later_cells(const Message *request, const json_t *reply) {
  return is_cell(request) && json_object_get(reply, "ename") &&
         !json_is_true(json_object_get(request->content, "silent")) &&
         !json_is_false(json_object_get(request->content, "stop_on_error"));
}

// "Run all" sends every cell at once, and some may still be on their way when the first has failed.
static Message *take_waiting_requests(void) {
  enum { QUIET_MILLISECONDS = 25 };
  Message *first = NULL;
  Message **last = &first;
  zmq_pollitem_t shell = {connection.shell, 0, ZMQ_POLLIN};
  for (int ready; (ready = zmq_poll(&shell, 1, QUIET_MILLISECONDS));) {
    if (ready < 0 && errno != EINTR) break;
    *last = receive_message(connection.shell);
    if (*last) last = &(*last)->next;
  }
  return first;
}

static void serve_request(Message *request) {
  publish_status(request, "busy");
  json_t *reply = answer(SHELL_HANDLERS, request);
  // They are taken before the reply, so that none was sent by someone who knew of the error.
  Message *waiting = stops_later_cells(request, reply) ? take_waiting_requests() : NULL;
  conclude(connection.shell, request, reply);
  while ((request = waiting)) {
    waiting = request->next;
    publish_status(request, "busy");
    conclude(connection.shell, request,
             is_cell(request) ? json_pack("{ss}", "status", "aborted")
                              : answer(SHELL_HANDLERS, request));
  }
}

int serve_shell(void) {
  zmq_pollitem_t sources[] = {{connection.shell, 0, ZMQ_POLLIN}, {NULL, stop_event, ZMQ_POLLIN}};
  int status = 0;
  while (!is_stopping && !has_exited(&status)) {
    Message *request = zmq_poll(sources, 2, -1) > 0 ? receive_message(connection.shell) : NULL;
    if (request) serve_request(request);
  }
  return status;
}

// ---- The main thread

static void echo_frame(void *socket) {
  zmq_msg_t frame;
  zmq_msg_init(&frame);
  if (zmq_msg_recv(&frame, socket, ZMQ_DONTWAIT) >= 0)
    zmq_msg_send(&frame, socket, zmq_msg_more(&frame) ? ZMQ_SNDMORE : 0);
  zmq_msg_close(&frame);
}

static void serve_control_request(void) {
  Message *request = receive_message(connection.control);
  if (!request) return;
  publish_status(request, "busy");
  conclude(connection.control, request, answer(CONTROL_HANDLERS, request));
}

void serve_control(pid_t launcher, const int output_descriptors[OUTPUT_DESCRIPTOR_COUNT]) {
  enum { CONTROL, HEARTBEAT, OUTPUT, SOURCE_COUNT = OUTPUT + OUTPUT_DESCRIPTOR_COUNT };
  enum { LAUNCHER_CHECK_MILLISECONDS = 1000 };
  zmq_pollitem_t sources[SOURCE_COUNT] = {{connection.control, 0, ZMQ_POLLIN},
                                          {connection.heartbeat, 0, ZMQ_POLLIN}};
  for (int i = 0; i < OUTPUT_DESCRIPTOR_COUNT; i++)
    sources[OUTPUT + i] = (zmq_pollitem_t){NULL, output_descriptors[i], ZMQ_POLLIN};
  while (zmq_poll(sources, SOURCE_COUNT, LAUNCHER_CHECK_MILLISECONDS) >= 0 || errno == EINTR) {
    if (sources[CONTROL].revents) serve_control_request();
    if (sources[HEARTBEAT].revents) echo_frame(connection.heartbeat);
    forward_output();
    if (launcher && getppid() != launcher) pthread_kill(runtime_thread, SIGHUP);
  }
}
