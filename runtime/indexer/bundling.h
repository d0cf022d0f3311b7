// Making a bundle, for both build tools; see runtime/load/bundle.h.
#pragma once

#include "runtime/load/bundle.h"

// The bytes of a Bundle. It ends the process if Zstandard fails.
Text bundle_of(const Text *items, int count);
