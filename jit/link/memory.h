// Memory for machine code.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uintptr_t start, end;
} Extent;

// Finds writable room, aligned as an image needs, or throws. It is taken only by seal_code().
char *room_for_code(size_t bytes);
// Makes that room executable, and gives the pages that it took; or none, if the system refuses.
Extent seal_code(char *start, size_t bytes);
// Frees all pages but these, which are in order.
void keep_only_code(const Extent *kept, int count);
bool is_code_address(uintptr_t address);
