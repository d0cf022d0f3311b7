// Regular expressions, for stdlib/base/text/regex.jl. PCRE2 compiles a pattern into the collected
// heap, so a Regex needs no freeing. Its machine-code matcher is not used: that would.
#include "runtime/object/error.h"
#include "runtime/support/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

// PCRE2 checks a subject's UTF-8 at every search, which makes finding all matches quadratic. So a
// subject is checked here, once, and only an invalid one takes the code that PCRE2 checks for.
typedef struct {
  pcre2_code *for_valid_text, *for_any_text; // the second is compiled when first needed
  // The latest valid subject. Holding it keeps its address from being reused for other text.
  const uint8_t *valid_subject;
  int64_t valid_length;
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

static pcre2_code *compile(const Regex *regex, uint32_t options) {
  static pcre2_compile_context *context;
  if (!context)
    context = pcre2_compile_context_create(
        pcre2_general_context_create(allocate_for_pcre, leave_to_collector, NULL));

  // \C could end a match inside a character.
  options |= PCRE2_UTF | PCRE2_UCP | PCRE2_ALT_BSUX | PCRE2_NEVER_BACKSLASH_C;
  if (strchr(regex->flags->bytes, 'i')) options |= PCRE2_CASELESS;
  if (strchr(regex->flags->bytes, 'm')) options |= PCRE2_MULTILINE;
  if (strchr(regex->flags->bytes, 's')) options |= PCRE2_DOTALL;
  if (strchr(regex->flags->bytes, 'x')) options |= PCRE2_EXTENDED;

  int error;
  PCRE2_SIZE offset;
  pcre2_code *code =
      pcre2_compile((PCRE2_SPTR)regex->pattern->bytes, (size_t)regex->pattern->length, options,
                    &error, &offset, context);
  if (!code) throw_error("PCRE compilation error: %s at offset %zu", message_for(error), offset);
  return code;
}

void vitrolib_regex_compile(Regex *regex) {
  Compiled *compiled = NEW(Compiled);
  compiled->for_valid_text = compile(regex, 0);
  pcre2_pattern_info(compiled->for_valid_text, PCRE2_INFO_CAPTURECOUNT, &compiled->group_count);
  regex->compiled = compiled;
}

static const pcre2_code *code_for(const Regex *regex, const uint8_t *subject, int64_t length) {
  Compiled *compiled = regex->compiled;
  bool is_known = subject == compiled->valid_subject && length == compiled->valid_length;
  if (is_known || vitrolib_is_utf8(subject, length)) {
    compiled->valid_subject = subject;
    compiled->valid_length = length;
    return compiled->for_valid_text;
  }
  if (!compiled->for_any_text) compiled->for_any_text = compile(regex, PCRE2_MATCH_INVALID_UTF);
  return compiled->for_any_text;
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
  if (latest)
    memcpy(pcre2_get_ovector_pointer(fresh), pcre2_get_ovector_pointer(latest),
           2 * sizeof(PCRE2_SIZE) * pcre2_get_ovector_count(latest));
  pcre2_match_data_free(latest);
  latest = fresh;
  has_large_stack = false;
}

static void make_room_for_groups(uint32_t group_count) {
  if (!latest || pcre2_get_ovector_count(latest) <= group_count) renew_match_data(group_count + 1);
}

// `restriction` is one of the library's MATCH_ constants.
bool vitrolib_regex_search(Regex *regex, const uint8_t *subject, int64_t length, int64_t offset,
                           int64_t restriction) {
  static const uint32_t options[] = {0, PCRE2_ANCHORED, PCRE2_ENDANCHORED,
                                     PCRE2_ANCHORED | PCRE2_NOTEMPTY_ATSTART};
  const pcre2_code *code = code_for(regex, subject, length);
  make_room_for_groups(regex->compiled->group_count);
  if (code == regex->compiled->for_valid_text) // which must not start inside a character
    while (offset >= 0 && offset < length && is_continuation_byte(subject[offset])) offset++;

  int result = pcre2_match(code, subject, (size_t)length, (size_t)offset,
                           options[restriction] | PCRE2_NO_UTF_CHECK, latest, NULL);
  if (has_large_stack) renew_match_data(pcre2_get_ovector_count(latest));
  if (result == PCRE2_ERROR_NOMATCH) return false;
  if (result < 0) throw_error("PCRE.exec error: %s", message_for(result));
  // \K inside a lookaround, by way of recursion, could report a match that no caller can slice.
  const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(latest);
  if (bounds[0] < (size_t)offset || bounds[0] > bounds[1])
    throw_error("PCRE.exec error: \\K moved the start of the match outside it");
  return true;
}

// The index where group `n / 2` of the latest match starts, or if `n` is odd, the index past its
// end. It is 0 for a group that took no part.
int64_t vitrolib_regex_boundary(int64_t n) {
  PCRE2_SIZE offset = pcre2_get_ovector_pointer(latest)[n];
  return offset == PCRE2_UNSET ? 0 : (int64_t)offset + 1;
}

int64_t vitrolib_regex_group_count(Regex *regex) { return regex->compiled->group_count; }

// The group's name, or its number if it has none.
Value *vitrolib_regex_group_key(Regex *regex, int64_t group) {
  const pcre2_code *code = regex->compiled->for_valid_text;
  uint32_t count, entry_size;
  PCRE2_SPTR entry; // two bytes of group number, high one first, then the name
  pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
  pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &entry);
  for (uint32_t i = 0; i < count; i++, entry += entry_size)
    if ((entry[0] << 8 | entry[1]) == group) return string_value((const char *)entry + 2);
  return box_int(group);
}
