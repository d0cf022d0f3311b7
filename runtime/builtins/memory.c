// Builtins on raw memory, from which the library builds arrays and strings. They check types but
// not bounds.
#include "runtime/builtins/memory.h"
#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/method.h"
#include "runtime/object/error.h"
#include "runtime/object/heap.h"
#include "runtime/object/layout.h"
#include "runtime/object/orphans.h"

#include <string.h>

// More than any address space holds.
static const size_t LARGEST_ALLOCATION = (size_t)1 << 47;

void *allocate_elements(int64_t count, size_t size, Contents contents) {
  size_t bytes;
  if (count < 0 || __builtin_mul_overflow((size_t)count, size, &bytes) || bytes > INT64_MAX)
    throw_argument_error("invalid size: cannot allocate %lld elements", (long long)count);
  if (bytes > LARGEST_ALLOCATION) throw_out_of_memory();
  return allocate_data(bytes, contents);
}

DataType *pointer_type(TypeName *family, Value *element) {
  return (DataType *)apply_type(family->wrapper, &element, 1);
}

typedef struct {
  Value *type;
  size_t size;
  char *address;
} Element;

// `index` counts from 1.
static Element element_at(Value *pointer, TypeName *family, int64_t index, const char *who) {
  Value *type = parameter(expect_family(pointer, family, who)->type, 0);
  size_t size = stored_size(type);
  return (Element){type, size, *(char **)payload(pointer) + (index - 1) * (int64_t)size};
}

static Value *load_through(Value **args, TypeName *family, const char *who) {
  Element element = element_at(args[0], family, expect_int(args[1], who), who);
  Value *value = load_stored(element.type, element.address);
  if (!value) throw_new("UndefRefError", 0);
  return value;
}

static Value *store_through(Value **args, TypeName *family, const char *who) {
  Element element = element_at(args[0], family, expect_int(args[1], who), who);
  if (VALUE(args[2]->type) != element.type && !value_isa(args[2], element.type))
    throw_type_error(who, element.type, args[2]);
  store_stored(element.type, element.address, args[2]);
  return args[2];
}

static Element buffer_element(Value *buffer, Value *index, const char *who) {
  return element_at(buffer, name_Buffer, expect_int(index, who), who);
}

DEFINE_BUILTIN(buffer_new) {
  DataType *buffer = pointer_type(name_Buffer, expect_type(args[0], "buffer_new"));
  Value *type = parameter(buffer, 0); // the spelling that decides the layout
  void *data = allocate_elements(expect_int(args[1], "buffer_new"), stored_size(type),
                                 stored_contents(type));
  return box_bits(buffer, &data);
}

DEFINE_BUILTIN(buffer_get) { return load_through(args, name_Buffer, "buffer_get"); }

DEFINE_BUILTIN(buffer_set) { return store_through(args, name_Buffer, "buffer_set!"); }

DEFINE_BUILTIN(buffer_isassigned) {
  Element element = buffer_element(args[0], args[1], "buffer_isassigned");
  return box_bool(load_stored(element.type, element.address) != NULL);
}

DEFINE_BUILTIN(buffer_move) {
  Element to = buffer_element(args[0], args[1], "buffer_move!");
  Element from =
      buffer_element(expect(args[2], args[0]->type, "buffer_move!"), args[3], "buffer_move!");
  memmove(to.address, from.address, (size_t)expect_int(args[4], "buffer_move!") * to.size);
  return nothing_value;
}

DEFINE_BUILTIN(buffer_clear) {
  Element first = buffer_element(args[0], args[1], "buffer_clear!");
  memset(first.address, 0, (size_t)expect_int(args[2], "buffer_clear!") * first.size);
  return nothing_value;
}

DEFINE_BUILTIN(buffer_offset) {
  int64_t offset = expect_int(args[1], "buffer_offset");
  Element element = element_at(args[0], name_Buffer, offset + 1, "buffer_offset");
  return box_bits(args[0]->type, &element.address);
}

static DataType *repeated_tuple(Value *element, Value *count, const char *who) {
  int64_t length = expect_int(count, who);
  if (length < 0 || length > INT32_MAX) throw_argument_error("invalid tuple length");
  if (!is_concrete(element)) throw_argument_error("%s needs a concrete type of element", who);
  return (DataType *)uniform_tuple_type(element, (int)length);
}

DEFINE_BUILTIN(tuple_buffer) {
  Value *tuple = new_box(repeated_tuple(args[0], args[1], "tuple_buffer"));
  return box_bits(pointer_type(name_Buffer, args[0]), &(void *){payload(tuple)});
}

DEFINE_BUILTIN(tuple_from_buffer) {
  Element first = element_at(args[0], name_Buffer, 1, "tuple_from_buffer");
  return box_around(repeated_tuple(first.type, args[1], "tuple_from_buffer"), first.address);
}

DEFINE_BUILTIN(pointer_load) { return load_through(args, name_Ptr, "pointer_load"); }

DEFINE_BUILTIN(pointer_store) { return store_through(args, name_Ptr, "pointer_store!"); }

DEFINE_BUILTIN(object_address) {
  if (!is_mutable(args[0]->type)) throw_argument_error("an immutable value has no address");
  TypeName *name = args[0]->type->name;
  name->is_exposed = true;
  if (name->is_assumed_private) reset_instances(); // see may_be_wrapped()
  name->is_assumed_private = false;
  return box_bits(pointer_type(name_Ptr, VALUE(type_Nothing)), &(void *){payload(args[0])});
}

DEFINE_BUILTIN(keep_alive) { return nothing_value; }

DEFINE_BUILTIN(opaque) { return args[0]; }

static String *expect_string(Value *value, const char *who) {
  return (String *)expect(value, type_String, who);
}

String *allocate_string(int64_t length) {
  if (length < 0) throw_argument_error("invalid string length %lld", (long long)length);
  if ((size_t)length > LARGEST_ALLOCATION) throw_out_of_memory();
  return new_string(NULL, (size_t)length);
}

DEFINE_BUILTIN(string_new) { return VALUE(allocate_string(expect_int(args[0], "string_new"))); }

DEFINE_BUILTIN(string_length) { return box_int(expect_string(args[0], "string_length")->length); }

DEFINE_BUILTIN(string_byte) {
  String *string = expect_string(args[0], "string_byte");
  return box_bits(type_UInt8, &string->bytes[expect_int(args[1], "string_byte") - 1]);
}

DEFINE_BUILTIN(string_pointer) {
  static DataType *type;
  if (!type) type = pointer_type(name_Ptr, VALUE(type_UInt8));
  return box_bits(type, &(char *){expect_string(args[0], "string_pointer")->bytes});
}

DEFINE_BUILTIN(symbol_from_string) {
  purge_if_due();
  String *string = expect_string(args[0], "Symbol");
  if (memchr(string->bytes, 0, (size_t)string->length))
    throw_argument_error("a Symbol may not contain \\0");
  return VALUE(intern_bytes(string->bytes, (size_t)string->length));
}

DEFINE_BUILTIN(symbol_to_string) {
  Symbol *symbol = (Symbol *)expect(args[0], type_Symbol, "String");
  return VALUE(new_string(symbol->text, symbol->length));
}
