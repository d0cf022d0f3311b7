// See valid_runs.h. Each long string that is being searched has its latest run remembered, until
// the collector frees the string. The very latest answer is kept too, until a collection.
#include "runtime/natives/valid_runs.h"

#include "runtime/natives/table.h"
#include "runtime/natives/utf8.h"

#include <assert.h>
#include <gc.h>

enum { SHORT_TEXT = 256 };

typedef struct {
  GC_hidden_pointer text; // which the collector does not follow; 0 once it may be dead
  Run latest;
} Memo;

// The latest question, and its answer.
static struct {
  GC_hidden_pointer text; // 0 after a collection
  int64_t start, stop;
  Run run;
} recent;

static struct {
  Map by_text;         // by hidden pointer
  GC_word collections; // how many there had been when the dead were last dropped
} memos;

// After a collection, a dead string's address may be another's.
static void forget_the_dead(void) {
  GC_word now = GC_get_gc_no();
  if (memos.collections == now) return;
  Map alive = {0};
  for (int i = 0; i < memos.by_text.capacity; i++) {
    Memo *memo = memos.by_text.entries[i].value;
    if (memo && memo->text) map_put(&alive, memos.by_text.entries[i].key, memo);
  }
  memos.by_text = alive;
  recent.text = 0;
  memos.collections = now;
}

static Memo *memo_for(const String *text) {
  GC_hidden_pointer hidden = GC_HIDE_POINTER(text);
  Memo *memo = map_get(&memos.by_text, (void *)hidden);
  if (memo && memo->text) return memo;
  memo = duplicate(&(Memo){hidden, {.start = -1, .stop = -1}}, sizeof *memo);
  if (GC_general_register_disappearing_link((void **)&memo->text, text) == GC_NO_MEMORY)
    on_out_of_memory();
  map_put(&memos.by_text, (void *)hidden, memo);
  return memo;
}

// Where the character that holds the byte at `offset` would start, were it valid.
static int64_t lead_offset(const uint8_t *bytes, int64_t lowest, int64_t offset) {
  int64_t lead = offset;
  while (lead > lowest && lead > offset - 3 && is_continuation_byte(bytes[lead])) lead--;
  return lead;
}

static Run scan(const uint8_t *bytes, Run bounds, int64_t offset) {
  Run run = {offset, offset + utf8_prefix(bytes + offset, bounds.stop - offset), false};
  while (run.start > bounds.start) {
    int64_t lead = lead_offset(bytes, bounds.start, run.start - 1);
    if (!vitrolib_is_utf8(bytes + lead, run.start - lead)) break;
    run.start = lead;
  }
  run.is_ascii = vitrolib_is_ascii(bytes + run.start, run.stop - run.start);
  return run;
}

static bool holds(Run run, const uint8_t *bytes, int64_t offset) {
  return offset == run.stop ||
         (run.start <= offset && offset < run.stop && !is_continuation_byte(bytes[offset]));
}

// The run is found in the whole string, so that it serves for other parts too, such as the
// remainders that a lexer looks at.
static Run long_run(const String *text, Run bounds, int64_t offset) {
  const uint8_t *bytes = (const uint8_t *)text->bytes;
  Memo *memo = memo_for(text);
  Run run = memo->latest;
  if (!holds(run, bytes, offset)) run = scan(bytes, (Run){.stop = text->length}, offset);
  if (run.start < run.stop) memo->latest = run;
  if (run.start < bounds.start) run.start = bounds.start;
  if (run.stop > bounds.stop) run.stop = bounds.stop;
  bool cuts_a_character =
      !holds(memo->latest, bytes, run.start) || !holds(memo->latest, bytes, run.stop);
  return run.start < run.stop && cuts_a_character ? scan(bytes, bounds, offset) : run;
}

const Run *valid_run(const String *text, int64_t start, int64_t stop, int64_t offset) {
  assert(start <= offset && offset <= stop);
  const uint8_t *bytes = (const uint8_t *)text->bytes;
  forget_the_dead();
  if (recent.text == GC_HIDE_POINTER(text) && recent.start == start && recent.stop == stop &&
      holds(recent.run, bytes, offset))
    return &recent.run;
  Run bounds = {.start = start, .stop = stop};
  if (stop - start >= SHORT_TEXT)
    recent.run = long_run(text, bounds, offset);
  else if (vitrolib_is_ascii(bytes + start, stop - start))
    recent.run = (Run){start, stop, true};
  else
    recent.run = scan(bytes, bounds, offset);
  recent.text = GC_HIDE_POINTER(text);
  recent.start = start;
  recent.stop = stop;
  return &recent.run;
}
