# Products of large float matrices, which are limited by how often each number is loaded.
#
# A tile of the result, one cache line high and four columns wide, stays in registers while a whole
# strip of `a` and four columns of `b` pass through it. LLVM makes vector instructions of the
# tuples. The strips are first copied to contiguous memory, as many at a time as the cache holds.
# The last tile each way is moved back to fit, and computes some elements a second time.

const TILE_COLUMNS = 4
const PACKED_BYTES = 196608

tile_rows(::Type{T}) where {T} = div(64, sizeof(T))

suits_tiles(result::Snapshot{T,2}, depth::Int) where {T} =
    size(result)[1] >= tile_rows(T) && min(size(result)[2], depth) >= TILE_COLUMNS

function multiply_by_tiles!(result::Snapshot{T,2}, a, b, depth::Int) where {T}
    rows, columns = size(result)
    height = tile_rows(T)
    strips = cld(rows, height)
    batch = min(strips, max(div(PACKED_BYTES, 64 * depth), 1))
    packed = new_buffer(T, checked_element_count((height, depth, batch)))
    rows_above(strip) = min(strip * height, rows - height)
    packed_strip(slot) = buffer_offset(packed, slot * height * depth)
    for start in 0:batch:strips-1
        slots = 0:min(batch, strips - start)-1
        for k in 1:depth, slot in slots
            pack_piece!(packed_strip(slot), k, column_at(a, (k,)), rows_above(start + slot))
        end
        for next in 1:TILE_COLUMNS:columns, slot in slots
            j = min(next, columns - TILE_COLUMNS + 1)
            multiply_tile!(result, rows_above(start + slot), j, packed_strip(slot), b, depth)
        end
    end
    return nothing
end

# Stores the elements of `column` that follow the first `above` as column `k` of a strip.
@inline function pack_piece!(strip::Buffer{T}, k::Int, column, above::Int) where {T}
    piece = ntuple(i -> convert(T, value_at(column, above + i)), Val(tile_rows(T)))
    return store_piece!(strip, piece, (k - 1) * tile_rows(T))
end

@inline store_piece!(column::Buffer, piece::NTuple{N}, above::Int) where {N} =
    ntuple(i -> buffer_set!(column, above + i, piece[i]), Val(N))

@inline add_multiple(totals::NTuple{N,T}, piece::NTuple{N,T}, factor::T) where {N,T} =
    ntuple(i -> fma_float(piece[i], factor, totals[i]), Val(N))

# Computes the tile that has `above` rows over it and starts in column `j`.
function multiply_tile!(result::Snapshot{T,2}, above::Int, j::Int, strip::Buffer{T}, b,
                        depth::Int) where {T}
    p, q, r, s = ntuple(d -> column_at(b, (j + d - 1,)), Val(TILE_COLUMNS))
    w = x = y = z = ntuple(_ -> zero(T), Val(tile_rows(T)))
    for k in 1:depth
        piece = ntuple(i -> buffer_get(strip, (k - 1) * tile_rows(T) + i), Val(tile_rows(T)))
        w = add_multiple(w, piece, convert(T, value_at(p, k)))
        x = add_multiple(x, piece, convert(T, value_at(q, k)))
        y = add_multiple(y, piece, convert(T, value_at(r, k)))
        z = add_multiple(z, piece, convert(T, value_at(s, k)))
    end
    store_piece!(column_at(result, (j,)), w, above)
    store_piece!(column_at(result, (j + 1,)), x, above)
    store_piece!(column_at(result, (j + 2,)), y, above)
    store_piece!(column_at(result, (j + 3,)), z, above)
    return nothing
end
