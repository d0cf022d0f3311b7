# Floats of any precision: making, converting and comparing them. The arithmetic is MPFR's.
#
# Each number has its own precision. A result gets the default one, which `setprecision` sets.

export BigFloat, setprecision, rounding, setrounding

"""
    BigFloat(x, mode = rounding(BigFloat); precision = precision(BigFloat))

A float with any number of bits, made from a real number or a string. `ccall` passes a
`Ref{BigFloat}` as MPFR's `mpfr_t`.
"""
mutable struct BigFloat <: AbstractFloat
    prec::Int
    sign::Int32
    exp::Int        # the number is 0.d * 2^exp, unless this is one of the values below
    d::Ptr{UInt64}  # the limbs, valid only while this object is alive
    BigFloat(; precision::Integer = big_precision) = new_big_float(checked_precision(precision))
end

const EXPONENT_OF_ZERO = typemin(Int) + 1
const EXPONENT_OF_NAN = typemin(Int) + 2
const EXPONENT_OF_INF = typemin(Int) + 3

const Mpfr = Ptr{BigFloat}
unsafe_convert(::Type{Ptr{BigFloat}}, x::BigFloat) = bitcast(Mpfr, object_address(x))

new_big_float(bits::Int) = ccall(:vitrolib_big_float, Any, (Any, Int), BigFloat, bits)::BigFloat

# Throws `OutOfMemoryError` if MPFR could not work on a number that long.
check_big_room(bits::Int) = ccall(:vitrolib_big_check_room, Nothing, (Int,), bits)

# Precision and rounding

global big_precision::Int = 256
global big_rounding::Int32 = Int32(0)

# In the order of MPFR's codes, which start at 0.
const MPFR_MODES = (RoundNearest, RoundToZero, RoundUp, RoundDown, RoundFromZero)

function mpfr_code(mode::RoundingMode)
    position = findfirst(==(mode), MPFR_MODES)
    position === nothing && throw(ArgumentError("a BigFloat cannot be rounded by $mode"))
    return Int32(position - 1)
end

checked_precision(bits::Integer) =
    bits >= 1 ? Int(bits) : throw(DomainError(bits, "`precision` cannot be less than 1."))

function bits_per_digit(base::Integer)
    base > 1 || throw(DomainError(base, "`base` cannot be less than 2."))
    return log2(base)
end

bits_as_digits(bits::Int, base::Integer) =
    base == 2 ? bits : floor(Int, bits / bits_per_digit(base))

precision(::Type{BigFloat}; base::Integer = 2) = bits_as_digits(big_precision, base)
precision(x::BigFloat; base::Integer = 2) = bits_as_digits(x.prec, base)

"""
    setprecision([f,] [BigFloat,] digits; base = 2)

Sets the precision of the `BigFloat`s that are made from now on, or only while `f()` runs.
"""
function setprecision(::Type{BigFloat}, digits::Integer; base::Integer = 2)
    global big_precision = ceil(Int, checked_precision(digits) * bits_per_digit(base))
    return digits
end
setprecision(digits::Integer; base::Integer = 2) = setprecision(BigFloat, digits; base)
setprecision(f::Function, digits::Integer; base::Integer = 2) =
    setprecision(f, BigFloat, digits; base)

function setprecision(f::Function, ::Type{T}, digits::Integer; base::Integer = 2) where {T}
    before = precision(T)
    setprecision(T, digits; base)
    try
        return f()
    finally
        setprecision(T, before)
    end
end

"The mode by which arithmetic on a float type rounds."
rounding(::Type{BigFloat}) = MPFR_MODES[big_rounding+1]
rounding(::Type{<:CpuFloat}) = RoundNearest

"`setrounding([f,] BigFloat, mode)` sets how arithmetic rounds from now on, or while `f()` runs."
setrounding(::Type{BigFloat}, mode::RoundingMode) = (global big_rounding = mpfr_code(mode); mode)

function setrounding(f::Function, ::Type{T}, mode::RoundingMode) where {T}
    before = rounding(T)
    setrounding(T, mode)
    try
        return f()
    finally
        setrounding(T, before)
    end
end

# Calling MPFR. Each of these stores the result of the function `F` in `z`, and returns `z`.

@inline mpfr!(::Val{F}, z::BigFloat, mode::Int32) where {F} =
    (ccall((F, :libmpfr), Int32, (Mpfr, Int32), z, mode); z)
@inline mpfr!(::Val{F}, z::BigFloat, mode::Int32, x::X) where {F,X} =
    (ccall((F, :libmpfr), Int32, (Mpfr, mpfr_type(X), Int32), z, x, mode); z)
