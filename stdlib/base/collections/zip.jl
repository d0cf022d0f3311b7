# Iterators that pair each element with something: another's element, a count, or its key.

export zip

struct Zip{T<:Tuple}
    is::T
end

"`zip(a, b, ...)` iterates over tuples of corresponding elements, until one runs out."
zip(iterators...) = Zip(iterators)

@inline iterate(z::Zip) = iterate(z, map(_ -> Start(), z.is))

@inline function iterate(z::Zip, states::Tuple)
    iterators = getfield(z, :is)
    is_plain = iterators isa Tuple{Vararg{AbstractArray}} || none_consumes(iterators)
    is_plain && !is_long(iterators) && return step_each(iterators, states)
    return step_consumers_last(iterators, states)
end

none_consumes(iterators::Tuple) = map(isdone, iterators) isa Tuple{Vararg{Missing}}

# Steps every iterator, giving `(items, states)`, or `nothing` as soon as one ends.
@inline function step_each(iterators::Tuple, states::Tuple)
    nfields(iterators) === 0 && return ((), ())
    head = iterate_from(getfield(iterators, 1), getfield(states, 1))
    head === nothing && return nothing
    nfields(iterators) === 1 && return ((getfield(head, 1),), (getfield(head, 2),))
    others = step_each(drop_first(iterators...), drop_first(states...))
    others === nothing && return nothing
    items = (getfield(head, 1), getfield(others, 1)...)
    return (items, (getfield(head, 2), getfield(others, 2)...))
end

# The same, but an iterator that consumes its source loses no element when another ends first.
function step_consumers_last(iterators::Tuple, states::Tuple)
    any(itr -> isdone(itr) === true, iterators) && return nothing
    early = map(iterators, states) do itr, state
        return isdone(itr) === missing ? iterate_from(itr, state) : missing
    end
    any(isnothing, early) && return nothing
    steps = map(iterators, states, early) do itr, state, step
        return step === missing ? iterate_from(itr, state) : step
    end
    return any(isnothing, steps) ? nothing : (map(first, steps), map(last, steps))
end

function IteratorSize(::Type{Zip{T}}) where {T}
    sizes = map_field_types(IteratorSize, T)
    return nfields(sizes) === 0 ? IsInfinite() : fold_tuple(identity, zip_size, sizes[1], sizes)
end

function zip_size(a::IteratorSize, b::IteratorSize)
    a === b && return a
    return a isa SizeUnknown || b isa SizeUnknown ? SizeUnknown() : HasLength()
end

IteratorEltype(::Type{Zip{T}}) where {T} = all_have_eltype(T)
eltype(::Type{Zip{T}}) where {T} = eltypes(T)

function length(z::Zip)
    IteratorSize(z) isa IsInfinite && throw(ArgumentError("iterator is of undefined length"))
    finite_length(itr) = IteratorSize(itr) isa IsInfinite ? typemax(Int) : Int(length(itr))
    return fold_tuple(finite_length, min, typemax(Int), z.is)
end

size(z::Zip) = fold_tuple(size, common_size, size(z.is[1]), z.is)

function axes(z::Zip)
    all(is_one_based, z.is) && return map(OneTo, size(z))
    allequal(map(axes, z.is)) || throw(DimensionMismatch("zipped arrays must have the same axes"))
    return axes(z.is[1])
end

function common_size(a::Tuple, b::Tuple)
    nfields(a) === 1 && nfields(b) === 1 && return (min(a[1], b[1]),)
    a == b || throw(DimensionMismatch("a has size $a, b has size $b"))
    return a
end

function last(z::Zip)
    n = length(z)
    return map(itr -> first(Iterators.drop(itr, n - 1)), z.is)
end

show(io::IO, z::Zip) = show_call(io, "zip", z.is)

export enumerate

struct Enumerate{I}
    itr::I
end

"`enumerate(itr)` iterates over `(i, x)`, where `x` is the `i`th element."
enumerate(itr) = Enumerate(itr)

@inline function iterate(e::Enumerate)
    next = iterate(getfield(e, :itr))
    next === nothing && return nothing
    return ((1, getfield(next, 1)), (2, getfield(next, 2)))
end

@inline function iterate(e::Enumerate, state::Tuple)
    i = getfield(state, 1)
    next = iterate(getfield(e, :itr), getfield(state, 2))
    next === nothing && return nothing
    return ((i, getfield(next, 1)), (i + 1, getfield(next, 2)))
end

IteratorSize(::Type{Enumerate{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{Enumerate{I}}) where {I} = IteratorEltype(I)
eltype(::Type{Enumerate{I}}) where {I} = tuple_type(Int, eltype(I))
length(e::Enumerate) = length(e.itr)
size(e::Enumerate) = size(e.itr)
last(e::Enumerate) = (length(e.itr), last(e.itr))
isdone(e::Enumerate) = isdone(e.itr)

show(io::IO, e::Enumerate) = show_call(io, "enumerate", (e.itr,))

export pairs, keys, values

"`keys(collection)` iterates over the keys or indices."
function keys end

eachindex(collection) = keys(collection)

"`values(collection)` iterates over the values; for most collections, it is the collection."
values(itr) = itr

# An indexable collection seen as a dictionary. `itr` is its keys, or `nothing` for a named tuple,
# which is the form that keyword arguments take.
struct Pairs{K,V,I,A} <: AbstractDict{K,V}
    data::A
    itr::I
end

"`pairs(collection)` iterates over `key => value`."
pairs(collection) = Generator(Pair, keys(collection), values(collection))
pairs(nt::NamedTuple) = new_struct(Pairs{Symbol,eltype(nt),Nothing,typeof(nt)}, nt, nothing)
pairs(a::Union{Tuple,AbstractArray}) = pairs_at(a, keys(a))
pairs(style::IndexStyle, a::AbstractArray) =
    pairs_at(a, style isa IndexLinear ? LinearIndices(a) : CartesianIndices(a))

pairs_at(a, indices) = Pairs{eltype(indices),eltype(a),typeof(indices),typeof(a)}(a, indices)

keys(p::Pairs) = p.itr === nothing ? keys(p.data) : p.itr
values(p::Pairs) = p.data
length(p::Pairs) = length(p.data)
size(p::Pairs) = size(p.itr)
axes(p::Pairs) = axes(p.itr)
IteratorSize(::Type{<:Pairs{K,V,I}}) where {K,V,I} = IteratorSize(I)
haskey(p::Pairs, key) = key in keys(p)
getindex(p::Pairs, key) = p.data[key]
setindex!(p::Pairs, value, key) = (p.data[key] = value; p)
get(p::Pairs, key, default) = haskey(p, key) ? p.data[key] : default
last(p::Pairs{K,V}) where {K,V} = Pair{K,V}(last(keys(p)), p.data[end])

@inline function iterate(p::Pairs{K,V}, state = Start()) where {K,V}
    next = iterate_from(keys(p), state)
    next === nothing && return nothing
    return (Pair{K,V}(next[1], p.data[next[1]]), next[2])
end
