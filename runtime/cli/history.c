// The history; see history.h. In its file, "> " starts an entry and two spaces continue one. Each
// entry is appended in a single write, so several sessions can share the file.
#include "runtime/cli/history.h"

#include "runtime/cli/console.h"
#include "runtime/cli/finish.h"
#include "runtime/cli/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char **entries;
static int count, capacity;
static char *path; // NULL if nothing is saved

int history_count(void) { return count; }
const char *history_entry(int index) { return entries[index]; }

static void remember(const char *entry) {
  if (count == capacity) {
    capacity = 2 * capacity + 64;
    entries = checked(reallocarray(entries, (size_t)capacity, sizeof *entries));
  }
  entries[count++] = checked(strdup(entry));
}

static void continue_last(const char *line) {
  char **last = &entries[count - 1];
  size_t length = strlen(*last);
  *last = checked(realloc(*last, length + strlen(line) + 2));
  sprintf(*last + length, "\n%s", line);
}

void open_history(void) {
  path = user_path("XDG_STATE_HOME", ".local/state", "history");
  FILE *file = path ? fopen(path, "re") : NULL;
  if (!file) return;
  char *line = NULL;
  for (size_t size = 0; getline(&line, &size, file) > 0;) {
    line[strcspn(line, "\n")] = '\0';
    if (!strncmp(line, "> ", 2)) remember(line + 2);
    if (!strncmp(line, "  ", 2) && count) continue_last(line + 2);
  }
  free(line);
  fclose(file);
}

// Only the user may read it: an entry can hold a secret.
static int open_for_appending(void) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, 0700); // open() reports any failure that matters
    *slash = '/';
  }
  return open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
}

static void save(const char *entry) {
  char *record = checked(malloc(3 * strlen(entry) + 4));
  char *end = stpcpy(record, "> ");
  for (const char *at = entry; *at; at++) {
    *end++ = *at;
    if (*at == '\n') end = stpcpy(end, "  ");
  }
  *end++ = '\n';
  int file = open_for_appending();
  if (file < 0 || write(file, record, (size_t)(end - record)) != end - record) {
    fprintf(standard_error(), "vitro: cannot save the history in %s: %s\n", path, strerror(errno));
    free(path);
    path = NULL;
  }
  if (file >= 0) close(file);
  free(record);
}

void add_to_history(const char *entry) {
  if (count && !strcmp(entries[count - 1], entry)) return;
  remember(entry);
  if (path) save(entry);
}
