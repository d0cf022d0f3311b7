// Regular expressions, for stdlib/base/text/regex.jl. PCRE2 compiles a pattern into the collected
// heap, and interprets it. Once that has taken as long as PCRE2's JIT would, it gets machine code,
// if the system allows.
//
// Nothing matches a byte that is not valid UTF-8. PCRE2 can see to that itself, but it checks the
// subject anew at every search, which makes finding all matches quadratic. So it is given one run
// of valid text at a time, and told not to check.
#include "runtime/natives/fields.h"
#include "runtime/natives/table.h"
#include "runtime/natives/utf8.h"
#include "runtime/natives/valid_runs.h"
#include "runtime/object/error.h"
#include "runtime/object/heap_limit.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <assert.h>
#include <gc.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

// A pattern is compiled for each kind of run that it meets. On ASCII, `\w` is a table and not a
// Unicode property, which is several times faster. BROKEN_TEXT is for `check_anchor`.
typedef enum { ASCII_TEXT, VALID_TEXT, BROKEN_TEXT, TEXT_KINDS } TextKind;

typedef struct {
  pcre2_code *code[TEXT_KINDS]; // but for VALID_TEXT, compiled when first needed
  int64_t work[TEXT_KINDS];     // about the bytes that it has searched; negative once it has code
  bool has_strict_anchor;       // perhaps \A, \G, \Z or \z
  uint32_t group_count;
} Compiled;

// The library's Regex.
struct Regex {
  Value header;
  String *pattern, *flags;
  Compiled *compiled;
};

// Where every search leaves its groups. It grows to fit the pattern with the most.
static struct {
  pcre2_match_data *data;
  const PCRE2_SIZE *bounds;
  uint32_t pair_count;
  int64_t run_offset; // in the subject; the bounds count from there
} latest;

static const char *message_for(int error) {
  PCRE2_UCHAR message[256];
  pcre2_get_error_message(error, message, sizeof message);
  return format("%s", (const char *)message);
}

static void *allocate_for_pcre(size_t bytes, void *unused) {
  (void)unused;
  return try_to_allocate(bytes);
}

static void leave_to_collector(void *memory, void *unused) { (void)memory, (void)unused; }

// Returns NULL if a pattern for ASCII_TEXT needs Unicode after all, as `\u03b1` does.
static pcre2_code *compile(const Regex *regex, TextKind kind) {
  static pcre2_compile_context *context;
  pcre2_general_context *memory =
      context ? NULL : pcre2_general_context_create(allocate_for_pcre, leave_to_collector, NULL);
  if (memory) context = pcre2_compile_context_create(memory);
  if (!context) on_out_of_memory();

  // \C could end a match inside a character.
  uint32_t options = PCRE2_ALT_BSUX | PCRE2_NEVER_BACKSLASH_C;
  if (kind != ASCII_TEXT) options |= PCRE2_UTF | PCRE2_UCP;
  if (kind == BROKEN_TEXT) options |= PCRE2_AUTO_CALLOUT;
  if (strchr(regex->flags->bytes, 'i')) options |= PCRE2_CASELESS;
  if (strchr(regex->flags->bytes, 'm')) options |= PCRE2_MULTILINE;
  if (strchr(regex->flags->bytes, 's')) options |= PCRE2_DOTALL;
  if (strchr(regex->flags->bytes, 'x')) options |= PCRE2_EXTENDED;

  int error;
  PCRE2_SIZE offset;
  pcre2_code *code =
      pcre2_compile((PCRE2_SPTR)regex->pattern->bytes, (size_t)regex->pattern->length, options,
                    &error, &offset, context);
  if (!code && error == PCRE2_ERROR_HEAP_FAILED) on_out_of_memory();
  if (!code && kind != ASCII_TEXT)
    throw_error("PCRE compilation error: %s at offset %zu", message_for(error), offset);
  return code;
}

void vitrolib_regex_compile(Regex *regex) {
  assert(SHARES_FIELD(regex, pattern) && SHARES_FIELD(regex, flags) &&
         SHARES_FIELD(regex, compiled));
  Compiled *compiled = NEW(Compiled);
  compiled->code[VALID_TEXT] = compile(regex, VALID_TEXT);
  pcre2_pattern_info(compiled->code[VALID_TEXT], PCRE2_INFO_CAPTURECOUNT, &compiled->group_count);
  const String *pattern = regex->pattern;
  for (int64_t i = 0; i + 1 < pattern->length; i++)
    compiled->has_strict_anchor |=
        pattern->bytes[i] == '\\' && strchr("AGZz", pattern->bytes[i + 1]);
  regex->compiled = compiled;
}

