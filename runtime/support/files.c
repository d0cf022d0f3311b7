// The file system, for stdlib/base/io/files.jl. Failures are reported as system_error.h says.
#include "runtime/object/value.h"
#include "runtime/support/system_error.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Value *vitrolib_file_kind(const char *path, bool follow_links) {
  struct stat status;
  if (!check_system_call((follow_links ? stat : lstat)(path, &status) == 0))
    return errno == ENOENT || errno == ENOTDIR ? VALUE(SYM("absent")) : nothing_value;
  if (S_ISREG(status.st_mode)) return VALUE(SYM("file"));
  return VALUE(S_ISDIR(status.st_mode) ? SYM("directory") : SYM("other"));
}

int64_t vitrolib_file_size(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? status.st_size : 0;
}

Value *vitrolib_working_directory(void) {
  char path[PATH_MAX];
  return check_system_call(getcwd(path, sizeof path)) ? string_value(path) : nothing_value;
}

// One string of all the names, each followed by the slash that no name can hold.
Value *vitrolib_list_directory(const char *path) {
  DIR *directory = opendir(path);
  if (!check_system_call(directory)) return nothing_value;
  Text names = {0};
  struct dirent *entry;
  while (errno = 0, entry = readdir(directory))
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      text_printf(&names, "%s/", entry->d_name);
  bool complete = check_system_call(errno == 0);
  closedir(directory);
  return complete ? VALUE(new_string(names.bytes, names.length)) : nothing_value;
}

bool vitrolib_make_directory(const char *path, uint32_t mode) {
  return check_system_call(mkdir(path, mode) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

// Removes a link itself, never what it leads to.
bool vitrolib_remove(const char *path, bool recursive) {
  enum { OPEN_DIRECTORIES = 16 };
  if (!recursive) return check_system_call(remove(path) == 0);
  return check_system_call(nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS) == 0);
}

static LIST(char *) temporary_directories;

static void remove_temporary_directories(void) {
  for (int i = 0; i < temporary_directories.count; i++)
    vitrolib_remove(temporary_directories.items[i], true);
}

Value *vitrolib_make_temporary_directory(const char *template, bool remove_at_exit) {
  char *path = format("%s", template);
  if (!check_system_call(mkdtemp(path))) return nothing_value;
  char absolute[PATH_MAX]; // the working directory may have changed by the end
  if (remove_at_exit && realpath(path, absolute)) {
    if (!temporary_directories.count) {
      atexit(remove_temporary_directories);
      at_quick_exit(remove_temporary_directories); // which is how the command ends
    }
    PUSH(temporary_directories, format("%s", absolute));
  }
  return string_value(path);
}
