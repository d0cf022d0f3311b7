// What the system records of a file, for stdlib/base/io/status.jl. Failures are reported as
// system_error.h says.
#include "runtime/natives/descriptor.h"
#include "runtime/natives/fields.h"
#include "runtime/natives/system_error.h"
#include "runtime/natives/table.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static Value *box_unsigned(uint64_t n) { return box_bits(type_UInt64, &n); }

static Value *box_seconds(struct timespec time) {
  return box_bits(type_Float64, &(double){(double)time.tv_sec + (double)time.tv_nsec / 1e9});
}

static Value *status_value(const char *name, const struct stat *status) {
  return BASE_STRUCT(
      StatStruct, FIELD(desc, string_value(name)), FIELD(device, box_unsigned(status->st_dev)),
      FIELD(inode, box_unsigned(status->st_ino)), FIELD(mode, box_unsigned(status->st_mode)),
      FIELD(nlink, box_int((int64_t)status->st_nlink)), FIELD(uid, box_unsigned(status->st_uid)),
      FIELD(gid, box_unsigned(status->st_gid)), FIELD(rdev, box_unsigned(status->st_rdev)),
      FIELD(size, box_int(status->st_size)), FIELD(blksize, box_int(status->st_blksize)),
      FIELD(blocks, box_int(status->st_blocks)), FIELD(mtime, box_seconds(status->st_mtim)),
      FIELD(ctime, box_seconds(status->st_ctim)));
}

// All zeros if there is no such file, and `nothing` on any other failure.
Value *vitrolib_file_status(const char *path, bool follow_links) {
  struct stat status = {0};
  bool is_found = check_system_call((follow_links ? stat : lstat)(path, &status) == 0);
  return is_found || errno == ENOENT || errno == ENOTDIR ? status_value(path, &status)
                                                         : nothing_value;
}

Value *vitrolib_descriptor_status(int32_t descriptor) {
  struct stat status;
  if (!check_system_call(fstat(descriptor, &status) == 0)) return nothing_value;
  return status_value(format("RawFD(%d)", descriptor), &status);
}

bool vitrolib_change_mode(const char *path, uint32_t mode) {
  return check_system_call(chmod(path, mode) == 0);
}

bool vitrolib_change_owner(const char *path, int32_t user, int32_t group) {
  return check_system_call(chown(path, (uid_t)user, (gid_t)group) == 0);
}

bool vitrolib_touch(const char *path) {
  if (utimensat(AT_FDCWD, path, NULL, 0) == 0) return true;
  int descriptor = errno == ENOENT ? open_descriptor(path, O_WRONLY | O_CREAT) : -1;
  return check_system_call(descriptor >= 0 && close(descriptor) == 0);
}
