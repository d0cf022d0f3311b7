// Recent answers about pairs of types. They spare dispatch and inference from repeating a search,
// and keep the work on a type that shares its parts in proportion to the parts, not to the whole.
#include "runtime/types/internal.h"

#include <string.h>

enum { FEWEST_SLOTS = 256, MOST_SLOTS = 32768 };

typedef struct {
  Question question;
  const Value *a, *b;
  Value *answer;
} Entry;

// Open addressing. An answer keeps its types alive, so at its largest the table starts afresh.
static struct {
  Entry *slots;
  size_t count, capacity;
} table;

// The entry for the same question as `key`, or the empty slot where it belongs.
static Entry *slot_for(const Entry *key) {
  size_t i = hash_mix((uintptr_t)key->a * 31 + key->question, (uintptr_t)key->b);
  for (;; i++) {
    Entry *slot = &table.slots[i & (table.capacity - 1)];
    if (!slot->a || (slot->a == key->a && slot->b == key->b && slot->question == key->question))
      return slot;
  }
}

static void make_room(void) {
  if (table.capacity == MOST_SLOTS) {
    forget_answers();
    return;
  }
  const Entry *old = table.slots;
  size_t old_capacity = table.capacity;
  size_t capacity = old ? 2 * old_capacity : FEWEST_SLOTS;
  table.slots = NEW_ARRAY(Entry, capacity);
  table.capacity = capacity;
  for (size_t i = 0; old && i < old_capacity; i++)
    if (old[i].a) *slot_for(&old[i]) = old[i];
}

Value *remembered(Question question, Value *a, Value *b, Value *(*work_out)(Value *, Value *)) {
  Entry entry = {question, a, b, NULL};
  const Entry *known = table.slots ? slot_for(&entry) : NULL;
  if (known && known->a) return known->answer;
  entry.answer = work_out(a, b);
  if (2 * table.count >= table.capacity) make_room();
  *slot_for(&entry) = entry;
  table.count++;
  return entry.answer;
}

// The slots stay, as in map_clear().
void forget_answers(void) {
  if (table.slots) memset(table.slots, 0, table.capacity * sizeof(Entry));
  table.count = 0;
}
