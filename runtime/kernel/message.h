// Jupyter's wire protocol. A message is a series of ZeroMQ frames:
//
//     route...  <IDS|MSG>  signature  header  parent's header  metadata  content  buffers...
//
// The four from the header on are JSON objects, and the signature is their HMAC, in hexadecimal.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <zmq.h>

#define PROTOCOL_VERSION "5.3"

typedef struct Message {
  zmq_msg_t *frames;
  int frame_count;
  int route_length; // the first frames, which lead back to the sender
  json_t *header, *content;
  const char *type;
  struct Message *next; // for whoever queues it
} Message;

// Call it once, before any thread sends.
void begin_session(void);

// The next message that is waiting, or NULL. One that is malformed or wrongly signed is dropped.
Message *receive_message(void *socket);
void free_message(Message *message);

// Each of these consumes `content`.
// Sends a message to whoever sent `request`.
void send_to_sender(void *socket, const Message *request, const char *type, json_t *content);
// Sends the NAME_reply to a NAME_request.
void send_reply(void *socket, const Message *request, json_t *content);
// Sends a message to all subscribers. `parent` is the header of its cause, or NULL.
void send_to_all(void *socket, const json_t *parent, const char *type, json_t *content);

// A JSON string of any bytes. Those that are not UTF-8 become U+FFFD.
json_t *json_text(const char *bytes, size_t length);
