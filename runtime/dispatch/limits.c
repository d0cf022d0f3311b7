// The table of limits; see limits.h.
#include "runtime/dispatch/limits.h"

#include "runtime/dispatch/method.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

#define NAME(name, standard, ceiling) #name,
#define DEFAULT(name, standard, ceiling) standard,
#define CEILING(name, standard, ceiling) ceiling,

static const char *const names[LIMIT_COUNT] = {LIMITS(NAME)};
static const int64_t ceilings[LIMIT_COUNT] = {LIMITS(CEILING)};
const int64_t default_limits[LIMIT_COUNT] = {LIMITS(DEFAULT)};
int64_t limits[LIMIT_COUNT] = {LIMITS(DEFAULT)};

Symbol *limit_name(Limit limit) { return intern(names[limit]); }

bool is_limit_off(Limit limit) { return limits[limit] == ceilings[limit]; }

void note_limit(Limit limit, Instance *instance, Location location) {
  if (is_recording())
    log_note(
        (Event){SYM("limit"), .instance = instance, intern(names[limit]), location, limits[limit]});
}

Limit find_limit(const void *name) {
  int i = 0;
  while (i < LIMIT_COUNT && intern(names[i]) != name) i++;
  return (Limit)i;
}

Limit limit_named(Symbol *name) {
  if (find_limit(name) < LIMIT_COUNT) return find_limit(name);
  Text known = {0};
  for (int i = 0; i < LIMIT_COUNT; i++) text_printf(&known, "%s%s", i ? ", " : "", names[i]);
  throw_argument_error("there is no limit `%s`; the limits are %s", name->text, known.bytes);
}

void set_limit(Limit limit, int64_t value) {
  reset_instances();
  limits[limit] = value < 0 || value > ceilings[limit] ? ceilings[limit] : value;
}
