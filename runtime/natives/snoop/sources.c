// What the saved page shows of an instance besides its cost: its backedges and its source.
#include "runtime/dispatch/body.h"
#include "runtime/load/library.h"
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

// The last line of its method's file on which the instance has a statement.
int64_t vitrolib_last_source_line(const Instance *instance) {
  const IrFunction *ir = method_body(instance->method)->ir;
  int last = ir->location.line;
  for (int i = 0; i < ir->statements.count; i++) {
    Location location = ir->statements.items[i].location;
    if (location.file == ir->location.file && location.line > last) last = location.line;
  }
  return last;
}

Value *vitrolib_library_source(const Symbol *file) {
  const LibraryFile *found = library_file_named(file);
  return found ? VALUE(new_string(found->text, found->length)) : nothing_value;
}
