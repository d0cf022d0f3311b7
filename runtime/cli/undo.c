// Undoing edits; see undo.h.
#include "runtime/cli/undo.h"

#include "runtime/cli/finish.h"
#include "runtime/cli/line.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum { MOST_STEPS = 256 };

typedef struct {
  wchar_t *text;
  size_t length;
  ptrdiff_t cursor;
} Step;

// A ring of the steps from `oldest` to `newest`. Those after `current` have been undone.
static Step steps[MOST_STEPS];
static int oldest, current = -1, newest = -1;
static bool is_typing; // the current step is a word that may go on

static Step *step_at(int index) { return &steps[index % MOST_STEPS]; }

void forget_edits(void) {
  for (int i = 0; i < MOST_STEPS; i++) {
    free(steps[i].text);
    steps[i].text = NULL;
  }
  oldest = 0;
  current = newest = -1;
  is_typing = false;
}

void note_edit(EditLine *editor, wchar_t typed) {
  const LineInfoW *line = el_wline(editor);
  size_t length = (size_t)(line->lastchar - line->buffer);
  bool is_changed = current < 0 || step_at(current)->length != length ||
                    wmemcmp(step_at(current)->text, line->buffer, length) != 0;
  if (is_changed) {
    if (!is_typing || !typed || typed == L' ') current++;
    newest = current;
    if (newest - oldest == MOST_STEPS) oldest++;
    Step *step = step_at(current);
    step->text = checked(reallocarray(step->text, length + 1, sizeof *step->text));
    step->length = length;
    wmemcpy(step->text, line->buffer, length);
  }
  step_at(current)->cursor = line->cursor - line->buffer;
  is_typing = is_changed && typed;
}

void step_through_edits(EditLine *editor, Direction direction) {
  if (current + direction < oldest || current + direction > newest) return;
  current += direction;
  const Step *step = step_at(current);
  char *text = to_utf8(step->text, step->text + step->length);
  replace_text(editor, text);
  move_cursor(editor, el_wline(editor)->buffer + step->cursor);
  free(text);
}