@inline mpfr!(::Val{F}, z::BigFloat, mode::Int32, x::X, y::Y) where {F,X,Y} =
    (ccall((F, :libmpfr), Int32, (Mpfr, mpfr_type(X), mpfr_type(Y), Int32), z, x, y, mode); z)
@inline mpfr!(::Val{F}, z::BigFloat, mode::Int32, a::BigFloat, b::BigFloat, c::BigFloat) where {F} =
    (ccall((F, :libmpfr), Int32, (Mpfr, Mpfr, Mpfr, Mpfr, Int32), z, a, b, c, mode); z)

mpfr_type(::Type{T}) where {T} = type_is(T, :mutable) ? Ptr{T} : T

# A new number, by the default precision and rounding.
@inline by_mpfr(name::Val, operands::Vararg{Any,N}) where {N} =
    mpfr!(name, new_big_float(big_precision), big_rounding, operands...)

# Making one

const Assignable = Union{ExactReal,AbstractIrrational,BigFloat,AbstractString}

BigFloat(x::Assignable; precision::Integer = big_precision) =
    assign!(new_big_float(checked_precision(precision)), big_rounding, x)
BigFloat(x::Rational; precision::Integer = big_precision) =
    assign!(new_big_float(checked_precision(precision)), big_rounding, x)
BigFloat(x::BigFloat; precision::Integer = big_precision) =
    x.prec == precision ? x : assign!(new_big_float(checked_precision(precision)), big_rounding, x)
BigFloat(x::Assignable, mode::RoundingMode; precision::Integer = big_precision) =
    assign!(new_big_float(checked_precision(precision)), mpfr_code(mode), x)
BigFloat(x::Assignable, bits::Integer) = BigFloat(x; precision = bits)
BigFloat(x::Assignable, bits::Integer, mode::RoundingMode) = BigFloat(x, mode; precision = bits)

assign!(z::BigFloat, mode::Int32, x::BigFloat) = mpfr!(Val(:mpfr_set), z, mode, x)
assign!(z::BigFloat, mode::Int32, x::AbstractFloat) = mpfr!(Val(:mpfr_set_d), z, mode, Float64(x))
assign!(z::BigFloat, mode::Int32, n::Int) = mpfr!(Val(:mpfr_set_si), z, mode, n)
assign!(z::BigFloat, mode::Int32, n::Integer) = mpfr!(Val(:mpfr_set_z), z, mode, big(n))
assign!(z::BigFloat, mode::Int32, x::Rational) =
    mpfr!(Val(:mpfr_div), z, mode, exact_float(x.num), exact_float(x.den))

function assign!(z::BigFloat, mode::Int32, x::Irrational)
    setprecision(z.prec) do
        setrounding(() -> assign!(z, mode, evaluate_constant(x)), BigFloat, MPFR_MODES[mode+1])
    end
    return z
end

# A BigFloat of whatever precision it takes to equal `x`.
exact_float(x::BigFloat) = x
exact_float(x::AbstractFloat) = BigFloat(x; precision = precision(x))
exact_float(n::Integer) = BigFloat(n; precision = max(top_set_bit(magnitude(+n)), 1))

copy(x::BigFloat) = x
deepcopy_internal(x::BigFloat, copies::IdDict) = get!(() -> duplicate(x), copies, x)::BigFloat
duplicate(x::BigFloat) = assign!(new_big_float(x.prec), big_rounding, x)

promote_rule(::Type{BigFloat}, ::Type{<:Union{Integer,AbstractFloat}}) = BigFloat
widen(::Type{BigFloat}) = BigFloat

# Converting one

Float64(x::BigFloat) = ccall((:mpfr_get_d, :libmpfr), Float64, (Mpfr, Int32), x, big_rounding)
Float32(x::BigFloat) = ccall((:mpfr_get_flt, :libmpfr), Float32, (Mpfr, Int32), x, big_rounding)
Float64(x::BigFloat, mode::RoundingMode) =
    ccall((:mpfr_get_d, :libmpfr), Float64, (Mpfr, Int32), x, mpfr_code(mode))
Float32(x::BigFloat, mode::RoundingMode) =
    ccall((:mpfr_get_flt, :libmpfr), Float32, (Mpfr, Int32), x, mpfr_code(mode))

# `(n, power)` such that a finite `x` is `n * 2^power`.
function integer_and_power(x::BigFloat)
    iszero(x) && return (BigInt(0), 0)
    count = cld(x.prec, 64)
    n = GC.@preserve x ccall(:vitrolib_big_from_limbs, Any, (Any, Ptr{Cvoid}, Int, Bool),
                             BigInt, x.d, count, signbit(x))
    return (n::BigInt, x.exp - 64 * count)
