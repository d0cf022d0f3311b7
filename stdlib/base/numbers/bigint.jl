# Integers of any size. The arithmetic is GMP's, through runtime/natives/big_integer.c; this file
# checks domains and lets promotion bring machine integers along.

export BigInt, big, @big_str

"An integer that never overflows. `ccall` passes a `Ref{BigInt}` as GMP's `mpz_t`."
mutable struct BigInt <: Signed
    alloc::Int32
    size::Int32     # the count of limbs, with the number's sign
    d::Ptr{UInt64}  # the limbs, valid only while this object is alive
    BigInt(x::Union{Bool,BitInteger}) = big_from_words(rem(magnitude(x), UInt128), signbit(x))
end

BigInt(; nbits::Integer = 0) = BigInt(0)

big_from_words(size::UInt128, negative::Bool) =
    ccall(:vitrolib_big_from_words, Any, (Any, UInt64, UInt64, Bool),
          BigInt, rem(size, UInt64), rem(size >> 64, UInt64), negative)::BigInt

signed_limb_count(x::BigInt) = Int(x.size)
limb_count(x::BigInt) = abs(signed_limb_count(x))
# The `i`th lowest 64 bits of the magnitude.
limb(x::BigInt, i::Int) = i <= limb_count(x) ? GC.@preserve(x, pointer_load(x.d, i)) : zero(UInt64)

# C may hand the number to GMP, which must then be able to reallocate its limbs.
function address_for_c(x::BigInt)
    ccall(:vitrolib_big_lend, Nothing, (Any,), x)
    return object_address(x)
end

# For a function of GMP or MPFR that only reads the number.
unsafe_convert(::Type{Ptr{BigInt}}, x::BigInt) = bitcast(Ptr{BigInt}, object_address(x))

deepcopy_internal(x::BigInt, copies::IdDict) =
    get!(() -> ccall(:vitrolib_big_copy, Any, (Any,), x), copies, x)::BigInt

function BigInt(x::Integer)
    -(1 << 30) < x < 1 << 30 && return BigInt(Int(x))
    high, low = divrem(x, oftype(x, 1 << 30))
    return BigInt(high) << 30 + Int(low)
end

function BigInt(x::CpuFloat)
    isinteger(x) || throw(InexactError(:BigInt, BigInt, x))
    return ccall(:vitrolib_big_from_float, Any, (Any, Float64), BigInt, x)::BigInt
end

"`x` made of `BigInt`s or `BigFloat`s, or the type that it would then have."
big(x::Number) = convert(big(typeof(x)), x)
big(::Type{<:Integer}) = BigInt
big(::Type{<:Rational}) = Rational{BigInt}
big(::Type{<:Union{AbstractFloat,AbstractIrrational}}) = BigFloat
big(::Type{Complex{T}}) where {T<:Real} = Complex{big(T)}
big(::Union{Type{Real},Type{Number}}) = BigInt
big(::Type{Complex}) = Complex{BigInt}

"A `BigInt` or `BigFloat` literal, such as `big\"1_000\"` or `big\"0.1\"`."
macro big_str(text)
    digits = replace(text, "_" => "")
    value = tryparse(BigInt, digits)
    value === nothing && (value = tryparse(BigFloat, digits))
    value === nothing || return value
    return :(throw(ArgumentError($("invalid number format $text for BigInt or BigFloat"))))
end

promote_rule(::Type{BigInt}, ::Type{<:Integer}) = BigInt
promote_rule(::Type{BigInt}, ::Type{<:AbstractFloat}) = BigFloat
widen(::Type{BigInt}) = BigInt
AbstractFloat(x::BigInt) = BigFloat(x)
float(::Type{BigInt}) = BigFloat

function rem(x::BigInt, ::Type{T}) where {T<:BitInteger}
    low = rem(limb(x, 1), T) | (rem(limb(x, 2), T) << 64)
    return signbit(x) ? -low : low
end

function (::Type{T})(x::BigInt) where {T<:BitInteger}
    y = rem(x, T)
    y == x || throw(InexactError(nameof(T), T, x))
    return y
end

(::Type{T})(x::BigInt) where {T<:CpuFloat} = scaled_float(T, x, 0, false)

# `x * 2^power`, correctly rounded; `inexact` says that `x` has lost some bits already. The top 64
# bits are enough, if the last one records whether any below it are set.
function scaled_float(::Type{T}, x::BigInt, power::Int, inexact::Bool) where {T<:CpuFloat}
    iszero(x) && return zero(T)
    excess = max(top_set_bit(x) - 64, 0)
    top = rem(abs(x) >> excess, UInt64) | (inexact || trailing_zeros(x) < excess)
    return flipsign(ldexp(T(top), power + excess), x)
