// The checking build, which CMake's option VITRO_CHECKED makes. It gives up speed to stop at the
// first sign of a mistake in Vitro itself; docs/testing.md lists its checks.
#pragma once

#ifndef VITRO_CHECKED
#define VITRO_CHECKED 0
#endif
