// Memory that is never freed by hand. Everything in Vitro, from a syntax tree to a script's array,
// comes from one garbage collector, Boehm's.
//
//     Node *node = NEW(Node);            // zeroed, and alive while anything points into it
//     char *digits = allocate_bytes(20); // holds no pointers, so the collector need not read it
//
// The collector is *conservative*: it is told no types, and takes any word that looks like an
// address in its heap for a pointer. It looks in registers, the stack, static variables and scanned
// objects. It does not look in memory from malloc, so a pointer there keeps nothing alive.
//
// Since no function has anything to free, an error may longjmp out of any of them without leaking.
// That includes running out of heap or of stack, whose hooks are here too.
//
// list.h, map.h and text.h build growable arrays, hash tables and strings on this.
#pragma once

#include "lang/base/checked.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zeroed memory that the collector scans for pointers. Never returns NULL.
void *allocate(size_t bytes);
// The same, but NULL if there is none, for code that must not throw.
void *try_to_allocate(size_t bytes);
// Memory that is neither zeroed nor scanned. Never returns NULL.
void *allocate_bytes(size_t bytes);
// The same, but zeroed.
void *allocate_plain(size_t bytes);
// A scanned copy of `bytes` bytes.
void *duplicate(const void *source, size_t bytes);
// Called when the heap cannot grow; must not return. The runtime points it at a throw.
extern void (*on_out_of_memory)(void);
// Asked first, since a heap may only be too fragmented. Returns whether to try again.
extern bool (*on_heap_full)(size_t bytes);

#define NEW(T) ((T *)allocate(sizeof(T)))
#define NEW_ARRAY(T, count) ((T *)allocate(sizeof(T) * (size_t)(count)))
#define NEW_PLAIN_ARRAY(T, count) ((T *)allocate_plain(sizeof(T) * (size_t)(count)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline size_t round_up(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

// The lowest address that a recursive function may let the C stack reach. Zero means no limit.
extern volatile uintptr_t stack_limit;
// Called when the stack has passed that limit; it may throw. If it is NULL or returns, the parser
// or lowering reports that the source is nested too deeply.
extern void (*on_stack_exhausted)(void);
static inline bool stack_is_exhausted(void) {
  if ((uintptr_t)__builtin_frame_address(0) >= stack_limit && !strikes(&stack_fault)) return false;
  if (on_stack_exhausted) on_stack_exhausted();
  return true;
}
