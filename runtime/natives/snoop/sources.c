// What the saved page shows of an instance besides its cost: its backedges and its code.
#include "runtime/natives/listing.h"
#include "runtime/natives/methods.h"
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

static void add_backedges(ValueList *ends, const Instance *callee) {
  Map seen = {0};
  for (int i = 0; i < callee->codes.count; i++) {
    const CodeList *backedges = &callee->codes.items[i]->backedges;
    for (int k = 0; k < backedges->count; k++) {
      const Code *code = backedges->items[k];
      if (code->kind > CODE_CONSTANTS || map_get(&seen, code->instance)) continue;
      map_put(&seen, code->instance, code->instance);
      PUSH(*ends, instance_handle(callee));
      PUSH(*ends, instance_handle(code->instance));
    }
  }
}

// Callees and their callers in turn, for the callees that the recording names. Edges of code that
// has been invalidated count too.
Value *vitrolib_recorded_backedges(const Recording *recording) {
  ValueList ends = {0};
  Map seen = {0};
  for (int i = 0; i < recording->events.count; i++) {
    Instance *instance = recording->events.items[i].instance;
    if (!instance || map_get(&seen, instance)) continue;
    map_put(&seen, instance, instance);
    add_backedges(&ends, instance);
  }
  return vector_of(ends);
}

// The listings of the latest code that the recording saw made for the instance: typed IR, and if it
// was compiled, LLVM IR and assembly.
Value *vitrolib_recorded_listings(const Recording *recording, const Instance *instance) {
  Made made = {0};
  for (int i = 0; i < recording->events.count; i++) {
    const Event *event = &recording->events.items[i];
    if (event->instance == instance && event->made.typed &&
        (event->made.low_level || !made.low_level))
      made = event->made;
  }
  static const ListingKind kinds[] = {LISTING_OPTIMIZED, LISTING_LLVM, LISTING_ASSEMBLY};
  ValueList listings = {0};
  for (int i = 0; i < COUNT_OF(kinds); i++) {
    const Listing *listing = jit_listing_of(made, kinds[i]);
    if (listing) PUSH(listings, listing_handle(listing));
  }
  return vector_of(listings);
}

Value *vitrolib_library_source(const Symbol *file) {
  const Text *text = text_of_file(NULL, file);
  return text ? VALUE(new_string(text->bytes, text->length)) : nothing_value;
}
