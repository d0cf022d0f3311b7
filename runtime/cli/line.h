// The entry in libedit's buffer, which holds wide characters; everything else uses UTF-8.
#pragma once

#include <histedit.h>

// The caller frees both. Bytes that are not UTF-8 become U+FFFD.
char *to_utf8(const wchar_t *start, const wchar_t *end);
wchar_t *to_wide(const char *text);

char *whole_text(EditLine *editor);
void insert_text(EditLine *editor, const char *text);
// Leaves the cursor at the end.
void replace_text(EditLine *editor, const char *text);
// Adds spaces to the start of the cursor's line, or with a negative count takes some away.
void shift_line(EditLine *editor, int count);
void move_cursor(EditLine *editor, const wchar_t *to);

// The ends of the line that holds `at`.
const wchar_t *line_start(EditLine *editor, const wchar_t *at);
const wchar_t *line_end(EditLine *editor, const wchar_t *at);
