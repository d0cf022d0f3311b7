// The five sockets of a kernel, and the key that signs its messages. Jupyter chooses the addresses
// and the key, and hands them over in a *connection file*.
#pragma once

// A socket serves one thread at a time.
typedef struct {
  void *context;
  void *shell;     // requests to run code, or about code; the runtime's thread
  void *input;     // the kernel's requests for a line of input; the runtime's thread
  void *control;   // requests that must not wait behind a cell; the main thread
  void *heartbeat; // echoes; the main thread
  void *iopub;     // broadcasts to all front ends; either thread, through output.h
  const char *key; // "" if messages are not signed
} Connection;

extern Connection connection;

// Listens where the file says, or dies.
void open_connection(const char *path);
