// Drawing; see screen.h. Each drawing starts from the entry's first row and replaces everything
// below. Long lines are left for the terminal to wrap, so that they can be copied whole.
#include "runtime/cli/screen.h"

#include "runtime/cli/console.h"
#include "runtime/cli/syntax.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

// Later lines start under the first one's text.
enum { MARGIN = sizeof "vitro> " - 1, TAB_WIDTH = 4, BUFFER_SIZE = 1 << 16 };

static const char STOP_BRACKETING[] = "\033[?2004l";

static FILE *screen;
static int descriptor;
static struct termios original_modes;

// Of the last drawing.
static int top_row;    // the first of the entry's rows that it shows
static int cursor_row; // counted from that one
static int drawn_width;

static struct winsize screen_size(void) {
  struct winsize size = {0};
  bool is_known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col;
  return is_known ? size : (struct winsize){.ws_row = 24, .ws_col = 80};
}

int screen_width(void) { return screen_size().ws_col; }

int open_screen(void) {
  static char buffer[BUFFER_SIZE]; // a drawing that is written at once does not flicker
  descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  tcgetattr(STDIN_FILENO, &original_modes);
  screen = open_console(descriptor);
  setvbuf(screen, buffer, _IOFBF, sizeof buffer);
  // A row of spaces wraps only if earlier output left a line unfinished, which is then kept.
  fprintf(screen, "%*s\r", screen_width(), "");
  return descriptor;
}

void restore_terminal(void) {
  if (screen && write(descriptor, STOP_BRACKETING, sizeof STOP_BRACKETING - 1) > 0)
    tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
}

void print_to_screen(const char *text) {
  fputs(text, screen);
  fflush(screen);
  clearerr(screen);
}

void bracket_pastes(bool is_on) { print_to_screen(is_on ? "\033[?2004h" : STOP_BRACKETING); }

typedef struct {
  int row, column;
} Position;

// Moves over the entry, and prints the rows from `first` up to `limit`.
typedef struct {
  int width, first, limit;
  Position at, cursor;
  Style style;
} Pen;

static bool is_visible(const Pen *pen) {
  return pen->at.row >= pen->first && pen->at.row < pen->limit;
}

// Returns where the character went.
static Position put(Pen *pen, wchar_t c) {
  if (wcwidth(c) < 0) c = L'\ufffd';
  int width = wcwidth(c);
  if (pen->at.column + width > pen->width) pen->at = (Position){pen->at.row + 1, 0};
  Position start = pen->at;
  if (is_visible(pen)) fprintf(screen, "%lc", (wint_t)c);
  pen->at.column += width;
  return start;
}

static Position put_spaces(Pen *pen, int count) {
  Position start = put(pen, L' ');
  while (--count) put(pen, L' ');
  return start;
}

// The cursor needs a cell after the last character, which may be on a new row.
static Position end_line(Pen *pen) {
  return pen->at.column < pen->width ? pen->at : put(pen, L' ');
}

static Position put_newline(Pen *pen) {
  Position end = end_line(pen);
  bool was_visible = is_visible(pen);
  pen->at = (Position){pen->at.row + 1, 0};
  if (was_visible && is_visible(pen)) fputs("\r\n", screen);
  put_spaces(pen, MARGIN);
  return end;
}

// From the terminal's own palette, so that they suit its background.
static const char *const STYLE_CODES[] = {
    [STYLE_PLAIN] = "0",       [STYLE_KEYWORD] = "0;31",   [STYLE_STRING] = "0;32",
    [STYLE_CONSTANT] = "0;36", [STYLE_MACRO] = "0;35",     [STYLE_COMMENT] = "0;90",
    [STYLE_PAIRED] = "0;1;4",  [STYLE_UNPAIRED] = "0;7;31"};

static void use_style(Pen *pen, Style style) {
  if (style != pen->style) fprintf(screen, "\033[%sm", STYLE_CODES[style]);
  pen->style = style;
}

static Pen trace(View view, int width, int first, int limit) {
  Pen pen = {.width = width, .first = first, .limit = limit};
  bool is_styled = is_visible(&pen) && has_color(descriptor);
  if (is_styled) fprintf(screen, "\033[1;%dm", view.color);
  wchar_t c = 0;
  for (int length; (length = mbtowc(&c, view.prompt, MB_CUR_MAX)) > 0; view.prompt += length)
    put(&pen, c);
  if (is_styled) fputs("\033[0m", screen);
  bool has_styles = view.is_code && first < limit && has_color(descriptor);
  Style *styles = has_styles ? styles_of(view.text, view.cursor, view.end) : NULL;
  for (const wchar_t *at = view.text; at <= view.end; at++) {
    // The first visible character may be the one that wraps out of the row above.
    bool is_near = pen.at.row >= first - 1 && pen.at.row < limit;
    if (styles) use_style(&pen, is_near && at < view.end ? styles[at - view.text] : STYLE_PLAIN);
    Position start = at == view.end ? end_line(&pen)
                     : *at == L'\n' ? put_newline(&pen)
                     : *at == L'\t' ? put_spaces(&pen, TAB_WIDTH)
                                    : put(&pen, *at);
    if (at == view.cursor) pen.cursor = start;
  }
  free(styles);
  return pen;
}

static Pen measure(View view, int width) { return trace(view, width, 0, 0); }

static void move_up(int rows) {
  if (rows > 0) fprintf(screen, "\033[%dA", rows);
}

static void start_over(void) {
  move_up(cursor_row);
  fputs("\r\033[J", screen);
  cursor_row = 0;
}

static void start_drawing(View view, int width) {
  // A terminal that changes its width wraps its lines anew.
  if (drawn_width && width != drawn_width) cursor_row = measure(view, width).cursor.row - top_row;
  drawn_width = width;
  start_over();
}

void draw(View view) {
  struct winsize size = screen_size();
  start_drawing(view, size.ws_col);
  Pen whole = measure(view, size.ws_col);
  int last_top = whole.at.row < size.ws_row ? 0 : whole.at.row - size.ws_row + 1;
  if (top_row > last_top) top_row = last_top;
  if (top_row > whole.cursor.row) top_row = whole.cursor.row;
  if (top_row <= whole.cursor.row - size.ws_row) top_row = whole.cursor.row - size.ws_row + 1;
  int limit = top_row + size.ws_row;
  trace(view, size.ws_col, top_row, limit);
  move_up((whole.at.row < limit ? whole.at.row : limit - 1) - whole.cursor.row);
  fputs("\r", screen);
  if (whole.cursor.column) fprintf(screen, "\033[%dC", whole.cursor.column);
  cursor_row = whole.cursor.row - top_row;
  print_to_screen("");
}

void erase_drawing(void) {
  start_over();
  top_row = drawn_width = 0;
  print_to_screen("");
}

void draw_and_leave(View view, const char *suffix) {
  start_drawing(view, screen_width());
  view.cursor = NULL; // no brackets stay marked
  trace(view, drawn_width, 0, INT_MAX);
  top_row = drawn_width = 0;
  fputs(suffix, screen);
  print_to_screen("\r\n");
}

void clear_screen(void) {
  cursor_row = 0;
  print_to_screen("\033[H\033[2J");
}
