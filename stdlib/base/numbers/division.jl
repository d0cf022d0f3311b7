# Quotients and remainders. A type supplies `rem`, and `div` with a rounding mode. An integer type
# may supply the plain `div` instead, of which the ones that round another way are corrections.

export div, ÷, rem, %, mod, fld, cld, divrem, fldmod, mod1, fld1, fldmod1

"`div(x, y[, mode])`, or `x ÷ y`, is the quotient, rounded toward zero or by the given mode."
div(x::T, y::T) where {T<:BitSigned} = sdiv_int(x, y)
div(x::T, y::T) where {T<:BitUnsigned} = udiv_int(x, y)
div(x::T, y::T) where {T<:CpuFloat} = rounded_quotient(x, y, RoundToZero)
div(x::Union{HardwareReal,BigInt}, y::Union{HardwareReal,BigInt}) = div(promote(x, y)...)
div(x, y) = div(x, y, RoundToZero)
const ÷ = div

"""
`rem(x, y)`, or `x % y`, is the remainder of `div(x, y)`, which has the sign of `x`. `rem(x, T)`
wraps into an integer type.
"""
rem(x::T, y::T) where {T<:BitSigned} = srem_int(x, y)
rem(x::T, y::T) where {T<:BitUnsigned} = urem_int(x, y)
function rem(x::T, y::T) where {T<:CpuFloat}
    # libm goes a bit at a time. If the quotient is a small whole number, at worst one too large
    # through rounding, then `fma` gives the remainder exactly.
    q = trunc_float(abs_float(div_float(x, y)))
    q < 1 / eps(T) && isfinite(y) || return libm_fmod(x, y)
    r = fma_float(neg_float(q), abs_float(y), abs_float(x))
    return copysign_float(r < zero(T) ? r + abs_float(y) : r, x)
end
rem(x::Real, y::Real) = rem(promote_for(rem, x, y)...)
const % = rem

"The remainder of `fld(x, y)`, which has the sign of `y`."
function mod(x::T, y::T) where {T<:BitSigned}
    r = srem_int(x, y)
    nought = sext_int(T, 0)
    return select(and_int(slt_int(xor_int(r, y), nought), not_int(r === nought)), add_int(r, y), r)
end
function mod(x::T, y::T) where {T<:Real}
    r = rem(x, y)
    iszero(r) && return T <: AbstractFloat ? copysign(r, y) : r
    return (r > 0) == (y > 0) ? r : r + y
end
mod(x::Real, y::Real) = mod(promote(x, y)...)

# A signed and an unsigned operand are divided exactly, by their magnitudes. The result is as wide
# as the wider, and has the signedness of the operand whose sign it follows.
div(x::BitSigned, y::BitUnsigned) = signed_like(x, div(magnitude(x), y), signbit(x))
div(x::BitUnsigned, y::BitSigned) = signed_like(x, div(x, magnitude(y)), signbit(y))
rem(x::BitSigned, y::BitUnsigned) = signed_like(x, rem(magnitude(x), y), signbit(x))
rem(x::BitUnsigned, y::BitSigned) = rem(x, magnitude(y))
mod(x::BitSigned, y::BitUnsigned) = mixed_mod(x, y)
mod(x::BitUnsigned, y::BitSigned) = mixed_mod(x, y)

function mixed_mod(x::BitInteger, y::BitInteger)
    r = rem(magnitude(x), magnitude(y))
    return signed_like(y, !iszero(r) & (signbit(x) | signbit(y)) ? magnitude(y) - r : r, signbit(y))
end

signed_like(::Signed, size::Unsigned, negative::Bool) = signed(select(negative, -size, size))
signed_like(::Unsigned, size::Unsigned, negative::Bool) = select(negative, -size, size)

"The quotient of `x` and `y`, rounded down."
fld(x, y) = div(x, y, RoundDown)

"The quotient of `x` and `y`, rounded up."
cld(x, y) = div(x, y, RoundUp)

div(x::Real, y::Real, mode::RoundingMode) = rounded_quotient(x, y, mode)

