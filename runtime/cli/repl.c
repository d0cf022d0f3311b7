// The prompt's loop; see repl.h. What needs to understand code is in stdlib/repl/.
#include "runtime/cli/repl.h"

#include "runtime/cli/console.h"
#include "runtime/cli/editor.h"
#include "runtime/cli/finish.h"
#include "runtime/cli/folders.h"
#include "runtime/cli/history.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char banner[] =
    " " VITRO_VERSION ": a subset of Julia, with a compiler you can see through.\n"
    "Type ? and Enter to get started, ?name for help, and Ctrl-D to exit.\n\n";

static const char BLANKS[] = " \t\n";

#define CALL(name, ...)                                                                            \
  vitro_call(vitro_get("Base.Repl." name),                                                         \
             sizeof((VitroValue *[]){__VA_ARGS__}) / sizeof(VitroValue *),                         \
             (VitroValue *[]){__VA_ARGS__})

// A mistake in it is reported, and the prompt starts all the same.
static void run_startup_file(void) {
  char *path = user_path("XDG_CONFIG_HOME", ".config", "startup.jl");
  if (path && access(path, F_OK) == 0 && !vitro_eval_file(path)) report_error();
  vitro_clear_error();
  free(path);
}

void start_repl(const Options *options) {
  require(CALL("start", vitro_bool(has_color(STDOUT_FILENO))));
  if (options->reads_startup_file) run_startup_file();
}

static bool is_unfinished(const char *text) {
  bool result = false;
  return is_code(text) && vitro_to_bool(CALL("is_unfinished", vitro_string(text)), &result) &&
         result;
}

// A failure, such as an unreadable directory, just means that there is nothing to offer.
static Completion complete(const char *before, int width) {
  VitroValue *answer = CALL("complete", vitro_string(before), vitro_int(width));
  int64_t replaced = 0;
  const char *text = vitro_to_string(vitro_element(answer, 1), NULL);
  const char *choices = vitro_to_string(vitro_element(answer, 2), NULL);
  if (!text || !choices || !vitro_to_int(vitro_element(answer, 0), &replaced))
    return (Completion){0, "", ""};
  return (Completion){(int)replaced, text, choices};
}

// Returns false if it was interrupted.
static bool respond(const char *entry) {
  static int count;
  char name[32];
  bool is_help = entry[0] == '?';
  snprintf(name, sizeof name, "REPL[%d]", count += is_code(entry));
  bool succeeded = is_help ? CALL("help", vitro_string(entry + 1))
                           : CALL("respond", vitro_string(entry), vitro_string(name));
  bool is_interrupted = !succeeded && !strcmp(vitro_error()->type, "InterruptException");
  if (is_interrupted && isatty(STDERR_FILENO))
    fputs("\n", standard_error()); // after the terminal's ^C
  if (!succeeded) report_error();
  flush_output();
  vitro_clear_error();
  if (isatty(STDIN_FILENO)) {
    clearerr(stdin); // Ctrl-D or Ctrl-C may have ended the entry's own reading
    putc('\n', standard_output());
  }
  return !is_interrupted;
}

static bool is_blank(const char *text) { return !text[strspn(text, BLANKS)]; }

static bool submit(const char *entry) {
  if (is_blank(entry)) return true;
  add_to_history(entry);
  return respond(entry);
}

// Runs pasted text an entry at a time, as if it were typed. Returns what is left to edit.
static char *submit_pasted(const char *pasted) {
  const char *code = vitro_to_string(CALL("without_prompts", vitro_string(pasted)), NULL);
  char *text = checked(strdup(code ? code : pasted));
  char *rest = text;
  for (int64_t length = 0;
       vitro_to_int(CALL("next_pasted", vitro_string(rest)), &length) && length;) {
    char *entry = rest + strspn(rest, BLANKS);
    rest += length;
    rest[-1] = '\0';
    bool goes_on = true;
    if (entry < rest && *entry) {
      show_entry(entry);
      goes_on = submit(entry);
    }
    rest += goes_on ? strspn(rest, BLANKS) : strlen(rest);
  }
  return memmove(text, rest, strlen(rest) + 1);
}

static void run_with_editor(bool saves_history) {
  start_editor((EditorHooks){is_unfinished, complete});
  if (saves_history) open_history();
  char *draft = NULL;
  for (;;) {
    Entry entry = edit_entry(draft ? draft : "");
    free(draft);
    draft = entry.ending == ENTRY_PASTED ? submit_pasted(entry.text) : NULL;
    if (entry.ending == ENTRY_TYPED) submit(entry.text);
    free(entry.text);
    if (entry.ending == ENTRY_END_OF_INPUT) break;
  }
  free(draft);
}

// Lines until they make a whole entry; NULL at the end of the input.
static char *read_entry(void) {
  char *entry = NULL;
  size_t length = 0;
  FILE *lines = checked(open_memstream(&entry, &length));
  int byte = 0;
  while (byte != EOF && (!length || is_unfinished(entry))) {
    if (isatty(STDIN_FILENO)) print_styled(STDOUT_FILENO, GREEN, length ? "       " : "vitro> ");
    do byte = read_byte();
    while (byte != EOF && putc(byte, lines) != '\n');
    if (ferror(stdin) && errno == EINTR) { // Ctrl-C abandons the entry
      clearerr(stdin);
      rewind(lines);
      byte = putc('\n', standard_output());
    }
    fflush(lines);
    entry[length] = '\0'; // an abandoned entry may have been longer
  }
  fclose(lines);
  if (length) return entry;
  free(entry);
  return NULL;
}

// For a pipe, or a terminal that cannot move its cursor.
static void run_plainly(void) {
  for (char *entry; (entry = read_entry()); free(entry))
    if (!is_blank(entry)) respond(entry);
}

void run_repl(const Options *options) {
  require(vitro_call(vitro_get("Base.Repl.leave_entry"), 0, NULL));
  flush_output();
  bool is_terminal = isatty(STDIN_FILENO);
  if (is_terminal) clearerr(stdin);
  if (options->has_banner && is_terminal) {
    print_styled(STDOUT_FILENO, GREEN, "Vitro");
    fputs(banner, standard_output());
  }
  if (is_terminal && is_capable_terminal(STDOUT_FILENO))
    run_with_editor(options->saves_history);
  else
    run_plainly();
}
