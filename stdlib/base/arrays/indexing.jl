# Indexing any array with any indices.
#
# `to_indices` first reduces what the user wrote (colons, masks, Cartesian indices, integers of any
# type) to `Int`s and arrays of positions. All `Int`s name one element, which is fetched in the
# style the array defines. Anything else names a view, which is copied or assigned to.

export getindex, setindex!, to_indices, CanonicalIndexError

"An array type lacks the scalar `getindex` or `setindex!` that its `IndexStyle` promises."
struct CanonicalIndexError <: Exception
    func::String
    type::Any
end

showerror(io::IO, e::CanonicalIndexError) =
    print(io, "CanonicalIndexError: ", e.func, " not defined for ", e.type)

"`a[indices...]`: an element, or a copy of the elements selected."
@propagate_inbounds function getindex(a::AbstractArray, indices::Vararg{Any,N}) where {N}
    is_canonical(a, indices) && throw(CanonicalIndexError("getindex", typeof(a)))
    return get_at(a, to_indices(a, indices))
end

"`a[indices...] = x`: stores one element, or an array of them."
@propagate_inbounds function setindex!(a::AbstractArray, x, indices::Vararg{Any,N}) where {N}
    is_canonical(a, indices) && throw(CanonicalIndexError("setindex!", typeof(a)))
    set_at!(a, x, to_indices(a, indices))
    return a
end

@propagate_inbounds get_at(a, indices::Dims) = a[canonical_indices(a, indices)...]
@propagate_inbounds set_at!(a, x, indices::Dims) = setindex!(a, x, canonical_indices(a, indices)...)

@propagate_inbounds get_at(a::Array, indices::Dims) = a[indices...]
@propagate_inbounds set_at!(a::Array, x, indices::Dims) = setindex!(a, x, indices...)

function get_at(a, indices::Tuple)
    indices isa Tuple{Vararg{ViewIndex}} || return _getindex(IndexStyle(a), a, indices...)
    checkbounds(a, indices...)
    selection = new_view(a, ensure_indexable(indices))
    return copy_columns!(similar(a, eltype(a), bounds_of(selection)), selection)
end

function get_at(a::Array{T}, indices::Tuple{IntUnitRange}) where {T}
    span = indices[1]
    isempty(span) && return allocate(T, (0,))
    checkindex(length(a), span) || throw(BoundsError(a, indices))
    result = allocate(T, (length(span),))
    buffer_move!(getfield(result, :data), 1, getfield(a, :data), first(span), length(result))
    return result
end

function set_at!(a, x, indices::Tuple)
    indices isa Tuple{Vararg{ViewIndex}} || return _setindex!(IndexStyle(a), a, x, indices...)
    checkbounds(a, indices...)
    x isa AbstractArray || throw(ArgumentError(
        "indexed assignment with a single value to possibly many locations is not supported; " *
        "perhaps use broadcasting `.=` instead?"))
    selection = new_view(a, unaliased_indices(a, ensure_indexable(indices)))
    length(indices) == 1 && length(x) == length(selection) ||
        setindex_shape_check(x, size(selection)...)
    return copyto!(selection, x)
end

# Dimensions of length 1 do not count, and a vector can fill any shape.
same_nontrivial_extents(a::Tuple, b::Tuple) =
    length(a) == 1 || a == b || filter(!=(1), collect(a)) == filter(!=(1), collect(b))

is_canonical(a, indices::Tuple) = false
is_canonical(a, indices::Dims) = nfields(indices) == (IndexStyle(a) isa IndexLinear ? 1 : ndims(a))

@inline function canonical_indices(a, indices::Dims)
    is_canonical(a, indices) && return indices
    is_one_based(a) || return canonical_offset_indices(a, indices)
    dims = to_dims(size(a))
    @boundscheck checkbounds(a, indices...)
    IndexStyle(a) isa IndexLinear && return (linear_index(dims, indices),)
    nfields(indices) == 1 && return subscripts_of(dims, indices[1])
    return fit_subscripts(dims, indices)
end

# Drops or adds trailing 1s.
fit_subscripts(::Tuple{}, indices::Tuple) = ()
fit_subscripts(dims::Tuple, indices::Tuple) =
    (first_extent(indices), fit_subscripts(tail(dims), later_extents(indices))...)

