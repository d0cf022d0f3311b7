// Sine, cosine and tanh, over whose usual arguments libm takes twice as long. Each is within one
// unit of the last place, and every tier calls it.
#pragma once

double quick_sin(double x);
double quick_cos(double x);
double quick_tanh(double x);
