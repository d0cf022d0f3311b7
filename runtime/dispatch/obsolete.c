// Telling what is obsolete; see obsolete.h.
#include "runtime/dispatch/obsolete.h"

#include "runtime/dispatch/call.h"
#include "runtime/dispatch/lookup.h"

bool is_obsolete_method(const void *method) {
  const Method *own = method;
  if (!own->is_osr_entry) return has_passed(own->worlds);
  return own->part_of ? is_obsolete_method(own->part_of) : own->has_returned;
}

bool is_obsolete_lookup(const void *lookup) { return has_passed(((const Lookup *)lookup)->worlds); }

bool is_obsolete_code(const void *code) {
  const Code *own = code;
  WorldRange worlds = own->worlds;
  if (own->instance->is_discarded)
    narrow_range(&worlds,
                 (WorldRange){own->instance->method->worlds.first, own->instance->discarded_in});
  return has_passed(worlds) || is_obsolete_method(own->instance->method);
}

bool is_live_code(const void *code) { return is_reached(code) && !is_obsolete_code(code); }

void weaken_dispatch(void) {
  reset_call_cache();
  weaken_lookups();
  weaken_instances();
  weaken_list(&extended_tables, is_reached);
  for_each_declaration(type_Any->name, weaken_tables_of);
}
