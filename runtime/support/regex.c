// Regular expressions, for stdlib/base/text/regex.jl. PCRE2 compiles a pattern into the collected
// heap, so a Regex needs no freeing. PCRE2's own JIT stays off, because it maps memory that is
// writable and executable at once.
#include "runtime/object/error.h"
#include "runtime/support/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

// A pattern is compiled for each kind of subject that it meets. On ASCII, `\w` is a table and not a
// Unicode property, which is several times faster. And PCRE2 would check a subject's UTF-8 at every
// search, making it quadratic to find all matches, so that is done here, once.
typedef enum { ASCII_TEXT, VALID_TEXT, ANY_TEXT, TEXT_KINDS } TextKind;

typedef struct {
  pcre2_code *code[TEXT_KINDS]; // but for VALID_TEXT, compiled when first needed
  // The latest subject examined. Holding it keeps its address from being reused for other text.
  const uint8_t *known;
  int64_t known_length;
  TextKind known_kind;
  uint32_t group_count;
} Compiled;

// Mirrors Regex.
typedef struct {
  Value header;
  String *pattern, *flags;
  Compiled *compiled;
} Regex;

// Where every search leaves its groups. It grows to fit the pattern with the most.
static pcre2_match_data *latest;
static const PCRE2_SIZE *latest_bounds;
static uint32_t latest_pair_count;

static const char *message_for(int error) {
  PCRE2_UCHAR message[256];
  pcre2_get_error_message(error, message, sizeof message);
  return format("%s", (const char *)message);
}

static void *allocate_for_pcre(size_t bytes, void *unused) {
  (void)unused;
  return allocate(bytes);
}

static void leave_to_collector(void *memory, void *unused) { (void)memory, (void)unused; }

// Returns NULL if a pattern for ASCII_TEXT needs Unicode after all, as `\u03b1` does.
static pcre2_code *compile(const Regex *regex, TextKind kind) {
  static pcre2_compile_context *context;
  if (!context)
    context = pcre2_compile_context_create(
        pcre2_general_context_create(allocate_for_pcre, leave_to_collector, NULL));

  // \C could end a match inside a character.
  uint32_t options = PCRE2_ALT_BSUX | PCRE2_NEVER_BACKSLASH_C;
  if (kind != ASCII_TEXT) options |= PCRE2_UTF | PCRE2_UCP;
  if (kind == ANY_TEXT) options |= PCRE2_MATCH_INVALID_UTF;
  if (strchr(regex->flags->bytes, 'i')) options |= PCRE2_CASELESS;
  if (strchr(regex->flags->bytes, 'm')) options |= PCRE2_MULTILINE;
  if (strchr(regex->flags->bytes, 's')) options |= PCRE2_DOTALL;
  if (strchr(regex->flags->bytes, 'x')) options |= PCRE2_EXTENDED;

  int error;
  PCRE2_SIZE offset;
  pcre2_code *code =
      pcre2_compile((PCRE2_SPTR)regex->pattern->bytes, (size_t)regex->pattern->length, options,
                    &error, &offset, context);
  if (!code && kind != ASCII_TEXT)
    throw_error("PCRE compilation error: %s at offset %zu", message_for(error), offset);
  return code;
}

void vitrolib_regex_compile(Regex *regex) {
  Compiled *compiled = NEW(Compiled);
  compiled->code[VALID_TEXT] = compile(regex, VALID_TEXT);
  pcre2_pattern_info(compiled->code[VALID_TEXT], PCRE2_INFO_CAPTURECOUNT, &compiled->group_count);
  regex->compiled = compiled;
}

// Whether the subject is a run of whole characters in the known one, as a lexer's remainders are.
static bool is_known(const Compiled *compiled, const uint8_t *subject, int64_t length) {
  uintptr_t start = (uintptr_t)subject, known_start = (uintptr_t)compiled->known;
  uintptr_t end = start + (uintptr_t)length;
  uintptr_t known_end = known_start + (uintptr_t)compiled->known_length;
  if (start == known_start && end == known_end) return true;
  // Like the whole of a String, a part of it is followed by a byte that can be read.
  return start >= known_start && end <= known_end && !is_continuation_byte(subject[0]) &&
         !is_continuation_byte(subject[length]);
}

static TextKind kind_of(Compiled *compiled, const uint8_t *subject, int64_t length) {
  if (!is_known(compiled, subject, length)) {
    compiled->known = subject;
    compiled->known_length = length;
    compiled->known_kind = vitrolib_is_ascii(subject, length)  ? ASCII_TEXT
                           : vitrolib_is_utf8(subject, length) ? VALID_TEXT
                                                               : ANY_TEXT;
  }
  return compiled->known_kind;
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
enum { LARGEST_KEPT_STACK = 1 << 20 };
static bool has_large_stack;

static void *allocate_for_matching(size_t bytes, void *unused) {
  (void)unused;
  has_large_stack |= bytes > LARGEST_KEPT_STACK;
  return malloc(bytes);
}

static void free_for_matching(void *memory, void *unused) { (void)unused, free(memory); }

// Moves the groups of `latest` to new match data with room for `pair_count`, which is no fewer.
static void renew_match_data(uint32_t pair_count) {
  static pcre2_general_context *context;
  if (!context)
    context = pcre2_general_context_create(allocate_for_matching, free_for_matching, NULL);
  pcre2_match_data *fresh = pcre2_match_data_create(pair_count, context);
  if (!fresh) on_out_of_memory();
  PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(fresh);
  if (latest) memcpy(bounds, latest_bounds, 2 * sizeof *bounds * latest_pair_count);
  pcre2_match_data_free(latest);
  latest = fresh;
  latest_bounds = bounds;
  latest_pair_count = pair_count;
  has_large_stack = false;
}

// `restriction` is one of the library's MATCH_ constants.
bool vitrolib_regex_search(Regex *regex, const uint8_t *subject, int64_t length, int64_t offset,
                           int64_t restriction) {
  static const uint32_t options[] = {0, PCRE2_ANCHORED, PCRE2_ENDANCHORED,
                                     PCRE2_ANCHORED | PCRE2_NOTEMPTY_ATSTART};
  TextKind kind = kind_of(regex->compiled, subject, length);
  const pcre2_code *code = code_for(regex, kind);
  uint32_t pair_count = regex->compiled->group_count + 1;
  if (latest_pair_count < pair_count) renew_match_data(pair_count);
  if (kind == VALID_TEXT) // a search of which must not start inside a character
    while (offset >= 0 && offset < length && is_continuation_byte(subject[offset])) offset++;

  int result = pcre2_match(code, subject, (size_t)length, (size_t)offset,
                           options[restriction] | PCRE2_NO_UTF_CHECK, latest, NULL);
  if (has_large_stack) renew_match_data(latest_pair_count);
  if (result == PCRE2_ERROR_NOMATCH) return false;
  if (result < 0) throw_error("PCRE.exec error: %s", message_for(result));
  // \K inside a lookaround, by way of recursion, could report a match that no caller can slice.
  if (latest_bounds[0] < (size_t)offset || latest_bounds[0] > latest_bounds[1])
    throw_error("PCRE.exec error: \\K moved the start of the match outside it");
  return true;
}

// The index where group `n / 2` of the latest match starts, or if `n` is odd, the index past its
// end. It is 0 for a group that took no part.
int64_t vitrolib_regex_boundary(int64_t n) {
  PCRE2_SIZE offset = latest_bounds[n];
  return offset == PCRE2_UNSET ? 0 : (int64_t)offset + 1;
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
