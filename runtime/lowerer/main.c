// Lowers the whole library, and writes the archive that runtime/load/library_ir.h describes.
//
//     lower_library OUT
#include "runtime/indexer/bundling.h"
#include "runtime/load/library_ir.h"
#include "runtime/object/state.h"

#include "vitro.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Bundle library_archive;

// Empty if the part cannot be written.
static Text written_part(ArchiveNames *names, const LibraryEntry *entry, Part part) {
  if (entry->kind == ENTRY_EXPORT || (entry->kind == ENTRY_BINDING && part == PART_OUTLINE))
    return (Text){0};
  State before = begin_service();
  IrFunction ir = *library_ir(entry, part);
  end_service(before);
  // The outline has defined the methods by the time that these are wanted.
  if (part == PART_WHOLE && entry->kind != ENTRY_BINDING) ir = (IrFunction){.methods = ir.methods};
  Text out = {0};
  return write_ir(&out, names, &library_archive_host, &ir) ? out : (Text){0};
}

static VitroValue *write_archive(size_t count, VitroValue *const *args, void *path) {
  (void)args, (void)count;
  ArchiveNames names = {0};
  LIST(Text) parts = {0};
  for (int i = 0; i < library_entry_count; i++)
    for (Part part = 0; part < PART_COUNT; part++)
      PUSH(parts, written_part(&names, &library_entries[i], part));
  Text out = bundle_of(parts.items, parts.count);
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
