# `Array`: its layout, construction, and the scalar operations that every loop depends on.
#
# Those operations are written with builtins and intrinsics alone, so that each is a single call
# in the interpreter and a few instructions once inlined.

export Array, Vector, Matrix, VecOrMat, UndefInitializer, undef

"A mutable `N`-dimensional array of `T`, stored column after column. Only a vector can be resized."
mutable struct Array{T,N} <: DenseArray{T,N}
    data::Buffer{T}             # the first element
    size::Tuple{Vararg{Int,N}}
    capacity::Int               # elements available from `data` on
    offset::Int                 # unused elements before `data`

    Array{T,N}(::UndefInitializer, dims::Dims{N}) where {T,N} = allocate(T, dims)
end

const Vector{T} = Array{T,1}
const Matrix{T} = Array{T,2}
const VecOrMat{T} = Union{Vector{T},Matrix{T}}

struct UndefInitializer end

"Asks an array constructor to leave the elements unset: `Vector{Int}(undef, 3)`."
const undef = UndefInitializer()

function allocate(::Type{T}, dims::Dims{N}) where {T,N}
    n = checked_element_count(dims)
    data = new_buffer(T, n)
    return new_struct(Array{T,N}, data, dims, n, 0)
end

function new_buffer(::Type{T}, n::Int) where {T}
    smul_overflows(n, element_size(T)) && throw(ArgumentError("invalid array size: too large"))
    return buffer_new(T, n)
end

function checked_element_count(dims::Tuple{Int})
    n = getfield(dims, 1)
    slt_int(n, 0) && throw(ArgumentError("invalid array dimensions: $n is negative"))
    return n
end
function checked_element_count(dims::Dims)
    count = 1
    i = nfields(dims)
    while slt_int(0, i)
        n = checked_element_count((getfield(dims, i),))
        smul_overflows(n, count) && throw(ArgumentError("invalid array dimensions: too large"))
        count = mul_int(n, count)
        i = sub_int(i, 1)
    end
    return count
end

Array{T,N}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = allocate(T, to_dims(dims))
Array{T,N}(::UndefInitializer, dims::Tuple{Vararg{Integer,N}}) where {T,N} =
    allocate(T, to_dims(dims))
Array{T}(::UndefInitializer, dims::Integer...) where {T} = allocate(T, to_dims(dims))
Array{T}(::UndefInitializer, dims::Tuple{Vararg{Integer}}) where {T} = allocate(T, to_dims(dims))
Array{T,1}() where {T} = allocate(T, (0,))
Array{T,N}(x::Union{Nothing,Missing}, dims...) where {T,N} = fill!(Array{T,N}(undef, dims...), x)
Array{T}(x::Union{Nothing,Missing}, dims...) where {T} = fill!(Array{T}(undef, dims...), x)

function Array{T,N}(a::AbstractArray{<:Any,N}) where {T,N}
    result = allocate(T, to_dims(size(a)))
    same_offsets(result, a) || throw(DimensionMismatch("an Array cannot have the axes $(axes(a))"))
    return copyto!(result, a)
end

Array{T}(a::AbstractArray{<:Any,N}) where {T,N} = Array{T,N}(a)
Array(a::AbstractArray{T,N}) where {T,N} = Array{T,N}(a)

# `Vector(x)` and `Matrix(x)`, with no element type.
(::Type{Array{T,N} where T})(a::AbstractArray{S,N}) where {S,N} = Array{S,N}(a)
(::Type{Array{T,N} where T})(::UndefInitializer, dims...) where {N} = Array{Any,N}(undef, dims...)
(::Type{Array{T,1} where T})() = allocate(Any, (0,))

convert(::Type{A}, a::AbstractArray) where {A<:Array} = a isa A ? a : A(a)::A
convert(::Type{AbstractArray{T}}, a::AbstractArray) where {T} =
    a isa AbstractArray{T} ? a : AbstractArray{T}(a)
convert(::Type{AbstractArray{T,N}}, a::AbstractArray{<:Any,N}) where {T,N} =
    a isa AbstractArray{T} ? a : AbstractArray{T,N}(a)

