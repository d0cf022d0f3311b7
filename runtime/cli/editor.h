// The line editor: reads one entry, of any number of lines, from the terminal.
#pragma once

#include <stdbool.h>

typedef struct {
  int replaced;        // characters before the cursor
  const char *text;    // takes their place
  const char *choices; // lines to show below the entry, or ""
} Completion;

// What the editor needs to know about the language.
typedef struct {
  bool (*is_unfinished)(const char *entry);
  Completion (*complete)(const char *before_cursor, int width);
} EditorHooks;

void start_editor(EditorHooks language);

typedef struct {
  enum {
    ENTRY_TYPED,
    ENTRY_PASTED, // may hold several entries, or part of one, and is not left on the screen
    ENTRY_CANCELLED,
    ENTRY_END_OF_INPUT,
  } ending;
  char *text; // the caller frees it
} Entry;

// Whether an entry is code. One that starts with `?` asks for help, with `;` is for the shell, and
// with `]` is about packages.
bool is_code(const char *entry);

// Lets the user edit `draft`.
Entry edit_entry(const char *draft);
// Shows an entry as if it had been typed.
void show_entry(const char *text);
