# Constants such as π, which take the precision of whatever they meet, and compare exactly. Each
# supplies its nearest Float64, and a BigFloat of the current precision and rounding.

export AbstractIrrational, Irrational, π, pi, ℯ, MathConstants

"A real number that no float or fraction equals."
abstract type AbstractIrrational <: Real end

"The irrational constant whose symbol is `Name`."
struct Irrational{Name} <: AbstractIrrational end

"The ratio of a circle's circumference to its diameter, also written `pi`."
const π = Irrational{:π}()
const pi = π

"The base of natural logarithms."
const ℯ = Irrational{:ℯ}()

Float64(::Irrational{:π}) = 3.141592653589793
Float64(::Irrational{:ℯ}) = 2.718281828459045
Float32(x::Irrational) = Float32(Float64(x))
AbstractFloat(x::AbstractIrrational) = Float64(x)
function Rational{T}(x::Irrational) where {T<:Integer}
    T === BigInt && throw(ArgumentError("no Rational{BigInt} is nearest to $x; use `rationalize`"))
    return rationalize(T, x)
end

evaluate_constant(::Irrational{:π}) = by_mpfr(Val(:mpfr_const_pi))
evaluate_constant(::Irrational{:ℯ}) = exp(BigFloat(1))

is_above_its_float(x::AbstractIrrational) = BigFloat(x; precision = 256) > Float64(x)
is_above_its_float(::Union{Irrational{:π},Irrational{:ℯ}}) = true

(::Type{T})(x::AbstractIrrational, mode::RoundingMode) where {T<:IEEEFloat} =
    _irrational_to_float(T, x, mode)

"""
    @irrational name [value] definition

Defines the constant `name`, whose `definition` is an expression that gives a `BigFloat`, or the
name of one of MPFR's constants. `value` is the nearest `Float64`.
"""
macro irrational(name::Symbol, parts...)
    definition, T = parts[end], Irrational{name}
    precise = definition isa Symbol ? :(by_mpfr($(Val(Symbol(:mpfr_const_, definition))))) :
              esc(definition)
    value = length(parts) > 1 ? esc(parts[1]) : :(Float64(BigFloat($T(); precision = 256)))
    return quote
        const $(esc(name)) = $T()
        Base.evaluate_constant(::$T) = $precise
        let nearest = $value
            Base.Float64(::$T) = nearest
        end
        $T()
    end
end

promote_rule(::Type{<:AbstractIrrational}, ::Type{T}) where {T<:Real} =
    T === Float32 ? Float32 : promote_type(Float64, T)

-(x::AbstractIrrational) = -Float64(x)
+(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) + Float64(y)
-(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) - Float64(y)
*(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) * Float64(y)
/(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) / Float64(y)
^(x::AbstractIrrational, y::AbstractIrrational) = Float64(x)^Float64(y)
^(::Irrational{:ℯ}, y::Number) = exp(y)
^(::Irrational{:ℯ}, y::AbstractIrrational) = exp(y)
^(::Irrational{:ℯ}, n::Integer) = exp(n)
^(::Irrational{:ℯ}, y::Rational) = exp(y)
^(::Irrational{:ℯ}, z::Complex) = exp(z)
power_by_squaring(x::AbstractIrrational, n::Integer) = power_by_squaring(Float64(x), n)
literal_pow(::typeof(^), ::Irrational{:ℯ}, ::Val{N}) where {N} = exp(N)

zero(::AbstractIrrational) = false
zero(::Type{<:AbstractIrrational}) = false
one(::Type{<:AbstractIrrational}) = true
typemin(::Type{T}) where {T<:Irrational} = T()
typemax(::Type{T}) where {T<:Irrational} = T()
widen(::Type{T}) where {T<:Irrational} = T
exponent(x::AbstractIrrational) = exponent(Float64(x))
inv(x::AbstractIrrational) = 1 / x
sign(x::AbstractIrrational) = sign(Float64(x))
isfinite(::AbstractIrrational) = true
isinteger(::AbstractIrrational) = false
round_whole(x::AbstractIrrational, mode::RoundingMode) = round_whole(Float64(x), mode)
function rationalize(::Type{T}, x::AbstractIrrational; tol::Real = 0) where {T<:Integer}
    T === BigInt && iszero(tol) && throw(ArgumentError("no Rational{BigInt} is nearest to $x"))
    # A convergent is right if the float holds twice as many digits as the fraction is to match.
    bits = 512 + (iszero(tol) ? 0 : 2 * max(-exponent(float(tol)), 0))
    return rationalize(T, exact_fraction(BigFloat(x; precision = bits)); tol)
end

sin(::Irrational{:π}) = 0.0
cos(::Irrational{:π}) = -1.0
tan(::Irrational{:π}) = 0.0
cot(::Irrational{:π}) = -Inf
log(::Irrational{:ℯ}) = 1

==(x::AbstractIrrational, y::AbstractIrrational) = x === y
==(::AbstractIrrational, ::Real) = false
==(::Real, ::AbstractIrrational) = false
<(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) < Float64(y)
<(x::AbstractIrrational, y::Union{ExactReal,BigFloat}) = !isnan(y) && !(y < x)
<(x::Union{HardwareReal,BigInt}, y::AbstractIrrational) =
    is_above_its_float(y) ? x <= Float64(y) : x < Float64(y)
function <(x::Union{Rational,BigFloat}, y::AbstractIrrational)
    isfinite(x) || return x < 0
    bits = 128
    while true
        near = BigFloat(y; precision = bits)
        prevfloat(near, 16) < x < nextfloat(near, 16) || return x < near
        bits *= 2
    end
end
<=(x::AbstractIrrational, y::AbstractIrrational) = Float64(x) <= Float64(y)
<=(x::AbstractIrrational, y::Union{ExactReal,BigFloat}) = x < y
<=(x::Union{ExactReal,BigFloat}, y::AbstractIrrational) = x < y

show(io::IO, ::Irrational{Name}) where {Name} = print(io, Name)
show(io::IO, ::PlainText, x::Irrational) =
    is_compact(io) ? show(io, x) : print(io, x, " = ", first(string(Float64(x)), 15), "...")
