// What a page needs to link listings to their source: an *excerpt* for each function that they come
// from, and for each row the lines of those excerpts that it belongs to. All the lines of all the
// excerpts are numbered in one sequence.
#include "runtime/dispatch/body.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/listing.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

#include <string.h>

typedef struct {
  const char *start, *end;
} SourceLine;

typedef struct {
  const Symbol *file;
  int first, last;
  int first_number; // in the sequence
  Value *row;
} Excerpt;
typedef LIST(Excerpt) Excerpts;

static int last_line(const IrFunction *ir, const Symbol *file) {
  int last = 0;
  for (int i = 0; i < ir->statements.count; i++) {
    Location location = ir->statements.items[i].location;
    if (location.file == file && location.line > last) last = location.line;
  }
  return last;
}

static size_t indent_of(SourceLine line) {
  const char *at = line.start;
  while (at < line.end && strchr(" \t\r", *at)) at++;
  return at == line.end ? SIZE_MAX : (size_t)(at - line.start);
}

static bool contains(SourceLine line, const char *words) {
  return memmem(line.start, (size_t)(line.end - line.start), words, strlen(words));
}

// A `do` block begins on the line before its body. A function ends with the lines that are indented
// under its first, and the `end` after those.
static void widen(Excerpt *excerpt, const SourceLine *lines, int count, bool is_anonymous) {
  const SourceLine *first = &lines[excerpt->first - 1];
  if (is_anonymous && excerpt->first > 1 && contains(first[-1], " do") &&
      indent_of(first[-1]) < indent_of(*first))
    excerpt->first--, first--;
  for (int next = excerpt->last; next < count; next++) {
    size_t indent = indent_of(lines[next]);
    bool is_end = indent == indent_of(*first) && !strncmp(lines[next].start + indent, "end", 3);
    if (indent <= indent_of(*first) && !is_end) break;
    if (indent != SIZE_MAX) excerpt->last = next + 1;
    if (is_end) break;
  }
}

static void add_excerpt(Excerpts *excerpts, const IrFunction *ir) {
  Symbol *file = ir->location.file;
  const Text *text = text_of_file(ir->source, file);
  int last = last_line(ir, file);
  Excerpt excerpt = {file, ir->location.line, last > ir->location.line ? last : ir->location.line};
  enum { LOOKAHEAD = 500 };
  LIST(SourceLine) lines = {0};
  for (size_t at = 0; text && at < text->length && lines.count < excerpt.last + LOOKAHEAD;) {
    const char *end = memchr(text->bytes + at, '\n', text->length - at);
    PUSH_PLAIN(lines, (SourceLine){text->bytes + at, end ? end : text->bytes + text->length});
    at = (size_t)(lines.items[lines.count - 1].end - text->bytes) + 1;
  }
  if (excerpt.first < 1 || excerpt.last > lines.count) return;
  widen(&excerpt, lines.items, lines.count, ir->name && ir->name->text[0] == '#');
  const Excerpt *before = excerpts->count ? &excerpts->items[excerpts->count - 1] : NULL;
  excerpt.first_number = before ? before->first_number + before->last - before->first + 1 : 0;
  const char *start = lines.items[excerpt.first - 1].start;
  String *code = new_string(start, (size_t)(lines.items[excerpt.last - 1].end - start));
  excerpt.row =
      NAMED_TUPLE(FIELD(file, file), FIELD(line, box_int(excerpt.first)), FIELD(text, code));
  PUSH(*excerpts, excerpt);
}

// -1 if no excerpt has the line.
static int number_of(const Excerpts *excerpts, Location location) {
  for (const Excerpt *it = excerpts->items; it < excerpts->items + excerpts->count; it++)
    if (it->file == location.file && it->first <= location.line && location.line <= it->last)
      return it->first_number + location.line - it->first;
  return -1;
}

// Innermost first. Of the library, only the listed function itself is shown.
static ValueList lines_of(Excerpts *excerpts, Map *tried, const Origin *origin) {
  ValueList numbers = {0};
  for (; origin; origin = origin->inlined_at) {
    if (origin->is_library && origin->inlined_at) continue;
    if (number_of(excerpts, origin->location) < 0 && !map_get(tried, origin->ir)) {
      map_put(tried, origin->ir, tried);
      add_excerpt(excerpts, origin->ir);
    }
    int number = number_of(excerpts, origin->location);
    if (number >= 0) PUSH(numbers, box_int(number));
  }
  return numbers;
}

static Value *linked_rows(Excerpts *excerpts, Map *tried, const Listing *listing) {
  ValueList rows = {0};
  for (const Row *it = listing->rows.items; it < listing->rows.items + listing->rows.count; it++)
    PUSH(rows, vector_of((ValueList){(Value *[]){string_value(it->text),
                                                 vector_of(lines_of(excerpts, tried, it->origin)),
                                                 string_value(format("%c", it->change))},
                                     it->change ? 3 : 2}));
  return vector_of(rows);
}

// The `excerpts`, of which the instance's own is the first, and the `rows` of each listing. A row
// is its text, its lines, and in a comparison its change.
Value *vitrolib_linked_listings(Instance *instance, Value *handles) {
  const Method *method = instance->method;
  Excerpts excerpts = {0};
  Map tried = {0};
  add_excerpt(&excerpts, method_body((Method *)(method->part_of ? method->part_of : method))->ir);
  ValueList listings = {0};
  for (int64_t i = 0; i < ((Vector *)handles)->length; i++) {
    const Listing *listing = *(Listing **)payload(vector_get((Vector *)handles, i));
    PUSH(listings, linked_rows(&excerpts, &tried, listing));
  }
  ValueList rows = {0};
  for (int i = 0; i < excerpts.count; i++) PUSH(rows, excerpts.items[i].row);
  return NAMED_TUPLE(FIELD(excerpts, vector_of(rows)), FIELD(rows, vector_of(listings)));
}
