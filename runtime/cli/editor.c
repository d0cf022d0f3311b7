// The line editor; see editor.h.
//
// libedit keeps the text, decodes keys, sets the terminal's modes and supplies Emacs's commands.
// It knows of one line only, so this file rebinds the keys that must know of several, and libedit
// draws into /dev/null: screen.c draws instead, whenever the editor is about to wait for a key.
#include "runtime/cli/editor.h"

#include "runtime/cli/console.h"
#include "runtime/cli/finish.h"
#include "runtime/cli/line.h"
#include "runtime/cli/recall.h"
#include "runtime/cli/screen.h"
#include "runtime/cli/syntax.h"
#include "runtime/cli/undo.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wctype.h>

static EditLine *editor;
static const LineInfoW *line;
static EditorHooks hooks;
static const char *pending_draft; // libedit empties its buffer as it starts, so this goes in later
static Entry entry;
static bool is_pasting;

// ---- Showing and reading

// An entry that starts with one of these keys shows it as another prompt.
static const struct {
  char key;
  Color color;
  const char *prompt;
} modes[] = {{'?', YELLOW, "help?> "}, {';', RED, "shell> "}, {']', BLUE, "pkg> "}};
enum { MODE_COUNT = sizeof modes / sizeof *modes };

bool is_code(const char *text) {
  for (int i = 0; i < MODE_COUNT; i++)
    if (*text == modes[i].key) return false;
  return true;
}

static View view_of(const wchar_t *text, const wchar_t *cursor, const wchar_t *end) {
  if (search_prompt()) return (View){search_prompt(), YELLOW, text, cursor, end};
  for (int i = 0; i < MODE_COUNT && text < end; i++)
    if (*text == modes[i].key)
      return (View){modes[i].prompt, modes[i].color, text + 1, cursor, end};
  return (View){"vitro> ", GREEN, text, cursor, end, .is_code = true};
}

static View current_view(void) {
  View view = view_of(line->buffer, line->cursor, line->lastchar);
  if (view.cursor < view.text) move_cursor(editor, view.cursor = view.text);
  return view;
}

void show_entry(const char *text) {
  wchar_t *wide = to_wide(text);
  draw_and_leave(view_of(wide, wide, wide + wcslen(wide)), "");
  free(wide);
}

static bool has_input(void) { return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0; }

// A word such as `end` moves left as its last letter is typed, and back if it becomes `endpoint`.
static void align_closer(wchar_t typed) {
  static int shifted; // by the previous key
  if (shifted && (iswalnum(typed) || typed == L'_')) shift_line(editor, shifted);
  shifted = 0;
  int wanted =
      typed && current_view().is_code ? indentation_of_closer(line->buffer, line->cursor) : -1;
  if (wanted < 0) return;
  int excess = (int)wcsspn(line_start(editor, line->cursor), L" ") - wanted;
  if (excess > 0) shift_line(editor, -(shifted = excess));
}

// libedit has no hook for the end of a command, so this looks at what the last key did.
static void finish_key(wchar_t key) {
  static ptrdiff_t length; // before the key
  bool was_inserted = key >= L' ' && line->lastchar - line->buffer == length + 1 &&
                      line->cursor > line->buffer && line->cursor[-1] == key;
  align_closer(was_inserted ? key : 0);
  note_edit(editor, was_inserted ? key : 0);
  length = line->lastchar - line->buffer;
}

// A byte at a time, so that what follows the entry is left for the program to read.
static int read_character(EditLine *unused, wchar_t *character) {
  (void)unused;
  if (pending_draft) insert_text(editor, pending_draft);
  static wchar_t last_key;
  if (!is_pasting && !search_prompt()) finish_key(pending_draft ? 0 : last_key);
  pending_draft = NULL;
  for (mbstate_t state = {0};;) {
    View view = current_view();
    if (!is_pasting && !has_input()) draw(view);
    char byte = 0;
    ssize_t count = read(STDIN_FILENO, &byte, 1);
    if (count < 0 && (has_awaited_input() || errno == EINTR)) continue;
    if (count <= 0) return 0;
    size_t length = mbrtowc(character, &byte, 1, &state);
    if (length <= 1) {
      last_key = *character;
      return 1;
    }
    if (length == (size_t)-1) state = (mbstate_t){0}; // not UTF-8, and dropped
  }
}

// ---- Commands. libedit calls each with the key that was pressed.

#define COMMAND(name)                                                                              \
  static unsigned char name(__attribute__((unused)) EditLine *self,                                \
                            __attribute__((unused)) wint_t key)

static int indentation(const wchar_t *start) {
  const wchar_t *at = start;
  while (at < line->cursor && *at == L' ') at++;
  return (int)(at - start);
}

static void insert_spaces(int count) {
  while (count-- > 0) el_winsertstr(editor, L" ");
}

// Keys that are already waiting come from a paste, which brings its own indentation.
COMMAND(new_line) {
  int count = has_input() ? 0 : indentation_after(line->buffer, line->cursor);
  el_winsertstr(editor, L"\n");
  insert_spaces(count);
  return CC_REFRESH;
}

