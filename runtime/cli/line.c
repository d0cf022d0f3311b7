// The entry's text; see line.h.
#include "runtime/cli/line.h"

#include "runtime/cli/finish.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *to_utf8(const wchar_t *start, const wchar_t *end) {
  size_t size = (size_t)(end - start) * MB_CUR_MAX + 1;
  char *text = checked(calloc(size, 1));
  wcsnrtombs(text, &start, (size_t)(end - start), size, &(mbstate_t){0});
  return text;
}

wchar_t *to_wide(const char *text) {
  wchar_t *wide = checked(calloc(strlen(text) + 1, sizeof *wide));
  for (wchar_t *at = wide; *text; at++) {
    int length = mbtowc(at, text, MB_CUR_MAX);
    if (length < 0) *at = L'\ufffd';
    text += length < 0 ? 1 : length;
  }
  return wide;
}

char *whole_text(EditLine *editor) {
  return to_utf8(el_wline(editor)->buffer, el_wline(editor)->lastchar);
}

void insert_text(EditLine *editor, const char *text) {
  wchar_t *wide = to_wide(text);
  el_winsertstr(editor, wide);
  free(wide);
}

void replace_text(EditLine *editor, const char *text) {
  const LineInfoW *line = el_wline(editor);
  wchar_t *wide = to_wide(text);
  // Replacing refuses an empty text. Deleting would do for any, but overwrites what Ctrl-Y holds.
  bool is_replaced = el_wreplacestr(editor, wide) == 0;
  move_cursor(editor, line->lastchar);
  if (!is_replaced) el_deletestr(editor, (int)(line->lastchar - line->buffer));
  free(wide);
}

void shift_line(EditLine *editor, int count) {
  const LineInfoW *line = el_wline(editor);
  const wchar_t *start = line_start(editor, line->cursor);
  ptrdiff_t cursor = line->cursor - line->buffer + count;
  char *before = to_utf8(line->buffer, start);
  char *after = to_utf8(count < 0 ? start - count : start, line->lastchar);
  char *text = NULL;
  if (asprintf(&text, "%s%*s%s", before, count < 0 ? 0 : count, "", after) >= 0) {
    replace_text(editor, text);
    move_cursor(editor, line->buffer + cursor);
    free(text);
  }
  free(before);
  free(after);
}

void move_cursor(EditLine *editor, const wchar_t *to) {
  el_cursor(editor, (int)(to - el_wline(editor)->cursor));
}

const wchar_t *line_start(EditLine *editor, const wchar_t *at) {
  while (at > el_wline(editor)->buffer && at[-1] != L'\n') at--;
  return at;
}

const wchar_t *line_end(EditLine *editor, const wchar_t *at) {
  while (at < el_wline(editor)->lastchar && *at != L'\n') at++;
  return at;
}
