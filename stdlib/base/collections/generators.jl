# The lazy iterators that generator syntax lowers to: `Generator` for the body, `Filter` for `if`,
# `Flatten` for a second `for`, and `product` for a comma.

"`Generator(f, iter)` iterates over `f(x)` for each `x` in `iter`: `(f(x) for x in iter)`."
struct Generator{I,F}
    f::F
    iter::I
    Generator(f, iter) = new{typeof(iter),Typeof(f)}(f, iter)
end

Generator(f, a, b, more...) = Generator(Splat(f), zip(a, b, more...))

@inline function iterate(g::Generator)
    next = iterate(getfield(g, :iter))
    next === nothing && return nothing
    return (getfield(g, :f)(getfield(next, 1)), getfield(next, 2))
end

@inline function iterate(g::Generator, state)
    next = iterate(getfield(g, :iter), state)
    next === nothing && return nothing
    return (getfield(g, :f)(getfield(next, 1)), getfield(next, 2))
end

IteratorSize(::Type{<:Generator{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Generator}) = EltypeUnknown()
length(g::Generator) = length(g.iter)
size(g::Generator) = size(g.iter)
axes(g::Generator) = axes(g.iter)
ndims(g::Generator) = ndims(g.iter)
keys(g::Generator) = keys(g.iter)
last(g::Generator) = g.f(last(g.iter))
isempty(g::Generator) = isempty(g.iter)
isdone(g::Generator, state...) = isdone(g.iter, state...)

struct Filter{F,I}
    flt::F
    itr::I
end

@inline function iterate(f::Filter, state = Start())
    next = iterate_from(f.itr, state)
    while true
        next === nothing && return nothing
        f.flt(getfield(next, 1)) && return next
        next = iterate(f.itr, getfield(next, 2))
    end
end

IteratorSize(::Type{<:Filter}) = SizeUnknown()
IteratorEltype(::Type{Filter{F,I}}) where {F,I} = IteratorEltype(I)
eltype(::Type{Filter{F,I}}) where {F,I} = eltype(I)
last(f::Filter) = first(Iterators.reverse(f))

struct Flatten{I}
    it::I
end

# The state is the outer state, the current inner iterator, and its state.
iterate(f::Flatten) = enter_next_inner(f, iterate(f.it))

@inline function iterate(f::Flatten, state::Tuple)
    outer_state, inner, inner_state = state
    next = iterate(inner, inner_state)
    next === nothing && return enter_next_inner(f, iterate(f.it, outer_state))
    return (next[1], (outer_state, inner, next[2]))
end

function enter_next_inner(f::Flatten, outer)
    while true
        outer === nothing && return nothing
        inner, outer_state = outer
        next = iterate(inner)
        next === nothing || return (next[1], (outer_state, inner, next[2]))
        outer = iterate(f.it, outer_state)
    end
end

function IteratorSize(::Type{Flatten{I}}) where {I}
    IteratorEltype(I) isa HasEltype && eltype(I) !== Union{} || return SizeUnknown()
    return flatten_iteratorsize(IteratorSize(I), eltype(I))
end

function IteratorEltype(::Type{Flatten{I}}) where {I}
    I === Tuple{} && return HasEltype()
    return IteratorEltype(I) isa HasEltype ? IteratorEltype(eltype(I)) : EltypeUnknown()
end

function eltype(::Type{Flatten{I}}) where {I}
    I <: Tuple || return eltype(eltype(I))
    return fold_tuple(identity, promote_typejoin, Union{}, map_field_types(eltype, I))
end

length(f::Flatten) = flatten_length(f, eltype(f.it))

last(f::Flatten) = first(Iterators.reverse(f))

# `f` of each field type of the tuple type `T`: how a wrapper asks about the iterators it holds.
map_field_types(f::F, ::Type{T}) where {F,T} =
    ntuple(i -> f(fieldtype(T, i)), Val{type_field_count(T)}())

eltypes(::Type{T}) where {T} = tuple_type(map_field_types(eltype, T)...)

# No tuple has a field of type `Union{}`.
tuple_type(types::Vararg{Any,N}) where {N} = has_bottom(types...) ? Union{} : Tuple{types...}
has_bottom() = false
has_bottom(::Type{T}, others::Vararg{Any,N}) where {T,N} = T === Union{} || has_bottom(others...)

all_have_eltype(::Type{T}) where {T} =
    map_field_types(IteratorEltype, T) isa Tuple{Vararg{HasEltype}} ? HasEltype() : EltypeUnknown()

struct ProductIterator{T<:Tuple}
    iterators::T
end

"`product(a, b, ...)` iterates over every tuple of elements, with the first varying fastest."
product(iterators...) = ProductIterator(iterators)

# The state holds the latest `(item, state)` of each iterator, and turns like an odometer.
@inline function iterate(p::ProductIterator)
    positions = start_each(p.iterators)
    return positions === nothing ? nothing : (map(first, positions), positions)
end

@inline function iterate(p::ProductIterator, previous::Tuple)
    positions = turn_odometer(p.iterators, previous)
    return positions === nothing ? nothing : (map(first, positions), positions)
end

@inline function start_each(iterators::Tuple)
    nfields(iterators) === 0 && return ()
    head = iterate(iterators[1])
    head === nothing && return nothing
    others = start_each(drop_first(iterators...))
    return others === nothing ? nothing : (head, others...)
end

@inline function turn_odometer(iterators::Tuple, positions::Tuple)
    nfields(iterators) === 0 && return nothing
    head = iterate(iterators[1], positions[1][2])
    head === nothing || return (head, drop_first(positions...)...)
    others = turn_odometer(drop_first(iterators...), drop_first(positions...))
    others === nothing && return nothing
    restarted = iterate(iterators[1])
    return restarted === nothing ? nothing : (restarted, others...)
end

IteratorSize(::Type{ProductIterator{T}}) where {T} =
    fold_tuple(identity, product_size, HasShape{0}(), map_field_types(IteratorSize, T))

product_size(::HasShape{M}, ::HasShape{N}) where {M,N} = HasShape{M + N}()
product_size(::HasShape{M}, ::HasLength) where {M} = HasShape{M + 1}()
product_size(a, b) = a isa IsInfinite || b isa IsInfinite ? IsInfinite() : SizeUnknown()

IteratorEltype(::Type{ProductIterator{T}}) where {T} = all_have_eltype(T)
eltype(::Type{ProductIterator{T}}) where {T} = eltypes(T)

size(p::ProductIterator) = fold_tuple(shape_of, (a, b) -> (a..., b...), (), p.iterators)
axes(p::ProductIterator) = fold_tuple(axes_of, (a, b) -> (a..., b...), (), p.iterators)
ndims(p::ProductIterator) = length(size(p))
length(p::ProductIterator) = fold_tuple(identity, checked_mul, 1, size(p))
last(p::ProductIterator) = map(last, p.iterators)

# The dimensions of the array that would hold the elements of `itr`.
function shape_of(itr)
    known = IteratorSize(itr)
    known isa HasShape && return to_dims(size(itr))
    known isa HasLength && return (Int(length(itr)),)
    throw(ArgumentError("Cannot compute size for object of type $(typeof(itr))"))
end

axes_of(itr) = IteratorSize(itr) isa HasShape ? axes(itr) : map(OneTo, shape_of(itr))