end

function float_ratio(::Type{T}, num::BigInt, den::BigInt) where {T}
    iszero(den) && return T(num) / zero(T)
    shift = max(66 + top_set_bit(den) - top_set_bit(num), 0)
    quotient, remainder = divrem(num << shift, den)
    return scaled_float(T, quotient, -shift, !iszero(remainder))
end

iszero(x::BigInt) = signed_limb_count(x) == 0
isone(x::BigInt) = signed_limb_count(x) == 1 && limb(x, 1) == 1
signbit(x::BigInt) = signed_limb_count(x) < 0
sign(x::BigInt) = BigInt(sign(signed_limb_count(x)))
isodd(x::BigInt) = isodd(limb(x, 1))
iseven(x::BigInt) = iseven(limb(x, 1))

# The sign of `x - y`.
order(x::BigInt, y::BigInt) = sign(Int(ccall(:vitrolib_big_compare, Int32, (Any, Any), x, y)))
order(x::BigInt, y::CpuFloat) = isnan(y) ? NaN :
    Float64(ccall(:vitrolib_big_compare_float, Int32, (Any, Float64), x, y))
order(x::BigInt, y::Int) = sign(Int(ccall(:vitrolib_big_compare_int, Int32, (Any, Int), x, y)))
order(x::BigInt, y::Union{Bool,BitInteger}) = order(x, BigInt(y))

==(x::BigInt, y::Union{HardwareReal,BigInt}) = order(x, y) == 0
==(x::HardwareReal, y::BigInt) = order(y, x) == 0
==(x::BigInt, y::BigInt) = order(x, y) == 0
<(x::BigInt, y::Union{HardwareReal,BigInt}) = order(x, y) < 0
<(x::HardwareReal, y::BigInt) = order(y, x) > 0
<(x::BigInt, y::BigInt) = order(x, y) < 0
<=(x::BigInt, y::Union{HardwareReal,BigInt}) = order(x, y) <= 0
<=(x::HardwareReal, y::BigInt) = order(y, x) >= 0
<=(x::BigInt, y::BigInt) = order(x, y) <= 0

-(x::BigInt) = ccall(:vitrolib_big_negate, Any, (Any,), x)::BigInt
~(x::BigInt) = ccall(:vitrolib_big_not, Any, (Any,), x)::BigInt
+(x::BigInt, y::BigInt) = ccall(:vitrolib_big_add, Any, (Any, Any), x, y)::BigInt
-(x::BigInt, y::BigInt) = ccall(:vitrolib_big_subtract, Any, (Any, Any), x, y)::BigInt
*(x::BigInt, y::BigInt) = ccall(:vitrolib_big_multiply, Any, (Any, Any), x, y)::BigInt
div(x::BigInt, y::BigInt) = ccall(:vitrolib_big_div, Any, (Any, Any), x, nonzero(y))::BigInt
rem(x::BigInt, y::BigInt) = ccall(:vitrolib_big_rem, Any, (Any, Any), x, nonzero(y))::BigInt
mod(x::BigInt, y::BigInt) = ccall(:vitrolib_big_mod, Any, (Any, Any), x, nonzero(y))::BigInt
(&)(x::BigInt, y::BigInt) = ccall(:vitrolib_big_and, Any, (Any, Any), x, y)::BigInt
(|)(x::BigInt, y::BigInt) = ccall(:vitrolib_big_or, Any, (Any, Any), x, y)::BigInt
xor(x::BigInt, y::BigInt) = ccall(:vitrolib_big_xor, Any, (Any, Any), x, y)::BigInt
gcd(x::BigInt, y::BigInt) = ccall(:vitrolib_big_gcd, Any, (Any, Any), x, y)::BigInt

# An Int need not become a BigInt first.
+(x::BigInt, n::Int) = ccall(:vitrolib_big_add_int, Any, (Any, Int), x, n)::BigInt
+(n::Int, x::BigInt) = x + n
-(x::BigInt, n::Int) = ccall(:vitrolib_big_subtract_int, Any, (Any, Int), x, n)::BigInt
*(x::BigInt, n::Int) = ccall(:vitrolib_big_multiply_int, Any, (Any, Int), x, n)::BigInt
*(n::Int, x::BigInt) = x * n
div(x::BigInt, n::Int) = ccall(:vitrolib_big_div_int, Any, (Any, Int), x, nonzero(n))::BigInt
rem(x::BigInt, n::Int) = ccall(:vitrolib_big_rem_int, Any, (Any, Int), x, nonzero(n))::BigInt
mod(x::BigInt, n::Int) = ccall(:vitrolib_big_mod_int, Any, (Any, Int), x, nonzero(n))::BigInt
nonzero(divisor::Integer) = iszero(divisor) ? throw(DivideError()) : divisor