# A copy of the same kind. An array type extends the last of these.
AbstractArray(a::AbstractArray{T}) where {T} = AbstractArray{T}(a)
AbstractArray{T}(a::AbstractArray{<:Any,N}) where {T,N} = AbstractArray{T,N}(a)
AbstractArray{T,N}(a::AbstractArray{<:Any,N}) where {T,N} = copyto!(similar(a, T), a)

with_eltype(::Type{T}, a::AbstractArray) where {T} =
    a isa AbstractArray{T} ? a : copyto!(similar(a, T), a)

function promote_rule(::Type{Array{A,N}}, ::Type{Array{B,N}}) where {A,B,N}
    T = promote_type(A, B)
    return T === A || T === B ? Array{T,N} : Array{S,N} where {S}
end

size(a::Array) = getfield(a, :size)
length(v::Vector) = getfield(getfield(v, :size), 1)
isempty(v::Vector) = eq_int(getfield(getfield(v, :size), 1), 0)
lastindex(v::Vector) = getfield(getfield(v, :size), 1)

@inline function size(a::Array{T,N}, d::Int) where {T,N}
    sle_int(1, d) || throw(ErrorException("arraysize: dimension out of range"))
    return sle_int(d, N) ? getfield(getfield(a, :size), d) : 1
end

@inline function getindex(v::Vector, i::Int)
    @boundscheck ult_int(sub_int(i, 1), getfield(getfield(v, :size), 1)) ||
                 throw(BoundsError(v, (i,)))
    return buffer_get(getfield(v, :data), i)
end

@inline function getindex(m::Matrix, i::Int, j::Int)
    dims = getfield(m, :size)
    rows = getfield(dims, 1)
    column = sub_int(j, 1)
    @boundscheck and_int(ult_int(sub_int(i, 1), rows), ult_int(column, getfield(dims, 2))) ||
                 throw(BoundsError(m, (i, j)))
    return buffer_get(getfield(m, :data), add_int(i, mul_int(column, rows)))
end

@inline function getindex(a::Array, indices::Vararg{Int,N}) where {N}
    dims = getfield(a, :size)
    @boundscheck scalar_in_bounds(dims, indices) || throw(BoundsError(a, indices))
    return buffer_get(getfield(a, :data), linear_index(dims, indices))
end

# The value is converted before the bounds are checked, since `convert` may resize the array.
@inline function setindex!(v::Vector{T}, x, i::Int) where {T}
    item = isa(x, T) ? x : convert(T, x)
    @boundscheck ult_int(sub_int(i, 1), getfield(getfield(v, :size), 1)) ||
                 throw(BoundsError(v, (i,)))
    buffer_set!(getfield(v, :data), i, item)
    return v
end

@inline function setindex!(m::Matrix{T}, x, i::Int, j::Int) where {T}
    item = isa(x, T) ? x : convert(T, x)
    dims = getfield(m, :size)
    rows = getfield(dims, 1)
    column = sub_int(j, 1)
    @boundscheck and_int(ult_int(sub_int(i, 1), rows), ult_int(column, getfield(dims, 2))) ||
                 throw(BoundsError(m, (i, j)))
    buffer_set!(getfield(m, :data), add_int(i, mul_int(column, rows)), item)
    return m
end

@inline function setindex!(a::Array{T}, x, indices::Vararg{Int,N}) where {T,N}
    item = isa(x, T) ? x : convert(T, x)
    dims = getfield(a, :size)
    @boundscheck scalar_in_bounds(dims, indices) || throw(BoundsError(a, indices))
    buffer_set!(getfield(a, :data), linear_index(dims, indices), item)
    return a
end

@inline function iterate(v::Vector)
    eq_int(getfield(getfield(v, :size), 1), 0) && return nothing
    return (buffer_get(getfield(v, :data), 1), 2)
end

@inline function iterate(v::Vector, i::Int)
    ult_int(sub_int(i, 1), getfield(getfield(v, :size), 1)) || return nothing
    return (buffer_get(getfield(v, :data), i), add_int(i, 1))
end

@inline function iterate(a::Array, i::Int = 1)
    ult_int(sub_int(i, 1), element_count(getfield(a, :size))) || return nothing
    return (buffer_get(getfield(a, :data), i), add_int(i, 1))
end

sizeof(a::Array{T}) where {T} = length(a) * element_size(T)

# Indexing trusts these fields.
