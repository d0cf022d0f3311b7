// Writing JSON that is also safe inside a page's <script>.
#pragma once

#include "runtime/object/value.h"

// Quotes and escapes the bytes. Any that are not UTF-8 become U+FFFD.
void write_json_string(Text *out, const char *bytes, size_t length);
