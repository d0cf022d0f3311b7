// How the natives report a failed system call. They return false, NULL or `nothing`,
// and the library then asks for the reason. errno itself would not last until then.
#pragma once

#include <stdbool.h>

// Returns `succeeded`, having saved errno if it is false.
bool check_system_call(bool succeeded);
