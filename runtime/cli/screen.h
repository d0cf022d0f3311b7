// Drawing the entry that is being edited.
#pragma once

#include "runtime/cli/color.h"

#include <stdbool.h>
#include <wchar.h>

typedef struct {
  const char *prompt;
  Color color;
  const wchar_t *text, *cursor, *end;
  bool is_code; // and so has syntax colours
} View;

// Takes over the terminal that standard output is now, even if a program redirects that later.
// Returns its descriptor.
int open_screen(void);
// Undoes the editor's settings. Safe in a signal's handler.
void restore_terminal(void);

int screen_width(void);
void print_to_screen(const char *text);
// Whether the terminal marks the start and end of pasted text.
void bracket_pastes(bool is_on);

// Replaces the last drawing. Of an entry taller than the terminal, it shows the cursor's part.
void draw(View view);
// Draws all of it for the last time, followed by `suffix`, and moves to the next line.
void draw_and_leave(View view, const char *suffix);
void erase_drawing(void);
void clear_screen(void);