// Classes such as [:upper:] ignore case only without Unicode, so they always get Unicode.
static bool suits_ascii(const String *pattern) {
  return vitrolib_is_ascii((const uint8_t *)pattern->bytes, pattern->length) &&
         !memmem(pattern->bytes, (size_t)pattern->length, "[:", 2);
}

static const pcre2_code *code_for(const Regex *regex, TextKind kind) {
  pcre2_code **code = regex->compiled->code;
  if (!code[kind] && (kind != ASCII_TEXT || suits_ascii(regex->pattern)))
    code[kind] = compile(regex, kind);
  if (!code[kind]) code[kind] = code[VALID_TEXT];
  return code[kind];
}

// PCRE2 keeps its backtracking stack in the match data, at the largest size that it has reached.
// The match data points to the subject too, so it is kept where the collector does not look.
enum { LARGEST_KEPT_STACK = 1 << 20 };
static bool has_large_stack;

static void *allocate_for_matching(size_t bytes, void *unused) {
  (void)unused;
  if (bytes <= LARGEST_KEPT_STACK) return malloc(bytes);
  has_large_stack = true;
  // The stack doubles, and the old one is freed only when it has been copied.
  return heap_has_room(bytes + bytes / 2) ? malloc(bytes) : NULL;
}

static void free_for_matching(void *memory, void *unused) { (void)unused, free(memory); }

static pcre2_general_context *matching_memory(void) {
  static pcre2_general_context *context;
  if (!context)
    context = pcre2_general_context_create(allocate_for_matching, free_for_matching, NULL);
  if (!context) on_out_of_memory();
  return context;
}

// Moves the groups of `latest` to new match data with room for `pair_count`, which is no fewer.
static void renew_match_data(uint32_t pair_count) {
  pcre2_match_data *fresh = pcre2_match_data_create(pair_count, matching_memory());
  if (!fresh) on_out_of_memory();
  PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(fresh);
  if (latest.data) memcpy(bounds, latest.bounds, 2 * sizeof *bounds * latest.pair_count);
  pcre2_match_data_free(latest.data);
  latest.data = fresh;
  latest.bounds = bounds;
  latest.pair_count = pair_count;
  has_large_stack = false;
}

typedef struct {
  Regex *regex;
  const String *text;
  Run subject;
  int64_t from; // like the bounds of runs, an offset in `text`
  uint32_t options;
  Run run;
} Search;

// PCRE2 calls this before each item of a pattern for BROKEN_TEXT, and backtracks if it returns 1.
// No option tells it that \A, \G, \Z and \z must not take the ends of a run for the subject's.
static int check_anchor(pcre2_callout_block *item, void *context) {
  const Search *search = context;
  const char *text = search->regex->pattern->bytes + item->pattern_position;
  if (item->next_item_length < 2 || text[0] != '\\') return 0;
  if (text[1] == 'A') return search->run.start != search->subject.start;
  if (text[1] == 'G') return search->run.start > search->from;
  return (text[1] == 'Z' || text[1] == 'z') && search->run.stop != search->subject.stop;
}

static pcre2_match_context *checking_anchors(Search *search) {
  static pcre2_match_context *context;
  if (!context && !(context = pcre2_match_context_create(matching_memory()))) on_out_of_memory();
  pcre2_set_callout(context, check_anchor, search);
  return context;
}

static void free_machine_code(void *object, void *unused) {
  (void)unused;
  Compiled *compiled = object;
  for (int kind = 0; kind < TEXT_KINDS; kind++)
    if (compiled->work[kind] < 0) pcre2_code_free(compiled->code[kind]);
}

static bool has_machine_code(Compiled *compiled, TextKind kind, size_t length) {
  enum { EACH_SEARCH = 16, REPAYS = 20000 };
  int64_t *work = &compiled->work[kind];
  if (*work < 0 || *work == INT64_MAX) return *work < 0;
  *work += EACH_SEARCH + (int64_t)length;
  if (*work < REPAYS) return false;
  GC_register_finalizer_no_order(compiled, free_machine_code, NULL, NULL, NULL);
  *work = pcre2_jit_compile(compiled->code[kind], PCRE2_JIT_COMPLETE) == 0 ? -1 : INT64_MAX;
  return *work < 0;
}

