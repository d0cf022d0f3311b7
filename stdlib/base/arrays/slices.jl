# An array as a collection of its rows, columns or other slices.

export AbstractSlices, Slices, RowSlices, ColumnSlices, eachrow, eachcol, eachslice, mapslices

"The supertype of arrays whose elements are slices of another."
abstract type AbstractSlices{T,N} <: AbstractArray{T,N} end

"What `eachslice` gives: an array of the views `T` of an array of type `P`."
struct Slices{P,S,R,T,N} <: AbstractSlices{T,N}
    parent::P
    pattern::S  # for each dimension of the parent, `:` or which subscript of this array fixes it
    axes::R
end

"What `eachrow` gives."
const RowSlices{P<:AbstractVecOrMat,R,T} = Slices{P,Tuple{Int,Colon},R,T,1}
"What `eachcol` gives."
const ColumnSlices{P<:AbstractVecOrMat,R,T} = Slices{P,Tuple{Colon,Int},R,T,1}

function slices_of(a::AbstractArray, pattern::Tuple, ranges::Tuple)
    T = typeof(view_of_unchecked(a, pattern))
    return Slices{typeof(a),typeof(pattern),typeof(ranges),T,nfields(ranges)}(a, pattern, ranges)
end

view_of_unchecked(a, pattern::Tuple) = view_of_resolved(a, to_indices(a, pattern), pattern)

size(s::Slices) = map(axis -> Int(length(axis)), s.axes)
axes(s::Slices) = s.axes
parent(s::Slices) = s.parent

@inline function getindex(s::Slices{P,S,R,T,N}, subscripts::Vararg{Int,N}) where {P,S,R,T,N}
    @boundscheck checkbounds(s, subscripts...)
    return view_of_unchecked(s.parent, map(k -> k isa Colon ? k : subscripts[k], s.pattern))
end

function setindex!(s::Slices{P,S,R,T,N}, x, subscripts::Vararg{Int,N}) where {P,S,R,T,N}
    copy!(s[subscripts...], x)
    return s
end

"The rows of a matrix, as a vector of views."
eachrow(m::AbstractVecOrMat) = slices_of(m, (1, :), (axes(m, 1),))

"The columns of a matrix, as a vector of views."
eachcol(m::AbstractVecOrMat) = slices_of(m, (:, 1), (axes(m, 2),))

"The views of `a` that fix the dimensions `dims` and span the others."
function eachslice(a::AbstractArray; dims)
    fixed = (dims...,)
    all(d -> 1 <= d <= ndims(a), fixed) && allunique(fixed) ||
        throw(DimensionMismatch("invalid dimensions $dims for an array of size $(size(a))"))
    pattern = ntuple(d -> something(findfirst(==(d), fixed), Colon()), Val(ndims(a)))
    return slices_of(a, pattern, map(d -> axes(a, d), fixed))
end

"Applies `f` to a copy of each slice that spans `dims`, and joins the results along the others."
function mapslices(f::F, a::AbstractArray{T,N}; dims) where {F,T,N}
    foreach(check_dimension, dims)
    return map_slices(f, a, ntuple(d -> d in dims ? Colon() : 1, Val(N)))
end

# `pattern` has `:` for each dimension that a slice spans. Its type is known only at run time.
function map_slices(f::F, a::AbstractArray{T,N}, pattern::Tuple) where {F,T,N}
    slice_at(corner) = map((p, i) -> p isa Colon ? p : i, pattern, corner.I)
    corners = CartesianIndices(map((p, n) -> p isa Colon ? 1 : n, pattern, to_dims(size(a))))
    isempty(corners) && throw(BoundsError(a, slice_at(first(corners))))
    results = map(corner -> f(a[slice_at(corner + CartesianIndex(axis_shifts(a)))...]), corners)
    block = part_size(first(results))
    spanned_up_to(d) = count(k -> pattern[k] isa Colon, 1:d)
    all(d -> block[d] == 1, spanned_up_to(N)+1:length(block)) || throw(DimensionMismatch(
        "mapslices cannot put a result of size $block in place of a slice"))
    shape = ntuple(d -> pattern[d] isa Colon ? extent(block, spanned_up_to(d)) : size(a, d), Val(N))
    result = array_like(first(results), common_eltype(vec(results)), shape)
    for (corner, x) in zip(corners, results)
        x isa AbstractArray ? (result[slice_at(corner)...] = x) :
        element_count(block) == 1 ? (result[corner] = x) :
        throw(DimensionMismatch("mapslices needs results of one size"))
    end
    is_one_based(a) && return result
    spanned_axis(d) = first(results) isa AbstractArray ? axes(first(results), spanned_up_to(d)) :
                      reduced_index(axes(a, d))
    ranges = ntuple(d -> pattern[d] isa Colon ? spanned_axis(d) : axes(a, d), Val(N))
    return with_axes(a, result, ranges)
end
