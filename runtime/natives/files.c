// The file system, for stdlib/base/io/files.jl. Failures are reported as system_error.h says.
#include "runtime/natives/files.h"

#include "runtime/natives/descriptor.h"
#include "runtime/natives/system_error.h"
#include "runtime/natives/table.h"
#include "runtime/object/state.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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
  return check_system_call(stat(path, &status) == 0) ? status.st_size : -1;
}

Value *vitrolib_working_directory(void) {
  char path[PATH_MAX];
  return check_system_call(getcwd(path, sizeof path)) ? string_value(path) : nothing_value;
}

// opendir(3) allocates, which a signal's handler must not.
typedef struct {
  int descriptor;
  ssize_t next, end; // `end` is -1 after a failure
  _Alignas(struct dirent64) char entries[1024];
} Directory;

// NULL at the end, or on failure.
static const char *next_name(Directory *directory) {
  for (;;) {
    if (directory->next == directory->end) {
      directory->next = 0;
      directory->end =
          getdents64(directory->descriptor, directory->entries, sizeof directory->entries);
      if (directory->end <= 0) return NULL;
    }
    const struct dirent64 *entry = (struct dirent64 *)(directory->entries + directory->next);
    directory->next += entry->d_reclen;
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  }
}

typedef struct {
  Directory directory;
  Text names;
} FolderListing;

static void list_names(void *context) {
  FolderListing *listing = context;
  for (const char *name; (name = next_name(&listing->directory));)
    text_printf(&listing->names, "%s/", name);
}

// One string of all the names, each followed by the slash that no name can hold.
Value *vitrolib_list_directory(const char *path) {
  FolderListing listing = {{open_descriptor(path, O_RDONLY | O_DIRECTORY)}};
  if (!check_system_call(listing.directory.descriptor >= 0)) return nothing_value;
  const Thrown *thrown = try_call(list_names, &listing);
  bool is_complete = check_system_call(listing.directory.end == 0);
  close(listing.directory.descriptor);
  if (thrown) throw_again(thrown->exception, thrown->trace);
  return is_complete ? VALUE(new_string(listing.names.bytes, listing.names.length)) : nothing_value;
}

bool vitrolib_make_directory(const char *path, uint32_t mode) {
  return check_system_call(mkdir(path, mode) == 0);
}

// Replaces the last six letters of `path`, and returns a descriptor or -1.
int32_t vitrolib_make_file(char *path) {
  int descriptor = mkostemp(path, O_CLOEXEC);
  check_system_call(descriptor >= 0);
  return descriptor;
}

bool vitrolib_change_directory(const char *path) { return check_system_call(chdir(path) == 0); }

bool vitrolib_rename(const char *from, const char *to) {
  return check_system_call(rename(from, to) == 0);
}

bool vitrolib_link(const char *target, const char *path, bool is_symbolic) {
  return check_system_call((is_symbolic ? symlink : link)(target, path) == 0);
}

// What one link holds; or if `is_whole`, the path with every link followed.
Value *vitrolib_resolve_link(const char *path, bool is_whole) {
  char target[PATH_MAX] = "";
  bool is_found =
      is_whole ? realpath(path, target) != NULL : readlink(path, target, sizeof target - 1) >= 0;
  return check_system_call(is_found) ? string_value(target) : nothing_value;
}

// Each step names an entry of a directory that is already open, so a link that someone puts in the
// place of a directory cannot lead it astray. It removes all that it can, even after a failure.
static bool remove_entry(int parent, const char *name, bool unlocks) {
  if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return true;
  int refusal = errno;
  if (unlinkat(parent, name, AT_REMOVEDIR) == 0) return true;
  if (unlocks && refusal == EISDIR) fchmodat(parent, name, 0700, AT_SYMLINK_NOFOLLOW);
  Directory directory = {openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)};
  if (directory.descriptor < 0 && errno == ENOTDIR) errno = refusal;
  if (!check_system_call(directory.descriptor >= 0)) return false;
  bool is_emptied = true;
  for (const char *inner; (inner = next_name(&directory));)
    is_emptied &= remove_entry(directory.descriptor, inner, unlocks);
  close(directory.descriptor);
  return is_emptied && check_system_call(unlinkat(parent, name, AT_REMOVEDIR) == 0);
}

bool remove_tree(const char *path, bool unlocks) { return remove_entry(AT_FDCWD, path, unlocks); }

bool vitrolib_remove(const char *path, bool recursive) {
  return recursive ? remove_tree(path, false) : check_system_call(remove(path) == 0);
}
