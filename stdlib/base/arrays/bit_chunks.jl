# What a `BitArray` can do a chunk at a time: count, search, copy and fill.

count(b::BitArray) = sum(count_ones, b.chunks; init = 0)
sum(b::BitArray) = count(b)
any(b::BitArray) = !all(iszero, b.chunks)
all(b::BitArray) = all(k -> b.chunks[k] == bits_in_use(b, k), eachindex(b.chunks))
==(a::BitArray, b::BitArray) = size(a) === size(b) && a.chunks == b.chunks

function find_forward(f::Union{typeof(identity),typeof(!)}, b::BitArray, start::Int)
    start > length(b) && return nothing
    checkbounds(b, start)
    matches(i) = f === identity ? b.chunks[i] : ~b.chunks[i] & bits_in_use(b, i)
    k = chunk_of(start)
    chunk = matches(k) & -bit_of(start)  # without the bits below `start`
    while chunk == 0
        k == length(b.chunks) && return nothing
        chunk = matches(k += 1)
    end
    return key_at(b, 64 * (k - 1) + trailing_zeros(chunk) + 1)
end

findall(b::BitArray) = map_true_positions(i -> key_at(b, i), keytype(b), b)

function getindex(a::Array{T,N}, mask::BitArray{N}) where {T,N}
    size(a) === size(mask) || throw(BoundsError(a, (mask,)))
    return map_true_positions(i -> a[i], T, mask)
end

# The vector of `f(i)` for each `i` at which `b` is true. `f` must not change `b`.
function map_true_positions(f::F, ::Type{T}, b::BitArray) where {F,T}
    found, filled = allocate(T, (count(b),)), 0
    data = found.data
    for (k, chunk) in enumerate(b.chunks)
        while chunk != 0
            buffer_set!(data, filled += 1, f(64 * (k - 1) + trailing_zeros(chunk) + 1))
            chunk &= chunk - 1
        end
    end
    return found
end

# A column whose elements follow the first `before` of `bits`. See columns.jl.
struct BitColumn{N}
    bits::BitArray{N}
    before::Int
end

@inline column_at(b::BitArray, subscripts::Tuple) =
    BitColumn(b, linear_index(size(b), (1, subscripts...)) - 1)

@inline function column_at(v::SubArray{Bool,N,<:BitArray,<:Tuple{IntUnitRange,Vararg{SimpleIndex}}},
                           subscripts::Tuple) where {N}
    top = (first(v.indices[1]), parent_indices(tail(v.indices), subscripts)...)
    return BitColumn(v.parent, linear_index(size(v.parent), top) - 1)
end

@inline value_at(column::BitColumn, i::Int) = column.bits[column.before+i]
@inline store_at!(column::BitColumn, x, i::Int) = setindex!(column.bits, x, column.before + i)

function copy_run!(to::BitColumn, i::Int, from::BitColumn, j::Int, count::Int)
    count == 0 || check_span(from.bits, from.before + j, count)
    return write_bits!(done -> read_bits(from.bits, from.before + j + done), to, i, count)
end

fill_column!(column::BitColumn, flag::Bool, count::Int) =
    write_bits!(_ -> -UInt64(flag), column, 1, count)

# The 64 elements from `i` on, padded with zeros.
@inline function read_bits(b::BitArray, i::Int)
    k, shift = chunk_of(i), (i - 1) & 63
    return b.chunks[k] >> shift | get(b.chunks, k + 1, zero(UInt64)) << (64 - shift)
end

# Sets `count` elements from `i` on. `source(done)` gives the bits that follow the first `done`.
@inline function write_bits!(source::F, column::BitColumn, i::Int, count::Int) where {F}
    b, start, done = column.bits, column.before + i, 0
    count == 0 || check_span(b, start, count)
    while done < count
        k, shift = chunk_of(start + done), (start + done - 1) & 63
        width = min(64 - shift, count - done)
        mask = (typemax(UInt64) >> (-width & 63)) << shift
        b.chunks[k] = b.chunks[k] & ~mask | (source(done) << shift) & mask
        done += width
    end
    return nothing
end
