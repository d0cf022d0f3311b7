# Products of float matrices that fit the cache, where a call of OpenBLAS would cost too much.
#
# A tile of the result, one cache line high and four columns wide, stays in registers while a whole
# strip of `a` and four columns of `b` pass through it. LLVM makes vector instructions of the
# tuples. If the columns of `a` are not plain memory, its strips are first copied. The last tile
# each way is moved back to fit, and repeats some of the work.

const TILE_COLUMNS = 4

tile_rows(::Type{T}) where {T} = div(64, sizeof(T))

suits_tiles(result::Snapshot{T,2}, depth::Int) where {T} =
    size(result)[1] >= tile_rows(T) && min(size(result)[2], depth) >= TILE_COLUMNS

function multiply_by_tiles!(result::Snapshot{T,2}, a, b, depth::Int) where {T}
    rows, height = size(result)[1], tile_rows(T)
    strips = cld(rows, height)
    if a isa Snapshot{T}
        in_place(strip) = buffer_offset(a.data, rows_above(result, strip))
        return multiply_strips!(in_place, result, 0:strips-1, rows, b, depth)
    end
    packed = new_buffer(T, checked_element_count((height, depth, strips)))
    copy_of(strip) = buffer_offset(packed, strip * height * depth)
    for k in 1:depth, strip in 0:strips-1
        pack_piece!(copy_of(strip), k, column_at(a, (k,)), rows_above(result, strip))
    end
    return multiply_strips!(copy_of, result, 0:strips-1, height, b, depth)
end

# Strips are numbered from 0.
rows_above(result::Snapshot{T,2}, strip::Int) where {T} =
    min(strip * tile_rows(T), size(result)[1] - tile_rows(T))

# The elements of a strip start at `data_of(strip)`, and its columns lie `stride` apart.
function multiply_strips!(data_of::F, result::Snapshot, strips::IntRange, stride::Int, b,
                          depth::Int) where {F}
    columns = size(result)[2]
    for next in 1:TILE_COLUMNS:columns, strip in strips
        j = min(next, columns - TILE_COLUMNS + 1)
        multiply_tile!(result, rows_above(result, strip), j, data_of(strip), stride, b, depth)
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
function multiply_tile!(result::Snapshot{T,2}, above::Int, j::Int, strip::Buffer{T}, stride::Int,
                        b, depth::Int) where {T}
    p, q, r, s = ntuple(d -> column_at(b, (j + d - 1,)), Val(TILE_COLUMNS))
    w = x = y = z = ntuple(_ -> zero(T), Val(tile_rows(T)))
    for k in 1:depth
        piece = ntuple(i -> buffer_get(strip, (k - 1) * stride + i), Val(tile_rows(T)))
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
