# The same elements in another shape. An `Array` shares its memory; other arrays are wrapped.

export reshape, vec, dropdims, insertdims

struct ReshapedArray{T,N,P} <: AbstractArray{T,N}
    parent::P
    dims::Tuple{Vararg{Int,N}}
end

IndexStyle(::Type{<:ReshapedArray}) = IndexLinear()
size(a::ReshapedArray) = a.dims
parent(a::ReshapedArray) = a.parent
similar(a::ReshapedArray, ::Type{T}, dims::Dims) where {T} = similar(a.parent, T, dims)

@propagate_inbounds getindex(a::ReshapedArray, i::Int) = a.parent[i+index_shift(a.parent)]
@propagate_inbounds setindex!(a::ReshapedArray, x, i::Int) =
    (a.parent[i+index_shift(a.parent)] = x; a)

"The same elements in another shape. One length may be `:`, to be worked out."
reshape(a::AbstractArray, dims::Vararg{Union{DimOrInd,Colon},N}) where {N} = reshape(a, dims)

function reshape(a::AbstractArray, shape::Tuple{Vararg{Union{Integer,Colon,OneTo}}})
    a isa AbstractVector && shape isa Tuple{Colon} && return a
    count(d -> d isa Colon, shape) <= 1 ||
        throw(DimensionMismatch("new dimensions $shape may have at most one omitted dimension"))
    known = checked_element_count(map(d -> d isa Colon ? 1 : to_extent(d), shape))
    omitted = known == 0 ? 0 : div(Int(length(a)), known)
    dims = map(d -> d isa Colon ? omitted : to_extent(d), shape)
    element_count(dims) == length(a) || throw(reshape_error(a, shape))
    return reshape(a, dims)
end

# An array type extends this one.
function reshape(a::AbstractArray, dims::Dims)
    checked_element_count(dims) == length(a) || throw(reshape_error(a, dims))
    return reshaped(a, dims)
end

@noinline reshape_error(a::AbstractArray, shape::Tuple) =
    DimensionMismatch("new dimensions $shape must be consistent with array length $(length(a))")

reshaped(a::AbstractArray{T}, dims::Dims{N}) where {T,N} =
    N == 1 && a isa AbstractVector && is_one_based(a) ? a : ReshapedArray{T,N,typeof(a)}(a, dims)
reshaped(a::ReshapedArray, dims::Dims) = reshaped(a.parent, dims)
reshaped(a::Array{T}, dims::Dims{N}) where {T,N} =
    new_struct(Array{T,N}, a.data, dims, length(a), 0)

reshape(a::AbstractArray, ::Val{N}) where {N} =
    N == ndims(a) ? a : reshape(a, rdims(Val(N), axes(a)))

"The same elements as a vector."
vec(a::AbstractArray) = a isa AbstractVector ? a : reshape(a, (length(a),))

"The same elements without the dimensions `dims`, which must have length 1."
function dropdims(a::AbstractArray; dims)
    require_one_based_indexing(a)
    for d in dims
        1 <= d <= ndims(a) || throw(ArgumentError("dropped dims must be in range 1:ndims(A)"))
        size(a, d) == 1 || throw(ArgumentError("dropped dims must all be size 1"))
    end
    allunique(dims) || throw(ArgumentError("dropped dims must be unique"))
    kept = filter(!in(dims), 1:ndims(a))
    return reshape(a, ntuple(k -> size(a, kept[k]), Val(ndims(a) - length(dims))))
end

"The same elements with more dimensions of length 1, which are numbers `dims` of the result."
function insertdims(a::AbstractArray; dims)
    require_one_based_indexing(a)
    rank = ndims(a) + length(dims)
    all(d -> 1 <= d <= rank, dims) && allunique(dims) ||
        throw(ArgumentError("inserted dims must be unique, and in the range 1:$rank"))
    return reshape(a, ntuple(d -> d in dims ? 1 : size(a, d - count(<(d), dims)), Val(rank)))
end
