// Answering requests. The runtime's thread serves the shell socket, one request at a time. The main
// thread serves all that must go on while a cell runs.
#pragma once

#include "runtime/kernel/output.h"

#include <sys/types.h>

// `run` is to start the runtime and call serve_shell().
void start_runtime_thread(void *(*run)(void *));
// Returns, with the status to exit with, after a request to shut down or a cell's `exit`.
int serve_shell(void);
// Also forwards output and echoes the heartbeat. Returns when the ZeroMQ context is ended. Unless
// `launcher` is 0, ends the process when that is no longer its parent.
void serve_control(pid_t launcher, const int output_descriptors[OUTPUT_DESCRIPTOR_COUNT]);
