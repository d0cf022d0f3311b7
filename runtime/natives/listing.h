// A listing: code at any stage as rows of text, each of which knows where in the source it is from.
// The prompt shows that in comments, and a page by lighting up rows and lines together.
#pragma once

#include "runtime/object/trace.h"

typedef struct {
  const char *text;
  const Origin *origin; // or NULL
  const void *subject;  // the operation that it shows, by which two listings are compared; or NULL
  char change;          // '+', '-' or ' ' in a comparison; otherwise 0
} Row;

typedef struct Listing {
  const char *comment; // what starts one
  LIST(Row) rows;
} Listing;

Listing *new_listing(const char *comment);
Row *add_row(Listing *listing, const char *text, const Origin *origin);
const char *listing_text(const Listing *listing, bool has_source);
Value *listing_handle(const Listing *listing);

// As `repr` has it, unless that is very long.
const char *shown_value(Value *value);

// NULL unless the text is known, and is the file's.
const Text *text_of_file(const SourceText *source, const Symbol *file);
// Without its indentation, and safe for a terminal. Empty if it is not known.
const char *line_of_code(const SourceText *source, Location location);
