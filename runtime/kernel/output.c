// Broadcasting; see output.h.
#include "runtime/kernel/output.h"

#include "runtime/kernel/connection.h"
#include "runtime/kernel/log.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <utf8proc.h>

enum { GATHERING_NANOSECONDS = 50 * 1000 * 1000, MOST_GATHERED = 1 << 18, PIPE_SIZE = 1 << 16 };

// The lock guards all of these, and the socket.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static json_t *cell_header;
static struct pollfd pipes[2]; // for stdout and stderr
static int timer;              // runs out when the gathered text is due
static struct {
  VitroStream stream;
  size_t length;
  char bytes[MOST_GATHERED];
} gathered;

static void broadcast(const json_t *parent, const char *type, json_t *content) {
  if (connection.iopub)
    send_to_all(connection.iopub, parent, type, content);
  else
    json_decref(content);
}

static void send_gathered(size_t length) {
  if (length == 0) return;
  broadcast(cell_header, "stream",
            json_pack("{ss so}", "name", gathered.stream == VITRO_STDOUT ? "stdout" : "stderr",
                      "text", json_text(gathered.bytes, length)));
  gathered.length -= length;
  memmove(gathered.bytes, gathered.bytes + length, gathered.length);
}

// The length without a last character of which some bytes are yet to come.
static size_t whole_characters(void) {
  for (size_t tail = 1; tail < 4 && tail <= gathered.length; tail++) {
    size_t needed = (size_t)utf8proc_utf8class[(uint8_t)gathered.bytes[gathered.length - tail]];
    if (needed > 0) return needed > tail ? gathered.length - tail : gathered.length;
  }
  return gathered.length;
}

static bool is_timing;

static void gather(VitroStream stream, const char *bytes, size_t length) {
  if (stream != gathered.stream) send_gathered(gathered.length);
  gathered.stream = stream;
  while (length > 0) {
    if (gathered.length == MOST_GATHERED) send_gathered(whole_characters());
    size_t room = MOST_GATHERED - gathered.length;
    size_t count = length < room ? length : room;
    memcpy(gathered.bytes + gathered.length, bytes, count);
    gathered.length += count;
    bytes += count;
    length -= count;
  }
  if (!is_timing)
    timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = GATHERING_NANOSECONDS},
                    NULL);
  is_timing = true;
}

// One read empties a pipe, and a writer that never stops cannot hold the caller here.
static void gather_from_pipes(void) {
  static char bytes[PIPE_SIZE];
  int ready = 0;
  do ready = poll(pipes, 2, 0);
  while (ready < 0 && errno == EINTR);
  for (int i = 0; i < 2 && ready > 0; i++) {
    ssize_t count = pipes[i].revents ? read(pipes[i].fd, bytes, sizeof bytes) : 0;
    if (count > 0) gather(i == 0 ? VITRO_STDOUT : VITRO_STDERR, bytes, (size_t)count);
  }
}

// The original writing end stays open, so that the pipe never ends, whatever a script closes.
static int pipe_from(int descriptor) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0 || dup2(ends[1], descriptor) < 0)
    die("cannot make a pipe: %s", strerror(errno));
  fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE);
  return ends[0];
}

void capture_output(int descriptors[OUTPUT_DESCRIPTOR_COUNT]) {
  keep_log();
  for (int i = 0; i < 2; i++) {
    descriptors[i] = pipe_from(STDOUT_FILENO + i);
    pipes[i] = (struct pollfd){descriptors[i], POLLIN};
  }
  descriptors[2] = timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
  if (timer < 0) die("cannot make a timer: %s", strerror(errno));
  setvbuf(stdout, NULL, _IOLBF, 0);
}

void forward_output(void) {
  pthread_mutex_lock(&lock);
  gather_from_pipes();
  uint64_t expirations = 0;
  if (read(timer, &expirations, sizeof expirations) > 0) {
    is_timing = false;
    send_gathered(whole_characters());
  }
  pthread_mutex_unlock(&lock);
}

void write_output(VitroStream stream, const char *bytes, size_t length, void *unused) {
  (void)unused;
  pthread_mutex_lock(&lock);
  gather_from_pipes();
  gather(stream, bytes, length);
  pthread_mutex_unlock(&lock);
}

static void send_all_text(void) {
  gather_from_pipes();
  send_gathered(gathered.length);
}

void flush_output(void) {
  pthread_mutex_lock(&lock);
  send_all_text();
  pthread_mutex_unlock(&lock);
}

void attribute_output(const Message *request) {
  pthread_mutex_lock(&lock);
  send_all_text();
  json_decref(cell_header);
  cell_header = json_deep_copy(request->header); // encoding marks an object, so threads share none
  pthread_mutex_unlock(&lock);
}

void publish(const char *type, json_t *content) {
  pthread_mutex_lock(&lock);
  send_all_text();
  broadcast(cell_header, type, content);
  pthread_mutex_unlock(&lock);
}

void publish_status(const Message *request, const char *status) {
  pthread_mutex_lock(&lock);
  broadcast(request ? request->header : NULL, "status",
            json_pack("{ss}", "execution_state", status));
  pthread_mutex_unlock(&lock);
}

void close_output(void) {
  pthread_mutex_lock(&lock);
  send_all_text();
  zmq_close(connection.iopub);
  connection.iopub = NULL;
  pthread_mutex_unlock(&lock);
}
