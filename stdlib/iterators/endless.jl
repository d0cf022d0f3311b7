# Iterators that never end, unless given a count.

export countfrom, repeated, cycle

struct Count{T,S}
    start::T
    step::S
end

"`countfrom(start = 1, step = 1)` iterates over `start`, `start + step`, and so on for ever."
countfrom(start, step) = Count(start, step)
countfrom(start::Number, step::Number) = Count(promote(start, step)...)
countfrom(start::Number = 1) = Count(start, oneunit(start))

Base.iterate(c::Count, value = c.start) = (value, value + c.step)
Base.eltype(::Type{<:Count{T}}) where {T} = T

struct Repeated{T}
    x::T
end

"`repeated(x)` yields `x` for ever, and `repeated(x, n)` yields it `n` times."
repeated(x) = Repeated(x)
repeated(x, n::Integer) = take(Repeated(x), n)

Base.iterate(r::Repeated, _ = nothing) = (r.x, nothing)
Base.eltype(::Type{Repeated{T}}) where {T} = T

struct Cycle{I}
    xs::I
end

"`cycle(itr)` goes through `itr` again and again, and `cycle(itr, n)` goes through it `n` times."
cycle(itr) = Cycle(itr)
cycle(itr, n::Integer) = Flatten(repeated(itr, n))

function Base.iterate(c::Cycle, state = Start())
    next = iterate_from(c.xs, state)
    return next === nothing ? iterate(c.xs) : next
end

Base.IteratorSize(::Type{<:Union{Count,Repeated,Cycle}}) = IsInfinite()
