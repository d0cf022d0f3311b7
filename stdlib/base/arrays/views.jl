# Views: arrays that show some of another array's elements without copying them.
#
# A view checks its own bounds and then indexes the parent in the ordinary way, so it stays safe
# when the parent shrinks.

export SubArray, view, parentindices, selectdim

"The elements of `parent` at `indices`, each an `Int` or an array of positions. See `view`."
struct SubArray{T,N,P,I,IsLinear} <: AbstractArray{T,N}
    parent::P
    indices::I
end

SubArray(a::AbstractArray, indices::Tuple) = new_view(a, indices)

# `written` holds the indices before `to_indices`, which tell a whole dimension from part of one.
@inline function new_view(a::AbstractArray{T}, indices::Tuple, written::Tuple = indices) where {T}
    rank = nfields(selected_size(indices))
    linear = IndexStyle(a) isa IndexLinear && is_evenly_spaced(written) && is_one_based(a) &&
             are_one_based(indices)
    return new_struct(SubArray{T,rank,typeof(a),typeof(indices),linear}, a, indices)
end

# Whether the elements selected are a fixed distance apart in the parent.
is_evenly_spaced(::Tuple{}) = true
function is_evenly_spaced(indices::Tuple)
    index, later = indices[1], tail(indices)
    index isa Integer && return is_evenly_spaced(later)
    later isa Tuple{Vararg{Integer}} && return index isa Union{Colon,AbstractRange}
    return index isa Colon && later[1] isa Union{Colon,AbstractUnitRange} && is_evenly_spaced(later)
end

@inline selected_size(::Tuple{}) = ()
@inline selected_size(indices::Tuple) = (index_size(indices[1])..., selected_size(tail(indices))...)
index_size(::Int) = ()
index_size(positions::AbstractArray) = size(positions)

const PlainIndices = Tuple{Vararg{Union{Int,EvenRange,Array}}}
const ComputedIndices = Tuple{Vararg{Union{Int,AbstractRange}}}

# A view has the axes of its indices.
selected_axes(indices::Tuple) = fold_tuple(axes, (a, b) -> (a..., b...), (), indices)
are_one_based(indices::Tuple) =
    indices isa PlainIndices ||
    selected_axes(indices) isa Tuple{Vararg{OneTo}}

"Like `a[indices...]`, but sharing the elements with `a`."
@inline function view(a::AbstractArray, indices::Vararg{Any,N}) where {N}
    resolved = to_indices(a, indices)
    resolved isa Tuple{Vararg{ViewIndex}} || return unsafe_view(a, resolved...)
    @boundscheck checkbounds(a, resolved...)
    resolved isa ComputedIndices && return view_of(a, resolved, indices)
    return view_of(a, unaliased_indices(a, ensure_indexable(resolved)), indices)
end

# Writing through a view must not change what it shows.
unaliased_indices(a, indices::Tuple) = map(i -> i isa Int ? i : unaliased(a, i), indices)

view_of(a, indices::Tuple, written::Tuple) = view_of_resolved(a, indices, written)
view_of(r::AbstractRange, indices::Tuple{EvenRange}, ::Tuple) = r[indices[1]]
view_of_resolved(a, indices::Tuple, written::Tuple) = new_view(a, indices, written)

const SimpleIndex = Union{Int,AbstractVector{Int}}

# A view of a view looks straight into the parent, so that recursion builds no tower of types.
view_of(v::SubArray{T,N,P,<:Tuple{Vararg{SimpleIndex}}},
        indices::Tuple{Vararg{SimpleIndex,N}}, ::Tuple) where {T,N,P} =
    are_one_based(indices) ? new_view(v.parent, parent_indices(v.indices, indices)) :
    new_view(v, indices)

# Each index of the view takes as many subscripts as it has dimensions.
@propagate_inbounds parent_indices(::Tuple{}, subscripts::Tuple) = ()
@propagate_inbounds function parent_indices(indices::Tuple, subscripts::Tuple)
    index, later = indices[1], tail(indices)
    index isa Int && return (index, parent_indices(later, subscripts)...)
    index isa AbstractVector &&
        return (select_from(index, subscripts[1]), parent_indices(later, tail(subscripts))...)
    own = fit_subscripts(size(index), subscripts)
    others = extents_after_rank(subscripts, Val(ndims(index)))
    return (index[own...], parent_indices(later, others)...)
