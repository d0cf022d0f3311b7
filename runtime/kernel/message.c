// Sending and receiving messages; see message.h.
#include "runtime/kernel/message.h"

#include "runtime/kernel/connection.h"
#include "runtime/kernel/log.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

static const char DELIMITER[] = "<IDS|MSG>";
enum { HEADER, PARENT, METADATA, CONTENT, PART_COUNT };
enum { SIGNATURE_LENGTH = 2 * crypto_auth_hmacsha256_BYTES, ID_BYTES = 16 };

typedef struct {
  const char *bytes;
  size_t length;
} Part;

typedef struct {
  char text[SIGNATURE_LENGTH + 1];
} Signature;

typedef struct {
  char text[2 * ID_BYTES + 1];
} Id;

static Id session;

static Id new_id(void) {
  unsigned char bytes[ID_BYTES];
  Id id;
  randombytes_buf(bytes, sizeof bytes);
  sodium_bin2hex(id.text, sizeof id.text, bytes, sizeof bytes);
  return id;
}

void begin_session(void) {
  if (sodium_init() < 0) die("cannot start libsodium");
  session = new_id();
}

static Signature signature_of(const Part *parts) {
  Signature signature = {""};
  if (!*connection.key) return signature;
  crypto_auth_hmacsha256_state hmac;
  unsigned char digest[crypto_auth_hmacsha256_BYTES];
  crypto_auth_hmacsha256_init(&hmac, (const unsigned char *)connection.key, strlen(connection.key));
  for (int i = 0; i < PART_COUNT; i++)
    crypto_auth_hmacsha256_update(&hmac, (const unsigned char *)parts[i].bytes, parts[i].length);
  crypto_auth_hmacsha256_final(&hmac, digest);
  sodium_bin2hex(signature.text, sizeof signature.text, digest, sizeof digest);
  return signature;
}

// ---- Receiving

static Part part_at(const Message *message, int index) {
  return (Part){zmq_msg_data(&message->frames[index]), zmq_msg_size(&message->frames[index])};
}

// A frame may be moved only by zmq_msg_move.
static zmq_msg_t *add_frame(Message *message) {
  int count = message->frame_count++;
  bool is_full = (count & (count - 1)) == 0; // the capacity is a power of two
  if (is_full) {
    zmq_msg_t *frames = allocated(calloc(count ? 2 * (size_t)count : 1, sizeof *frames));
    for (int i = 0; i < count; i++) {
      zmq_msg_init(&frames[i]);
      zmq_msg_move(&frames[i], &message->frames[i]);
    }
    free(message->frames);
    message->frames = frames;
  }
  zmq_msg_init(&message->frames[count]);
  return &message->frames[count];
}

static bool receive_frames(void *socket, Message *message) {
  for (;;) {
    zmq_msg_t *frame = add_frame(message);
    while (zmq_msg_recv(frame, socket, ZMQ_DONTWAIT) < 0)
      if (errno != EINTR) return false;
    if (!zmq_msg_more(frame)) return true;
  }
}

static bool is_delimiter(Part part) {
  return part.length == strlen(DELIMITER) && !memcmp(part.bytes, DELIMITER, part.length);
}

static bool is_signed(Part claimed, const Part *parts) {
  if (!*connection.key) return true;
  Signature signature = signature_of(parts);
  return claimed.length == SIGNATURE_LENGTH &&
         sodium_memcmp(claimed.bytes, signature.text, SIGNATURE_LENGTH) == 0;
}

// Returns what is wrong with the message, or NULL. Nothing is parsed before it is known to be
// signed.
static const char *decode(Message *message) {
  int at = 0;
  while (at < message->frame_count && !is_delimiter(part_at(message, at))) at++;
  if (at + 2 + PART_COUNT > message->frame_count) return "parts are missing";
  message->route_length = at;
  Part parts[PART_COUNT];
  for (int i = 0; i < PART_COUNT; i++) parts[i] = part_at(message, at + 2 + i);
  if (!is_signed(part_at(message, at + 1), parts)) return "its signature is wrong";
  message->header = json_loadb(parts[HEADER].bytes, parts[HEADER].length, 0, NULL);
  message->content = json_loadb(parts[CONTENT].bytes, parts[CONTENT].length, JSON_ALLOW_NUL, NULL);
  message->type = json_string_value(json_object_get(message->header, "msg_type"));
  if (!message->type) return "its header names no type";
  return json_is_object(message->content) ? NULL : "its content is not a JSON object";
}

