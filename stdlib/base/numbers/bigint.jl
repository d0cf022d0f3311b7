# Integers of any size. The arithmetic is GMP's, through runtime/support/big_integer.c; this file
# checks domains and lets promotion bring machine integers along.

export BigInt, big, @big_str

"An integer that never overflows."
mutable struct BigInt <: Signed
    # Not text, but 64-bit words: the count of limbs, with the number's sign, and then the limbs.
    const words::String
    BigInt(x::Union{Bool,BitInteger}) = new(words_of(rem(magnitude(x), UInt128), signbit(x)))
end

from_words(words::String) = new_struct(BigInt, words)

words_of(size::UInt128, negative::Bool) = ccall(:vitrolib_big_from_words, String,
    (UInt64, UInt64, Bool), rem(size, UInt64), rem(size >> 64, UInt64), negative)

function stored_word(x::BigInt, i::Int)
    word = pointer_load(bitcast(Ptr{UInt64}, string_pointer(x.words)), i)
    keep_alive(x)
    return word
end

signed_limb_count(x::BigInt) = signed(stored_word(x, 1))
limb_count(x::BigInt) = abs(signed_limb_count(x))
# The `i`th lowest 64 bits of the magnitude.
limb(x::BigInt, i::Int) = i <= limb_count(x) ? stored_word(x, i + 1) : zero(UInt64)

function BigInt(x::IEEEFloat)
    isinteger(x) || throw(InexactError(:BigInt, BigInt, x))
    return from_words(ccall(:vitrolib_big_from_float, String, (Float64,), x))
end

"`x` with its integers as `BigInt`s, or the type that it would then have."
big(x::Number) = convert(big(typeof(x)), x)
big(::Type{<:Integer}) = BigInt
big(::Type{<:Rational}) = Rational{BigInt}
big(::Type{<:Union{AbstractFloat,AbstractIrrational}}) = BigFloat
big(::Type{Complex{T}}) where {T<:Real} = Complex{big(T)}

"A `BigInt` literal, such as `big\"1_000\"`."
macro big_str(text)
    value = tryparse(BigInt, replace(text, "_" => ""))
    value === nothing || return value
    tryparse(Float64, text) === nothing || return :(BigFloat($text))
    return :(throw(ArgumentError($("invalid number format $text for BigInt"))))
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

(::Type{T})(x::BigInt) where {T<:IEEEFloat} = scaled_float(T, x, 0, false)

# `x * 2^power`, correctly rounded; `inexact` says that `x` has lost some bits already. The top 64
# bits are enough, if the last one records whether any below it are set.
function scaled_float(::Type{T}, x::BigInt, power::Int, inexact::Bool) where {T<:IEEEFloat}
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
order(x::BigInt, y::BigInt) =
    sign(Int(ccall(:vitrolib_big_compare, Int32, (String, String), x.words, y.words)))
order(x::BigInt, y::IEEEFloat) = isnan(y) ? NaN :
    Float64(ccall(:vitrolib_big_compare_float, Int32, (String, Float64), x.words, y))
order(x::BigInt, y::Int) =
    sign(Int(ccall(:vitrolib_big_compare_int, Int32, (String, Int), x.words, y)))
order(x::BigInt, y::Union{Bool,BitInteger}) = order(x, BigInt(y))

==(x::BigInt, y::Union{HardwareReal,BigInt}) = order(x, y) == 0
==(x::HardwareReal, y::BigInt) = order(y, x) == 0
==(x::BigInt, y::BigInt) = x.words == y.words
<(x::BigInt, y::Union{HardwareReal,BigInt}) = order(x, y) < 0
<(x::HardwareReal, y::BigInt) = order(y, x) > 0
<(x::BigInt, y::BigInt) = order(x, y) < 0
<=(x::BigInt, y::Union{HardwareReal,BigInt}) = order(x, y) <= 0
<=(x::HardwareReal, y::BigInt) = order(y, x) >= 0
<=(x::BigInt, y::BigInt) = order(x, y) <= 0

