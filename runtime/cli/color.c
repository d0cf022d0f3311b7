// Colour; see color.h.
#include "runtime/cli/color.h"

#include "runtime/cli/console.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ColorChoice color_choice;

bool is_capable_terminal(int descriptor) {
  const char *kind = getenv("TERM");
  return isatty(descriptor) && !(kind && !strcmp(kind, "dumb"));
}

bool has_color(int descriptor) {
  if (color_choice != COLOR_AUTO) return color_choice == COLOR_YES;
  const char *refusal = getenv("NO_COLOR");
  return !(refusal && *refusal) && is_capable_terminal(descriptor);
}

void print_styled(int descriptor, Color color, const char *text) {
  FILE *stream = descriptor == STDOUT_FILENO ? standard_output() : standard_error();
  if (has_color(descriptor))
    fprintf(stream, "\033[1;%dm%s\033[0m", color, text);
  else
    fputs(text, stream);
}
