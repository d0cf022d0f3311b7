# Exact fractions. One is always in lowest terms with its sign on top; a zero denominator makes an
# infinity. Arithmetic cancels common factors first, and throws if it still overflows.

export Rational, //, numerator, denominator

"The fraction `num // den`, whose parts are integers of type `T`."
struct Rational{T<:Integer} <: Real
    num::T
    den::T
    function Rational{T}(top::Integer, bottom::Integer) where {T<:Integer}
        iszero(top) && iszero(bottom) &&
            throw(ArgumentError("invalid rational: zero($T)//zero($T)"))
        num, den = cancel(promote(top, bottom)...)
        return signbit(den) ? new(checked_neg(num), checked_neg(den)) : new(num, den)
    end
end

# A fraction from parts that are known to be in normal form.
fraction(num::T, den::T) where {T<:Integer} = new_struct(Rational{T}, num, den)

# Both numbers, divided by their greatest common divisor.
function cancel(x::T, y::T) where {T<:Integer}
    divisor = T <: BitSigned ? gcd(magnitude(x), magnitude(y)) : gcd(x, y) # `typemin` has no `abs`
    return (div(x, divisor), div(y, divisor))
end

Rational(num::Integer, den::Integer) = Rational{promote_typeof(num, den)}(num, den)
Rational(n::Integer) = fraction(n, one(n))
Rational(x::CpuFloat) = Rational{Int}(x)
Rational(x::Rational) = x
Rational{T}(n::Integer) where {T<:Integer} = new_struct(Rational{T}, convert(T, n), one(T))
Rational{T}(x::Rational) where {T<:Integer} =
    new_struct(Rational{T}, convert(T, x.num), convert(T, x.den))
Rational{T}(x::Rational{T}) where {T<:Integer} = x
function Rational{T}(x::F) where {T<:Integer,F<:CpuFloat}
    nearest = rationalize(T, x; tol = 0)
    F(nearest) == x || throw(InexactError(:Rational, Rational{T}, x))
    return nearest
end

function (::Type{T})(x::Rational) where {T<:Integer}
    isinteger(x) || throw(InexactError(nameof(T), T, x))
    return T(x.num)
end
Bool(x::Rational) = isinteger(x) ? Bool(x.num) : throw(InexactError(:Bool, Bool, x))
(::Type{T})(x::Rational{S}) where {T<:AbstractFloat,S} = float_ratio(T, x.num, x.den)
AbstractFloat(x::Rational) = float(x.num) / float(x.den)

float_ratio(::Type{T}, num::Integer, den::Integer) where {T} = T(num) / T(den)

promote_rule(::Type{Rational{T}}, ::Type{S}) where {T<:Integer,S<:Integer} =
    Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{Rational{S}}) where {T<:Integer,S<:Integer} =
    Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{S}) where {T<:Integer,S<:AbstractFloat} =
    promote_type(T, S)

widen(::Type{Rational{T}}) where {T} = Rational{widen(T)}
typemin(::Type{Rational{T}}) where {T} = T <: Signed ? Rational{T}(-1, 0) : Rational{T}(0)
typemax(::Type{Rational{T}}) where {T} = fraction(one(T), zero(T))

"The exact quotient of `x` and `y`, as a `Rational`."
//(x::Integer, y::Integer) = Rational(x, y)
//(x::Union{Integer,Rational}, y::Union{Integer,Rational}) = Rational(x) / Rational(y)
//(items::AbstractArray, y::Number) = items .// y

"The top of a fraction in lowest terms."
numerator(x::Rational) = x.num
numerator(n::Integer) = n

"The bottom of a fraction in lowest terms."
denominator(x::Rational) = x.den
denominator(n::Integer) = one(n)

