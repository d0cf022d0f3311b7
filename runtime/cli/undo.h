// Undoing edits. Each step keeps the entry's whole text, so no command need know how to be undone.
#pragma once

#include "runtime/cli/recall.h"

// Call between keys, with the character that the last one typed, or 0. A word is one step.
void note_edit(EditLine *editor, wchar_t typed);
// OLDER undoes a step, and NEWER does it again.
void step_through_edits(EditLine *editor, Direction direction);
void forget_edits(void);
