# π and ℯ: constants that take the precision of whatever they meet, and compare exactly.

export AbstractIrrational, Irrational, π, pi, ℯ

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

# Two fractions, one on each side of the constant.
function enclosing_fractions(x::Irrational)
    scaled = x === π ?
        big"31415926535897932384626433832795028841971693993751058209749445923078164062862089986" :
        big"27182818284590452353602874713526624977572470936999595749669676277240766303535475945"
    return (scaled // big(10)^82, (scaled + 1) // big(10)^82)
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
function rationalize(::Type{T}, x::Irrational; tol::Real = 0) where {T<:Integer}
    T <: BitInteger || tol > 1e-80 || unsupported("rationalizing $x beyond 80 digits")
    return rationalize(T, enclosing_fractions(x)[1]; tol)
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
<(x::Irrational, y::ExactReal) = !isnan(y) && !(y < x)
# As a Float64, each constant rounds down.
<(x::Union{HardwareReal,BigInt}, y::Irrational) = x <= Float64(y)
function <(x::Rational, y::Irrational)
    low, high = enclosing_fractions(y)
    low < x < high && unsupported("comparing a fraction with $y beyond 82 digits")
    return x <= low
end
<=(x::Irrational, y::Irrational) = Float64(x) <= Float64(y)
<=(x::Irrational, y::ExactReal) = x < y
<=(x::ExactReal, y::Irrational) = x < y

show(io::IO, ::Irrational{Name}) where {Name} = print(io, Name)
show(io::IO, ::PlainText, x::Irrational) =
    is_compact(io) ? show(io, x) : print(io, x, " = ", first(string(Float64(x)), 15), "...")
