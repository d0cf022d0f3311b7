# Numbers held as the unevaluated sum of two floats, for about twice the digits.
#
# Float ranges compute with these and round once at the end, which is why `(0:0.1:1)[4]` is `0.3`
# although `3 * 0.1` is not. The error-free sum is Knuth's, and products use a fused
# multiply-add.

struct TwicePrecision{T}
    hi::T
    lo::T
end

const Twice = TwicePrecision{Float64}

to_twice(x::Twice) = x
to_twice(x::Real) = Twice(Float64(x), 0.0)

function to_twice(n::Union{Int,Int128})
    limit = largest_exact_integer(Float64)
    -limit <= n <= limit && return Twice(Float64(n % Int), 0.0)
    return Twice(Float64(n), Float64(Int128(n) - Int128(Float64(n))))
end

rounded(x::TwicePrecision) = x.hi + x.lo
rounded(x) = x

# `a + b` and its rounding error.
@inline function exact_sum(a::T, b::T) where {T<:Number}
    total = a + b
    b_part = total - a
    return new_struct(TwicePrecision{T}, total, (a - (total - b_part)) + (b - b_part))
end

# Moves all it can into `hi`. Past the largest float, and at a signed zero, `hi` is the answer.
normalized(hi::Float64, lo::Float64) =
    isfinite(hi) && isfinite(lo) && lo != 0 ? exact_sum(hi, lo) : Twice(hi, copysign(0.0, hi))

# These mirror `+`, `-`, `*` and `/` under names of their own, so that ordinary arithmetic need not
# load them. Ranges with plain fields use the fallbacks.
plus(x, y) = x + y
negated(x) = -x
times(x, y) = x * y
over(x, y) = x / y

function plus(x::Twice, y::Union{Real,Twice})
    other = to_twice(y)
    total = exact_sum(x.hi, other.hi)
    return normalized(total.hi, total.lo + (x.lo + other.lo))
end

negated(x::Twice) = Twice(-x.hi, -x.lo)

function times(x::Twice, y::Union{Real,Twice})
    other = to_twice(y)
    product = x.hi * other.hi
    error = fma_float(x.hi, other.hi, -product)
    return normalized(product, error + (x.hi * other.lo + x.lo * other.hi))
end

function over(x::Twice, y::Union{Real,Twice})
    other = to_twice(y)
    quotient = x.hi / other.hi
    remainder = fma_float(-quotient, other.hi, x.hi) + (x.lo - quotient * other.lo)
    return normalized(quotient, remainder / other.hi)
end

# `x` with enough low bits cleared that `k * x` is exact for `abs(k) <= reach`, up to half of them.
function leading_part(x::T, reach::Int) where {T<:AbstractFloat}
    U, half = T === Float64 ? (UInt64, 27) : T === Float32 ? (UInt32, 12) : (UInt16, 6)
    bits = reach < 1 ? 0 : min(half, 65 - leading_zeros(reach - 1))
    return bitcast(T, bitcast(U, x) & (typemax(U) << bits))
end

# The same number, split so that small multiples of `hi` are exact.
function shortened(x::Twice, reach::Int)
    hi = leading_part(x.hi, reach)
    return Twice(hi, (x.hi - hi) + x.lo)
end
