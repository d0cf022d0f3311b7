// Colour; see color.h.
#include "runtime/cli/color.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ColorChoice color_choice;

bool is_capable_terminal(FILE *stream) {
  const char *kind = getenv("TERM");
  return isatty(fileno(stream)) && !(kind && !strcmp(kind, "dumb"));
}

bool has_color(FILE *stream) {
  if (color_choice != COLOR_AUTO) return color_choice == COLOR_YES;
  const char *refusal = getenv("NO_COLOR");
  return !(refusal && *refusal) && is_capable_terminal(stream);
}

void print_styled(FILE *stream, Color color, const char *text) {
  if (has_color(stream))
    fprintf(stream, "\033[1;%dm%s\033[0m", color, text);
  else
    fputs(text, stream);
}
