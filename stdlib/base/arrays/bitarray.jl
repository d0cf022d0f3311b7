# Arrays of `Bool` packed 64 to a word.

export BitArray, BitVector, BitMatrix, trues, falses

"An `N`-dimensional array of `Bool` that takes one bit for each element."
mutable struct BitArray{N} <: AbstractArray{Bool,N}
    chunks::Vector{UInt64}  # the bits past the last element are zero
    dims::Tuple{Vararg{Int,N}}

    function BitArray{N}(::UndefInitializer, shape::Tuple{Vararg{Integer,N}}) where {N}
        dims = to_dims(shape)
        return new{N}(zeros(UInt64, chunk_count(checked_element_count(dims))), dims)
    end
end

const BitVector = BitArray{1}
const BitMatrix = BitArray{2}

chunk_count(bits::Int) = (bits + 63) >>> 6
chunk_of(i::Int) = ((i - 1) >> 6) + 1
bit_of(i::Int) = one(UInt64) << ((i - 1) & 63)

BitArray{N}(::UndefInitializer, dims::Vararg{Integer,N}) where {N} = BitArray{N}(undef, dims)
BitArray(::UndefInitializer, dims::Integer...) = BitArray(undef, dims)
BitArray(::UndefInitializer, dims::Tuple) = BitArray{length(dims)}(undef, dims)
BitArray{1}() = BitVector(undef, 0)
BitArray(items) = packed(items isa AbstractArray ? Array{Bool}(items) : collect(Bool, items))
BitArray{N}(items) where {N} = BitArray(items)::BitArray{N}

convert(::Type{B}, a::AbstractArray) where {B<:BitArray} = a isa B ? a : B(a)

function packed(flags::Array{Bool})
    result = BitArray(undef, size(flags))
    full, spare = divrem(length(flags), 64)
    for k in 1:full
        result.chunks[k] = full_chunk(buffer_offset(flags.data, 64 * (k - 1)))
    end
    spare > 0 && (result.chunks[end] = packed_chunk(buffer_offset(flags.data, 64 * full), spare))
    return result
end

# Eight flags are read as one word. The product gathers the low bit of each byte in its top byte.
@inline function full_chunk(flags::Buffer{Bool})
    chunk = zero(UInt64)
    for k in 1:8
        bytes = pointer_load(bitcast(Ptr{UInt64}, flags), k) & 0x0101010101010101
        chunk = (chunk >> 8) | ((bytes * 0x0102040810204080) & 0xff00000000000000)
    end
    keep_alive(flags)
    return chunk
end

@inline function packed_chunk(flags::Buffer{Bool}, count::Int)
    chunk = zero(UInt64)
    for i in 1:count
        chunk |= ifelse(buffer_get(flags, i), bit_of(i), zero(UInt64))
    end
    return chunk
end

"A `BitArray` of the given size in which every element is `false`."
falses(dims::Tuple) = dims isa Union{Shape,Tuple{}} ? BitArray(undef, to_dims(dims)) :
                      fill!(similar(BitArray, dims), false)
falses(dims::Vararg{DimOrInd,N}) where {N} = falses(dims)

"A `BitArray` of the given size in which every element is `true`."
trues(dims...) = fill!(falses(dims...), true)

IndexStyle(::Type{<:BitArray}) = IndexLinear()
size(b::BitArray) = b.dims
sizeof(b::BitArray) = sizeof(b.chunks)
similar(::BitArray, ::Type{Bool}, dims::Dims) = BitArray(undef, dims)
copy(b::BitArray{N}) where {N} = new_struct(BitArray{N}, copy(b.chunks), b.dims)

# The chunks get a header of their own, so that resizing one array leaves the other in bounds.
function reshaped(b::BitArray{M}, dims::Dims{N}) where {M,N}
    dims === size(b) && return b
    count = length(b.chunks)
    chunks = new_struct(Vector{UInt64}, b.chunks.data, (count,), count, 0)
    return new_struct(BitArray{N}, chunks, dims)
end

storage(b::BitArray) = b.chunks

@inline function getindex(b::BitArray, i::Int)
    @boundscheck checkindex(length(b), i) || throw(BoundsError(b, (i,)))
    return buffer_get(b.chunks.data, chunk_of(i)) & bit_of(i) != 0
end

@inline function setindex!(b::BitArray, x, i::Int)
    flag = convert(Bool, x)
    @boundscheck checkindex(length(b), i) || throw(BoundsError(b, (i,)))
    data, k, bit = b.chunks.data, chunk_of(i), bit_of(i)
    chunk = buffer_get(data, k)
    buffer_set!(data, k, ifelse(flag, chunk | bit, chunk & ~bit))
    return b
end

bits_in_use(b::BitArray, k::Int) = typemax(UInt64) >> max(64k - length(b), 0)

function clear_spare_bits!(b::BitArray)
    isempty(b) || (b.chunks[end] &= bits_in_use(b, length(b.chunks)))
    return b
end

function fill!(b::BitArray, x)
    fill!(b.chunks, convert(Bool, x) ? typemax(UInt64) : zero(UInt64))
    return clear_spare_bits!(b)
end

function push!(b::BitVector, x)
    flag, n = convert(Bool, x), length(b) + 1
    chunk_of(n) > length(b.chunks) && push!(b.chunks, zero(UInt64))
    b.dims = (n,)
    return setindex!(b, flag, n)
end

function resize!(b::BitVector, new_length::Integer)
    n = Int(new_length)
    n >= 0 || throw(BoundsError(b, (n,)))
    before = length(b.chunks)
    resize!(b.chunks, chunk_count(n))
    for k in before+1:length(b.chunks)
        b.chunks[k] = 0
    end
    b.dims = (n,)
    return clear_spare_bits!(b)
end

function open_gap!(b::BitVector, i::Int, count::Int)
    moved = length(b) - i + 1
    return copyto!(resize!(b, length(b) + count), i + count, b, i, moved)
end

function close_gap!(b::BitVector, i::Int, count::Int)
    n = length(b) - count
    return resize!(copyto!(b, i, b, i + count, n - i + 1), n)
end