<<(x::BigInt, n::Int) = ccall(:vitrolib_big_shift, Any, (Any, Int), x, n)::BigInt
>>(x::BigInt, n::Int) = x << -max(n, -typemax(Int))
>>>(x::BigInt, n::Int) = x >> n

top_set_bit(x::BigInt) = iszero(x) ? 0 : 64 * limb_count(x) - leading_zeros(limb(x, limb_count(x)))

function count_ones(x::BigInt)
    signbit(x) && throw(DomainError(x, "`x` cannot be negative"))
    return sum(i -> count_ones(limb(x, i)), 1:limb_count(x); init = 0)
end

function trailing_zeros(x::BigInt)
    iszero(x) && throw(DomainError(x, "`x` must be non-zero"))
    i = 1
    while iszero(limb(x, i))
        i += 1
    end
    return 64 * (i - 1) + trailing_zeros(limb(x, i))
end

function ^(x::BigInt, n::Integer)
    (n < 0 || abs(x) <= 1) && return power_by_squaring(x, n)
    n <= typemax(UInt64) || throw(OverflowError("exponent $n is too large"))
    return ccall(:vitrolib_big_power, Any, (Any, UInt64), x, n)::BigInt
end
^(x::BitInteger, n::BigInt) = BigInt(x)^n

function powermod(x::Integer, n::Integer, m::BigInt)
    nonzero(m)
    n < 0 && !isone(gcd(x, m)) && throw(DivideError())
    base = BigInt(n < 0 ? invmod(x, m) : x)
    power = ccall(:vitrolib_big_power_mod, Any, (Any, Any, Any), base, abs(BigInt(n)), m)
    return mod(power::BigInt, m)
end

function isqrt(n::BigInt)
    signbit(n) && throw(DivideError())
    return ccall(:vitrolib_big_sqrt, Any, (Any,), n)::BigInt
end

function factorial(n::BigInt)
    signbit(n) && throw(DomainError(n, "`n` must not be negative."))
    return ccall(:vitrolib_big_factorial, Any, (Any, UInt64), BigInt, n)::BigInt
end

function binomial(n::BigInt, k::BigInt)
    (k < 0 || 0 <= n < k) && return zero(n)
    n < 0 && return flipsign(binomial(k - n - 1, k), isodd(k) ? -1 : 1)
    fewer = min(k, n - k)
    return ccall(:vitrolib_big_binomial, Any, (Any, UInt64), n, fewer)::BigInt
end

function string(x::BigInt; base::Integer = 10, pad::Integer = 1)
    radix = Int(base)
    check_text_base(radix)
    radix < 0 && return join(string(d; base = -radix) for d in reverse!(digits(x; base, pad)))
    text = iszero(x) ? "" : ccall(:vitrolib_big_text, String, (Any, Int32), abs(x), radix)
    return string(signbit(x) ? "-" : "", "0"^max(pad - ncodeunits(text), 0), text)
end

show(io::IO, x::BigInt) = print(io, string(x))

function count_digits(n::BigInt, base::Integer)
    iszero(n) && return 0
    excess = max(top_set_bit(n) - 64, 0)
    estimate = (log2(Float64(abs(n) >> excess)) + excess) / log2(Float64(base))
    # Only next to a power of the base could the logarithm's rounding matter.
    nearest = round(Int, estimate)
    abs(estimate - nearest) > 1e-4 && return floor(Int, estimate) + 1
    return nearest + (abs(n) >= big(base)^nearest)
end

# GMP finds all the digits at once far faster than repeated division would.
function fill_digits!(out::AbstractVector, n::BigInt, base::Integer)
    base <= 62 || return invoke(fill_digits!, Tuple{AbstractVector,Integer,Integer}, out, n, base)
    text = string(abs(n); base, pad = length(out))
    unit = signbit(n) ? -1 : 1
    for (k, i) in enumerate(eachindex(out))
        out[i] = unit * digit_value(codeunit(text, ncodeunits(text) + 1 - k), Int(base))
    end
    return out
end

function read_number(::Type{BigInt}, text::AbstractString, base::Union{Nothing,Integer})
    negative, radix, start = integer_prefix(text, base, true)
    digits = copy_slice(text, start, ncodeunits(text) + 1)
    size = ccall(:vitrolib_big_parse, Any, (Any, Any, Int32), BigInt, digits, radix)
    size isa BigInt || return nothing
    return negative ? -size : size
end

parse_failure(::Type{BigInt}, text::String, base) = ArgumentError("invalid BigInt: $(repr(text))")
