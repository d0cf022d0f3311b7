// Reading the connection file; see connection.h.
#include "runtime/kernel/connection.h"

#include "runtime/kernel/log.h"

#include <errno.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zmq.h>

Connection connection;

typedef struct {
  const char *path;
  json_t *settings;
} ConnectionFile;

static const char *text_setting(ConnectionFile file, const char *name) {
  const char *text = json_string_value(json_object_get(file.settings, name));
  if (!text) die("%s: `%s` must be a string", file.path, name);
  return text;
}

static char *address_of(ConnectionFile file, const char *port_name) {
  const char *transport = text_setting(file, "transport");
  bool is_tcp = !strcmp(transport, "tcp");
  if (!is_tcp && strcmp(transport, "ipc") != 0)
    die("%s: `transport` must be tcp or ipc, not `%s`", file.path, transport);
  json_int_t port = json_integer_value(json_object_get(file.settings, port_name));
  if (port < 1 || port > UINT16_MAX)
    die("%s: `%s` must be a number from 1 to %d", file.path, port_name, UINT16_MAX);
  char *address = NULL;
  if (asprintf(&address, "%s://%s%c%d", transport, text_setting(file, "ip"), is_tcp ? ':' : '-',
               (int)port) < 0)
    die("out of memory");
  return address;
}

static void set_option(void *socket, int option, int value) {
  zmq_setsockopt(socket, option, &value, sizeof value);
}

static void *listen_on(ConnectionFile file, const char *port_name, int type) {
  enum { LAST_DELIVERY_MILLISECONDS = 1000, UNLIMITED = 0 };
  char *address = address_of(file, port_name);
  void *socket = zmq_socket(connection.context, type);
  if (!socket) die("cannot make a socket: %s", zmq_strerror(errno));
  set_option(socket, ZMQ_LINGER, LAST_DELIVERY_MILLISECONDS);
  set_option(socket, ZMQ_SNDHWM, UNLIMITED); // a full queue would drop output
  // A front end that connects again keeps its name.
  if (type == ZMQ_ROUTER) set_option(socket, ZMQ_ROUTER_HANDOVER, true);
  if (zmq_bind(socket, address) != 0) die("cannot listen on %s: %s", address, zmq_strerror(errno));
  free(address);
  return socket;
}

void open_connection(const char *path) {
  json_error_t error;
  ConnectionFile file = {path, json_load_file(path, 0, &error)};
  if (!file.settings) die("cannot read the connection file %s: %s", path, error.text);
  connection.key = allocated(strdup(text_setting(file, "key")));
  if (*connection.key && strcmp(text_setting(file, "signature_scheme"), "hmac-sha256") != 0)
    die("%s: `signature_scheme` must be hmac-sha256", path);
  connection.context = allocated(zmq_ctx_new());
  connection.iopub = listen_on(file, "iopub_port", ZMQ_PUB);
  connection.input = listen_on(file, "stdin_port", ZMQ_ROUTER);
  connection.control = listen_on(file, "control_port", ZMQ_ROUTER);
  connection.heartbeat = listen_on(file, "hb_port", ZMQ_ROUTER);
  connection.shell = listen_on(file, "shell_port", ZMQ_ROUTER);
  json_decref(file.settings);
}
