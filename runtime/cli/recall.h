// Bringing entries back from the history into the editor.
#pragma once

#include <histedit.h>

typedef enum { OLDER = -1, NEWER = 1 } Direction;

// Replaces the text with the next entry that starts with what the user typed. Past the newest one
// comes the typed text itself.
void recall_by_prefix(EditLine *editor, Direction direction);
void stop_recalling(void);

// Reads keys and shows the entry that contains them, until some other key ends the search.
void search_history(EditLine *editor);
// The prompt to show during that, and otherwise NULL.
const char *search_prompt(void);
