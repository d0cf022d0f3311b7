// Listings as text; see listing.h.
#include "runtime/natives/listing.h"

#include "runtime/builtins/builtins.h"
#include "runtime/dispatch/body.h"
#include "runtime/load/library.h"
#include "runtime/load/library_ir.h"
#include "runtime/natives/methods.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"

#include <string.h>
#include <utf8proc.h>

Listing *new_listing(const char *comment) {
  return duplicate(&(Listing){comment}, sizeof(Listing));
}

Row *add_row(Listing *listing, const char *text, const Origin *origin) {
  PUSH(listing->rows, (Row){text, origin});
  return &listing->rows.items[listing->rows.count - 1];
}

Value *listing_handle(const Listing *listing) {
  return listing ? tagged_handle(SYM("listing"), listing) : nothing_value;
}

const char *shown_value(Value *value) {
  enum { LONGEST = 200 };
  const TypeName *name = value->type->name;
  if (name->is_function && !name->is_closure) return function_name(name);
  // What a mutable object holds is no part of the code, and may be huge.
  if (name->kind == NAME_MUTABLE && !is_type(value))
    return format("<%s>", shown_value(VALUE(value->type)));
  State before = begin_service();
  String *text = (String *)expect(CALL(base_value("repr"), value), type_String, "repr");
  end_service(before);
  if (text->length <= LONGEST || is_type(value)) return text->bytes;
  return format("<%s>", shown_value(VALUE(value->type)));
}

const Text *text_of_file(const SourceText *source, const Symbol *file) {
  if (source && source->file == file) return &source->text;
  const LibraryFile *in_library = library_file_named(file);
  return in_library ? library_source(in_library) : NULL;
}

// Control characters become spaces, and a byte order mark goes.
static const char *printable(const char *at, const char *end) {
  enum { LONGEST = 200, BYTE_ORDER_MARK = 0xfeff };
  Text out = {0};
  text_append(&out, "", 0);
  while (at < end && out.length < LONGEST) {
    utf8proc_int32_t point = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &point);
    bool is_blank = point == ' ' || (size > 0 && utf8proc_category(point) == UTF8PROC_CATEGORY_CC);
    if (size < 0)
      text_append(&out, "?", 1);
    else if (point != BYTE_ORDER_MARK && (!is_blank || out.length > 0))
      text_append(&out, is_blank ? " " : at, is_blank ? 1 : (size_t)size);
    at += size < 0 ? 1 : size;
  }
  while (out.length > 0 && out.bytes[out.length - 1] == ' ') out.bytes[--out.length] = '\0';
  return at < end ? format("%s…", out.bytes) : out.bytes;
}

const char *line_of_code(const SourceText *source, Location location) {
  const Text *text = text_of_file(source, location.file);
  if (!text) return "";
  const char *at = text->bytes;
  const char *end = at + text->length;
  for (int line = 1; at && line < location.line; line++)
    if ((at = memchr(at, '\n', (size_t)(end - at)))) at++;
  const char *newline = at ? memchr(at, '\n', (size_t)(end - at)) : NULL;
  return at ? printable(at, newline ? newline : end) : "";
}

static const char *short_place(Location location) {
  const char *file = file_name(location);
  const char *name = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
  return format("%s:%d", printable(name, name + strlen(name)), location.line);
}

static bool are_on_one_line(const Origin *a, const Origin *b) {
  for (; a && b; a = a->inlined_at, b = b->inlined_at)
    if (a->location.file != b->location.file || a->location.line != b->location.line) return false;
  return a == b;
}

static void write_source(Text *out, const char *comment, const Origin *origin) {
  text_printf(out, "%s @ %s", comment, short_place(origin->location));
  const Origin *outermost = origin;
  while (outermost->inlined_at) outermost = outermost->inlined_at;
  if (outermost != origin) text_printf(out, ", inlined at %s", short_place(outermost->location));
  const char *code = line_of_code(origin->ir->source, origin->location);
  text_printf(out, "%s%s\n", *code ? "   " : "", code);
}

// The library's code is put down to the line that called it.
const char *listing_text(const Listing *listing, bool has_source) {
  Text out = {0};
  text_append(&out, "", 0);
  const Origin *shown = NULL;
  for (const Row *row = listing->rows.items; row < listing->rows.items + listing->rows.count;
       row++) {
    const Origin *origin = row->origin && has_source ? users_origin(row->origin) : NULL;
    if (origin && !are_on_one_line(origin, shown))
      write_source(&out, listing->comment, shown = origin);
    if (row->change) text_printf(&out, "%c ", row->change);
    text_printf(&out, "%s\n", row->text);
  }
  return out.bytes;
}

Value *vitrolib_listing_text(const Listing *listing, bool has_source) {
  return string_value(listing_text(listing, has_source));
}

static ListingKind listing_named(const Symbol *name) {
  static const char *const names[] = {
      [LISTING_VARIABLES] = "variables", [LISTING_INFERRED] = "inferred",
      [LISTING_UNSTABLE] = "unstable",   [LISTING_OPTIMIZED] = "optimized",
      [LISTING_LLVM_RAW] = "llvm_raw",   [LISTING_LLVM] = "llvm",
      [LISTING_ASSEMBLY] = "assembly"};
  for (int kind = 0; kind < COUNT_OF(names); kind++)
    if (name == intern(names[kind])) return (ListingKind)kind;
  throw_argument_error("there is no listing `%s`", name->text);
}

static void print_constant(Text *out, const Node *constant) {
  text_printf(out, "%s", shown_value(node_to_value(constant)));
}

static Listing *list_lowered(const IrFunction *ir) {
  Listing *listing = new_listing(";");
  IrLineList lines = list_ir(ir, print_constant);
  for (const IrLine *it = lines.items; it < lines.items + lines.count; it++)
    add_row(listing, it->text, it->location.file ? new_origin(it->function, it->location) : NULL);
  return listing;
}

const Listing *vitrolib_listing(Instance *instance, const Symbol *kind) {
  return kind == SYM("lowered") ? list_lowered(instance_body(instance)->ir)
                                : jit_listing(instance, listing_named(kind));
}
