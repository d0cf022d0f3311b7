// Making a bundle; see bundling.h.
#include "runtime/indexer/bundling.h"

#include <stdio.h>
#include <stdlib.h>
#include <zdict.h>
#define ZSTD_STATIC_LINKING_ONLY // for frames with no magic number
#include <zstd.h>

// A larger dictionary takes as much room as it saves.
enum { DICTIONARY_SIZE = 96 << 10, LEVEL = 19 };

static size_t checked(size_t result) {
  if (!ZSTD_isError(result)) return result;
  (void)fprintf(stderr, "cannot compress the library: %s\n", ZSTD_getErrorName(result));
  exit(EXIT_FAILURE);
}

static Text dictionary_for(const Text *items, int count) {
  Text samples = {0};
  size_t *sizes = NEW_PLAIN_ARRAY(size_t, count);
  unsigned sample_count = 0;
  for (int i = 0; i < count; i++) {
    text_append(&samples, items[i].bytes, items[i].length);
    if (items[i].length) sizes[sample_count++] = items[i].length;
  }
  Text dictionary = {allocate_plain(DICTIONARY_SIZE)};
  dictionary.length = checked(
      ZDICT_trainFromBuffer(dictionary.bytes, DICTIONARY_SIZE, samples.bytes, sizes, sample_count));
  return dictionary;
}

static void append_compressed(Text *out, ZSTD_CCtx *context, Text item) {
  size_t room = ZSTD_compressBound(item.length);
  char *frame = allocate_plain(room);
  text_append(out, frame, checked(ZSTD_compress2(context, frame, room, item.bytes, item.length)));
}

Text bundle_of(const Text *items, int count) {
  Text out = {0};
  size_t table_size = sizeof(Bundle) + sizeof(uint32_t) * (size_t)(count + 1);
  text_append(&out, allocate_plain(table_size), table_size);
  ((Bundle *)out.bytes)->count = (uint32_t)count;
  Text dictionary = dictionary_for(items, count);
  text_append(&out, dictionary.bytes, dictionary.length);

  ZSTD_CCtx *context = ZSTD_createCCtx();
  checked(ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL));
  checked(ZSTD_CCtx_setParameter(context, ZSTD_c_dictIDFlag, false));
  checked(ZSTD_CCtx_setParameter(context, ZSTD_c_format, ZSTD_f_zstd1_magicless));
  checked(ZSTD_CCtx_loadDictionary(context, dictionary.bytes, dictionary.length));
  for (int i = 0; i <= count; i++) {
    ((Bundle *)out.bytes)->bounds[i] = (uint32_t)out.length;
    if (i < count && items[i].length) append_compressed(&out, context, items[i]);
  }
  ZSTD_freeCCtx(context);
  return out;
}
