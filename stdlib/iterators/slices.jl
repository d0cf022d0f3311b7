# Iterators over part of another, or over another in pieces.

export take, drop, takewhile, dropwhile, partition, peel, rest

struct Take{I}
    xs::I
    n::Int
end

"`take(itr, n)` iterates over the first `n` elements, or all if there are fewer."
function take(itr, n::Integer)
    n >= 0 || throw(ArgumentError("Take length must be non-negative"))
    return Take(itr, Int(n))
end

@inline function Base.iterate(t::Take, state::Tuple = (t.n, Start()))
    remaining = state[1]
    remaining <= 0 && return nothing
    next = iterate_from(t.xs, state[2])
    return next === nothing ? nothing : (next[1], (remaining - 1, next[2]))
end

Base.IteratorSize(::Type{Take{I}}) where {I} =
    IteratorSize(I) isa SizeUnknown ? SizeUnknown() : HasLength()
Base.length(t::Take) = IteratorSize(t.xs) isa IsInfinite ? t.n : min(t.n, Int(length(t.xs)))
Base.isdone(t::Take) = isdone(t.xs) === missing ? missing : t.n == 0 || isdone(t.xs)

struct Drop{I}
    xs::I
    n::Int
end

"`drop(itr, n)` iterates over all but the first `n` elements."
function drop(itr, n::Integer)
    n >= 0 || throw(ArgumentError("Drop length must be non-negative"))
    return Drop(itr, Int(n))
end

function Base.iterate(d::Drop)
    next = iterate(d.xs)
    for _ in 1:d.n
        next === nothing && return nothing
        next = iterate(d.xs, next[2])
    end
    return next
end

Base.iterate(d::Drop, state) = iterate(d.xs, state)
Base.IteratorSize(::Type{Drop{I}}) where {I} = flat_size(IteratorSize(I))
Base.length(d::Drop) = max(0, Int(length(d.xs)) - d.n)

flat_size(known::IteratorSize) = known isa HasShape ? HasLength() : known

struct TakeWhile{I,P}
    pred::P
    xs::I
end

"`takewhile(f, itr)` iterates until the first element for which `f` is false."
takewhile(f, itr) = TakeWhile(f, itr)

function Base.iterate(t::TakeWhile, state = Start())
    next = iterate_from(t.xs, state)
    next === nothing && return nothing
    return t.pred(next[1]) ? next : nothing
end

struct DropWhile{I,P}
    pred::P
    xs::I
end

"`dropwhile(f, itr)` iterates from the first element for which `f` is false."
dropwhile(f, itr) = DropWhile(f, itr)

Base.iterate(d::DropWhile) = iterate(Filter(x -> !(d.pred(x)::Bool), d.xs))
Base.iterate(d::DropWhile, state) = iterate(d.xs, state)
Base.IteratorSize(::Type{<:Union{TakeWhile,DropWhile}}) = SizeUnknown()

# These yield the elements of another iterator, whose type is their first parameter.
const Selection = Union{Take,Drop,TakeWhile,DropWhile,Cycle,Reverse,Stateful}

Base.eltype(::Type{T}) where {T<:Selection} = T isa DataType ? eltype(type_parameters(T)[1]) : Any
Base.IteratorEltype(::Type{T}) where {T<:Selection} =
    T isa DataType ? IteratorEltype(type_parameters(T)[1]) : EltypeUnknown()

"`rest(itr, state)` iterates over what remains after `state`."
rest(itr) = itr
rest(itr, state) = Rest(itr, state)

"`peel(itr)` is the first element and an iterator over the others, or `nothing` if there are none."
function peel(itr)
    next = iterate(itr)
    return next === nothing ? nothing : (next[1], Rest(itr, next[2]))
end

struct PartitionIterator{I}
    c::I
    n::Int
end

"""
`partition(itr, n)` iterates over pieces of `n` elements; the last may be shorter. Pieces of an
array or string are views of it.
"""
function partition(itr, n::Integer)
    n >= 1 || throw(ArgumentError("cannot create partitions of length $n"))
    return PartitionIterator(itr, Int(n))
end

function Base.iterate(p::PartitionIterator{<:AbstractArray}, done::Int = 0)
    done >= length(p.c) && return nothing
    stop, shift = done + Int(min(p.n, length(p.c) - done)), index_shift(p.c)
    return (array_piece(p.c, done+1+shift:stop+shift), stop)
end

array_piece(a::AbstractArray, indices::UnitRange) = view(a, indices)
array_piece(r::AbstractRange, indices::UnitRange) = r[indices]

function Base.iterate(p::PartitionIterator{<:AbstractString}, start::Int = 1)
    start > ncodeunits(p.c) && return nothing
    after = start
    for _ in 1:p.n
        after > ncodeunits(p.c) && break
        after = nextind(p.c, after)
    end
    return (SubString(p.c, start, prevind(p.c, after)), after)
end

# The state once the source has ended, when it must not be asked again.
struct Exhausted end

function Base.iterate(p::PartitionIterator, state = Start())
    state isa Exhausted && return nothing
    piece = Vector{eltype(p.c)}(undef, 0)
    next = iterate_from(p.c, state)
    while true
        next === nothing && return isempty(piece) ? nothing : (piece, Exhausted())
        push!(piece, next[1])
        length(piece) == p.n && return (piece, next[2])
        next = iterate(p.c, next[2])
    end
end

Base.IteratorSize(::Type{PartitionIterator{I}}) where {I} = flat_size(IteratorSize(I))
Base.length(p::PartitionIterator) = cld(length(p.c), p.n)
Base.IteratorEltype(::Type{PartitionIterator{I}}) where {I} =
    I <: AbstractArray ? EltypeUnknown() : IteratorEltype(I)

function Base.eltype(::Type{PartitionIterator{I}}) where {I}
    I <: AbstractUnitRange && return UnitRange{eltype(I)}
    I <: AbstractString && return I <: SubString ? I : SubString{I}
    return I <: AbstractArray ? AbstractVector{eltype(I)} : Vector{eltype(I)}
end
