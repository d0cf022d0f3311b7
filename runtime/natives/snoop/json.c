// JSON for the library's records; see json.h.
#include "runtime/natives/snoop/json.h"

#include "runtime/natives/table.h"
#include "runtime/object/error.h"
#include "runtime/object/layout.h"
#include "runtime/object/vector.h"

#include <utf8proc.h>

void write_json_string(Text *out, const char *bytes, size_t length) {
  text_append(out, "\"", 1);
  for (size_t at = 0; at < length;) {
    utf8proc_int32_t point = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                             (utf8proc_ssize_t)(length - at), &point);
    if (size < 0)
      text_printf(out, "\\ufffd");
    else if (point == '\n')
      text_append(out, "\\n", 2);
    else if (point < ' ' || point == '"' || point == '\\' || point == '<')
      text_printf(out, "\\u%04x", point);
    else
      text_append(out, bytes + at, (size_t)size);
    at += size < 0 ? 1 : (size_t)size;
  }
  text_append(out, "\"", 1);
}

static void write_json(Text *out, Value *value);

static void write_array(Text *out, const Vector *vector) {
  text_append(out, "[", 1);
  for (int64_t i = 0; i < vector->length; i++) {
    if (i > 0) text_append(out, ",", 1);
    write_json(out, vector_get(vector, i));
  }
  text_append(out, "]", 1);
}

static void write_object(Text *out, Value *object) {
  text_append(out, "{", 1);
  for (int i = 0; i < field_count(object->type); i++) {
    text_printf(out, "%s\"%s\":", i > 0 ? "," : "", field_name(object->type, i)->text);
    write_json(out, get_field(object, i));
  }
  text_append(out, "}", 1);
}

// Seconds have no decimal point, which would follow the locale.
static void write_json(Text *out, Value *value) {
  check_stack();
  DataType *type = value->type;
  if (type == type_String)
    write_json_string(out, ((String *)value)->bytes, (size_t)((String *)value)->length);
  else if (type == type_Symbol)
    write_json_string(out, ((Symbol *)value)->text, ((Symbol *)value)->length);
  else if (type == type_Int64 || type->name == name_Buffer)
    text_printf(out, "%lld", (long long)unbox_int(value));
  else if (type == type_Float64)
    text_printf(out, "%.0fe-9", *(double *)payload(value) * 1e9);
  else if (type == type_Bool)
    text_printf(out, *(bool *)payload(value) ? "true" : "false");
  else if (is_vector(value))
    write_array(out, (Vector *)value);
  else
    write_object(out, value);
}

// `value` is made of strings, symbols, Ints, seconds, Bools, handles, vectors, and structs or named
// tuples of these. A handle becomes a number.
Value *vitrolib_json(Value *value) {
  Text out = {0};
  write_json(&out, value);
  return VALUE(new_string(out.bytes, out.length));
}
