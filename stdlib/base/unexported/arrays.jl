# Undocumented names for the steps of indexing, which an array type may call or extend.

const RangeIndex = Union{BitInteger,AbstractRange{<:BitInteger}}
const ViewIndex = Union{Real,AbstractArray}
const Indices{N} = NTuple{N,AbstractUnitRange}
const DimsInteger{N} = NTuple{N,Integer}
const AbstractZeroDimArray{T} = AbstractArray{T,0}

oneto(n::Integer) = OneTo(n)
unitrange(r) = UnitRange(r)
axes1(a) = axes(a, 1)
unsafe_indices(a) = axes(a)
unsafe_length(a) = length(a)

# A length for a length or an axis that starts at 1; any other axis stays.
to_shape(shape::Tuple) = map(to_shape, shape)
to_shape(n::Union{Integer,OneTo}) = to_extent(n)
to_shape(axis::AbstractUnitRange) = axis

@noinline throw_boundserror(a, indices) = throw(BoundsError(a, indices))
checkbounds_indices(::Type{Bool}, ranges::Tuple, indices::Tuple) = all_fit(ranges, indices)

# Indexing, with the promise that the indices are in bounds.
@inline unsafe_getindex(a, indices...) = @inbounds a[indices...]
unsafe_getindex(r::AbstractRange, i::Integer) = element_at(r, Int(i) - index_shift(r))
@inline unsafe_setindex!(a, x, indices...) = @inbounds setindex!(a, x, indices...)

# A view with indices that are already resolved. `view` calls this for an index of a new kind.
@inline function unsafe_view(a::AbstractArray, indices::ViewIndex...)
    @boundscheck checkbounds(a, indices...)
    return view_of(a, indices, indices)
end

# The axes and the lengths of what the indices select.
index_shape(indices...) = selected_axes(indices)
index_lengths(indices...) = map(length, indices)

# The indices into its parent of an element of a view.
@propagate_inbounds reindex(indices::Tuple, subscripts::Tuple) = parent_indices(indices, subscripts)

# The strides of a view, from those of its parent.
substrides(::Tuple, ::Tuple{}) = ()
function substrides(strides::Tuple, indices::Tuple)
    index, later = indices[1], substrides(tail(strides), tail(indices))
    return index isa Real ? later : (strides[1] * step(index), later...)
end

_to_linear_index(a::AbstractArray, subscripts::Integer...) = LinearIndices(a)[subscripts...]
_sub2ind(shape, subscripts::Integer...) = LinearIndices(shape)[subscripts...]
_ind2sub(shape, i::Integer) = Tuple(CartesianIndices(shape)[i])

# The linear index of the first element that the indices select.
compute_linindex(a::AbstractArray, indices::Tuple) = _to_linear_index(a, map(first, indices)...)

"The positions at which a mask is true."
struct LogicalIndex{T,A<:AbstractArray{Bool}} <: AbstractVector{T}
    mask::A
    sum::Int
end
LogicalIndex{T,A}(mask::A) where {T,A<:AbstractArray{Bool}} = LogicalIndex{T,A}(mask, count(mask))
LogicalIndex{T}(mask::AbstractArray{Bool}) where {T} = LogicalIndex{T,typeof(mask)}(mask)
LogicalIndex(mask::AbstractArray{Bool}) = LogicalIndex{keytype(mask)}(mask)

size(index::LogicalIndex) = (index.sum,)
getindex(index::LogicalIndex, i::Int) = collect(index)[i]

function collect(index::LogicalIndex{T}) where {T}
    positions = findall(index.mask)
    return T <: Integer ? LinearIndices(index.mask)[positions] : positions
end

function iterate(index::LogicalIndex, (positions, i) = (collect(index), 1))
    return i > length(positions) ? nothing : (positions[i], (positions, i + 1))
end

