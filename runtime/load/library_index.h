// The library's sources and their index, which runtime/indexer/ generates during the build.
//
// An entry says that a statement contributes to a name. Entries are sorted by the text of their
// module and name, as strcmp orders it, and then by file and offset. They hold no pointers, so
// loading the program needs no relocations.
#pragma once

#include "runtime/load/bundle.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  ENTRY_BINDING,   // a struct, an abstract type or a constant
  ENTRY_FUNCTION,  // a method of a function or macro, or `function f end`
  ENTRY_CALL,      // a method for calling instances of the named type
  ENTRY_CONSTRUCT, // a method for calling the named type itself
  ENTRY_EXPORT,
} EntryKind;

// What a method's signature says of one argument, as offsets into library_names. The argument is of
// the declared type `family`; and if that is Type, it is a type within the declared type `within`.
typedef struct {
  uint16_t family, within;
} ArgumentPattern;
enum { PATTERNS = 3, ANY_COUNT = UINT8_MAX };

typedef struct {
  uint16_t module, name; // offsets into library_names; the module is the one that owns the name
  EntryKind kind : 8;
  int16_t file;    // index into library_files
  uint32_t offset; // with `line`, the place from which parse_statement() yields the statement
  uint16_t line;
  // Enough of a method's signature to rule it out for most calls without loading it:
  uint8_t fewest, most; // positional arguments
  ArgumentPattern patterns[PATTERNS];
} LibraryEntry;

typedef struct {
  const char *path; // "base/int.jl"
  const char *module;
  bool is_unobserved; // it says `@unobserved`; see object/unobserved.h
} LibraryFile;

extern const char library_names[];
extern const LibraryEntry library_entries[];
extern const int library_entry_count;
extern const LibraryFile library_files[];
extern const int library_file_count;
extern const Bundle *const library_sources; // an item for each file
