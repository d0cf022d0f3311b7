# Undocumented names that packages use on numbers.

const BitSigned64 = Union{Int8,Int16,Int32,Int64}
const BitUnsigned64 = Union{UInt8,UInt16,UInt32,UInt64}
const BitInteger64 = Union{BitSigned64,BitUnsigned64}

# The numbers that the processor works on directly.
const HWReal = Union{BitInteger64,Float32,Float64}
const HWNumber = Union{HWReal,Complex{<:HWReal},Rational{<:HWReal}}

# `abs`, in a type that holds that of `typemin` too.
uabs(x::Integer) = x isa BitSigned ? unsigned(abs(x)) : abs(x)

hastypemax(::Type{T}) where {T} = T <: Union{BitInteger,Bool} || applicable(typemax, T)

# The least power of two that is at least `x`, for a positive `x`.
_nextpow2(x::Integer) = x <= 0 ? zero(x) : one(x) << top_set_bit(x - one(x))

const BitSigned64_types = (Int8, Int16, Int32, Int64)
const BitUnsigned64_types = (UInt8, UInt16, UInt32, UInt64)
const BitInteger64_types = (BitSigned64_types..., BitUnsigned64_types...)
const BitSigned_types = (BitSigned64_types..., Int128)
const BitUnsigned_types = (BitUnsigned64_types..., UInt128)
const BitInteger_types = (BitSigned_types..., BitUnsigned_types...)

# The layout of a float.
inttype(::Type{T}) where {T<:IEEEFloat} = signed(uinttype(T))
uinttype(::Type{T}) where {T<:IEEEFloat} = typeof(float_bits(zero(T)))
significand_bits(::Type{T}) where {T<:IEEEFloat} = precision(T) - 1
exponent_bits(::Type{T}) where {T<:IEEEFloat} = 8 * sizeof(T) - precision(T)
sign_mask(::Type{T}) where {T<:IEEEFloat} = one(uinttype(T)) << (8 * sizeof(T) - 1)
significand_mask(::Type{T}) where {T<:IEEEFloat} = one(uinttype(T)) << significand_bits(T) - true
exponent_mask(::Type{T}) where {T<:IEEEFloat} = float_bits(T(Inf))
exponent_one(::Type{T}) where {T<:IEEEFloat} = float_bits(T(1))
exponent_half(::Type{T}) where {T<:IEEEFloat} = float_bits(T(0.5))
exponent_bias(::Type{T}) where {T<:IEEEFloat} = 1 << (exponent_bits(T) - 1) - 1
exponent_max(::Type{T}) where {T<:IEEEFloat} = exponent_bias(T)
exponent_raw_max(::Type{T}) where {T<:IEEEFloat} = 1 << exponent_bits(T) - 1

# Integers `(n, p, d)` for which `x` is `n * 2^p / d`.
decompose(x::Integer) = (x, 0, 1)
decompose(x::Rational) = (numerator(x), 0, denominator(x))

function decompose(x::T) where {T<:IEEEFloat}
    isfinite(x) || return (isnan(x) ? 0 : Int(sign(x)), 0, 0)
    power = exponent(max(abs(x), floatmin(T))) - significand_bits(T)
    return (Int(ldexp(abs(x), -power)), power, signbit(x) ? -1 : 1)
end

# A program's real type that can be decomposed hashes as the numbers that equal it do.
function hash(x::Real, h::UInt64)
    applicable(decompose, x) || return invoke(hash, Tuple{Any,UInt64}, x, h)
    n, power, d = decompose(x)
    (iszero(n) || iszero(d)) && return hash(Float64(sign(n)) / Float64(sign(d)), h)
    return hash((big(n) << max(power, 0)) // (big(d) << max(-power, 0)), h)
end

# Whether `isless` orders the values of a type.
abstract type OrderStyle end
struct Ordered <: OrderStyle end
struct Unordered <: OrderStyle end
OrderStyle(x) = OrderStyle(typeof(x))
OrderStyle(T::Type) = T <: Union{Real,AbstractString,Symbol} ? Ordered() : Unordered()

# What the arithmetic of a type does with a result that it cannot hold.
abstract type ArithmeticStyle end
struct ArithmeticRounds <: ArithmeticStyle end
struct ArithmeticWraps <: ArithmeticStyle end
struct ArithmeticUnknown <: ArithmeticStyle end
ArithmeticStyle(x) = ArithmeticStyle(typeof(x))
ArithmeticStyle(T::Type) =
    T <: AbstractFloat ? ArithmeticRounds() : T <: Integer ? ArithmeticWraps() : ArithmeticUnknown()

# The last element of a range with these ends.
unitrange_last(start, stop) = unit_range_last(start, stop)
steprange_last(start, step, stop) = step_range_last(start, step, stop)

# A rounding mode as MPFR's functions take it, and the one in force.
struct MPFRRoundingMode
    code::Int32
end
convert(::Type{MPFRRoundingMode}, mode::RoundingMode) = MPFRRoundingMode(mpfr_code(mode))
cconvert(::Type{T}, mode::MPFRRoundingMode) where {T<:Integer} = T(mode.code)
rounding_raw(::Type{BigFloat}) = MPFRRoundingMode(big_rounding)

# A setting of `BigFloat`'s, to read as `setting[]`.
struct Setting{F}
    read::F
end
getindex(setting::Setting) = setting.read()
const ROUNDING_MODE = Setting(Fix1(rounding_raw, BigFloat))
const DEFAULT_PRECISION = Setting(Fix1(precision, BigFloat))

# What the library does with any irrational number, for a type that has methods of its own.
_irrational_to_float(::Type{T}, x, mode::RoundingMode) where {T} =
    T(BigFloat(x; precision = 256), mode)
_rationalize_irrational(::Type{T}, x, tol::Real) where {T} =
    invoke(rationalize, Tuple{Type{T},AbstractIrrational}, T, x; tol)
_irrational_to_rational(::Type{T}, x) where {T} = _rationalize_irrational(T, x, 0)
_throw_argument_error_irrational_to_rational_bigint() =
    throw(ArgumentError("no Rational{BigInt} is nearest to an irrational number"))
_lessrational(x::Rational, y::AbstractIrrational) = x < y
lessrational(x::Rational, y::AbstractIrrational) = x < y

macro horner(x, coefficients...)
    return :(evalpoly($(esc(x)), $(Expr(:tuple, map(esc, coefficients)...))))
end

# The length of a run below which a sort should use insertion.
const SMALL_THRESHOLD = 20

hash_64_64(word::UInt64) = hash_mix(word, UInt64(0))
hash_uint(word::UInt64) = hash_64_64(word)
hash_uint64(word::UInt64) = hash_64_64(word)
ndigits0z(n::Integer, base::Integer = 10) = iszero(n) ? 0 : ndigits(n; base)
between(x, low, high) = (low <= x) & (x <= high)

# The place of the highest digit, counting from 1 for the units.
hidigit(x::Integer, base::Integer) = ndigits0z(x, base)
hidigit(x::Real, base::Integer) =
    iszero(x) ? 0 : 1 + floor(Int, base == 10 ? log10(abs(x)) : log(base, abs(x)))
