# Strided arrays: those whose elements lie in memory a fixed distance apart along each dimension.
# A type of a program's own is one if it defines `strides`, `elsize` and `unsafe_convert`.

export StridedArray, StridedVector, StridedMatrix, StridedVecOrMat, DenseVecOrMat, strides, stride

const DenseVecOrMat{T} = Union{DenseArray{T,1},DenseArray{T,2}}

# Each of these leaves no gaps.
const GaplessView{T,N} =
    SubArray{T,N,<:DenseArray,<:Union{Tuple{AbstractUnitRange,Vararg{Any}},Tuple{Vararg{Int}}},true}
const StridedReinterpretArray{T,N} = ReinterpretArray{T,N,<:Any,<:Union{DenseArray,GaplessView}}
const StridedReshapedArray{T,N} =
    ReshapedArray{T,N,<:Union{DenseArray,GaplessView,StridedReinterpretArray}}
const GaplessArray = Union{DenseArray,StridedReshapedArray,StridedReinterpretArray}

const StridedSubArray{T,N} =
    SubArray{T,N,<:GaplessArray,<:Tuple{Vararg{Union{Int,AbstractRange{Int}}}}}

"The library's arrays that are strided by their type: dense arrays, and views of them by ranges."
const StridedArray{T,N} = Union{DenseArray{T,N},StridedSubArray{T,N},StridedReshapedArray{T,N},
                                StridedReinterpretArray{T,N}}
"A `StridedArray` of one dimension."
const StridedVector{T} = StridedArray{T,1}
"A `StridedArray` of two dimensions."
const StridedMatrix{T} = StridedArray{T,2}
"A `StridedArray` of one or two dimensions."
const StridedVecOrMat{T} = Union{StridedVector{T},StridedMatrix{T}}

"The strides of an array with these lengths and no gaps, whose first stride is `first`."
size_to_strides(first::Integer, dims::Vararg{Integer,N}) where {N} =
    ntuple(d -> first * stride_along(to_dims(dims), d), Val(N))

"The distance in memory between neighbours along each dimension, in elements."
strides(a::DenseArray) = size_to_strides(1, size(a)...)

function strides(v::SubArray)
    v isa StridedView && return selected_strides(size(v.parent), v.indices, 1)
    v.indices isa ComputedIndices ||
        throw(ArgumentError("strides is invalid for SubArrays with indices of type " *
                            "$(typeof(v.indices))"))
    own = nfields(v.indices) < ndims(v.parent) ? (even_stride(v.parent),) :
          ntuple(d -> stride(v.parent, d), Val(nfields(v.indices)))
    along(index, distance) = index isa Int ? () : (distance * step(index),)
    return fold_tuple(identity, (a, b) -> (a..., b...), (), map(along, v.indices, own))
end

strides(a::ReshapedArray) = size_to_strides(even_stride(a.parent), size(a)...)

function strides(a::Transposed)
    a isa Transpose || eltype(a) <: Real || throw(MethodError(strides, (a,)))
    return (stride(a.parent, 2), stride(a.parent, 1))
end

# The distance between neighbours in linear order, which must be the same throughout.
function even_stride(a::AbstractArray)
    own, dims = strides(a), to_dims(size(a))
    d = findfirst(>(1), dims)
    d === nothing && return 1
    all(k -> dims[k] <= 1 || own[k] == own[d] * stride_along(dims, k), 1:ndims(a)) ||
        throw(ArgumentError("the elements are not evenly spaced, so there are no strides"))
    return own[d]
end

"`stride(a, d)` is `strides(a)[d]`. Past the last dimension, it spans the whole array."
stride(a::Array, d::Integer) = stride_along(size(a), d)

function stride(a::AbstractArray, d::Integer)
    own = strides(a)
    return d <= ndims(a) ? own[d] : ndims(a) == 0 ? 1 : own[end] * size(a, ndims(a))
end

"The bytes from one element of an array, or of an array type, to the next one in memory."
elsize(a::AbstractArray) = elsize(typeof(a))
elsize(::Type{<:Array{T}}) where {T} = element_size(T)
elsize(::Type{<:CodeUnits{T}}) where {T} = sizeof(T)
elsize(::Type{<:Union{SubArray{T,N,P},ReshapedArray{T,N,P}}}) where {T,N,P} = elsize(P)
elsize(::Type{<:Transposed{T,P}}) where {T,P} = elsize(P)
