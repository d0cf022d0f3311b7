// Lowers the whole library, and writes the archive that runtime/load/library_ir.h describes.
//
//     lower_library OUT
#include "runtime/load/library_ir.h"
#include "runtime/object/state.h"

#include "vitro.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const LibraryArchive library_archive;

static void append_part(Text *out, ArchiveNames *names, int index, Part part) {
  size_t start = out->length;
  State before = begin_service();
  IrFunction ir = *library_ir(&library_entries[index], part);
  end_service(before);
  // The outline has defined the methods by the time that these are wanted.
  if (part == PART_WHOLE && library_entries[index].kind != ENTRY_BINDING)
    ir = (IrFunction){.methods = ir.methods};
  if (write_ir(out, names, &library_archive_host, &ir))
    ((LibraryArchive *)out->bytes)->offsets[index][part] = (uint32_t)start;
  else
    out->length = start;
}

static VitroValue *write_archive(size_t count, VitroValue *const *args, void *path) {
  (void)args, (void)count;
  Text out = {0};
  ArchiveNames names = {0};
  size_t size =
      sizeof(LibraryArchive) + (size_t)library_entry_count * sizeof *library_archive.offsets;
  text_append(&out, allocate_plain(size), size);
  for (int i = 0; i < library_entry_count; i++) {
    EntryKind kind = library_entries[i].kind;
    if (kind != ENTRY_EXPORT && kind != ENTRY_BINDING) append_part(&out, &names, i, PART_OUTLINE);
    if (kind != ENTRY_EXPORT) append_part(&out, &names, i, PART_WHOLE);
  }
  *(LibraryArchive *)out.bytes =
      (LibraryArchive){(uint32_t)library_entry_count, (uint32_t)out.length};
  text_append(&out, names.text.bytes, names.text.length);
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(out.bytes, 1, out.length, file) != out.length || fclose(file))
    return vitro_raise("cannot write %s: %m", (char *)path);
  return vitro_nothing();
}

int main(int argc, char **argv) {
  if (argc != 2) {
    (void)fputs("usage: lower_library OUT\n", stderr);
    return EXIT_FAILURE;
  }
  VitroConfig config = vitro_default_config();
  config.compile = VITRO_COMPILE_MIN;
  if (vitro_start(&config) && vitro_register("write_archive()", write_archive, argv[1]) &&
      vitro_eval("write_archive()"))
    return EXIT_SUCCESS;
  (void)fprintf(stderr, "lower_library: %s\n", vitro_error()->message);
  return EXIT_FAILURE;
}
