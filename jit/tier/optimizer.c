// Loading LLVM's library, and running it on the runtime's own thread; see optimizer.h.
#include "jit/tier/optimizer.h"

#include "runtime/builtins/own_function.h"
#include "runtime/dispatch/settings.h"
#include "runtime/natives/snoop/names.h"
#include "runtime/natives/snoop/passes.h"
#include "runtime/object/error.h"
#include "runtime/object/log.h"

#include <ctype.h>
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static const Optimizer *optimizer;

static void load_optimizer(void) {
  char folder[PATH_MAX];
  char path[PATH_MAX + sizeof OPTIMIZER_LIBRARY];
  if (!find_own_folder(folder)) return;
  snprintf(path, sizeof path, "%s/%s", folder, OPTIMIZER_LIBRARY);
  void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  const Optimizer *found = library ? dlsym(library, "vitro_optimizer") : NULL;
  if (found && !strcmp(found->stamp, build_stamp)) optimizer = found;
}

const Optimizer *the_optimizer(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_optimizer);
  return optimizer;
}

static void copy_items(const void *to, const void *from, int count, size_t size) {
  if (count > 0) memcpy((void *)to, from, (size_t)count * size);
}

Request *new_request(const LirFunction *function, const Counter *counter) {
  CarriedList carried = counter ? counter->carried : (CarriedList){0};
  Request header = {.level = settings.optimization,
                    .is_interruptible = settings.is_interruptible,
                    .is_checked = VITRO_CHECKED,
                    .start = counter ? counter->header : 0,
                    .handles_pointers = function->handles_pointers,
                    .label_count = function->label_count,
                    .address_count = function->addresses.count,
                    .code_count = function->code.count,
                    .operand_count = function->operands.count,
                    .carried_count = carried.count,
                    .data_size = function->data.count};
  Request *request = memcpy(allocate_bytes(request_size(&header)), &header, sizeof header);
  copy_items(request->code, function->code.items, function->code.count, sizeof(Lir));
  copy_items(operands_of(request), function->operands.items, function->operands.count, sizeof(Reg));
  copy_items(carried_of(request), carried.items, carried.count, sizeof(Carried));
  copy_items(data_of(request), function->data.items, function->data.count, 1);
  return request;
}

const Image *adopt_image(Image *image) {
  if (!image) return NULL;
  Image *copy = try_to_allocate(image_size(image));
  if (copy) memcpy(copy, image, image_size(image));
  free(image);
  if (!copy) throw_out_of_memory();
  return copy;
}

typedef struct {
  const Request *request;
  const LirFunction *named;
  bool is_optimized, as_assembly;
  Observer observer;
  Unit *unit;
  // What comes of it:
  const Image *image;
  Listing *listing;
  RemarkList remarks;
} Task;

static void run_stage(Task *task, Phase phase, void (*action)(Task *task)) {
  Stage stage = begin_stage(phase, intern(phase_names[phase]));
  action(task);
  end_stage(stage);
}

static const Origin *origin_numbered(const LirFunction *function, int number) {
  return number ? function->origins.items[number - 1] : NULL;
}

static void translate(Task *task) {
  if (is_recording()) task->observer.begin_pass = begin_pass, task->observer.end_pass = end_pass;
  if (the_optimizer())
    task->unit = optimizer->translate(task->request, task->named, &task->observer);
}
static void optimize(Task *task) { optimizer->optimize(task->unit); }
static void emit(Task *task) { optimizer->emit(task->unit); }
static void make_image(Task *task) { task->image = adopt_image(optimizer->link(task->unit)); }
static void print(Task *task) {
  PrintedLines lines = optimizer->print(task->unit, task->as_assembly);
  task->listing = new_listing(task->as_assembly ? "#" : ";");
  for (int i = 0; i < lines.count; i++)
    add_row(task->listing, format("%s", lines.items[i].text),
            origin_numbered(task->named, lines.items[i].origin));
}
static void dispose(Task *task) {
  if (task->unit) optimizer->dispose(task->unit);
  task->unit = NULL;
}

static void run_stages(void *context) {
  Task *task = context;
  run_stage(task, PHASE_CODEGEN, translate);
  if (!task->unit) return;
  if (task->is_optimized) run_stage(task, PHASE_LLVM_OPT, optimize);
  if (!task->named) run_stage(task, PHASE_LLVM_EMIT, emit);
  if (!task->named) run_stage(task, PHASE_LINK, make_image);
  if (task->named && !task->observer.hear_remark) run_stage(task, PHASE_LLVM_EMIT, print);
  run_stage(task, PHASE_CODEGEN, dispose);
}

// LLVM's memory is not collected, so it is freed even after an error.
static void run_task(Task *task) {
  const Thrown *thrown = try_call(run_stages, task);
  dispose(task);
  if (thrown) throw_again(thrown->exception, thrown->trace);
}

const Image *optimize_here(const Request *request) {
  Task task = {request, .is_optimized = true};
  run_task(&task);
  return task.image;
}

static const LirFunction *with_names(const LirFunction *function) {
  LirFunction *named = duplicate(function, sizeof *function);
  Address *addresses = named->addresses.items =
      duplicate(function->addresses.items, (size_t)function->addresses.count * sizeof(Address));
  for (Address *it = addresses; it < addresses + function->addresses.count; it++) {
    if (!it->namesake) continue;
    it->name = value_name(it->namesake);
    // A number is put after each name, so a name that is one would read as a fraction.
    if (isdigit((unsigned char)it->name[it->name[0] == '-']))
      it->name = format("%s(%s)", type_name(VALUE(it->namesake->type)), it->name);
  }
  return named;
}

Listing *list_llvm(const LirFunction *function, bool is_optimized, bool as_assembly) {
  Task task = {new_request(function, NULL), with_names(function), is_optimized, as_assembly};
  run_task(&task);
  if (!task.listing)
    throw_error("this needs LLVM, and %s from this build is not beside libvitro",
                OPTIMIZER_LIBRARY);
  return task.listing;
}

typedef struct {
  Task *task;
  int origin;
  const char *text;
} Heard;

static void keep_remark(void *context) {
  const Heard *heard = context;
  const Origin *origin = origin_numbered(heard->task->named, heard->origin);
  PUSH(heard->task->remarks, (Remark){origin, format("%s", heard->text)});
}

// No error may cross LLVM's frames, so without memory a remark is just lost.
static void hear_remark(void *task, int origin, const char *text) {
  try_call(keep_remark, &(Heard){task, origin, text});
}

RemarkList remarks_on(const LirFunction *function) {
  Task task = {new_request(function, NULL), function, .is_optimized = true};
  task.observer = (Observer){.hear_remark = hear_remark, &task};
  run_task(&task);
  // A reason may point at an instruction that has no origin, but the verdict on its loop comes
  // next.
  RemarkList placed = task.remarks;
  while (placed.count > 0 && !placed.items[placed.count - 1].origin) placed.count--;
  for (int i = placed.count - 2; i >= 0; i--)
    if (!placed.items[i].origin) placed.items[i].origin = placed.items[i + 1].origin;
  return placed;
}
