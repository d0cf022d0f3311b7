# How floats are represented: their limits, their neighbours, and their exponent and significand.

export eps, floatmin, floatmax, maxintfloat, precision, nextfloat, prevfloat
export exponent, significand, frexp, ldexp, modf

"The distance from `x` to the next float of larger magnitude; for a type, that from 1."
function eps(x::T) where {T<:IEEEFloat}
    isfinite(x) || return T(NaN)
    power_of_two = bitcast(T, float_bits(x) & float_bits(T(Inf)))  # only the exponent's bits
    return max(power_of_two, floatmin(T)) * eps(T)
end
eps(::Type{Float64}) = 0x1p-52
eps(::Type{Float32}) = Float32(0x1p-23)
eps() = eps(Float64)

"The smallest positive normal number of a float type."
floatmin(::Type{Float64}) = 0x1p-1022
floatmin(::Type{Float32}) = Float32(0x1p-126)
floatmin(x::AbstractFloat = 0.0) = floatmin(typeof(x))

"The largest finite number of a float type."
floatmax(::Type{Float64}) = bitcast(Float64, 0x7fefffffffffffff)
floatmax(::Type{Float32}) = bitcast(Float32, 0x7f7fffff)
floatmax(x::AbstractFloat = 0.0) = floatmax(typeof(x))

"The number up to which a float type holds every integer."
maxintfloat(::Type{T}) where {T<:IEEEFloat} = T(1 << precision(T))
maxintfloat(x::AbstractFloat = 0.0) = maxintfloat(typeof(x))

"The number of bits in the significand of a float type."
precision(::Type{Float64}) = 53
precision(::Type{Float32}) = 24
precision(x::AbstractFloat) = precision(typeof(x))

"The float that is `steps` above `x`, stopping at infinity."
@inline function nextfloat(x::T, steps::Integer = 1) where {T<:IEEEFloat}
    isnan(x) && return x
    top = Int128(rank(T(Inf)))
    # Both zeros stand at position 0 here, so that neither costs a step.
    position = Int128(rank(x)) + signbit(x) + clamp(steps, -2top, 2top) % Int128
    size = bitcast(T, rem(min(abs(position), top), typeof(float_bits(x))))
    return position < 0 || (position == 0 && signbit(x)) ? -size : size
end

"The float that is `steps` below `x`, stopping at infinity."
prevfloat(x::IEEEFloat, steps::Integer = 1) = -nextfloat(-x, steps)

# A program's float needs a method only for `nextfloat(x, steps)`.
nextfloat(x::AbstractFloat) = nextfloat(x, 1)
prevfloat(x::AbstractFloat, steps::Integer = 1) = nextfloat(x, -steps)

const EXPONENT_BIAS = 1023

"The largest integer `n` such that `2^n <= abs(x)`."
@inline function exponent(x::IEEEFloat)
    isfinite(x) || throw(DomainError(x, "Cannot be NaN or Inf."))
    iszero(x) && throw(DomainError(x, "Cannot be ±0.0."))
    # A subnormal number is first scaled into the range where the exponent's bits tell.
    size = abs(Float64(x))
    is_subnormal = size < floatmin(Float64)
    biased = bitcast(Int, is_subnormal ? size * 0x1p52 : size) >> 52
    return biased - EXPONENT_BIAS - 52 * is_subnormal
end
function exponent(x::Integer)
    iszero(x) && throw(DomainError(x, "Cannot be zero."))
    return top_set_bit(magnitude(+x)) - 1
end

"`x` scaled by a power of two to a magnitude in [1, 2)."
significand(x::IEEEFloat) = isfinite(x) && !iszero(x) ? ldexp(x, -exponent(x)) : x

"`(fraction, n)` such that `x == fraction * 2^n`, the fraction's magnitude being in [0.5, 1)."
@inline function frexp(x::IEEEFloat)
    n = isfinite(x) && !iszero(x) ? exponent(x) + 1 : 0
    return (ldexp(x, -n), n)
end

"`x * 2^n`."
@inline function ldexp(x::T, n::Integer) where {T<:IEEEFloat}
    if -EXPONENT_BIAS < n <= EXPONENT_BIAS
        scaled = T(x * bitcast(Float64, (rem(n, Int) + EXPONENT_BIAS) << 52))
        abs(scaled) >= floatmin(T) && return scaled
    end
    return extreme_ldexp(x, Int(clamp(n, Int32)))
end

# As in Julia, nothing rounds up to the smallest subnormal number.
@noinline function extreme_ldexp(x::T, n::Int) where {T<:IEEEFloat}
    isfinite(x) && !iszero(x) || return x
    exponent(x) + n < exponent(nextfloat(zero(T))) && return copysign(zero(T), x)
    return T(ccall(:scalbn, Float64, (Float64, Int32), x, n))
end

"The fractional and the integral part of `x`, both with its sign."
modf(x::Real) = (rem(x, one(x)), trunc(x))
modf(x::IEEEFloat) = (copysign(isinf(x) ? zero(x) : x - trunc(x), x), trunc(x))

export issubnormal, get_zero_subnormals, set_zero_subnormals

"Whether `x` is too near zero to have its type's full precision."
issubnormal(x::AbstractFloat) = 0 < abs(x) < floatmin(x)

"Whether subnormal results become zero, which in Vitro they never do."
get_zero_subnormals() = false

"Asks for subnormal results to become zero or not, and tells whether that could be arranged."
set_zero_subnormals(wanted::Bool) = !wanted
