// A recording's notes, counted by what happened and where.
// stdlib/vitro/snoop/diagnose.jl judges them.
#include "runtime/load/library.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

typedef struct {
  Event event; // the first, but with the largest amount
  int64_t count;
} Group;

static bool is_users(Location location) {
  return location.file && !library_file_named(location.file);
}

// The innermost place in the user's code that led to an event, if there is one.
static Location users_location(const Recording *recording, const Event *event) {
  const Event *outer = event;
  while (!is_users(outer->location) && outer->parent != NO_EVENT)
    outer = &recording->events.items[outer->parent];
  return is_users(outer->location) ? outer->location : event->location;
}

// An invalidation is placed at the definition that caused it, which `detail` then names.
static bool blame_definition(const Recording *recording, Event *event) {
  const Event *cause = event;
  while (cause->kind == event->kind && cause->parent != NO_EVENT)
    cause = &recording->events.items[cause->parent];
  if (cause->kind != SYM("definition")) return false;
  event->location = cause->location;
  event->detail = cause->method ? cause->method->ir->name : cause->detail;
  return true;
}

static const void *key_of(const Event *event) {
  uint64_t key = hash_mix(0, (uintptr_t)event->kind);
  if (event->kind == SYM("invalidate")) {
    key = hash_mix(key, (uintptr_t)event->instance);
  } else {
    key = hash_mix(key, (uintptr_t)event->location.file);
    key = hash_mix(key, (uint64_t)event->location.line);
    key = hash_mix(key, is_in_library(event->instance->method));
    if (event->kind == SYM("limit")) key = hash_mix(key, (uintptr_t)event->detail);
  }
  return (const void *)(uintptr_t)(key | 1);
}

static Value *note_row(Recording *recording, const Group *group) {
  const Event *event = &group->event;
  return ROW("Note", VALUE(event->detail ? event->detail : SYM("")), VALUE(event->kind),
             name_of(recording, event->instance), box_bool(is_in_library(event->instance->method)),
             file_value(event->location), box_int(event->location.line), box_int(event->amount),
             box_int(group->count));
}

// The notes of one kind.
Value *vitrolib_recorded_notes(Recording *recording, Symbol *kind) {
  LIST(Group *) groups = {0};
  Map by_key = {0};
  for (int i = 0; i < recording->events.count; i++) {
    Event event = recording->events.items[i];
    if (event.kind != kind || !event.instance) continue;
    if (kind != SYM("invalidate"))
      event.location = users_location(recording, &event);
    else if (!event.amount || !blame_definition(recording, &event))
      continue; // no machine code was lost
    Group *group = map_get(&by_key, key_of(&event));
    if (!group) {
      group = duplicate(&(Group){event}, sizeof(Group));
      map_put(&by_key, key_of(&event), group);
      PUSH(groups, group);
    }
    group->count++;
    if (event.amount > group->event.amount) group->event = event;
  }
  ValueList rows = {0};
  for (int i = 0; i < groups.count; i++) PUSH(rows, note_row(recording, groups.items[i]));
  return vector_of(rows);
}
