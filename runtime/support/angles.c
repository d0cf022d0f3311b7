// Sines of angles in degrees or half turns, for stdlib/base/numbers/angles.jl. Converting to
// radians in extended precision is what makes sind(30) exactly 0.5.
#include <math.h>
#include <stdint.h>

// The sine of `quarters` right angles plus `offset`, in units of which `half_turn` make π.
double vitrolib_sine_past_axis(int64_t quarters, double offset, double half_turn) {
  long double radians = offset * (3.14159265358979323846264338327950288L / half_turn);
  double size = (double)(quarters & 1 ? cosl(radians) : sinl(radians));
  return quarters & 2 ? 0.0 - size : size; // unlike negation, this makes no negative zero
}