# What `:` stands for on an axis that is no `OneTo`: a range that is its own axis.
struct Slice{R<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::R
end
Slice(whole::Slice) = whole

first(whole::Slice) = Int(first(whole.indices))
last(whole::Slice) = Int(last(whole.indices))
axes(whole::Slice) = (whole.indices isa OneTo ? whole.indices : IdentityUnitRange(whole.indices),)
getindex(whole::Slice, i::Int) = i in whole ? i : throw(BoundsError(whole, (i,)))
show(io::IO, whole::Slice) = print(io, "Base.Slice(", whole.indices, ")")

# Numbers that stand for the memory of an array. Two arrays may overlap if they share one.
dataids(a::Array) = (bitcast(UInt, getfield(a, :data)),)
dataids(v::SubArray) = fold_tuple(dataids, (a, b) -> (a..., b...), dataids(v.parent), v.indices)
dataids(a::AbstractArray) =
    !(parent(a) isa typeof(a)) ? dataids(parent(a)) : ismutable(a) ? (objectid(a),) : ()
dataids(_) = ()

mightalias(a, b) = a isa AbstractArray && b isa AbstractArray && might_alias(a, b)
unalias(destination, a) = mightalias(destination, a) ? unaliascopy(a) : a

# A copy that shares no memory with `a`, and has its type if possible.
unaliascopy(a) = detached(a)

const NonReshapedReinterpretArray{T,N,S,A} = ReinterpretArray{T,N,S,A,false}
const ReshapedReinterpretArray{T,N,S,A} = ReinterpretArray{T,N,S,A,true}
const FastSubArray{T,N,P,I} = LinearView{T,N,P,I}

# Indexing after `to_indices`. The library calls these when that leaves an index of a new kind.
_getindex(::IndexStyle, a::AbstractArray, indices::ViewIndex...) = get_at(a, indices)
_unsafe_getindex(style::IndexStyle, a::AbstractArray, indices...) = _getindex(style, a, indices...)
_setindex!(::IndexStyle, a::AbstractArray, x, indices::ViewIndex...) = (set_at!(a, x, indices); a)

# The indices, with each that can only be iterated made into an array by its type's method.
ensure_indexable(indices::Tuple) =
    indices isa PlainIndices ? indices : (indices[1], ensure_indexable(tail(indices))...)

const _default_splice = ()

_reshape(a::AbstractArray, dims::Dims) = invoke(reshape, Tuple{AbstractArray,Dims}, a, dims)

# The axes for `N` dimensions: the last takes in all those after it.
rdims(::Val{N}, ranges::Tuple) where {N} = rdims(ntuple(Returns(OneTo(1)), Val(N)), ranges)
rdims(padding::Tuple, ranges::Tuple) =
    isempty(padding) || isempty(ranges) ? padding :
    nfields(padding) == 1 && nfields(ranges) > 1 ? (OneTo(rdims_trailing(ranges...)),) :
    (ranges[1], rdims(tail(padding), tail(ranges))...)
rdims_trailing(ranges...) = element_count(map(length, ranges))

# A `true` for each dimension of what the indices select.
index_dimsum(indices...) = fold_tuple(dimension_marks, (a, b) -> (a..., b...), (), indices)
dimension_marks(i) = i isa Colon ? (true,) : i isa AbstractArray ? map(Returns(true), size(i)) : ()

iscontiguous(x) = x isa Type ? x <: GaplessView : x isa GaplessView
_findin(items, among) = findall(in(among), items)
_typed_vcat(::Type{T}, parts) where {T} = typed_vcat(T, parts...)
_typed_hcat(::Type{T}, parts) where {T} = typed_hcat(T, parts...)

# What `T[a;;; b]` calls in Julia: the items along one dimension, or filling the size `dims`.
typed_hvncat(::Type{T}, d::Int, items...) where {T} = typed_cat_along(T, Val(d), items...)

function typed_hvncat(::Type{T}, dims::Dims{N}, by_rows::Bool, items::Number...) where {T,N}
    by_rows && N > 1 || return reshape(T[items...], dims)
    order = (2, 1, 3:N...)
    return permutedims(reshape(T[items...], map(d -> dims[d], order)), order)
end

unchecked_oneto(n::Integer) = OneTo(n)
to_dim(n) = to_extent(n)
uncolon(ranges::Tuple) = Slice(as_axis(first_extent(ranges)))
isstored(a::AbstractArray, indices::Integer...) = (checkbounds(a, indices...); true)
copyto_unaliased!(::IndexStyle, to::AbstractArray, ::IndexStyle, from::AbstractArray) =
    copyto!(to, from)

# What `@views` makes of `a[indices...]`.
@propagate_inbounds maybeview(a, indices...) = dotview(a, indices...)

# Throws unless `x` can be assigned to a selection with these lengths.
function setindex_shape_check(x::AbstractArray, lengths::Integer...)
    length(x) == element_count(lengths) && same_nontrivial_extents(size(x), lengths) &&
        return nothing
    throw(DimensionMismatch(
        "tried to assign $(shape_text(size(x))) array to $(shape_text(lengths)) destination"))
end

const AbstractCartesianIndex{N} = CartesianIndex{N}

# The indices, with each `CartesianIndex` as its parts.
flatten(indices::Tuple) = fold_tuple(parts_of_index, (a, b) -> (a..., b...), (), indices)
parts_of_index(i) = i isa CartesianIndex ? i.I : (i,)

# A `true` for each dimension of an array that the indices use up.
index_ndims(indices...) = fold_tuple(used_dimensions, (a, b) -> (a..., b...), (), indices)
used_dimensions(_) = (true,)
used_dimensions(::Union{CartesianIndex{N},AbstractArray{CartesianIndex{N}}}) where {N} =
    ntuple(Returns(true), Val(N))