static unsigned char end_entry(int ending) {
  entry = (Entry){ending, whole_text(editor)};
  if (ending == ENTRY_PASTED)
    erase_drawing();
  else
    draw_and_leave(current_view(), ending == ENTRY_CANCELLED ? "^C\r\n" : "");
  return CC_NEWLINE;
}

// With no `terminator`, reads the keys that are waiting.
static void insert_input_until(const wchar_t *terminator) {
  size_t length = terminator ? wcslen(terminator) : 0;
  size_t matched = 0;
  is_pasting = true;
  for (wchar_t c = 0, previous = 0; terminator ? matched < length : has_input(); previous = c) {
    if (el_wgetc(editor, &c) != 1) break;
    if (terminator && c == terminator[matched]) {
      matched++;
      continue;
    }
    matched = 0;
    bool is_newline = c == L'\r' || (c == L'\n' && previous != L'\r');
    if (is_newline || c == L'\t' || c >= L' ')
      el_winsertstr(editor, (wchar_t[]){is_newline ? L'\n' : c, 0});
  }
  is_pasting = false;
}

COMMAND(paste) {
  insert_input_until(L"\033[201~");
  return line->cursor == line->lastchar ? end_entry(ENTRY_PASTED) : CC_REFRESH;
}

static bool starts_with_prompt(const char *text) {
  return !strncmp(text, "julia> ", 7) || !strncmp(text, "vitro> ", 7);
}

COMMAND(enter) {
  char *text = whole_text(editor);
  bool is_transcript = starts_with_prompt(text); // from a terminal that does not mark pastes
  bool is_unfinished = !is_transcript && hooks.is_unfinished(text);
  free(text);
  if (!is_transcript) return is_unfinished ? new_line(self, key) : end_entry(ENTRY_TYPED);
  move_cursor(editor, line->lastchar);
  el_winsertstr(editor, L"\n");
  insert_input_until(NULL);
  return end_entry(ENTRY_PASTED);
}

COMMAND(cancel) { return end_entry(ENTRY_CANCELLED); }

// The cursor's column if only spaces precede it on its line, and otherwise -1.
static int column_in_indentation(void) {
  const wchar_t *start = line_start(editor, line->cursor);
  return start + indentation(start) == line->cursor ? indentation(start) : -1;
}

COMMAND(tab) {
  int column = column_in_indentation();
  if (column >= 0) {
    insert_spaces(INDENT - column % INDENT);
    return CC_REFRESH;
  }
  char *before = to_utf8(line->buffer, line->cursor);
  Completion completion = hooks.complete(before, screen_width());
  free(before);
  el_deletestr(editor, completion.replaced);
  insert_text(editor, completion.text);
  if (*completion.choices) {
    draw_and_leave(current_view(), "");
    print_to_screen(completion.choices);
  }
  return CC_REFRESH;
}

// In the indentation, it goes back a whole level.
COMMAND(backspace) {
  int column = column_in_indentation();
  int count = column > 0 ? (column - 1) % INDENT + 1 : 1;
  // This key is bound to libedit's own command, which leaves alone what Ctrl-Y holds.
  el_wpush(editor, &L"\b\b\b\b"[INDENT - count]);
  return CC_NORM;
}

// Keeps the column as far as the other line allows.
static void move_to_line(const wchar_t *start) {
  ptrdiff_t column = line->cursor - line_start(editor, line->cursor);
  const wchar_t *end = line_end(editor, start);
  move_cursor(editor, column < end - start ? start + column : end);
}

COMMAND(up) {
  const wchar_t *start = line_start(editor, line->cursor);
  if (start > line->buffer)
    move_to_line(line_start(editor, start - 1));
  else
    recall_by_prefix(editor, OLDER);
  return CC_REFRESH;
}

COMMAND(down) {
  const wchar_t *end = line_end(editor, line->cursor);
  if (end < line->lastchar)
    move_to_line(end + 1);
  else
    recall_by_prefix(editor, NEWER);
  return CC_REFRESH;
}

COMMAND(older) {
  recall_by_prefix(editor, OLDER);
  return CC_REFRESH;
}

COMMAND(newer) {
  recall_by_prefix(editor, NEWER);
  return CC_REFRESH;
}

COMMAND(search) {
  search_history(editor);
  return CC_REFRESH;
}

COMMAND(home) {
  move_cursor(editor, line_start(editor, line->cursor));
  return CC_REFRESH;
}

COMMAND(end) {
  move_cursor(editor, line_end(editor, line->cursor));
  return CC_REFRESH;
}

// At the end of a line, it joins the next one.
COMMAND(kill_to_end) {
  int count = (int)(line_end(editor, line->cursor) - line->cursor);
  if (!count && line->cursor < line->lastchar) count = 1;
  el_cursor(editor, count);
  el_deletestr(editor, count);
  return CC_REFRESH;
}

COMMAND(kill_to_start) {
  el_deletestr(editor, (int)(line->cursor - line_start(editor, line->cursor)));
  return CC_REFRESH;
}

COMMAND(undo) {
  step_through_edits(editor, OLDER);
  return CC_REFRESH;
}

COMMAND(redo) {
  step_through_edits(editor, NEWER);
  return CC_REFRESH;
}

