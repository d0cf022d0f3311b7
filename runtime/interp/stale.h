// Clearing stale registers.
//
// The collector takes whatever is on the stack to be alive. So a variable that will never be read
// again, such as the first node of a queue, would keep all that is ever linked to it. Clearing each
// register after its last use would slow every call, so it is done only when there is a collection,
// in the frames that are waiting then.
#pragma once

// Does that in every interpreted frame. It may allocate.
void clear_dead_registers(void);
