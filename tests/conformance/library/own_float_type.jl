# A float of one's own gets ranges, neighbours and complex functions from its basic methods.
struct Wrapped <: AbstractFloat
    x::Float64
end
Wrapped(w::Wrapped) = w
Base.promote_rule(::Type{Wrapped}, ::Type{<:Real}) = Wrapped
Base.show(io::IO, w::Wrapped) = print(io, round(w.x; digits = 6))
for f in (:+, :-, :*, :/, :atan, :hypot, :copysign)
    @eval Base.$f(a::Wrapped, b::Wrapped) = Wrapped($f(a.x, b.x))
end
for f in (:<, :<=, :(==))
    @eval Base.$f(a::Wrapped, b::Wrapped) = $f(a.x, b.x)
end
for f in (:-, :abs, :sin, :cos, :sinh, :cosh, :exp)
    @eval Base.$f(a::Wrapped) = Wrapped($f(a.x))
end
Base.sincos(w::Wrapped) = (sin(w), cos(w))
Base.nextfloat(w::Wrapped, steps::Integer) = Wrapped(w.x + steps)

println(nextfloat(Wrapped(1)), " ", prevfloat(Wrapped(1)), " ", prevfloat(Wrapped(1), 3))
println(join(range(Wrapped(1); step = Wrapped(0.5), length = 3), " "))
println(join(range(Wrapped(1), Wrapped(2), 5), " "))
z = Complex(Wrapped(0.5), Wrapped(2))
println(reim(sin(z)), reim(cos(z)), reim(sinh(z)))

struct Tau <: AbstractIrrational end
Base.Float64(::Tau) = 2pi
Base.Float32(::Tau) = Float32(2pi)
println(Float16(Tau()))
println([Float16(big(x), mode) for x in (0.1, -0.1), mode in (RoundUp, RoundDown, RoundToZero)])
println(collect(range(Float16(0.001234), Float16(9.87), length = 4)))
