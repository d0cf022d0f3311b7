# Integer arithmetic that reports overflow instead of wrapping around.

# Each returns the wrapped result and whether it overflowed. Only machine integers can.
add_with_overflow(x::T, y::T) where {T<:BitSigned} = (add_int(x, y), sadd_overflows(x, y))
add_with_overflow(x::T, y::T) where {T<:BitUnsigned} = (add_int(x, y), uadd_overflows(x, y))
add_with_overflow(x::T, y::T) where {T<:Integer} = (x + y, false)
sub_with_overflow(x::T, y::T) where {T<:BitSigned} = (sub_int(x, y), ssub_overflows(x, y))
sub_with_overflow(x::T, y::T) where {T<:BitUnsigned} = (sub_int(x, y), usub_overflows(x, y))
sub_with_overflow(x::T, y::T) where {T<:Integer} = (x - y, false)
mul_with_overflow(x::T, y::T) where {T<:BitSigned} = (mul_int(x, y), smul_overflows(x, y))
mul_with_overflow(x::T, y::T) where {T<:BitUnsigned} = (mul_int(x, y), umul_overflows(x, y))
mul_with_overflow(x::T, y::T) where {T<:Integer} = (x * y, false)

function unless_overflowed(outcome::Tuple{Integer,Bool}, x::Integer, op::Symbol, y::Integer)
    getfield(outcome, 2) && throw(OverflowError("$x $op $y overflowed for type $(typeof(x))"))
    return getfield(outcome, 1)
end

"`x + y`, or an `OverflowError`."
checked_add(x::T, y::T) where {T<:Integer} = unless_overflowed(add_with_overflow(x, y), x, :+, y)
checked_add(x::Integer) = x
checked_add(x::Integer, y::Integer) = checked_add(promote(x, y)...)
checked_add(a::Integer, b::Integer, c::Integer, rest::Integer...) =
    fold_tuple(identity, checked_add, checked_add(checked_add(a, b), c), rest)

"`x - y`, or an `OverflowError`."
checked_sub(x::T, y::T) where {T<:Integer} = unless_overflowed(sub_with_overflow(x, y), x, :-, y)
checked_sub(x::Integer, y::Integer) = checked_sub(promote(x, y)...)

"`x * y`, or an `OverflowError`."
checked_mul(x::T, y::T) where {T<:Integer} = unless_overflowed(mul_with_overflow(x, y), x, :*, y)
checked_mul(x::Integer) = x
checked_mul(x::Integer, y::Integer) = checked_mul(promote(x, y)...)
checked_mul(a::Integer, b::Integer, c::Integer, rest::Integer...) =
    fold_tuple(identity, checked_mul, checked_mul(checked_mul(a, b), c), rest)

"`-x`, or an `OverflowError`."
checked_neg(x::Integer) = checked_sub(zero(x), x)

"`abs(x)`, or an `OverflowError`."
checked_abs(x::Integer) = signbit(x) ? checked_neg(x) : x

# Division checks for itself.
checked_div(x::Integer, y::Integer) = div(x, y)
checked_rem(x::Integer, y::Integer) = rem(x, y)
checked_fld(x::Integer, y::Integer) = fld(x, y)
checked_mod(x::Integer, y::Integer) = mod(x, y)
checked_cld(x::Integer, y::Integer) = cld(x, y)

"`x^n`, or an `OverflowError`."
function checked_pow(x::Integer, n::Integer)
    n <= 1 && return x^n
    half = checked_pow(x, n >> 1)
    return isodd(n) ? checked_mul(checked_mul(half, half), x) : checked_mul(half, half)
end

"`length(r)`, or an `OverflowError`."
function checked_length(r)
    n = length(r)
    n > 0 || isempty(r) || throw(OverflowError("the length of $r overflows $(typeof(n))"))
    return n
end
