// The lowered IR of the library's statements.
//
// The build lowers them all with runtime/lowerer/, and libvitro only reads the result. That program
// is the runtime without such an archive, which lowers what it needs from the source. So does
// libvitro for the few statements in which a macro has put a value, such as a Regex.
#pragma once

#include "lang/ir/archive.h"
#include "runtime/load/library_index.h"

// Defining a method needs only the *outline* of its statement, in which the body is `nothing`.
typedef enum { PART_OUTLINE, PART_WHOLE, PART_COUNT } Part;

// An item for each part of each entry, empty if that is missing; and after it, the table of names.
extern const Bundle library_archive;
extern const ArchiveHost library_archive_host;

IrFunction *library_ir(const LibraryEntry *entry, Part part);
const Text *library_source(const LibraryFile *file);
// The statement, with its docstring if it has one.
Node *parse_entry(const LibraryEntry *entry, Location *start);
Node *without_docstring(Node *tree);
