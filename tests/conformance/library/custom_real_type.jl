# A user subtype of Real gets order, rounding helpers and mathematics from a few methods.
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end

struct Fixed <: Real
    cents::Int
    Fixed(cents::Int, ::Nothing) = new(cents)
end
Fixed(x::Integer) = Fixed(100 * Int(x), nothing)
Base.promote_rule(::Type{Fixed}, ::Type{<:Integer}) = Fixed
Base.promote_rule(::Type{Fixed}, ::Type{T}) where {T<:AbstractFloat} = T
Base.Float64(x::Fixed) = x.cents / 100
Base.AbstractFloat(x::Fixed) = Float64(x)
Base.show(io::IO, x::Fixed) = print(io, x.cents, "c")
for op in (:+, :-, :rem)
    @eval Base.$op(x::Fixed, y::Fixed) = Fixed($op(x.cents, y.cents), nothing)
end
Base.:-(x::Fixed) = Fixed(-x.cents, nothing)
Base.:*(x::Fixed, y::Fixed) = Fixed(x.cents * y.cents ÷ 100, nothing)
Base.:<(x::Fixed, y::Fixed) = x.cents < y.cents
Base.:<=(x::Fixed, y::Fixed) = x.cents <= y.cents

x = Fixed(-250, nothing)
p(x + 1, 2x, x + 0.25, x^2, x + x + x + x + x + x, abs(x), abs2(x), sign(x), signbit(x), copysign(x, 1), flipsign(3, x))
p(x < 0, x >= -2.5, x == -2.5, max(x, 1), minmax(x, -x), clamp(x, -1, 1), sort([-x, x, zero(x)]), cmp(x, 0), isequal(x, -2.5))
p(float(x), sqrt(x * x), exp(zero(x)), hypot(x, 6), atan(zero(x), x), rem(x, 2), isnan(x), real(x), imag(x))
p(x + 2im, complex(x, x) * im, abs2(complex(x, x)), evalpoly(x, (1, 2)), muladd(x, 2, 1), sum([x, x]), x', x[1], size(x))
p(attempt(/, x, x), attempt(div, x, x), attempt(round, x), attempt(+, x, 1 // 2), attempt(promote, x, "a"))
p(+(1:200...), *(fill(1.5, 40)...), promote(1, 2 // 3, 0.5f0, true), promote_type(Int8, UInt8, Rational{Int16}, Complex{Bool}))
