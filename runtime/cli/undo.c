// Undoing edits; see undo.h.
#include "runtime/cli/undo.h"

#include "runtime/cli/finish.h"
#include "runtime/cli/line.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char *text;
  ptrdiff_t cursor;
} Step;

static Step *steps;
static int count, current = -1; // the steps after the current one have been undone
static bool is_typing;          // the current step is a word that may go on

static void keep_only(int kept) {
  while (count > kept) free(steps[--count].text);
  current = count - 1;
}

void forget_edits(void) {
  keep_only(0);
  is_typing = false;
}

void note_edit(EditLine *editor, wchar_t typed) {
  Step now = {whole_text(editor), el_wline(editor)->cursor - el_wline(editor)->buffer};
  if (count && !strcmp(now.text, steps[current].text)) {
    free(now.text);
    steps[current].cursor = now.cursor;
    is_typing = false;
    return;
  }
  keep_only(is_typing && typed && typed != L' ' ? current : current + 1);
  steps = checked(reallocarray(steps, (size_t)count + 1, sizeof *steps));
  steps[current = count++] = now;
  is_typing = typed != 0;
}

void step_through_edits(EditLine *editor, Direction direction) {
  if (current + direction < 0 || current + direction >= count) return;
  current += direction;
  replace_text(editor, steps[current].text);
  move_cursor(editor, el_wline(editor)->buffer + steps[current].cursor);
}