end

# The view has checked `i`, which is enough unless `positions` is a user's or can change.
@propagate_inbounds select_from(positions, i) = positions[i]
@inline select_from(positions::EvenRange, i::Int) = element_at(positions, i)

size(v::SubArray) = selected_size(v.indices)
axes(v::SubArray) = is_one_based(v) ? map(OneTo, size(v)) : selected_axes(v.indices)
parent(v::SubArray) = v.parent

"The indices in its parent that a view shows."
parentindices(v::SubArray) = v.indices
parentindices(a::AbstractArray) = axes(a)

@propagate_inbounds function getindex(v::SubArray{T,N}, subscripts::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(v, subscripts...)
    return v.parent[parent_indices(v.indices, subscripts)...]
end

@propagate_inbounds function setindex!(v::SubArray{T,N}, x, subscripts::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(v, subscripts...)
    v.parent[parent_indices(v.indices, subscripts)...] = x
    return v
end

const LinearView{T,N,P,I} = SubArray{T,N,P,I,true}

IndexStyle(::Type{<:LinearView}) = IndexLinear()

# A linear index into such a view comes here from the fallbacks, and needs no division.
@propagate_inbounds get_at(v::LinearView, indices::Dims) = v.parent[linear_position(v, indices)]
@propagate_inbounds set_at!(v::LinearView, x, indices::Dims) =
    setindex!(v.parent, x, linear_position(v, indices))
is_canonical(::LinearView, ::Dims) = false

@inline function linear_position(v::LinearView, indices::Dims)
    @boundscheck checkbounds(v, indices...)
    dims = to_dims(size(v.parent))
    start = linear_index(dims, map(first, v.indices))
    return start + (linear_index(size(v), indices) - 1) * spacing(dims, v.indices)
end

spacing(dims::Tuple, ::Tuple{}) = 1
spacing(dims::Tuple, indices::Tuple) = indices[1] isa Int ?
    first_extent(dims) * spacing(later_extents(dims), tail(indices)) : step(indices[1])

sizeof(v::SubArray{T}) where {T} = length(v) * element_size(T)
similar(v::SubArray, ::Type{T}, dims::Dims) where {T} = similar(v.parent, T, dims)

# Copies only the elements in view, into a parent just large enough for them.
function detached(v::SubArray{T,N,Array{T,M},<:Tuple{Vararg{SimpleIndex,M}}}) where {T,N,M}
    is_one_based(v) || return copy(v)
    compact = allocate(T, map(length, v.indices))
    indices = map(leading_positions, v.indices)
    copied = indices isa typeof(v.indices) ? new_struct(typeof(v), compact, indices) :
             new_view(compact, indices)
    return copy_columns!(copied, v)
end

leading_positions(::Int) = 1
leading_positions(positions::OneTo) = positions
leading_positions(positions::Union{UnitRange,StepRange,Vector}) =
    convert(typeof(positions), 1:length(positions))
leading_positions(positions) = 1:length(positions)

function might_alias(a, b::SubArray)
    b.indices isa ComputedIndices ||
        !any(index -> !(index isa Int) && might_alias(a, index), b.indices) || return true
    comparable = a isa SubArray && a.parent === b.parent && nfields(a.indices) == nfields(b.indices)
    comparable && any(map(never_meet, a.indices, b.indices)) && return false
    return shares_memory(storage(a), storage(b))
end

never_meet(a, b) = false
never_meet(a::Union{Int,AbstractUnitRange}, b::Union{Int,AbstractUnitRange}) =
    last(a) < first(b) || last(b) < first(a)

"A view of `a` with index `i` along dimension `d`."
selectdim(a::AbstractArray, d::Integer, i) =
    view(a, ntuple(k -> k == d ? i : Colon(), max(d, ndims(a)))...)
