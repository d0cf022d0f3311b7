// The compile mode and the limits, which the library reads and sets by name.
#include "runtime/natives/settings.h"

#include "runtime/dispatch/limits.h"
#include "runtime/interp/fused.h"
#include "runtime/natives/table.h"
#include "runtime/object/error.h"
#include "runtime/object/vector.h"

static const char *const mode_names[] = {
    [COMPILE_AUTO] = "auto", [COMPILE_YES] = "yes", [COMPILE_ALL] = "all", [COMPILE_MIN] = "min"};

Symbol *mode_name(CompileMode mode) { return intern(mode_names[mode]); }

Symbol *tier_name(Tier tier) {
  static const char *const names[] = {[TIER_NONE] = "interpreted",
                                      [TIER_QUICK] = "quick",
                                      [TIER_OPTIMIZED] = "optimized",
                                      [TIER_CONSTANT] = "constant"};
  return intern(names[tier]);
}

CompileMode mode_named(const Value *name) {
  for (int mode = 0; mode < COUNT_OF(mode_names); mode++)
    if (name == VALUE(mode_name((CompileMode)mode))) return (CompileMode)mode;
  throw_argument_error("compile must be :auto, :yes, :all or :min");
}

Symbol *vitrolib_compile_mode(void) { return mode_name(settings.compile_mode); }

// Superinstructions take in methods that the new mode may want compiled.
void set_compile_mode(CompileMode mode) {
  if (mode != settings.compile_mode) forget_fused();
  settings.compile_mode = mode;
}

void vitrolib_set_compile_mode(Symbol *name) { set_compile_mode(mode_named(VALUE(name))); }

// Names and values in turn, with `nothing` for a limit that is off.
Value *vitrolib_limits(void) {
  ValueList items = {0};
  for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
    PUSH(items, VALUE(limit_name(limit)));
    PUSH(items, is_limit_off(limit) ? nothing_value : box_int(limits[limit]));
  }
  return vector_of(items);
}

void vitrolib_set_limit(Symbol *name, int64_t value) { set_limit(limit_named(name), value); }
