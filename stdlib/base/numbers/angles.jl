# Trigonometry in degrees and in half turns. Such an angle reduces exactly to within an eighth of a
# turn of some axis, so that `sind(180)` and `cospi(0.5)` are exactly zero.

export deg2rad, rad2deg, mod2pi, rem2pi, sind, cosd, tand, sincosd, asind, acosd, atand
export sinpi, cospi, tanpi, sincospi, sinc, cosc

"`x` degrees in radians."
deg2rad(x::Number) = float(x) * (oftype(float(real(x)), π) / 180)

"`x` radians in degrees."
rad2deg(x::Number) = float(x) * (180 / oftype(float(real(x)), π))

"The angle in [0, 2π) that equals `x` radians."
function mod2pi(x::Real)
    0 <= x < 2π && return float(x)
    isfinite(x) || return oftype(x, NaN)
    x isa Integer && float(x) != x && throw(ArgumentError("$x is too large for `mod2pi`"))
    reduced = atan(sin(Float64(x)), cos(Float64(x)))
    return oftype(float(x), reduced < 0 ? (reduced + 2 * PI_ERROR) + 2π : reduced)
end

"`rem(x, 2π, mode)`, with the exact 2π. With `RoundNearest`, it lies in [-π, π]."
function rem2pi(x::Real, mode::RoundingMode)
    mode === RoundDown && return mod2pi(x)
    mode === RoundUp && return iszero(x) ? float(x) : -mod2pi(-x)
    mode === RoundToZero && return copysign(mod2pi(abs(x)), x)
    mode === RoundNearest || throw(MethodError(rem2pi, (x, mode)))
    y = float(x)
    return !isfinite(y) ? oftype(y, NaN) : abs(y) <= π ? y : atan(sin(y), cos(y))
end

# What `Float64(π)` leaves out.
const PI_ERROR = 1.2246467991473532e-16

# Taylor series, after the terms that `sine_past_axis` sums with more care, in powers of `x^2`.
const SINE_SERIES = (-1 / 6, 1 / 120, -1 / 5040, 1 / 362880, -1 / 39916800, 1 / 6227020800,
                     -1 / 1307674368000, 1 / 355687428096000)
const COSINE_SERIES = (1 / 24, -1 / 720, 1 / 40320, -1 / 3628800, 1 / 479001600, -1 / 87178291200,
                       1 / 20922789888000)

# The sine of `quarters` right angles plus `x + error` radians, where `abs(x) <= π / 4`. Carrying
# the error of converting to radians is what makes `sind(30)` exactly 0.5.
@inline function sine_past_axis(quarters::Int, x::Float64, error::Float64)
    square = x * x
    nearly_cosine = 1 - square / 2
    if iseven(quarters)
        size = x + muladd(x * square, evalpoly(square, SINE_SERIES), error * nearly_cosine)
    else
        lost = ((1 - nearly_cosine) - square / 2) - fma(x, x, -square) / 2
        rest = muladd(square * square, evalpoly(square, COSINE_SERIES), -x * error)
        size = nearly_cosine + (lost + rest)
    end
    return quarters & 2 == 0 ? size : 0.0 - size  # unlike negation, this makes no negative zero
end

# The sine of `abs(x)` plus `quarters` right angles, in units of which `half_turn` make π.
@inline function sine_in_units(name::String, x::T, half_turn::Float64,
                               quarters::Int) where {T<:CpuFloat}
    isinf(x) && throw(domain_error(name, x, "finite x"))
    isnan(x) && return x
    size = abs(Float64(x))
    turn = size < 0x1p40 ? size : rem(size, 2 * half_turn)
    axis = round(turn * (2 / half_turn))
    offset = turn - axis * (half_turn / 2)
    unit = π / half_turn
    unit_error = (fma(-unit, half_turn, Float64(π)) + PI_ERROR) / half_turn
    radians = offset * unit
    error = muladd(offset, unit_error, fma(offset, unit, -radians))
    return T(sine_past_axis(unsafe_trunc(Int, axis) + quarters, radians, error))
end

sine_in_units(::String, x::Real, half_turn::Float64, quarters::Int) =
    (quarters == 0 ? sin : cos)(abs(x) / half_turn * π)

# An exact angle loses its whole turns before it is rounded.
float_degrees(x::Real) = float(x)
float_degrees(x::Union{Integer,Rational}) = float(-360 < x < 360 || isinf(x) ? x : rem(x, 360))

"The sine of `x` degrees."
sind(x::Real) = flipsign(sine_in_units("sind", float_degrees(x), 180.0, 0), x)
sind(z::Complex) = sinpi(float(z) / 180)

"The cosine of `x` degrees."
cosd(x::Real) = sine_in_units("cosd", float_degrees(x), 180.0, 1)
cosd(z::Complex) = cospi(float(z) / 180)

"`(sind(x), cosd(x))`."
sincosd(x) = (sind(x), cosd(x))

"The tangent of `x` degrees."
tand(x::Real) = /(sincosd(x)...)
tand(z::Complex) = tan(deg2rad(z))

"The angle in degrees whose sine is `x`."
asind(x) = rad2deg(asin(x))

"The angle in degrees whose cosine is `x`."
acosd(x) = rad2deg(acos(x))

"`atan`, in degrees."
atand(x) = rad2deg(atan(x))
atand(y, x) = rad2deg(atan(y, x))

"`sin(π * x)`, without the error of rounding `π * x`."
sinpi(x::Real) = flipsign(sine_in_units("sinpi", float(x), 1.0, 0), x)
sinpi(n::Integer) = n < 0 ? -0.0 : 0.0
function sinpi(z::Complex)
    x, y = z.re, π * z.im
    isfinite(x) || return sin(Complex(x, y))
    return Complex(strong_product(sinpi(x), cosh(y)), strong_product(cospi(x), sinh(y)))
end

# `x * y`, but an exact zero stays zero whatever it meets.
strong_product(x::Real, y::Real) = iszero(x) ? x * (isnan(y) ? one(y) : copysign(one(y), y)) : x * y

"`cos(π * x)`, without the error of rounding `π * x`."
cospi(x::Real) = sine_in_units("cospi", float(x), 1.0, 1)
cospi(n::Integer) = isodd(n) ? -1.0 : 1.0
function cospi(z::Complex)
    x, y = z.re, π * z.im
    isfinite(x) || return cos(Complex(x, y))
    return Complex(strong_product(cospi(x), cosh(y)), strong_product(-sinpi(x), sinh(y)))
end

"`(sinpi(x), cospi(x))`."
sincospi(x::Number) = (sinpi(x), cospi(x))

"`tan(π * x)`, without the error of rounding `π * x`."
tanpi(x::Number) = /(sincospi(x)...)

"`sinpi(x) / (π * x)`, which is 1 at zero."
function sinc(x::Number)
    y = float(x)
    return iszero(y) ? one(y) : isinf(real(y)) ? zero(y) : sinpi(y) / (π * y)
end
sinc(n::Integer) = iszero(n) ? one(n) : zero(n)

"The derivative of `sinc`."
function cosc(x::Number)
    y = float(x)
    isinf(real(y)) && return zero(y)
    abs(y) < 0.5 || return (cospi(y) - sinc(y)) / y
    # Near zero those two cancel, so this sums the series of their difference.
    term = total = -π * (π * y) / 3
    for k in 1:1000
        term *= -(π * y)^2 / (2k * (2k + 3))
        total + term == total && break
        total += term
    end
    return total
end
