# Whether a @boundscheck block runs does not depend on whether its caller is compiled.
@inline probe(x) = (@boundscheck return "checked"; x)
small(x) = (@boundscheck return -1; x)
@noinline apart(x) = (@boundscheck return -1; x)
@inline optional(x, y = 1) = (@boundscheck return -1; x)
@inline keyword(x; y = 1) = (@boundscheck return -1; x)
Base.@propagate_inbounds passes_on(x) = small(x)
Base.@propagate_inbounds passes_twice(xs...) = passes_on(xs...)
Base.@propagate_inbounds passes_optional(x, y = 1) = small(x)
@inline stops(x) = small(x)
@generated made(x) = :($(Expr(:meta, :inline)); @boundscheck return -1; x)

calls(x) = (probe(x), small(x), passes_on(x), made(x))
direct(x) = @inbounds (probe(x), small(x), apart(x), optional(x), keyword(x), made(x))
passed(x) = @inbounds (passes_on(x), passes_twice(x), passes_optional(x), stops(x), small((x,)...))
for f in (calls, direct, passed)
    println(unique([f(1) for _ in 1:50]))
end

function in_its_own_block()
    count = 0
    @inbounds begin
        @boundscheck count += 1
    end
    return count
end
println(unique([in_its_own_block() for _ in 1:50]))

mutable struct Counted <: AbstractVector{Int}
    checks::Int
end
Base.size(::Counted) = (100,)
@inline Base.getindex(a::Counted, i::Int) = (@boundscheck a.checks += 1; i)
function total(a)
    sum = 0
    for i in 1:100
        sum += @inbounds(a[i]) + a[i]
    end
    return sum, a.checks
end
println(total(Counted(0)))