function rounded_quotient(x::Real, y::Real, mode::RoundingMode)
    a, b = promote_unlike(div, x, y)
    mode === RoundToZero && return div(a, b)
    return mode === RoundDown ? fld(a, b) : mode === RoundUp ? cld(a, b) : div(a, b, mode)
end
rounded_quotient(x::T, y::T, mode::RoundingMode) where {T<:AbstractFloat} =
    round((x - rem(x, y, mode)) / y)
rounded_quotient(x::Float32, y::Float32, mode::RoundingMode) =
    Float32(round(Float64(x) / Float64(y), mode))
rounded_quotient(x::ExactInteger, y::ExactInteger, mode::RoundingMode) =
    mode === RoundToZero ? div(promote(x, y)...) : corrected_quotient(x, y, mode)
function rounded_quotient(x::T, y::T, mode::RoundingMode) where {T<:Integer}
    # The plain `div` comes here only if the type has none.
    mode === RoundToZero && throw(MethodError(div, (x, y, mode)))
    return corrected_quotient(x, y, mode)
end
rounded_quotient(x::T, y::T, mode::RoundingMode) where {T<:ExactInteger} =
    corrected_quotient(x, y, mode)

function corrected_quotient(x::Integer, y::Integer, mode::RoundingMode)
    q, r = divrem(x, y)
    negative = signbit(x) != signbit(y)
    (iszero(r) || !rounds_away(mode, negative, q, r, y)) && return q
    return oftype(q, negative ? q - one(q) : q + one(q))
end

# Whether an inexact quotient, truncated to `q` with remainder `r`, should be further from zero.
rounds_away(::RoundingMode{:ToZero}, negative::Bool, q, r, y) = false
rounds_away(::RoundingMode{:FromZero}, negative::Bool, q, r, y) = true
rounds_away(::RoundingMode{:Down}, negative::Bool, q, r, y) = negative
rounds_away(::RoundingMode{:Up}, negative::Bool, q, r, y) = !negative
function rounds_away(mode::RoundingMode, negative::Bool, q, r, y)
    passed = magnitude(r)
    left = magnitude(y) - passed
    passed == left || return passed > left
    return mode === RoundNearest ? isodd(q) : mode === RoundNearestTiesAway || !negative
end

function rem(x, y, mode::RoundingMode)
    mode === RoundToZero && return rem(x, y)
    mode === RoundDown && return mod(x, y)
    mode === RoundUp && return mod(x, -y)
    mode === RoundFromZero && return signbit(x) == signbit(y) ? mod(x, -y) : mod(x, y)
    T = promote_typeof(x, y)
    T <: AbstractFloat || return x - y * div(x, y, mode)
    mode === RoundNearest || throw(MethodError(rem, (x, y, mode)))
    return nearest_remainder(convert(T, x), convert(T, y))
end

nearest_remainder(x::T, y::T) where {T} = T(ccall(:remainder, Float64, (Float64, Float64), x, y))

"The quotient and the remainder, as a tuple."
divrem(x, y) = (div(x, y), rem(x, y))
divrem(x::T, y::T) where {T<:BitInteger} = (q = div(x, y); (q, x - q * y))
divrem(x, y, mode::RoundingMode) = (div(x, y, mode), rem(x, y, mode))
function divrem(x::Integer, y::Integer, mode::RoundingMode)
    mode === RoundToZero && return divrem(x, y)
    q = div(x, y, mode)
    return (q, x - q * y)
end

"`(fld(x, y), mod(x, y))`."
fldmod(x, y) = divrem(x, y, RoundDown)

"`x` modulo `y`, but `y` in place of zero: the remainder for counting from 1."
mod1(x::Real, y::Real) = mod1(promote(x, y)...)
function mod1(x::T, y::T) where {T<:Real}
    r = mod(x, y)
    return iszero(r) ? y : r
end

"The quotient that goes with `mod1`: `x == (fld1(x, y) - 1) * y + mod1(x, y)`."
fld1(x::Real, y::Real) = fld1(promote(x, y)...)
fld1(x::T, y::T) where {T<:Real} = T <: Integer ? cld(x, y) : fld((x - mod1(x, y)) + y, y)

"`(fld1(x, y), mod1(x, y))`."
fldmod1(x, y) = (fld1(x, y), mod1(x, y))
