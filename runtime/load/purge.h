// Collecting on request. purge() itself is in object/upcalls.h.
#pragma once

// Collects, by a purge if that may free more and is safe now.
void collect_with_orphans(void);
