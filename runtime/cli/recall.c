// Searching the history; see recall.h.
#include "runtime/cli/recall.h"

#include "runtime/cli/history.h"
#include "runtime/cli/line.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ttydefaults.h>

enum { LONGEST_SEARCH = 100, DELETE = 0x7f };

static char *typed;  // the text before the first recall; NULL if there has been none
static int position; // of the entry that is shown, or history_count() for `typed`
static char prompt[4 * LONGEST_SEARCH + 32];

void stop_recalling(void) {
  free(typed);
  typed = NULL;
}

static const char *text_at(int index) {
  return index < history_count() ? history_entry(index) : typed;
}

void recall_by_prefix(EditLine *editor, Direction direction) {
  char *shown = whole_text(editor);
  // Editing a recalled entry starts a new search.
  if (!typed || strcmp(shown, text_at(position)) != 0) {
    stop_recalling();
    typed = whole_text(editor);
    position = history_count();
  }
  for (int i = position + direction; i >= 0 && i <= history_count(); i += direction) {
    bool is_repeat = i < history_count() && !strcmp(text_at(i), shown);
    if (is_repeat || strncmp(text_at(i), typed, strlen(typed)) != 0) continue;
    position = i;
    replace_text(editor, text_at(i));
    break;
  }
  free(shown);
}

const char *search_prompt(void) { return *prompt ? prompt : NULL; }

// The nearest entry from `start` on that contains `pattern` and is not `unwanted`; -1 if none.
static int find_containing(const char *pattern, int start, Direction direction,
                           const char *unwanted) {
  for (int i = start; i >= 0 && i < history_count(); i += direction)
    if (strstr(history_entry(i), pattern) && strcmp(history_entry(i), unwanted) != 0) return i;
  return -1;
}

static void show_match(EditLine *editor, int index, const wchar_t *pattern) {
  wchar_t *wide = to_wide(history_entry(index));
  const wchar_t *match = wcsstr(wide, pattern);
  replace_text(editor, history_entry(index));
  if (match) move_cursor(editor, el_wline(editor)->buffer + (match - wide));
  free(wide);
}

void search_history(EditLine *editor) {
  char *original = whole_text(editor);
  wchar_t pattern[LONGEST_SEARCH + 1] = {0};
  int length = 0;
  int shown = history_count() - 1;
  bool has_match = false;
  wchar_t key = 0;
  snprintf(prompt, sizeof prompt, "search ``: ");
  while (el_wgetc(editor, &key) == 1) {
    bool is_step = key == CTRL('R') || key == CTRL('S');
    if (key == DELETE || key == CTRL('H')) {
      if (length) pattern[--length] = L'\0';
      shown = history_count() - 1;
    } else if (key >= L' ') {
      if (length < LONGEST_SEARCH) pattern[length++] = key;
    } else if (!is_step) {
      break;
    }
    char *text = to_utf8(pattern, pattern + length);
    int found = find_containing(text, shown, key == CTRL('S') ? NEWER : OLDER,
                                is_step && has_match ? history_entry(shown) : "");
    if (found >= 0) show_match(editor, shown = found, pattern);
    has_match |= found >= 0;
    snprintf(prompt, sizeof prompt, "%s `%s`: ", found >= 0 ? "search" : "no match for", text);
    free(text);
  }
  *prompt = '\0';
  if (key == CTRL('C') || key == CTRL('G'))
    replace_text(editor, original);
  else if (key == L'\r' || key == L'\n' || key == L'\t')
    move_cursor(editor, el_wline(editor)->lastchar);
  else
    el_wpush(editor, (wchar_t[]){key, L'\0'}); // it has its usual meaning
  free(original);
}
