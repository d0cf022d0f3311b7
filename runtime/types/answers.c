// Recent answers about pairs of types. They spare dispatch and inference from repeating a search,
// and keep the work on a type that shares its parts in proportion to the parts, not to the whole.
#include "runtime/types/internal.h"

#include <string.h>

typedef struct {
  const Value *a, *b;
  Value *answer;
} Entry;
static Entry entries[QUESTION_COUNT][256];

Value *remembered(Question question, Value *a, Value *b, Value *(*work_out)(Value *, Value *)) {
  Entry *entry = &entries[question][hash_mix((uintptr_t)a * 31, (uintptr_t)b) % COUNT_OF(*entries)];
  if (entry->a == a && entry->b == b) return entry->answer;
  Value *answer = work_out(a, b);
  *entry = (Entry){a, b, answer};
  return answer;
}

void forget_answers(void) { memset(entries, 0, sizeof entries); }
