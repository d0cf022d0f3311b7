# Sine, cosine and tanh of the usual arguments. libm takes twice as long over them.

const SINE_TERMS = (-0x1.5555555555555p-3, 0x1.1111111111110p-7, -0x1.a01a01a019926p-13,
                    0x1.71de3a545e700p-19, -0x1.ae64540f0ba18p-26, 0x1.61217c1864fa1p-33,
                    -0x1.ab161757f0c63p-41)
const COSINE_TERMS = (0x1.5555555555555p-5, -0x1.6c16c16c16960p-10, 0x1.a01a019f4d0edp-16,
                      -0x1.27e4fa15bd814p-22, 0x1.1eeb66b683028p-29, -0x1.907c0e63adbb6p-37)
# Their sum is π/2.
const QUARTER_TURN = (0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110)

@inline horner(z::Float64, terms::Tuple{Float64}) = getfield(terms, 1)
@inline horner(z::Float64, terms::Tuple) = fma_float(horner(z, tail(terms)), z, getfield(terms, 1))

# `x` is so many quarter turns and `high + low`, for which the terms above are Chebyshev fits.
@inline function sine_and_cosine(x::Float64)
    turns = rint_float(x * 0x1.45f306dc9c883p-1)
    rest = fma_float(-turns, QUARTER_TURN[1], x)
    # Near a zero, or far out, three words of π are too few.
    abs(x) < 0x1p20 && abs(rest) > 0x1p-26 || return (libm_sin(x), libm_cos(x))
    high = fma_float(-turns, QUARTER_TURN[2], rest)
    low = fma_float(-turns, QUARTER_TURN[3], fma_float(-turns, QUARTER_TURN[2], rest - high))
    z = high * high
    z_error = fma_float(high, high, -z)
    rough = 1.0 - 0.5 * z
    cube = high * z
    cube_error = fma_float(high, z_error, fma_float(high, z, -cube))
    small = fma_float(cube * z, horner(z, tail(SINE_TERMS)),
                      fma_float(cube_error, SINE_TERMS[1], low * rough))
    sine = high + fma_float(cube, SINE_TERMS[1], small)
    lost = fma_float(-0.5, z_error, (1.0 - rough) - 0.5 * z)
    cosine = rough + fma_float(z * z, horner(z, COSINE_TERMS), fma_float(-high, low, lost))
    quarter = fptosi(Int, turns)
    sine, cosine = ifelse(isodd(quarter), cosine, sine), ifelse(isodd(quarter), -sine, cosine)
    sign = ifelse(quarter & 2 === 0, 1.0, -1.0)
    return (sign * sine, sign * cosine)
end

# Below 1, this is Lambert's continued fraction, cut after ten terms.
function hyperbolic_tangent(x::Float64)
    abs(x) < 1.0 || return copysign(1.0 - 2.0 / (libm_exp(2.0 * min(abs(x), 20.0)) + 1.0), x)
    z = x * x
    above = horner(z, (218243025.0, 16081065.0, 289575.0, 1430.0, 1.0))
    below = horner(z, (654729075.0, 310134825.0, 18918900.0, 315315.0, 1485.0, 1.0))
    return copysign(fma_float(-x, z * (above / below), x), x)
end