COMMAND(clear) {
  clear_screen();
  return CC_REFRESH;
}

COMMAND(suspend) {
  draw_and_leave(current_view(), "");
  bracket_pastes(false);
  el_set(editor, EL_PREP_TERM, 0);
  kill(0, SIGTSTP);
  el_set(editor, EL_PREP_TERM, 1);
  bracket_pastes(true);
  return CC_REFRESH;
}

// What follows ESC [ for a special key, and the bound keys that it stands for.
static const wchar_t *const sequences[][2] = {
    {L"A", L"\033OA"},   {L"B", L"\033OB"},   {L"C", L"\033OC"},   {L"D", L"\033OD"},
    {L"H", L"\033OH"},   {L"1~", L"\033OH"},  {L"7~", L"\033OH"},  {L"F", L"\033OF"},
    {L"4~", L"\033OF"},  {L"8~", L"\033OF"},  {L"3~", L"\030d"},   {L"5~", L"\033p"},
    {L"6~", L"\033n"},   {L"1;5C", L"\033f"}, {L"1;3C", L"\033f"}, {L"1;5D", L"\033b"},
    {L"1;3D", L"\033b"},
};

// Reads the whole sequence, where libedit would insert the tail of one that it does not know.
COMMAND(special_key) {
  enum { LONGEST = 31 };
  wchar_t sequence[LONGEST + 1] = {0};
  for (wchar_t *at = sequence; at < sequence + LONGEST; at++)
    if (el_wgetc(editor, at) != 1 || *at >= L'@') break;
  if (!wcscmp(sequence, L"200~")) return paste(self, key);
  for (size_t i = 0; i < sizeof sequences / sizeof *sequences; i++)
    if (!wcscmp(sequence, sequences[i][0])) el_wpush(editor, sequences[i][1]);
  return CC_NORM;
}

// ---- Setting up

static const struct {
  const wchar_t *name;
  unsigned char (*command)(EditLine *, wint_t); // NULL for one of libedit's own
  const wchar_t *keys[3];                       // in the notation of editrc(5)
} bindings[] = {
    {L"enter", enter, {L"^M", L"^J"}},
    {L"new-line", new_line, {L"\\e^M", L"\\e^J"}},
    {L"cancel", cancel, {L"^C"}},
    {L"special-key", special_key, {L"\\e["}},
    {L"tab", tab, {L"^I"}},
    {L"backspace", backspace, {L"^?"}},
    {L"up", up, {L"\\eOA"}},
    {L"down", down, {L"\\eOB"}},
    {L"older", older, {L"^P", L"\\ep"}},
    {L"newer", newer, {L"^N", L"\\en"}},
    {L"search", search, {L"^R"}},
    {L"home", home, {L"^A", L"\\eOH"}},
    {L"end", end, {L"^E", L"\\eOF"}},
    {L"kill-to-end", kill_to_end, {L"^K"}},
    {L"kill-to-start", kill_to_start, {L"^U"}},
    {L"undo", undo, {L"^_", L"^X^U"}},
    {L"redo", redo, {L"\\e_"}},
    {L"clear", clear, {L"^L"}},
    {L"suspend", suspend, {L"^Z"}},
    {L"em-delete-prev-char", NULL, {L"^H"}},
    {L"ed-delete-next-char", NULL, {L"^Xd"}},
    {L"ed-delete-prev-word", NULL, {L"^W"}},
    {L"ed-ignore", NULL, {L"\\ex", L"\\eX"}}, // these would prompt where no one can see
};

void start_editor(EditorHooks language) {
  hooks = language;
  setlocale(LC_CTYPE, "C.UTF-8"); // source code is UTF-8, whatever the user's locale
  FILE *nowhere = fopen("/dev/null", "we");
  if (!nowhere) fail("cannot open /dev/null: %s", strerror(errno));
  int terminal = open_screen();
  editor = checked(el_init_fd("vitro", stdin, nowhere, nowhere, STDIN_FILENO, terminal, terminal));
  line = el_wline(editor);
  el_set(editor, EL_EDITOR, "emacs");
  el_wset(editor, EL_GETCFN, read_character);
  // While editing, Ctrl-C, Ctrl-S and Ctrl-Z are keys, and line endings arrive as they were sent.
  el_set(editor, EL_SETTY, "-d", "-isig", "-ixon", "-icrnl", "-inlcr", NULL);
  for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
    if (bindings[i].command) el_wset(editor, EL_ADDFN, bindings[i].name, L"", bindings[i].command);
    for (const wchar_t *const *key = bindings[i].keys; *key; key++)
      el_wset(editor, EL_BIND, *key, bindings[i].name, NULL);
  }
}

Entry edit_entry(const char *draft) {
  pending_draft = draft;
  entry = (Entry){ENTRY_END_OF_INPUT, NULL};
  el_set(editor, EL_PREP_TERM, 1);
  bracket_pastes(true);
  int count = 0;
  el_wgets(editor, &count);
  if (entry.ending == ENTRY_END_OF_INPUT) show_entry("");
  bracket_pastes(false);
  stop_recalling();
  forget_edits();
  return entry;
}
