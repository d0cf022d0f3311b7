// The kernel's own troubles. They go to Jupyter's log, which is the standard error that the process
// started with, and never into a notebook.
#pragma once

// Call it before the standard error is taken for cells.
void keep_log(void);

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Logs, and exits with status 1.
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Dies if an allocation returned NULL.
void *allocated(void *allocation);