-(x::BigInt) = from_words(ccall(:vitrolib_big_negate, String, (String,), x.words))
~(x::BigInt) = from_words(ccall(:vitrolib_big_not, String, (String,), x.words))
+(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_add, String, (String, String), x.words, y.words))
-(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_subtract, String, (String, String), x.words, y.words))
*(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_multiply, String, (String, String), x.words, y.words))
div(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_div, String, (String, String), x.words, nonzero(y).words))
rem(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_rem, String, (String, String), x.words, nonzero(y).words))
mod(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_mod, String, (String, String), x.words, nonzero(y).words))
(&)(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_and, String, (String, String), x.words, y.words))
(|)(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_or, String, (String, String), x.words, y.words))
xor(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_xor, String, (String, String), x.words, y.words))
gcd(x::BigInt, y::BigInt) =
    from_words(ccall(:vitrolib_big_gcd, String, (String, String), x.words, y.words))

# An Int need not become a BigInt first.
+(x::BigInt, n::Int) = from_words(ccall(:vitrolib_big_add_int, String, (String, Int), x.words, n))
+(n::Int, x::BigInt) = x + n
-(x::BigInt, n::Int) =
    from_words(ccall(:vitrolib_big_subtract_int, String, (String, Int), x.words, n))
*(x::BigInt, n::Int) =
    from_words(ccall(:vitrolib_big_multiply_int, String, (String, Int), x.words, n))
*(n::Int, x::BigInt) = x * n
div(x::BigInt, n::Int) =
    from_words(ccall(:vitrolib_big_div_int, String, (String, Int), x.words, nonzero(n)))
rem(x::BigInt, n::Int) =
    from_words(ccall(:vitrolib_big_rem_int, String, (String, Int), x.words, nonzero(n)))
mod(x::BigInt, n::Int) =
    from_words(ccall(:vitrolib_big_mod_int, String, (String, Int), x.words, nonzero(n)))
nonzero(divisor::Integer) = iszero(divisor) ? throw(DivideError()) : divisor

<<(x::BigInt, n::Int) = from_words(ccall(:vitrolib_big_shift, String, (String, Int), x.words, n))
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
    return from_words(ccall(:vitrolib_big_power, String, (String, UInt64), x.words, n))
end
^(x::BitInteger, n::BigInt) = BigInt(x)^n

function powermod(x::Integer, n::Integer, m::BigInt)
    modulus = nonzero(m).words
    n < 0 && !isone(gcd(x, m)) && throw(DivideError())
    base = BigInt(n < 0 ? invmod(x, m) : x)
    words = ccall(:vitrolib_big_power_mod, String, (String, String, String),
                  base.words, abs(BigInt(n)).words, modulus)
    return mod(from_words(words), m)
end

function isqrt(n::BigInt)
    signbit(n) && throw(DivideError())
    return from_words(ccall(:vitrolib_big_sqrt, String, (String,), n.words))
end

function factorial(n::BigInt)
    signbit(n) && throw(DomainError(n, "`n` must not be negative."))
    return from_words(ccall(:vitrolib_big_factorial, String, (UInt64,), n))
end

function binomial(n::BigInt, k::BigInt)
    (k < 0 || 0 <= n < k) && return zero(n)
    fewer = n < 0 ? k : min(k, n - k)
    return from_words(ccall(:vitrolib_big_binomial, String, (String, UInt64), n.words, fewer))
end

function string(x::BigInt; base::Integer = 10, pad::Integer = 1)
    radix = Int(base)
    check_text_base(radix)
    text = iszero(x) ? "" : ccall(:vitrolib_big_text, String, (String, Int32), abs(x).words, radix)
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
    for i in 1:length(out)
        out[i] = unit * digit_value(codeunit(text, ncodeunits(text) + 1 - i), Int(base))
    end
    return out
end

function read_number(::Type{BigInt}, text::AbstractString, base::Union{Nothing,Integer})
    negative, radix, start = integer_prefix(text, base, true)
    digits = copy_slice(text, start, ncodeunits(text) + 1)
    words = ccall(:vitrolib_big_parse, Any, (String, Int32), digits, radix)
    words isa String || return nothing
    return negative ? -from_words(words) : from_words(words)
end

parse_failure(::Type{BigInt}, text::String, base) = ArgumentError("invalid BigInt: $(repr(text))")
