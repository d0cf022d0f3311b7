# Iterating over the values that are known.

export skipmissing

struct SkipMissing{I}
    x::I
end

"`skipmissing(itr)` iterates over the elements that are not `missing`, which keep their indices."
skipmissing(itr) = SkipMissing(itr)

IteratorSize(::Type{<:SkipMissing}) = SizeUnknown()
IteratorEltype(::Type{SkipMissing{I}}) where {I} = IteratorEltype(I)
eltype(::Type{SkipMissing{I}}) where {I} = nonmissingtype(eltype(I))

function iterate(s::SkipMissing, state = Start())
    next = iterate_from(s.x, state)
    while true
        next === nothing && return nothing
        item = next[1]
        item === missing || return (item, next[2])
        next = iterate(s.x, next[2])
    end
end

keys(s::SkipMissing) = Filter(i -> s.x[i] !== missing, keys(s.x))
eachindex(s::SkipMissing) = Filter(i -> s.x[i] !== missing, eachindex(s.x))

function getindex(s::SkipMissing, indices...)
    item = s.x[indices...]
    item === missing && throw(MissingException("the value at index $indices is missing"))
    return item
end

filter(f::F, s::SkipMissing) where {F} = collect(eltype(s), Filter(f, s))

show(io::IO, s::SkipMissing) = show_call(io, "skipmissing", (s.x,))
