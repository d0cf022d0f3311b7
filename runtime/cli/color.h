// Whether output is coloured.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum { COLOR_AUTO, COLOR_YES, COLOR_NO } ColorChoice;
extern ColorChoice color_choice;

// A terminal that obeys escape sequences.
bool is_capable_terminal(FILE *stream);
bool has_color(FILE *stream);

typedef enum { RED = 31, GREEN = 32, YELLOW = 33 } Color;
// Bold and coloured, or else as it is.
void print_styled(FILE *stream, Color color, const char *text);
