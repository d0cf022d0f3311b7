// Naming instances and methods; see names.h.
#include "runtime/natives/snoop/names.h"

#include "runtime/object/layout.h"

#include <string.h>

enum { BYTES_FOR_AN_ARGUMENT = 200, BYTES_FOR_A_NAME = 600, LONGEST_SPELLED_OUT = 3 };

// Once the text has reached `limit`, lists end in "…" and no more is begun.
typedef struct {
  Text text;
  size_t limit;
} Writer;

static void write(Writer *out, const char *text) { text_append(&out->text, text, strlen(text)); }

static bool begin_item(Writer *out, bool is_first) {
  if (!is_first) write(out, ", ");
  if (out->text.length < out->limit) return true;
  write(out, "…");
  return false;
}

static void write_type(Writer *out, Value *type);

static void write_plain_value(Writer *out, Value *value) {
  DataType *type = value->type;
  if (type == type_Int64) {
    text_printf(&out->text, "%lld", (long long)unbox_int(value));
  } else if (type == type_Float64) {
    text_printf(&out->text, "%#.6g", *(double *)payload(value));
  } else if (type == type_Bool) {
    write(out, *(bool *)payload(value) ? "true" : "false");
  } else if (type == type_Symbol) {
    text_printf(&out->text, ":%s", ((Symbol *)value)->text);
  } else if (type->name->kind == NAME_PRIMITIVE) {
    text_printf(&out->text, "%s(…)", type->name->name->text);
  } else {
    write(out, type->name == name_Tuple ? "" : type->name->name->text);
    write(out, "(");
    for (int i = 0; i < field_count(type) && begin_item(out, i == 0); i++)
      write_type(out, get_field(value, i));
    write(out, type->name == name_Tuple && type->count == 1 ? ",)" : ")");
  }
}

const char *function_name(const TypeName *type) {
  return type->name->text + (type->name->text[0] == '#');
}

static void write_datatype(Writer *out, DataType *type) {
  const char *name = type->name->name->text;
  int count = type->count;
  if (type->name->is_function) {
    text_printf(&out->text, "typeof(%s)", function_name(type->name));
    return;
  }
  if (type->name->name == SYM("Array") && count == 2 && parameter(type, 1)->type == type_Int64) {
    int64_t rank = unbox_int(parameter(type, 1));
    if (rank == 1 || rank == 2) name = rank == 1 ? "Vector" : "Matrix", count = 1;
  }
  if (type->is_uniform && count > LONGEST_SPELLED_OUT) {
    text_printf(&out->text, "NTuple{%d, ", count);
    count = 1;
  } else {
    write(out, name);
    if (count == 0 && type->name != name_Tuple) return;
    write(out, "{");
  }
  for (int i = 0; i < count && begin_item(out, i == 0); i++) write_type(out, parameter(type, i));
  write(out, "}");
}

static void write_union(Writer *out, Value *type) {
  write(out, "Union{");
  for (bool is_first = true; type && begin_item(out, is_first); is_first = false) {
    write_type(out, is_union(type) ? ((UnionType *)type)->a : type);
    type = is_union(type) ? ((UnionType *)type)->b : NULL;
  }
  write(out, "}");
}

static void write_type(Writer *out, Value *type) {
  if (is_datatype(type)) {
    write_datatype(out, (DataType *)type);
  } else if (type == bottom_type) {
    write(out, "Union{}");
  } else if (is_union(type)) {
    write_union(out, type);
  } else if (is_union_all(type)) {
    Value *body = unwrap(type);
    if (is_datatype(body) && ((DataType *)body)->name->wrapper == type)
      write(out, ((DataType *)body)->name->name->text);
    else
      write_type(out, body);
  } else if (is_type_var(type)) {
    write(out, ((TypeVar *)type)->name->text);
  } else if (is_vararg(type)) {
    write_type(out, ((Vararg *)type)->element ? ((Vararg *)type)->element : ANY);
    write(out, "...");
  } else {
    write_plain_value(out, type);
  }
}

static const char *signature_name(const Method *method, Value *signature) {
  const IrFunction *ir = method->ir;
  const char *function = ir->name ? ir->name->text : "top-level code";
  if (method->is_osr_entry) {
    const char *file = file_name(ir->location);
    const char *slash = strrchr(file, '/');
    return format("loop of %s at %s:%d", function, slash ? slash + 1 : file, ir->location.line);
  }
  Writer out = {.limit = BYTES_FOR_A_NAME};
  DataType *tuple = (DataType *)unwrap(signature);
  Value *callee = parameter(tuple, 0);
  if (has_name(callee, name_Type)) // a constructor
    write_type(&out, parameter((DataType *)callee, 0));
  else
    write(&out, function);
  write(&out, "(");
  for (int i = 1; i < tuple->count && begin_item(&out, i == 1); i++) {
    write(&out, "::");
    out.limit = out.text.length + BYTES_FOR_AN_ARGUMENT;
    write_type(&out, parameter(tuple, i));
    out.limit = BYTES_FOR_A_NAME;
  }
  write(&out, ")");
  return out.text.bytes;
}

const char *type_name(Value *type) {
  Writer out = {.limit = BYTES_FOR_AN_ARGUMENT};
  write_type(&out, type);
  return out.text.bytes;
}

const char *value_name(Value *value) {
  enum { BYTES = 40 };
  const TypeName *family = value->type->name;
  if (family->is_function) return function_name(family);
  if (value->type == type_String) return format("%.*s", BYTES, ((String *)value)->bytes);
  if (value->type == type_Module) return ((Module *)value)->name->text;
  if (value->type == type_TypeName) return ((TypeName *)value)->name->text;
  if (value == nothing_value) return "nothing";
  Writer out = {.limit = BYTES};
  bool is_plain = is_type(value) || value->type == type_Symbol ||
                  (family->kind != NAME_MUTABLE && !stores_pointers(VALUE(value->type)));
  write_type(&out, is_plain ? value : VALUE(value->type));
  return out.text.bytes;
}

const char *instance_name(const Instance *instance) {
  return signature_name(instance->method, instance->signature);
}

const char *method_name(const Method *method) { return signature_name(method, method->signature); }

bool is_in_library(const Method *method) { return ((Module *)method->ir->module)->is_library; }
