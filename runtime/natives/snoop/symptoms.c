// A recording's notes, counted by what happened and where.
// stdlib/vitro/snoop/diagnose.jl judges them.
#include "runtime/load/library.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/snoop/recording.h"
#include "runtime/natives/table.h"
#include "runtime/object/vector.h"

// What the notes of a group have in common. Members that do not matter for their kind are zero.
typedef struct {
  const Instance *instance;
  Location location;
  const Symbol *limit;
  bool is_library;
} Key;

typedef struct {
  Key key;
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

static Key key_of(const Event *event) {
  if (event->kind == SYM("invalidate")) return (Key){.instance = event->instance};
  return (Key){.location = event->location,
               .limit = event->kind == SYM("limit") ? event->detail : NULL,
               .is_library = is_in_library(event->instance->method)};
}

static uint64_t hash_of(Key key) {
  uint64_t hash = hash_mix((uintptr_t)key.instance, (uintptr_t)key.location.file);
  return hash_mix(hash, (uint64_t)key.location.line);
}

static bool has_key(const void *group, const void *key) {
  const Key *a = &((const Group *)group)->key;
  const Key *b = key;
  return a->instance == b->instance && a->location.file == b->location.file &&
         a->location.line == b->location.line && a->limit == b->limit &&
         a->is_library == b->is_library;
}

static Value *note_row(Recording *recording, const Group *group) {
  const Event *event = &group->event;
  return VITRO_STRUCT(
      Note, FIELD(name, event->detail ? event->detail : SYM("")), FIELD(kind, event->kind),
      FIELD(instance, name_of(recording, event->instance)),
      FIELD(is_library, box_bool(is_in_library(event->instance->method))),
      FIELD(file, file_value(event->location)), FIELD(line, box_int(event->location.line)),
      FIELD(amount, box_int(event->amount)), FIELD(count, box_int(group->count)));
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
    Key key = key_of(&event);
    Group *group = map_find(&by_key, hash_of(key), has_key, &key);
    if (!group) {
      group = duplicate(&(Group){key, event}, sizeof(Group));
      map_add(&by_key, hash_of(key), group);
      PUSH(groups, group);
    }
    group->count++;
    if (event.amount > group->event.amount) group->event = event;
  }
  ValueList rows = {0};
  for (int i = 0; i < groups.count; i++) PUSH(rows, note_row(recording, groups.items[i]));
  return vector_of(rows);
}
