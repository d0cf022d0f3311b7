// Lowered IR as bytes, so that the build can lower the library once and for all.
//
// One set of functions both writes and reads, so the two cannot disagree. Numbers take as few bytes
// as they need, and a name is its position in a table of text that all functions share.
#pragma once

#include "lang/ir/ir.h"

// To the front end a module is just a pointer, so the runtime says what each is called.
typedef struct {
  Symbol *(*name_of)(void *module); // NULL unless it is a module that `named` can find
  void *(*named)(Symbol *name);
  // Any other value as a literal, or NULL if it is none. Only writing asks.
  Node *(*literal_for)(void *value);
} ArchiveHost;

typedef struct {
  Text text;
  Map positions;
} ArchiveNames;

// Appends the function, with those defined inside it. Returns false if it holds some value that
// exists only in this process; what was appended is then of no use.
bool write_ir(Text *out, ArchiveNames *names, const ArchiveHost *host, const IrFunction *function);
IrFunction *read_ir(const char *bytes, const char *names, const ArchiveHost *host);