@inline linear_index(dims::Tuple, ::Tuple{}) = 1
@inline linear_index(dims::Tuple, indices::Tuple{Int}) = getfield(indices, 1)
@inline linear_index(dims::Tuple, indices::Tuple) = getfield(indices, 1) +
    first_extent(dims) * (linear_index(later_extents(dims), tail(indices)) - 1)

@inline subscripts_of(::Tuple{}, i::Int) = ()
@inline subscripts_of(::Tuple{Any}, i::Int) = (i,)
@inline function subscripts_of(dims::Tuple, i::Int)
    before = div(i - 1, dims[1])
    return (i - before * dims[1], subscripts_of(tail(dims), before + 1)...)
end

# How many dimensions an index stands for.
index_rank(i) = 1
index_rank(::Union{CartesianIndex{N},AbstractArray{CartesianIndex{N}}}) where {N} = N
index_rank(::AbstractArray{Bool,N}) where {N} = N

# A lone index of rank 1 counts through the whole array.
indexed_extents(a, indices::Tuple) = is_one_based(a) ? size(a) : axes(a)
indexed_extents(a, indices::Tuple{Any}) =
    index_rank(indices[1]) == 1 && !(a isa AbstractVector) ? (length(a),) : indexed_extents(a, ())

extents_after(dims::Tuple, i) = extents_after_rank(dims, Val(index_rank(i)))
extents_after(dims::Tuple, ::Union{Int,Colon,AbstractRange}) = later_extents(dims)
extents_after_rank(dims::Tuple, ::Val{K}) where {K} =
    ntuple(d -> dims[K+d], Val(nfields(dims) > K ? nfields(dims) - K : 0))

"""
    to_indices(a, [axes,] indices)

The indices as `Int`s and arrays of positions. A type of index extends the longer form, which is
given the axes that are left to index.
"""
to_indices(a, indices::Tuple) = to_indices(a, map(as_axis, indexed_extents(a, indices)), indices)
to_indices(a, indices::Dims) = indices
to_indices(a, indices::Tuple{CartesianIndex}) = getfield(indices[1], :I)

@inline to_indices(a, dims, ::Tuple{}) = ()
@inline function to_indices(a, dims, indices::Tuple{Any,Vararg{Any}})
    i = indices[1]
    return (resolve(a, dims, i)..., to_indices(a, extents_after(dims, i), tail(indices))...)
end

as_axis(n::Integer) = OneTo(Int(n))
as_axis(axis::AbstractUnitRange) = axis

resolve(a, dims, i) = (to_index(a, i),)
function resolve(a, dims, ::Colon)
    axis = as_axis(first_extent(dims))
    return (axis isa OneTo ? axis : Slice(axis),)
end

resolve(a, dims, i::CartesianIndex) = i.I
resolve(a, dims, block::CartesianIndices) = block.indices
resolve(a, dims, positions::AbstractArray{Int}) = (positions,)
resolve(a, dims, positions::AbstractArray{<:CartesianIndex}) = (positions,)
resolve(a, dims, span::AbstractUnitRange{<:Union{Signed,Unsigned}}) =
    (Int(first(span)):Int(last(span)),)
resolve(a, dims, span::AbstractUnitRange{Int}) = (span,)
resolve(a, dims, r::StepRange{<:Union{Signed,Unsigned}}) = (IntStepRange(r),)
resolve(a, dims, r::StepRange{Int}) = (r,)
resolve(a, dims, positions::AbstractArray) =
    (map!(to_index, similar(Array{Int}, bounds_of(positions)), positions),)

function resolve(a, dims, mask::AbstractArray{Bool})
    index_fits(dims, mask) || throw(BoundsError(a, (mask,)))
    return (findall(mask),)
end

to_index(a, i) = to_index(i)
to_index(i::AbstractArray) = i
to_index(i::Union{Signed,Unsigned}) = Int(i)
to_index(i::Integer) = i isa Bool ? throw(invalid_index(i)) : convert(Int, i)::Int
to_index(i) = throw(invalid_index(i))

invalid_index(i) = ArgumentError("invalid index: $(repr(i)) of type $(typeof(i))")
