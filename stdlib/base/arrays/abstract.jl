# The array interface. A type that supplies `size` and scalar `getindex` inherits all of this.
#
# A shape is a tuple of lengths, and `axes` derives from it. For other axes, see offsets.jl.

export AbstractArray, AbstractVector, AbstractMatrix, AbstractVecOrMat, Dims
export DenseArray
export IndexStyle, IndexLinear, IndexCartesian
export size, ndims, axes, eachindex, firstindex, lastindex, keys, keytype, valtype
export parent, similar, empty, isassigned

"The supertype of `N`-dimensional arrays with elements of type `T`."
abstract type AbstractArray{T,N} end

"An array whose elements lie side by side in memory, column after column."
abstract type DenseArray{T,N} <: AbstractArray{T,N} end

const AbstractVector{T} = AbstractArray{T,1}
const AbstractMatrix{T} = AbstractArray{T,2}
const AbstractVecOrMat{T} = Union{AbstractVector{T},AbstractMatrix{T}}

"The size of an `N`-dimensional array."
const Dims{N} = Tuple{Vararg{Int,N}}

"Says whether an array type defines `getindex` for one index or for one per dimension."
abstract type IndexStyle end
struct IndexLinear <: IndexStyle end
struct IndexCartesian <: IndexStyle end

IndexStyle(a::AbstractArray) = IndexStyle(typeof(a))
IndexStyle(a::AbstractArray, b::AbstractArray, more::AbstractArray...) =
    IndexStyle(IndexStyle(a), IndexStyle(b, more...))
IndexStyle(a::IndexStyle, b::IndexStyle) = a === b ? a : IndexCartesian()
IndexStyle(::Type{<:AbstractArray}) = IndexCartesian()
IndexStyle(::Type{<:Union{DenseArray,AbstractRange}}) = IndexLinear()

eltype(::Type{<:AbstractArray{T}}) where {T} = @isdefined(T) ? T : Any

"The number of dimensions of an array or array type."
ndims(::AbstractArray{T,N}) where {T,N} = N
ndims(::Type{<:AbstractArray{<:Any,N}}) where {N} = N

"`size(a)` is the tuple of an array's lengths, and `size(a, d)` its length along dimension `d`."
size(a::AbstractArray, d) = extent(size(a), Int(d::Integer))

# Dimensions past the last have length 1.
extent(dims::Tuple, d::Int) = d <= nfields(dims) ? getfield(dims, d) : 1
first_extent(dims::Tuple) = getfield(dims, 1)
first_extent(::Tuple{}) = 1
later_extents(dims::Tuple) = tail(dims)
later_extents(::Tuple{}) = ()

element_count(::Tuple{}) = 1
element_count(dims::Tuple{Any}) = getfield(dims, 1)
element_count(dims::Tuple{Any,Any}) = getfield(dims, 1) * getfield(dims, 2)
element_count(dims::Tuple) = getfield(dims, 1) * element_count(tail(dims))

# How many places apart neighbours along dimension `d` lie, in column-major order.
stride_along(dims::Dims{N}, d::Integer) where {N} =
    element_count(ntuple(k -> k < d ? dims[k] : 1, Val(N)))

with_extent(dims::Dims{N}, d::Integer, n::Int) where {N} =
    ntuple(k -> k == d ? n : dims[k], Val(N))

# A shape may be written with lengths of any integer type, or with axes.
to_dims(dims::Dims) = dims
to_dims(dims::Tuple) = map(to_extent, dims)::Dims
to_extent(n::Integer) = Int(n)::Int
to_extent(axis::OneTo) = Int(length(axis))

check_dimension(d::Integer) = d >= 1 || throw(ArgumentError("dimension must be ≥ 1, got $d"))

function check_same_size(a, b)
    same_extents(size(a), size(b)) ||
        throw(DimensionMismatch("sizes must match: got $(size(a)) and $(size(b))"))
    same_offsets(a, b) || throw(DimensionMismatch("axes must match: got $(axes(a)) and $(axes(b))"))
    return nothing
end

same_extents(::Tuple{}, ::Tuple{}) = true
same_extents(a::Tuple, b::Tuple) =
    first_extent(a) == first_extent(b) && same_extents(later_extents(a), later_extents(b))

length(a::AbstractArray) = element_count(size(a))

isempty(a::AbstractArray) = length(a) == 0

"`axes(a)` is the tuple of an array's index ranges, and `axes(a, d)` the one of dimension `d`."
axes(a) = map(OneTo, size(a))
axes(a::AbstractArray, d) =
    is_one_based(a) || d > ndims(a) ? OneTo(extent(size(a), Int(d::Integer))) : axes(a)[d]

"The first index of a collection, or of its dimension `d`."
firstindex(a::AbstractArray) = index_shift(a) + 1
firstindex(a::AbstractArray, d) = is_one_based(a) ? 1 : first(axes(a, d))

"The last index of a collection, or of its dimension `d`."
lastindex(a::AbstractArray) = length(a) + index_shift(a)
lastindex(a::AbstractArray, d) = is_one_based(a) ? size(a, d) : last(axes(a, d))

first(a::AbstractArray) = a[a isa Array ? 1 : index_shift(a) + 1]

last(a::AbstractArray) = a[a isa Array ? length(a) : length(a) + index_shift(a)]

nextind(::AbstractArray, i::Integer) = Int(i) + 1
prevind(::AbstractArray, i::Integer) = Int(i) - 1
nextind(a::AbstractArray{<:Any,N}, i::CartesianIndex{N}) where {N} =
    CartesianIndex(key_at(a, position_of(a, i) + 1))
