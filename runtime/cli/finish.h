// Reporting errors, and ending the process with its output written.
#pragma once

#include <stdbool.h>

// Set once vitro_start() has succeeded.
extern bool has_runtime;

// Flushes the script's standard streams. A failure is reported, and the run will end with it.
void flush_output(void);
// Prints vitro_error() on standard error, or finishes if it is a call of `exit`.
void report_error(void);
// Unless a call into Vitro succeeded, reports why and finishes.
void require(bool succeeded);

// Starts to snoop on everything. finish() writes the report to `path`, or for "" to standard error.
void begin_snooping(const char *path);

// Exits, with status 1 in place of 0 if some output could not be written.
_Noreturn void finish(int status);
// Finishes with status 1, after a line about a problem of the command's own.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Fails if an allocation returned NULL.
void *checked(void *allocation);

// Whether the program has used `@main` or `atexit`, and so has more to run after its last line.
bool has_epilogue(void);
