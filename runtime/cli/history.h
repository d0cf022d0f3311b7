// The entries typed so far, in this session and earlier ones.
#pragma once

// Loads the history file, and makes add_to_history() append to it.
void open_history(void);
void add_to_history(const char *entry);

int history_count(void);
// The oldest is 0.
const char *history_entry(int index);