prevind(a::AbstractArray{<:Any,N}, i::CartesianIndex{N}) where {N} =
    CartesianIndex(previous_subscripts(axes(a), i.I))

"The indices that visit one or more arrays most cheaply."
eachindex(a::AbstractArray) = eachindex(IndexStyle(a), a)
eachindex(v::AbstractVector) = is_one_based(v) ? OneTo(length(v)) : axes(v)[1]
eachindex(::IndexLinear, a::AbstractArray) =
    a isa AbstractVector && !is_one_based(a) ? axes(a)[1] : OneTo(length(a))
eachindex(::IndexCartesian, a::AbstractArray) = CartesianIndices(a)

eachindex(a::AbstractArray, b::AbstractArray, more::Vararg{AbstractArray,N}) where {N} =
    eachindex(is_linear(a, b, more...) ? IndexLinear() : IndexCartesian(), a, b, more...)

function eachindex(style::IndexStyle, a::AbstractArray, b::AbstractArray,
                   more::Vararg{AbstractArray,N}) where {N}
    others = (b, more...)
    indices = eachindex(style, a)
    ends(range) = (size(range), first(range))
    all(other -> ends(eachindex(style, other)) == ends(indices), others) ||
        throw(DimensionMismatch("all inputs to eachindex must have the same indices"))
    return indices
end

is_linear(a::AbstractArray) = IndexStyle(a) isa IndexLinear
is_linear(::AbstractVector) = true
is_linear(a, b, others...) = is_linear(a) && is_linear(b, others...)

"The indices of an array, or the keys of a dictionary."
keys(a::AbstractArray) = CartesianIndices(a)
keys(v::AbstractVector) = LinearIndices(v)

"The type of a collection's indices or keys."
keytype(a::AbstractArray) = keytype(typeof(a))
keytype(A::Type{<:AbstractArray}) = ndims(A) == 1 ? Int : CartesianIndex{ndims(A)}

"The type of a collection's values."
valtype(a::Union{AbstractArray,Type{<:AbstractArray}}) = eltype(a)

# The state is the next position, or else the subscripts last visited.
@inline function iterate(a::AbstractArray)
    isempty(a) && return nothing
    is_linear(a) && return (a[index_shift(a)+1], 2)
    subscripts = map(axis -> Int(first(axis)), axes(a))
    return (a[subscripts...], subscripts)
end

@inline iterate(a::AbstractArray, state) = iterate_array(a, state)

@inline iterate_array(a, i::Int) = i <= length(a) ? (a[i+index_shift(a)], i + 1) : nothing

@inline function iterate_array(a, subscripts::Dims)
    following = next_subscripts(axes(a), subscripts)
    return following === nothing ? nothing : (a[following...], following)
end

"The array that a view, reshape or transpose looks into; any other array is its own parent."
parent(a::AbstractArray) = a

"`similar(a, T = eltype(a), dims = size(a))` is a new, uninitialized, mutable array like `a`."
similar(a::AbstractArray) = similar(a, eltype(a))
similar(a::AbstractArray, ::Type{T}) where {T} = similar(a, T, bounds_of(a))
similar(a::AbstractArray, dims::Tuple) = similar(a, eltype(a), dims)
similar(a::AbstractArray, dims::DimOrInd...) = similar(a, eltype(a), dims)
similar(a::AbstractArray, ::Type{T}, dims::DimOrInd...) where {T} = similar(a, T, dims)
similar(a::AbstractArray, ::Type{T}, dims::Shape) where {T} = similar(a, T, to_dims(dims))
similar(::AbstractArray, ::Type{T}, dims::Dims) where {T} = allocate(T, dims)
similar(::Type{A}, dims::Shape) where {A<:AbstractArray} = similar(A, to_dims(dims))
similar(::Type{A}, dims::Dims) where {A<:AbstractArray} = A(undef, dims)
similar(::Type{A}, dims::DimOrInd...) where {A<:AbstractArray} = similar(A, dims)

const DimOrInd = Union{Integer,AbstractUnitRange}
const Shape = Tuple{Union{Integer,OneTo},Vararg{Union{Integer,OneTo}}}

"An empty collection like the one given, perhaps with another element type."
empty(v::AbstractVector, ::Type{T} = eltype(v)) where {T} = similar(v, T, (0,))

"Whether the indices are in bounds and the element there has been set."
function isassigned(a::AbstractArray, indices::Union{Integer,CartesianIndex}...)
    subscripts = to_indices(a, indices)
    checkbounds(Bool, a, subscripts...) || return false
    a isa Array && return buffer_isassigned(a.data, linear_index(size(a), subscripts))
    try
        a[subscripts...]
        return true
    catch e
        e isa UndefRefError || rethrow()
        return false
    end
end

get(a::AbstractArray, i::Union{Integer,CartesianIndex}, default) =
    checkbounds(Bool, a, i) ? a[i] : default
get(a::AbstractArray, indices::Dims, default) =
    checkbounds(Bool, a, indices...) ? a[indices...] : default
get(default::Union{Function,Type}, a::AbstractArray, i::Union{Integer,CartesianIndex}) =
    checkbounds(Bool, a, i) ? a[i] : default()
get(default::Union{Function,Type}, a::AbstractArray, indices::Dims) =
    checkbounds(Bool, a, indices...) ? a[indices...] : default()
