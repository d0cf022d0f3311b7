// Deciding what to optimize, and installing it; see tier_up.h.
#include "jit/tier/tier_up.h"

#include "jit/link/link.h"
#include "jit/tier/cache.h"
#include "jit/tier/notes.h"
#include "jit/tier/optimizer.h"
#include "jit/tier/worker.h"
#include "runtime/dispatch/limits.h"
#include "runtime/interp/tier.h"
#include "runtime/object/error.h"

typedef struct Site {
  struct TierUp *owner;
  Counter *counter;
  int64_t granted;   // what its countdown started from
  int64_t work;      // in instructions, since a site was last chosen
  int64_t takeovers; // by its continuation
  bool was_sought;   // in the cache
  bool is_hopeless;  // LLVM is missing, or has failed
  Linked *optimized; // or NULL
} Site;

// One for each piece of quick code.
typedef struct TierUp {
  Code *code;
  const LirFunction *function;
  int64_t size;
  int64_t work; // of all its sites
  Site *sites;  // the entry first
  int site_count;
  Site *awaited; // the worker has `job` for it; or NULL
  Job *job;
  int64_t recording; // the one that was under way when the job began, or 0
} TierUp;

static LIST(TierUp *) awaiting;

// Measured costs, in nanoseconds.
static const double QUICK_INSTRUCTION = 0.3;

// Several of LLVM's passes are quadratic, so an instruction costs more in a larger function.
static double cost_of_optimizing(int64_t size) {
  enum { FIXED = 2000000, EACH = 15000, SIZE_THAT_DOUBLES_IT = 10000 };
  enum { WORKER_DISCOUNT = 8 }; // its time delays only other jobs
  double cost = FIXED + (double)size * EACH * (1 + (double)size / SIZE_THAT_DOUBLES_IT);
  return settings.has_worker ? cost / WORKER_DISCOUNT : cost;
}

int64_t lir_size(const LirFunction *function) {
  int64_t size = 0;
  for (const Lir *it = function->code.items; it < function->code.items + function->code.count; it++)
    size += it->op > LIR_VARIABLE && it->op != LIR_LABEL;
  return size;
}

static void grant(Site *site, int64_t instructions) {
  Counter *counter = site->counter;
  site->work += site->granted - counter->countdown;
  site->owner->work += site->granted - counter->countdown;
  site->granted = counter->countdown = instructions;
}

// The time between ticks is about that of reading an image from the cache.
static void grant_next_tick(Site *site) {
  enum { MOST = 100000, SCALE = MOST / DEFAULT_HOT_THRESHOLD };
  int64_t between = settings.hot_threshold < MOST / SCALE ? settings.hot_threshold * SCALE : MOST;
  bool takes_over = site->optimized && site->counter->outer;
  grant(site, takes_over ? 0 : between + site->counter->weight);
}

static void set_entry(Code *code, Linked *linked, Tier tier) {
  linked->code = code;
  linked->is_quick = tier == TIER_QUICK;
  code->inferred->linked = linked;
  code->unboxed = linked->entry;
  if (code->instance->method->is_osr_entry) code->boxed = (BoxedEntry)linked->entry;
  code->tier = tier;
  if (tier == TIER_OPTIMIZED) code->inferred->tier_up = NULL;
}

bool install_quick(Code *code, const LirFunction *function) {
  Stage stage = begin_stage(PHASE_CODEGEN, SYM("codegen"));
  QuickCode quick = compile_quickly(function, true);
  TierUp *tier_up = NEW(TierUp);
  *tier_up = (TierUp){code, function, lir_size(function),
                      .sites = NEW_ARRAY(Site, quick.counter_count), quick.counter_count};
  for (int i = 0; i < quick.counter_count; i++) {
    tier_up->sites[i] = (Site){tier_up, &quick.counters[i]};
    quick.counters[i].site = &tier_up->sites[i];
    grant_next_tick(&tier_up->sites[i]);
  }
  end_stage(stage);
  Linked *linked = link_image(quick.image, function, tier_up);
  if (!linked) return false;
  code->inferred->tier_up = tier_up;
  set_entry(code, linked, TIER_QUICK);
  return true;
}

bool install_optimized(Code *code, const LirFunction *function, bool emits_quickly) {
  Request *request = new_request(function, NULL);
  request->emits_quickly = emits_quickly;
  const Image *image = optimize_here(request);
  Linked *linked = image ? link_image(image, function, code) : NULL;
  if (linked) set_entry(code, linked, TIER_OPTIMIZED);
  return linked;
}

const LirFunction *quick_lir(const Code *code) { return code->inferred->tier_up->function; }

static void begin_period(TierUp *tier_up) {
  for (int i = 0; i < tier_up->site_count; i++) tier_up->sites[i].work = 0;
  tier_up->work = 0;
}

// The code's range of worlds may have ended meanwhile. It is still right for the frames in them.
static void install(Site *site, const Image *image) {
  TierUp *tier_up = site->owner;
  if (site->optimized) return; // the worker was overtaken
  site->optimized = image ? link_image(image, tier_up->function, tier_up->code) : NULL;
  site->is_hopeless = !site->optimized;
  if (site->optimized) site->optimized->code = tier_up->code;
  if (site->optimized && !site->counter->outer)
    set_entry(tier_up->code, site->optimized, TIER_OPTIMIZED);
  grant_next_tick(site);
  begin_period(tier_up);
}