// Machine code cannot be told to anchor, and has only a small stack.
static int match(Search *search, TextKind kind, size_t start, uint32_t options) {
  Compiled *compiled = search->regex->compiled;
  const pcre2_code *code = code_for(search->regex, kind);
  if (code == compiled->code[VALID_TEXT]) kind = VALID_TEXT;
  PCRE2_SPTR subject = (PCRE2_SPTR)search->text->bytes + search->run.start;
  size_t length = (size_t)(search->run.stop - search->run.start);
  if (kind != BROKEN_TEXT && !(options & (PCRE2_ANCHORED | PCRE2_ENDANCHORED)) &&
      has_machine_code(compiled, kind, length - start)) {
    int result = pcre2_jit_match(code, subject, length, start, options, latest.data, NULL);
    if (result >= 0 || result == PCRE2_ERROR_NOMATCH) return result;
  }
  return pcre2_match(code, subject, length, start, options | PCRE2_NO_UTF_CHECK | PCRE2_NO_JIT,
                     latest.data, kind == BROKEN_TEXT ? checking_anchors(search) : NULL);
}

static bool search_run(Search *search, int64_t offset) {
  Run run = search->run;
  uint32_t ends = (run.start > search->subject.start ? PCRE2_NOTBOL : 0) |
                  (run.stop < search->subject.stop ? PCRE2_NOTEOL : 0);
  bool checks_anchors = ends && search->regex->compiled->has_strict_anchor;
  TextKind kind = checks_anchors ? BROKEN_TEXT : run.is_ascii ? ASCII_TEXT : VALID_TEXT;
  size_t start = (size_t)(offset - run.start);
  int result = match(search, kind, start, search->options | ends);
  if (has_large_stack) renew_match_data(latest.pair_count);
  if (result == PCRE2_ERROR_NOMATCH) return false;
  if (result == PCRE2_ERROR_NOMEMORY) throw_new("OutOfMemoryError", 0);
  if (result < 0) throw_error("PCRE.exec error: %s", message_for(result));
  // \K inside a lookaround, by way of recursion, could report a match that no caller can slice.
  if (latest.bounds[0] < start || latest.bounds[0] > latest.bounds[1])
    throw_error("PCRE.exec error: \\K moved the start of the match outside it");
  latest.run_offset = run.start - search->subject.start;
  return true;
}

static int64_t past_continuations(const String *text, int64_t offset, int64_t stop) {
  while (offset < stop && is_continuation_byte((uint8_t)text->bytes[offset])) offset++;
  return offset;
}

// Searches the `length` bytes of `text` from `start` on, beginning `offset` bytes into them.
// `restriction` is one of the library's MATCH_ constants. As in Julia, it holds for each run, and a
// restricted search passes over stray continuation bytes, and stops with the last valid one.
bool vitrolib_regex_search(Regex *regex, const String *text, int64_t start, int64_t length,
                           int64_t offset, int64_t restriction) {
  static const uint32_t options[] = {0, PCRE2_ANCHORED, PCRE2_ENDANCHORED,
                                     PCRE2_ANCHORED | PCRE2_NOTEMPTY_ATSTART};
  if (offset < 0 || offset > length)
    throw_error("PCRE.exec error: %s", message_for(PCRE2_ERROR_BADOFFSET));
  uint32_t pair_count = regex->compiled->group_count + 1;
  if (latest.pair_count < pair_count) renew_match_data(pair_count);
  int64_t stop = start + length;
  Search search = {.regex = regex,
                   .text = text,
                   .subject = {.start = start, .stop = stop},
                   .from = start + offset,
                   .options = options[restriction]};
  int64_t next = restriction ? past_continuations(text, search.from, stop) : search.from;
  while (true) {
    search.run = *valid_run(text, start, stop, next);
    if (search_run(&search, next)) return true;
    if (search.run.stop == stop) return false;
    next = past_continuations(text, search.run.stop + 1, stop);
    if (restriction && next == stop) return false;
    search.options &= ~PCRE2_NOTEMPTY_ATSTART;
  }
}

// The index where group `n / 2` of the latest match starts, or if `n` is odd, the index past its
// end. It is 0 for a group that took no part.
int64_t vitrolib_regex_boundary(int64_t n) {
  PCRE2_SIZE offset = latest.bounds[n];
  return offset == PCRE2_UNSET ? 0 : latest.run_offset + (int64_t)offset + 1;
}

int64_t vitrolib_regex_group_count(Regex *regex) { return regex->compiled->group_count; }

// The group's name, or its number if it has none.
Value *vitrolib_regex_group_key(Regex *regex, int64_t group) {
  const pcre2_code *code = regex->compiled->code[VALID_TEXT];
  uint32_t count, entry_size;
  PCRE2_SPTR entry; // two bytes of group number, high one first, then the name
  pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
  pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &entry);
  for (uint32_t i = 0; i < count; i++, entry += entry_size)
    if ((entry[0] << 8 | entry[1]) == group) return string_value((const char *)entry + 2);
  return box_int(group);
}
