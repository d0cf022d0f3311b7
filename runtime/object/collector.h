// The collector: Boehm's, which marks and sweeps, moves nothing, and is *conservative*. It takes
// any word on the stack, in a register or in static data for a pointer if it is an address inside
// an object. docs/internals.md has the rules that this sets for the runtime and compiled code.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether something else in the process has started Boehm, which can have only one master.
bool is_collector_taken(void);
// `stack_top` is the high end of the stack that is running.
void start_collector(void *stack_top);
// Collects now.
void collect_garbage(void);
// Turns all collection on or off, and returns which it was.
bool allow_collection(bool is_allowed);
void run_finalizers(void);
// In the blocks that hold anything; just after a collection, that is about what is alive.
size_t bytes_in_use(void);
// In the objects that the last collection marked, which takes a walk over them.
size_t live_bytes(void);
// How much of an object the collector looks at for pointers.
size_t scanned_bytes(const void *object);

// The collector's kinds of object, beside its own two. The ordinary one reserves an object's last
// byte and does not scan its last word. A box of plain bits must still keep its type alive.
extern int exact_size_kind, type_word_kind;

// Set by each collection, which can do little itself since it holds the allocator's lock.
extern bool has_collected;
// Also set by each, for a frame with large gaps that may have been waiting on the allocation.
extern bool has_unwiped_frame;
// Does the rest. It may allocate.
void finish_collection(void);
// Zeroes the stack below the caller, whose old contents would turn up in the gaps of later frames.
void wipe_stack(void);

// One fault for 2 MB of fresh memory costs far less than 512, where the system allows it. The
// collector does not say where the heap has grown, but its next allocation starts there.
void prefer_huge_pages(void *allocated);

// boehm_threads.c
void start_boehm(void);
// For any other thread, once it has its turn and before it allocates.
void register_with_boehm(void);

// roots.c
// Has the collector scan the stacks, and the static data of the program and its libraries.
void scan_roots_safely(void);
// Visits all the memory that holds the calling thread's variables, its registers included.
typedef void RangeVisitor(const void *start, const void *end, void *context);
void visit_own_stack(RangeVisitor *visit, void *context);