static void install_and_end(Site *site, const Image *image, Compilation compilation) {
  install(site, image);
  compilation.tier = site->optimized ? TIER_OPTIMIZED : TIER_NONE;
  end_compilation(compilation);
}

// Modes yes and all are for watching the compiler.
static const char *cache_in_use(void) {
  return settings.compile_mode == COMPILE_AUTO ? settings.cache : NULL;
}

static void install_cached(Site *site) {
  site->was_sought = true;
  if (!cache_in_use()) return;
  Phase outer = enter_phase(PHASE_LINK);
  const Request *request = new_request(site->owner->function, site->counter);
  const Image *image = adopt_image(find_cached(cache_in_use(), request));
  enter_phase(outer);
  if (!image) return;
  Compilation compilation = begin_tier_up(site->owner->code);
  compilation.is_cached = true;
  install_and_end(site, image, compilation);
}

void jit_install_finished(void) {
  for (int i = awaiting.count - 1; i >= 0; i--) {
    TierUp *tier_up = awaiting.items[i];
    if (!is_job_done(tier_up->job)) continue;
    Site *site = tier_up->awaited;
    tier_up->awaited = NULL;
    awaiting.items[i] = awaiting.items[--awaiting.count];
    awaiting.items[awaiting.count] = NULL;
    Outcome outcome = finish_job(tier_up->job);
    const Image *image = adopt_image(outcome.image);
    // What was asked for before a recording is none of its business.
    if (!image || !is_recording() || tier_up->recording != recordings_begun) {
      install(site, image);
      continue;
    }
    Compilation compilation = begin_tier_up(tier_up->code);
    compilation.background = (Interval){outcome.start, outcome.stop};
    install_and_end(site, image, compilation);
  }
}

void jit_abandon_jobs(void) {
  for (int i = 0; i < awaiting.count; i++) {
    if (awaiting.items[i]->awaited) abandon_job(awaiting.items[i]->job);
    awaiting.items[i]->awaited = NULL;
  }
  memset(&awaiting, 0, sizeof awaiting);
}

static bool hand_to_worker(Site *site, const Request *request) {
  TierUp *tier_up = site->owner;
  PUSH(awaiting, tier_up);
  tier_up->recording = is_recording() ? recordings_begun : 0;
  Phase outer = enter_phase(PHASE_LINK);
  tier_up->job = submit_job(request, cache_in_use());
  enter_phase(outer);
  if (tier_up->job)
    tier_up->awaited = site;
  else
    awaiting.count--;
  return tier_up->job;
}

// Mode `all` would have optimized it at once, had it not been compiled already. So a benchmark does
// not time the quick code that an earlier call left.
static bool is_overdue(const TierUp *tier_up) {
  return settings.compile_mode == COMPILE_ALL && tier_up->size <= limits[LIMIT_function_size];
}

static void optimize_site(Site *site) {
  enum { MOST_JOBS = 256 };
  if (site->optimized || site->is_hopeless || awaiting.count >= MOST_JOBS) return;
  const Request *request = new_request(site->owner->function, site->counter);
  if (settings.has_worker && !is_overdue(site->owner) && hand_to_worker(site, request)) return;
  Compilation compilation = begin_tier_up(site->owner->code);
  const Image *image = optimize_here(request);
  if (image && cache_in_use()) {
    Phase outer = enter_phase(PHASE_LINK);
    store_cached(cache_in_use(), request, image);
    enter_phase(outer);
  }
  install_and_end(site, image, compilation);
}

// Of the loops around a site, and the entry, the outermost that has been passed again and again.
static Site *site_to_optimize(Site *site) {
  enum { AGAIN_AND_AGAIN = 3 };
  for (const Counter *outer = site->counter->outer; outer; outer = outer->outer) {
    grant(outer->site, outer->countdown);
    if (outer->site->work < AGAIN_AND_AGAIN * outer->weight) break;
    site = outer->site;
  }
  return site;
}

static void consider(void *context) {
  Site *site = context;
  TierUp *tier_up = site->owner;
  jit_install_finished();
  for (const Counter *counter = site->counter; counter; counter = counter->outer)
    if (!counter->site->was_sought) install_cached(counter->site);
  if (is_overdue(tier_up)) {
    optimize_site(&tier_up->sites[0]);
    optimize_site(site_to_optimize(site));
  } else if (tier_up->awaited) {
    hurry_job(tier_up->job, tier_up->work * 1000 / (int64_t)cost_of_optimizing(tier_up->size));
    tier_up->work = 0;
  } else if (repays((double)tier_up->work * QUICK_INSTRUCTION, cost_of_optimizing(tier_up->size))) {
    optimize_site(site_to_optimize(site));
    begin_period(tier_up);
  }
}

// Nothing is lost if it fails, as for lack of memory.
static void tick(Site *site) {
  grant_next_tick(site);
  if (!site->optimized && may_compile()) try_call(consider, site);
}

void *tick_at_entry(Counter *counter) {
  tick(counter->site);
  return counter->site->owner->code->unboxed;
}

static void optimize_entry(void *context) {
  TierUp *tier_up = context;
  jit_install_finished();
  if (!tier_up->awaited) optimize_site(&tier_up->sites[0]);
}

void *tick_in_loop(Counter *counter) {
  Site *site = counter->site;
  tick(site);
  // A continuation knows nothing of what came before its loop, so the whole function does better.
  if (site->optimized && ++site->takeovers >= 2 && may_compile())
    try_call(optimize_entry, site->owner);
  if (script_stack.is_interrupted) check_limits();
  return site->optimized ? site->optimized->entry : NULL;
}
