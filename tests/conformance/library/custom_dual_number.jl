# Dual numbers, a parametric subtype of Real, pass through generic powers and mathematics.
import Base: +, -, *, /, <, <=, ==, sin, cos, exp, log, sqrt, convert, promote_rule
p(xs...) = println(join(map(x -> x isa D ? round.((x.v, x.d); digits = 10) : x, xs), "  "))

struct D{T<:Real} <: Real; v::T; d::T; end
D(a::Real,b::Real)=D(promote(a,b)...)
convert(::Type{D{T}},x::Real) where T = D{T}(x,0); convert(::Type{D{T}},x::D) where T = D{T}(x.v,x.d)
promote_rule(::Type{D{T}},::Type{S}) where {T,S<:Real} = D{promote_type(T,S)}
promote_rule(::Type{D{T}},::Type{D{S}}) where {T,S} = D{promote_type(T,S)}
+(a::D,b::D)=D(a.v+b.v,a.d+b.d); -(a::D,b::D)=D(a.v-b.v,a.d-b.d); -(a::D)=D(-a.v,-a.d)
*(a::D,b::D)=D(a.v*b.v,a.v*b.d+a.d*b.v); /(a::D,b::D)=D(a.v/b.v,(a.d*b.v-a.v*b.d)/b.v^2)
sin(a::D)=D(sin(a.v),cos(a.v)*a.d); cos(a::D)=D(cos(a.v),-sin(a.v)*a.d); sqrt(a::D)=D(sqrt(a.v),a.d/2sqrt(a.v)); exp(a::D)=D(exp(a.v),exp(a.v)*a.d); log(a::D)=D(log(a.v),a.d/a.v)
<(a::D,b::D)=a.v<b.v; <=(a::D,b::D)=a.v<=b.v; ==(a::D,b::D)=a.v==b.v

x = D(2.0, 1)
p(x^2, x^5, x^-2, x^0, 1 / x, inv(x), abs(-x), sec(x), ℯ^x, log(2, x))
p(x * (1 // 2), true * x, pi * x, max(x, 3), clamp(x, 0, 1), evalpoly(x, (1, 2, 3)), muladd(x, x, 1))
p(x > 1, x < pi, x ≈ x, iszero(x), cmp(x, 1), isless(x, 3.0), typeof(x * im), eltype([x, 1]))

# A type that is no Number still gets floor and ceil from one method of round.
struct Metres
    value::Float64
end
Base.round(m::Metres, mode::RoundingMode) = Metres(round(m.value, mode))
p(round(Metres(2.5)), floor(Metres(2.5)), ceil(Metres(2.5)), trunc(Metres(-2.5)))