Message *receive_message(void *socket) {
  Message *message = allocated(calloc(1, sizeof *message));
  if (receive_frames(socket, message)) {
    const char *mistake = decode(message);
    if (!mistake) return message;
    log_line("ignored a message, since %s", mistake);
  }
  free_message(message);
  return NULL;
}

void free_message(Message *message) {
  if (!message) return;
  for (int i = 0; i < message->frame_count; i++) zmq_msg_close(&message->frames[i]);
  json_decref(message->header);
  json_decref(message->content);
  free(message->frames);
  free(message);
}

// ---- Sending

static void send_frame(void *socket, Part part, int flags) {
  while (zmq_send(socket, part.bytes, part.length, flags) < 0 && errno == EINTR) continue;
}

static Part part_of(const char *text) { return (Part){text, strlen(text)}; }

static json_t *new_header(const char *type) {
  struct timespec now;
  char seconds[32];
  clock_gettime(CLOCK_REALTIME, &now);
  strftime(seconds, sizeof seconds, "%FT%T", gmtime_r(&now.tv_sec, &(struct tm){0}));
  Id id = new_id();
  return json_pack("{ss ss ss so ss ss}", "msg_id", id.text, "session", session.text, "username",
                   "vitro", "date", json_sprintf("%s.%06ldZ", seconds, now.tv_nsec / 1000),
                   "msg_type", type, "version", PROTOCOL_VERSION);
}

static char *encoded(const json_t *object) {
  return allocated(object ? json_dumps(object, JSON_COMPACT) : strdup("{}"));
}

// Sends all that follows the route.
static void send_parts(void *socket, const json_t *parent, const char *type, json_t *content) {
  json_t *header = allocated(new_header(type));
  char *texts[PART_COUNT] = {encoded(header), encoded(parent), encoded(NULL),
                             encoded(allocated(content))};
  Part parts[PART_COUNT];
  for (int i = 0; i < PART_COUNT; i++) parts[i] = part_of(texts[i]);
  Signature signature = signature_of(parts);
  send_frame(socket, part_of(DELIMITER), ZMQ_SNDMORE);
  send_frame(socket, part_of(signature.text), ZMQ_SNDMORE);
  for (int i = 0; i < PART_COUNT; i++) {
    send_frame(socket, parts[i], i == CONTENT ? 0 : ZMQ_SNDMORE);
    free(texts[i]);
  }
  json_decref(header);
  json_decref(content);
}

void send_to_sender(void *socket, const Message *request, const char *type, json_t *content) {
  for (int i = 0; i < request->route_length; i++)
    send_frame(socket, part_at(request, i), ZMQ_SNDMORE);
  send_parts(socket, request->header, type, content);
}

void send_reply(void *socket, const Message *request, json_t *content) {
  char type[64];
  int name_length = (int)(strlen(request->type) - strlen("_request"));
  snprintf(type, sizeof type, "%.*s_reply", name_length, request->type);
  send_to_sender(socket, request, type, content);
}

void send_to_all(void *socket, const json_t *parent, const char *type, json_t *content) {
  send_frame(socket, part_of(type), ZMQ_SNDMORE); // the topic
  send_parts(socket, parent, type, content);
}

json_t *json_text(const char *bytes, size_t length) {
  json_t *text = json_stringn(bytes, length);
  if (text) return text;
  enum { REPLACEMENT = 0xfffd, REPLACEMENT_LENGTH = 3 };
  utf8proc_uint8_t *valid = allocated(malloc(REPLACEMENT_LENGTH * length + 1));
  size_t valid_length = 0;
  for (size_t at = 0; at < length;) {
    utf8proc_int32_t point = 0;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes + at, (ssize_t)(length - at), &point);
    valid_length += utf8proc_encode_char(size > 0 ? point : REPLACEMENT, valid + valid_length);
    at += size > 0 ? size : 1;
  }
  text = json_stringn((const char *)valid, valid_length);
  free(valid);
  return allocated(text);
}
