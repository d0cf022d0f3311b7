# Trigonometry in degrees and in half turns. Such an angle reduces exactly to within an eighth of a
# turn of some axis, so that `sind(180)` and `cospi(0.5)` are exactly zero.

export deg2rad, rad2deg, mod2pi, sind, cosd, tand, sincosd, asind, acosd, atand
export sinpi, cospi, tanpi, sincospi, sinc

"`x` degrees in radians."
deg2rad(x::Number) = float(x) * (real(float(typeof(x)))(π) / 180)

"`x` radians in degrees."
rad2deg(x::Number) = float(x) * (180 / real(float(typeof(x)))(π))

"The angle in [0, 2π) that equals `x` radians."
function mod2pi(x::Real)
    0 <= x < 2π && return float(x)
    reduced = atan(sin(Float64(x)), cos(Float64(x)))
    return oftype(float(x), reduced < 0 ? (reduced + 2 * PI_ERROR) + 2π : reduced)
end

# What `Float64(π)` and `Float64(π) / 180` leave out of the true values.
const PI_ERROR = 1.2246467991473532e-16
const DEGREE_ERROR = 2.9486522708701687e-19

# The sine and cosine of `x` units, each `unit + unit_error` radians, `quarter` to a right angle.
function sincos_in_units(name::String, x::T, quarter::Float64, unit::Float64,
                         unit_error::Float64) where {T<:IEEEFloat}
    isinf(x) && throw(domain_error(name, x, "finite x"))
    isnan(x) && return (x, x)
    turn = rem(abs(Float64(x)), 4 * quarter)
    axis = round(turn / quarter)
    offset = turn - axis * quarter
    radians = offset * unit
    lost = fma_float(offset, unit, -radians) + offset * unit_error
    s, c = sin(radians), cos(radians)
    s, c = s + c * lost, c - s * lost
    # Subtracting from zero, unlike negating, never makes a negative zero.
    s, c = axis == 1 ? (c, 0.0 - s) : axis == 2 ? (0.0 - s, -c) : axis == 3 ? (-c, s) : (s, c)
    return (T(flipsign(s, x)), T(c))
end

"`(sind(x), cosd(x))`."
sincosd(x::Real) = sincos_in_units("sind", float(x), 90.0, π / 180, DEGREE_ERROR)

"The sine of `x` degrees."
sind(x::Real) = sincosd(x)[1]

"The cosine of `x` degrees."
cosd(x::Real) = sincosd(x)[2]

"The tangent of `x` degrees."
tand(x::Real) = /(sincosd(x)...)

"The angle in degrees whose sine is `x`."
asind(x::Real) = rad2deg(asin(x))

"The angle in degrees whose cosine is `x`."
acosd(x::Real) = rad2deg(acos(x))

"`atan`, in degrees."
atand(x::Real) = rad2deg(atan(x))
atand(y::Real, x::Real) = rad2deg(atan(y, x))

"`(sinpi(x), cospi(x))`."
sincospi(x::Real) = sincos_in_units("sinpi", float(x), 0.5, Float64(π), PI_ERROR)
sincospi(n::Integer) = (n < 0 ? -0.0 : 0.0, isodd(n) ? -1.0 : 1.0)
sincospi(z::Number) = sincos(π * z)

"`sin(π * x)`, without the error of rounding `π * x`."
sinpi(x::Number) = sincospi(x)[1]

"`cos(π * x)`, without the error of rounding `π * x`."
cospi(x::Number) = sincospi(x)[2]

"`tan(π * x)`, without the error of rounding `π * x`."
tanpi(x::Number) = /(sincospi(x)...)

"`sinpi(x) / (π * x)`, which is 1 at zero."
sinc(x::Number) = iszero(x) ? one(float(x)) : isinf(x) ? zero(float(x)) : sinpi(x) / (π * x)
sinc(n::Integer) = iszero(n) ? one(n) : zero(n)
