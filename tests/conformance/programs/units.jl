# Quantities whose dimensions live in their types.
struct Quantity{D,T<:Real} <: Number
    value::T
end
Quantity{D}(x::T) where {D,T<:Real} = Quantity{D,T}(x)
dims(::Quantity{D}) where {D} = D
make(D, x) = all(iszero, D) ? x : Quantity{D}(x)

Base.:*(a::Quantity, b::Quantity) = make(dims(a) .+ dims(b), a.value * b.value)
Base.:*(a::Real, b::Quantity{D}) where {D} = Quantity{D}(a * b.value)
Base.:*(a::Quantity, b::Real) = b * a
Base.inv(a::Quantity{D}) where {D} = Quantity{.-D}(inv(a.value))
Base.:/(a::Quantity, b::Quantity) = a * inv(b)
Base.:/(a::Quantity, b::Real) = a * inv(b)
Base.:^(a::Quantity{D}, n::Integer) where {D} = make(D .* n, a.value^n)
Base.sqrt(a::Quantity{D}) where {D} = make(map(d -> d ÷ 2, D), sqrt(a.value))
Base.zero(::Type{Quantity{D,T}}) where {D,T} = Quantity{D}(zero(T))
Base.round(a::Quantity{D}; kw...) where {D} = Quantity{D}(round(a.value; kw...))
for op in (:+, :-)
    @eval function Base.$op(a::Quantity, b::Quantity)
        dims(a) == dims(b) || throw(DimensionMismatch("$a $($(QuoteNode(op))) $b"))
        Quantity{dims(a)}($op(a.value, b.value))
    end
end
Base.isless(a::Quantity{D}, b::Quantity{D}) where {D} = a.value < b.value

function Base.show(io::IO, q::Quantity{D}) where {D}
    show(io, q.value)
    for (unit, p) in zip(("kg", "m", "s"), D)
        p == 0 || print(io, ' ', unit, p == 1 ? "" : "^$p")
    end
end

const kg, m, s = (Quantity{ntuple(j -> Int(i == j), 3)}(1.0) for i in 1:3)
const g = 9.81m / s^2
period(l) = 2π * sqrt(l / g)

println(typeof(g), " ", g)
lengths = [0.25, 1, 2.5] .* m
println(lengths)
display(round.(period.(lengths), digits = 3))
println(sum(lengths), " ", maximum(lengths), " ", sort(lengths, rev = true)[1], " ", 3m < 4m)
println(round(0.5 * 70kg * (10m / s)^2), " ", 6m / 2m, " ", cumsum(lengths)[end], " ", diff(lengths)[1])
println(zeros(typeof(s), 2), " ", prod(lengths))
display([1m 2m; 30m 4.5m])
try
    1m + 1s
catch e
    println(sprint(showerror, e))
end
println(hasmethod(isless, Tuple{typeof(m),typeof(s)}), " ", applicable(sqrt, m), " ", typejoin(typeof(m), typeof(s)))
