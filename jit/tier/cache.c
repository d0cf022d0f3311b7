// The code cache, as a file for each image; see cache.h.
//
// A file is written under another name and then renamed, so a reader sees all of it or none,
// whatever else is running or gets killed. It starts with a checksum of its key and its image. The
// files are spread over sixteen *shards*, each a folder that is trimmed by itself.
#include "jit/tier/cache.h"

#define XXH_INLINE_ALL
#include <cpuid.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { SHARD_BYTES = 4 << 20, LARGEST_FILE = SHARD_BYTES / 4, KEY_DIGITS = 32 };

typedef struct {
  XXH128_hash_t key;
  char shard[PATH_MAX - 64], path[PATH_MAX];
} Entry;

static uint64_t seed;

// These are what LLVM reads to choose its instructions.
static void hash_build_and_processor(void) {
  static const unsigned leaves[][2] = {{0, 0},   {1, 0},    {7, 0},          {7, 1},
                                       {0xd, 1}, {0x14, 0}, {0x80000001, 0}, {0x80000008, 0}};
  unsigned words[COUNT_OF(leaves) + 1][4] = {0};
  for (int i = 0; i < COUNT_OF(leaves); i++)
    __get_cpuid_count(leaves[i][0], leaves[i][1], &words[i][0], &words[i][1], &words[i][2],
                      &words[i][3]);
  words[1][1] = 0;                             // this says which core is asked
  unsigned *enabled = words[COUNT_OF(leaves)]; // the registers that the system saves
  if (words[1][2] & bit_OSXSAVE) __asm__("xgetbv" : "=a"(enabled[0]), "=d"(enabled[1]) : "c"(0));
  seed = XXH3_64bits_withSeed(words, sizeof words, XXH3_64bits(build_stamp, strlen(build_stamp)));
}

static bool find_entry(Entry *entry, const char *folder, const Request *request) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, hash_build_and_processor);
  XXH128_hash_t key = entry->key = XXH3_128bits_withSeed(request, request_size(request), seed);
  int length =
      snprintf(entry->shard, sizeof entry->shard, "%s/%x", folder, (int)(key.high64 >> 60));
  snprintf(entry->path, sizeof entry->path, "%s/%016lx%016lx", entry->shard, key.high64, key.low64);
  return length < (int)sizeof entry->shard;
}

static uint64_t checksum(const Entry *entry, const void *image, size_t size) {
  return XXH3_64bits_withSeed(image, size, entry->key.high64 ^ entry->key.low64);
}

// The code will be run, so nobody else may have written it.
static bool is_private(const struct stat *status) {
  return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

static Image *read_entry(const Entry *entry, int file) {
  enum { DAY = 24 * 60 * 60 };
  struct stat status;
  uint64_t sum = 0;
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !is_private(&status) ||
      status.st_size < (off_t)(sizeof sum + sizeof(Image)) || status.st_size > LARGEST_FILE)
    return NULL;
  size_t size = (size_t)status.st_size - sizeof sum;
  Image *image = malloc(size);
  if (image &&
      readv(file, (struct iovec[]){{&sum, sizeof sum}, {image, size}}, 2) == status.st_size &&
      sum == checksum(entry, image, size)) {
    if (status.st_mtime < time(NULL) - DAY) futimens(file, NULL); // the oldest are trimmed
    return image;
  }
  free(image);
  return NULL;
}

Image *find_cached(const char *folder, const Request *request) {
  Entry entry;
  if (!find_entry(&entry, folder, request)) return NULL;
  int file = open(entry.path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return NULL;
  Image *image = read_entry(&entry, file);
  close(file);
  return image;
}

// Makes the folders above it too.
static bool make_private_folder(char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    char *slash = strrchr(path, '/');
    if (slash && slash != path) {
      *slash = '\0';
      make_private_folder(path);
      *slash = '/';
    }
    mkdir(path, S_IRWXU);
  }
  return stat(path, &status) == 0 && is_private(&status);
}

typedef struct {
  char name[KEY_DIGITS + 8];
  time_t time;
  off_t bytes;
} File;

static int newest_first(const void *a, const void *b) {
  time_t x = ((const File *)a)->time;
  time_t y = ((const File *)b)->time;
  return (x < y) - (x > y);
}

// That includes what a process that was killed had not yet renamed.
static int is_ours(const struct dirent *file) {
  return strspn(file->d_name, "0123456789abcdef") == KEY_DIGITS &&
         strlen(file->d_name) < sizeof((File *)0)->name;
}

// Removes the oldest files, until the rest leave room to spare.
static void trim(const char *shard) {
  struct dirent **names = NULL;
  int folder = open(shard, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  int count = folder < 0 ? 0 : scandirat(folder, ".", &names, is_ours, NULL);
  File *files = count > 0 ? calloc((size_t)count, sizeof *files) : NULL;
  for (int i = 0; i < count; free(names[i++])) {
    struct stat status;
    if (!files || fstatat(folder, names[i]->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    files[i] = (File){.time = status.st_mtime, .bytes = status.st_blocks * S_BLKSIZE};
    memcpy(files[i].name, names[i]->d_name, strlen(names[i]->d_name));
  }
  if (files) qsort(files, (size_t)count, sizeof *files, newest_first);
  for (off_t i = 0, bytes = 0; files && i < count; i++)
    if ((bytes += files[i].bytes) > SHARD_BYTES - LARGEST_FILE) unlinkat(folder, files[i].name, 0);
  free(files);
  free(names);
  if (folder >= 0) close(folder);
}

// Past this, a write would kill the process with SIGXFSZ.
static bool fits_file_limit(size_t bytes) {
  struct rlimit limit;
  return bytes <= LARGEST_FILE && getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

void store_cached(const char *folder, const Request *request, const Image *image) {
  enum { BLOCK = 4096, BYTES_BETWEEN_TRIMS = 32 << 10 };
  Entry entry;
  size_t size = image_size(image);
  size_t bytes = sizeof(uint64_t) + size;
  if (!find_entry(&entry, folder, request) || !fits_file_limit(bytes) ||
      !make_private_folder(entry.shard))
    return;
  // The key is as good as a random number, and takes the place of a count that all processes share.
  if (entry.key.low64 % BYTES_BETWEEN_TRIMS < round_up(bytes, BLOCK)) trim(entry.shard);
  char draft[PATH_MAX + 8];
  snprintf(draft, sizeof draft, "%s.XXXXXX", entry.path);
  int file = mkostemp(draft, O_CLOEXEC);
  if (file < 0) return;
  uint64_t sum = checksum(&entry, image, size);
  bool is_whole = writev(file, (struct iovec[]){{&sum, sizeof sum}, {(void *)image, size}}, 2) ==
                  (ssize_t)bytes;
  if (close(file) != 0 || !is_whole || rename(draft, entry.path) != 0) unlink(draft);
}
