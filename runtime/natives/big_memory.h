// Memory for BigInt and BigFloat.
//
// A number's limbs follow its fields in one collected object, so it needs no finalizer.
//
// GMP's allocator, which MPFR shares, belongs to the whole process, and a host may use it too, so
// it is left alone. It aborts if it fails, so every large operation first checks that there is
// room.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "runtime/object/error.h"
#include "runtime/object/heap.h"
#include "runtime/object/heap_limit.h"

static const double MOST_BITS = 0x1p33;
enum { SMALL_BITS = 1 << 20 }; // below this, room is taken for granted and scratch memory is kept

// How many times a number's size an operation needs: to go over it once, or to multiply or divide.
typedef enum { LINEAR = 3, MULTIPLYING = 8 } Work;

static void check_large_room(double bits, Work work) {
  size_t bytes = (size_t)fmin(bits, MOST_BITS) / 8 * work;
  void *volatile room = bits <= MOST_BITS && heap_has_room(bytes) ? malloc(bytes) : NULL;
  if (!room) throw_new("OutOfMemoryError", 0);
  free(room);
}

static inline void check_room(double bits, Work work) {
  if (bits >= SMALL_BITS) check_large_room(bits, work);
}

// An object of `type` whose fields, with the header, take `bytes`. The collector does not scan it.
static inline void *new_with_limbs(DataType *type, size_t bytes, size_t limb_count) {
  bytes += limb_count * sizeof(uint64_t);
  Value *result = bytes <= LARGEST_SMALL_OBJECT ? allocate_small(bytes, NULL)
                                                : allocate_data(bytes, CONTENTS_BITS);
  result->type = type;
  return result;
}
