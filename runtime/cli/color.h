// Whether output is coloured.
#pragma once

#include <stdbool.h>

typedef enum { COLOR_AUTO, COLOR_YES, COLOR_NO } ColorChoice;
extern ColorChoice color_choice;

// A terminal that obeys escape sequences.
bool is_capable_terminal(int descriptor);
bool has_color(int descriptor);

typedef enum { RED = 31, GREEN = 32, YELLOW = 33, BLUE = 34 } Color;
// Bold and coloured, or else as it is, on the standard output or error.
void print_styled(int descriptor, Color color, const char *text);