iszero(x::Rational) = iszero(x.num)
isinteger(x::Rational) = isone(x.den)
isnan(::Rational) = false
isfinite(x::Rational) = !iszero(x.den)
signbit(x::Rational) = signbit(x.num)
sign(x::Rational) = oftype(x, sign(x.num))
abs(x::Rational) = fraction(checked_abs(x.num), x.den)
checked_abs(x::Rational) = abs(x)
inv(x::Rational) = signbit(x) ? fraction(-x.den, checked_neg(x.num)) : fraction(x.den, x.num)

-(x::Rational) = fraction(checked_neg(+x.num), +x.den)
+(x::Rational{T}, y::Rational{T}) where {T} =
    x === y && isinf(x) ? x : sum_of_fractions(checked_add, x, y)
-(x::Rational{T}, y::Rational{T}) where {T} =
    isinf(x) && isinf(y) && x != y ? x : sum_of_fractions(checked_sub, x, y)
rem(x::Rational{T}, y::Rational{T}) where {T} = over_common_denominator(rem, x, y)
mod(x::Rational{T}, y::Rational{T}) where {T} = over_common_denominator(mod, x, y)

# An integer is not promoted, so that the sign rules of mixed integers decide the type.
rem(x::Rational, n::Integer) = over_common_denominator(rem, x, n)
mod(x::Rational, n::Integer) = over_common_denominator(mod, x, n)
rem(n::Integer, y::Rational) = over_common_denominator(rem, n, y)
mod(n::Integer, y::Rational) = over_common_denominator(mod, n, y)

over_common_denominator(op, x::Rational, n::Integer) =
    Rational(op(x.num, checked_mul(x.den, n)), x.den)
over_common_denominator(op, n::Integer, y::Rational) =
    Rational(op(checked_mul(y.den, n), y.num), y.den)

# Applies `op` to the numerators that `x` and `y` have over their least common denominator.
function over_common_denominator(op::F, x::Rational, y::Rational) where {F}
    y_scale, x_scale = cancel(x.den, y.den)
    num = op(checked_mul(x.num, x_scale), checked_mul(y.num, y_scale))
    return Rational(num, checked_mul(x.den, x_scale))
end

# A sum or difference can cancel only by what the denominators share, which is usually small.
function sum_of_fractions(op::F, x::Rational{T}, y::Rational{T}) where {F,T}
    shared = gcd(x.den, y.den)
    x_scale = div(y.den, shared)
    num = op(checked_mul(x.num, x_scale), checked_mul(y.num, div(x.den, shared)))
    den = checked_mul(x.den, x_scale)
    divisor = isone(shared) ? shared : gcd(num, shared)
    return isone(divisor) ? fraction(num, den) : fraction(div(num, divisor), div(den, divisor))
end

function *(x::Rational{T}, y::Rational{T}) where {T}
    x_num, y_den = cancel(x.num, y.den)
    y_num, x_den = cancel(y.num, x.den)
    return fraction(checked_mul(x_num, y_num), checked_mul(x_den, y_den))
end

/(x::Rational{T}, y::Rational{T}) where {T} = x * inv(y)
^(x::Rational, n::Integer) = power_by_squaring(n < 0 ? inv(x) : x, magnitude(n))
^(x::Number, y::Rational) = x^convert(float(promote_typeof(real(x), y)), y)

function rounded_quotient(x::Rational{T}, y::Rational{T}, mode::RoundingMode) where {T}
    x_num, y_num = cancel(x.num, y.num)
    x_den, y_den = cancel(x.den, y.den)
    return div(checked_mul(x_num, y_den), checked_mul(x_den, y_num), mode)
end

round_whole(x::Rational, mode::RoundingMode) = isinf(x) ? x : oftype(x, div(x.num, x.den, mode))
round_for(::Type{T}, x::Rational, mode::RoundingMode) where {T} =
    !(T <: Integer) && isinf(x) ? x : div(x.num, x.den, mode)

gcd(x::Rational{T}, y::Rational{T}) where {T} = fraction(gcd(x.num, y.num), lcm(x.den, y.den))
lcm(x::Rational{T}, y::Rational{T}) where {T} = fraction(lcm(x.num, y.num), gcd(x.den, y.den))

