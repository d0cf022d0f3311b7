// Reading a bundle; see bundle.h.
#include "runtime/load/bundle.h"

#include "runtime/object/heap_limit.h"

#include <assert.h>
#define ZSTD_STATIC_LINKING_ONLY // for frames with no magic number, and an uncopied dictionary
#include <zstd.h>

static ZSTD_DCtx *shared_context(void) {
  static ZSTD_DCtx *context;
  if (context) return context;
  context = ZSTD_createDCtx();
  if (!context) run_out_of_memory();
  ZSTD_DCtx_setParameter(context, ZSTD_d_format, ZSTD_f_zstd1_magicless);
  return context;
}

static ZSTD_DDict *dictionary_of(BundleReader *reader) {
  if (reader->dictionary) return reader->dictionary;
  const Bundle *bundle = reader->bundle;
  const char *start = (const char *)&bundle->bounds[bundle->count + 1];
  reader->dictionary = ZSTD_createDDict_byReference(start, (size_t)(at_bound(bundle, 0) - start));
  if (!reader->dictionary) run_out_of_memory();
  return reader->dictionary;
}

Text read_item(BundleReader *reader, int index) {
  const Bundle *bundle = reader->bundle;
  assert(index >= 0 && (uint32_t)index < bundle->count);
  const char *frame = at_bound(bundle, index);
  size_t frame_size = bundle->bounds[index + 1] - bundle->bounds[index];
  if (frame_size == 0) return (Text){0};

  ZSTD_frameHeader header;
  ZSTD_getFrameHeader_advanced(&header, frame, frame_size, ZSTD_f_zstd1_magicless);
  Text item = {allocate_plain(header.frameContentSize + 1)};
  item.length = ZSTD_decompress_usingDDict(shared_context(), item.bytes, header.frameContentSize,
                                           frame, frame_size, dictionary_of(reader));
  assert(item.length == header.frameContentSize);
  item.bytes[item.length] = '\0';
  return item;
}