end

function BigInt(x::BigFloat)
    isinteger(x) || throw(InexactError(:BigInt, BigInt, x))
    n, power = integer_and_power(x)
    return n << power
end

function (::Type{T})(x::BigFloat) where {T<:BitInteger}
    isinteger(x) && typemin(T) <= x <= typemax(T) || throw(InexactError(nameof(T), T, x))
    return rem(BigInt(x), T)
end
Integer(x::BigFloat) = BigInt(x)
unsafe_trunc(::Type{T}, x::BigFloat) where {T<:Integer} =
    isfinite(x) ? rem(trunc(BigInt, x), T) : zero(T)

function exact_fraction(x::BigFloat)
    isnan(x) && throw(InexactError(:Rational, Rational{BigInt}, x))
    isinf(x) && return fraction(big(Int(x.sign)), big(0))
    n, power = integer_and_power(x)
    return (n << max(power, 0)) // (big(1) << max(-power, 0))
end

Rational(x::BigFloat) = exact_fraction(x)
function Rational{T}(x::BigFloat) where {T<:Integer}
    T === BigInt && return exact_fraction(x)
    nearest = rationalize(T, x; tol = 0)
    BigFloat(nearest; precision = x.prec) == x || throw(InexactError(:Rational, Rational{T}, x))
    return nearest
end

# Comparing, which is exact whatever the precisions

iszero(x::BigFloat) = x.exp == EXPONENT_OF_ZERO
isnan(x::BigFloat) = x.exp == EXPONENT_OF_NAN
isinf(x::BigFloat) = x.exp == EXPONENT_OF_INF
isfinite(x::BigFloat) = !isnan(x) && !isinf(x)
signbit(x::BigFloat) = x.sign < 0
isinteger(x::BigFloat) = ccall((:mpfr_integer_p, :libmpfr), Int32, (Mpfr,), x) != 0

# Something with the sign of `x - y`, or NaN.
order(x::BigFloat, y::ExactReal) = isnan(x) || isnan(y) ? NaN : Float64(mpfr_order(x, y))
order(x::BigFloat, y::BigFloat) = isnan(x) || isnan(y) ? NaN : Float64(mpfr_order(x, y))

mpfr_order(x::BigFloat, y::BigFloat) = ccall((:mpfr_cmp, :libmpfr), Int32, (Mpfr, Mpfr), x, y)
mpfr_order(x::BigFloat, n::Int) = ccall((:mpfr_cmp_si, :libmpfr), Int32, (Mpfr, Int), x, n)
mpfr_order(x::BigFloat, n::Integer) =
    ccall((:mpfr_cmp_z, :libmpfr), Int32, (Mpfr, Ptr{BigInt}), x, big(n))
mpfr_order(x::BigFloat, y::AbstractFloat) =
    ccall((:mpfr_cmp_d, :libmpfr), Int32, (Mpfr, Float64), x, y)
mpfr_order(x::BigFloat, y::Rational) =
    isinf(y) ? mpfr_order(x, Float64(y)) : mpfr_order(exact_product(x, exact_float(y.den)), y.num)

exact_product(x::BigFloat, y::BigFloat) =
    mpfr!(Val(:mpfr_mul), new_big_float(x.prec + y.prec), big_rounding, x, y)

==(x::BigFloat, y::BigFloat) = order(x, y) == 0
==(x::BigFloat, y::ExactReal) = order(x, y) == 0
==(x::ExactReal, y::BigFloat) = order(y, x) == 0
<(x::BigFloat, y::BigFloat) = order(x, y) < 0
<(x::BigFloat, y::ExactReal) = order(x, y) < 0
<(x::ExactReal, y::BigFloat) = order(y, x) > 0
<=(x::BigFloat, y::BigFloat) = order(x, y) <= 0
<=(x::BigFloat, y::ExactReal) = order(x, y) <= 0
<=(x::ExactReal, y::BigFloat) = order(y, x) >= 0

min(x::BigFloat, y::BigFloat) = isnan(x) || !isnan(y) && isless(x, y) ? x : y
max(x::BigFloat, y::BigFloat) = isnan(x) || isless(y, x) ? x : y

# No BigInt has this many bits, so no number of another type equals a float with such an exponent.
const MOST_BIG_BITS = 1 << 33

function hash(x::BigFloat, h::UInt64)
    (isnan(x) || Float64(x) == x) && return hash(Float64(x), h)
    abs(x.exp) > MOST_BIG_BITS && return hash(frexp(x), h)
    return hash(exact_fraction(x), h)
end
