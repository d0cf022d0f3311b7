// The quick tier: LIR to x86-64 machine code in one pass, some hundred times sooner than LLVM.
//
// Each instruction becomes a fixed pattern. Nothing is optimized, since typed IR already has been.
//
//   places.c      chooses a machine register or a stack slot for each register of LIR
//   x86.c         encodes instructions
//   values.c      moves values between those places
//   intrinsics.c  the patterns for arithmetic
//   function.c    those for the rest, and the frame
//
// Quick code *counts* the instructions that it runs, at its entry and at the top of each loop, and
// every so often calls the runtime. That is how it tiers up, and how it notices an interrupt.
#pragma once

#include "jit/link/image.h"
#include "jit/lir/lir.h"

typedef struct Counter {
  int64_t countdown; // the code calls the runtime when this goes below zero
  int64_t weight;    // what it subtracts each time: about the instructions until it next counts
  Label header;
  struct Counter *outer; // of the loop around this one, or the entry's; NULL for the entry's
  CarriedList carried;   // all that is live at a loop's header, and each volatile variable
  struct Site *site;     // for the runtime's use
} Counter;

typedef struct {
  const Image *image;
  Counter *counters; // the entry's first
  int counter_count;
} QuickCode;

// Code that is not `counted` stays as it is, and has no counters.
QuickCode compile_quickly(const LirFunction *function, bool is_counted);

// These are what it calls; tier_up.c implements them.
// Returns the function that is to take the call, which has not begun.
void *tick_at_entry(Counter *counter);
// Returns NULL, or a function that finishes the call when given its frame pointer.
void *tick_in_loop(Counter *counter);
