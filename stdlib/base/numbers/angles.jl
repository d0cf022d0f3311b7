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

# What `Float64(π)` leaves out.
const PI_ERROR = 1.2246467991473532e-16

# The sine of `abs(x)` plus `quarters` right angles, in units of which `half_turn` make π.
function sine_in_units(name::String, x::T, half_turn::Float64, quarters::Int) where {T<:IEEEFloat}
    isinf(x) && throw(domain_error(name, x, "finite x"))
    isnan(x) && return x
    turn = rem(abs(Float64(x)), 2 * half_turn)
    axis = round(Int, 2 * turn / half_turn)
    return T(ccall(:vitrolib_sine_past_axis, Float64, (Int, Float64, Float64),
                   axis + quarters, turn - axis * half_turn / 2, half_turn))
end

"The sine of `x` degrees."
sind(x::Real) = flipsign(sine_in_units("sind", float(x), 180.0, 0), x)

"The cosine of `x` degrees."
cosd(x::Real) = sine_in_units("cosd", float(x), 180.0, 1)

"`(sind(x), cosd(x))`."
sincosd(x::Real) = (sind(x), cosd(x))

"The tangent of `x` degrees."
tand(x::Real) = /(sincosd(x)...)

"The angle in degrees whose sine is `x`."
asind(x::Real) = rad2deg(asin(x))

"The angle in degrees whose cosine is `x`."
acosd(x::Real) = rad2deg(acos(x))

"`atan`, in degrees."
atand(x::Real) = rad2deg(atan(x))
atand(y::Real, x::Real) = rad2deg(atan(y, x))

"`sin(π * x)`, without the error of rounding `π * x`."
sinpi(x::Real) = flipsign(sine_in_units("sinpi", float(x), 1.0, 0), x)
sinpi(n::Integer) = n < 0 ? -0.0 : 0.0
sinpi(z::Complex) = sin(π * z)

"`cos(π * x)`, without the error of rounding `π * x`."
cospi(x::Real) = sine_in_units("cospi", float(x), 1.0, 1)
cospi(n::Integer) = isodd(n) ? -1.0 : 1.0
cospi(z::Complex) = cos(π * z)

"`(sinpi(x), cospi(x))`."
sincospi(x::Number) = (sinpi(x), cospi(x))

"`tan(π * x)`, without the error of rounding `π * x`."
tanpi(x::Number) = /(sincospi(x)...)

"`sinpi(x) / (π * x)`, which is 1 at zero."
sinc(x::Number) = iszero(x) ? one(float(x)) : isinf(x) ? zero(float(x)) : sinpi(x) / (π * x)
sinc(n::Integer) = iszero(n) ? one(n) : zero(n)