function gcdx(x::Rational{T}, y::Rational{T}) where {T}
    divisor = gcd(x, y)
    iszero(divisor) && return (divisor, zero(T), zero(T))
    multiple(z) = isinf(divisor) ? (isinf(z) ? z.num : zero(T)) : T(z / divisor)
    _, u, v = gcdx(multiple(x), multiple(y))
    return (divisor, u, v)
end

function exponent(x::Rational)
    isfinite(x) || throw(DomainError(x, "Cannot be NaN or Inf."))
    n = exponent(x.num) - exponent(x.den)
    return n - (big(magnitude(x.num)) << max(-n, 0) < big(x.den) << max(n, 0))
end

const Fractional = Union{ExactInteger,Rational}

# The sign of `x - y`, exactly.
@inline function compare_fractions(x::Fractional, y::Fractional)
    denominator(x) == denominator(y) && return cmp(numerator(x), numerator(y))
    signbit(x) == signbit(y) || return signbit(x) ? -1 : 1
    return cmp(widemul(+numerator(x), +denominator(y)), widemul(+numerator(y), +denominator(x)))
end

# The sign of `x - y`, exactly, or NaN.
function compare_with_float(x::Rational, y::CpuFloat)
    estimate = Float64(x)
    # Only when the two are within rounding error need the float become a fraction.
    if !isnan(y) && (estimate == y || abs(estimate - y) <= 4 * eps(estimate))
        return Float64(compare_fractions(x, exact_fraction(y)))
    end
    return estimate - y
end

function exact_fraction(x::CpuFloat)
    isinf(x) && return fraction(big(Int(sign(x))), big(0))
    part, power = frexp(Float64(x))
    return (BigInt(ldexp(part, 53)) << max(power, 0)) // (big(1) << (53 - min(power, 0)))
end

difference_sign(x::Fractional, y::Fractional) = compare_fractions(x, y)
difference_sign(x::Rational, y::CpuFloat) = compare_with_float(x, y)
difference_sign(x::CpuFloat, y::Rational) = -compare_with_float(y, x)

==(x::Rational, y::Rational) = x.num == y.num && x.den == y.den
==(x::Rational, y::Union{HardwareReal,BigInt}) = difference_sign(x, y) == 0
==(x::Union{HardwareReal,BigInt}, y::Rational) = y == x
<(x::Rational, y::ExactReal) = difference_sign(x, y) < 0
<(x::Union{HardwareReal,BigInt}, y::Rational) = difference_sign(x, y) < 0
<=(x::Rational, y::ExactReal) = difference_sign(x, y) <= 0
<=(x::Union{HardwareReal,BigInt}, y::Rational) = difference_sign(x, y) <= 0

function hash(x::Rational, h::UInt64)
    isinteger(x) && return hash(x.num, h)
    isinf(x) && return hash(Float64(x), h)
    if ispow2(x.den) && magnitude(x.num) < 1 << 53 && exponent(x.den) <= 1074
        return hash(ldexp(Float64(x.num), -exponent(x.den)), h)
    end
    return hash(x.num, hash(x.den, h))
end

function show(io::IO, x::Rational)
    show(io, x.num)
    isinteger(x) && announced_type(io) <: Rational && return nothing
    print(io, "//")
    show(io, x.den)
end

fraction_parts(text::AbstractString) = split(text, occursin("//", text) ? "//" : "/"; limit = 2)

function read_number(::Type{Rational{T}}, text::AbstractString, ::Nothing) where {T<:Integer}
    parts = fraction_parts(text)
    num, den = tryparse(T, parts[1]), length(parts) == 1 ? one(T) : tryparse(T, parts[2])
    return num === nothing || den === nothing ? nothing : num // den
end

function parse_failure(::Type{Rational{T}}, text::String, base) where {T<:Integer}
    parts = fraction_parts(text)
    return parse_failure(T, String(tryparse(T, parts[1]) === nothing ? parts[1] : parts[2]), base)
end
