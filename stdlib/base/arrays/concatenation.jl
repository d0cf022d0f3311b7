# Concatenation, which is also what `[a; b]` and `[a b]` mean.
#
# The parts come as a tuple of arguments or as a vector. Anything that is not an array counts as an
# array of one element.

export vcat, hcat, hvcat, cat, stack

part_size(x) = ()
part_size(a::AbstractArray) = to_dims(size(a))

promote_with_part(::Type{T}, x) where {T} = promote_type(T, typeof(x))
promote_with_part(::Type{T}, ::AbstractArray{S}) where {T,S} = promote_type(T, S)
common_eltype(parts) = parts === () ? Any : fold_arguments(promote_with_part, Union{}, parts)

rank_with_part(rank::Val, x) = rank
rank_with_part(rank::Val{R}, ::AbstractArray{T,N}) where {R,T,N} = N > R ? Val(N) : rank

function concatenate(::Type{T}, along::Val{D}, parts) where {T,D}
    parts === () && return allocate(T, (0,))
    leading = part_size(parts[1])
    shape = ntuple(d -> Int(extent(leading, d)), fold_arguments(rank_with_part, along, parts))
    total = fold_arguments((n, part) -> n + length_along(D, shape, part_size(part)), 0, parts)
    result = array_like(parts[1], T, with_extent(shape, D, total))
    isempty(result) && return result
    # In memory, the result repeats a run from each part in turn, once for each later subscript.
    unit, runs = stride_along(shape, D), element_count(extents_after_rank(shape, Val(D)))
    fold_arguments(1, parts) do start, part
        run = unit * Int(extent(part_size(part), D))
        place_part!(result, part, start, run, runs, unit * total)
        start + run
    end
    return result
end

function length_along(along::Int, shape::Dims, dims::Tuple)
    for d in 1:length(shape)
        d == along || extent(dims, d) == shape[d] || throw(DimensionMismatch(
            "mismatch in dimension $d (expected $(shape[d]) got $(extent(dims, d)))"))
    end
    return Int(extent(dims, along))
end

place_part!(result, x, start::Int, run::Int, runs::Int, period::Int) = result[start] = x

function place_part!(result, part::AbstractArray, start::Int, run::Int, runs::Int, period::Int)
    for k in 0:runs-1
        copyto!(result, start + k * period, from_one(part), 1 + k * run, run)
    end
    return nothing
end

"Joins arrays and values vertically: `[a; b]`."
vcat(parts::Vararg{Any,N}) where {N} = concatenate(common_eltype(parts), Val(1), parts)

"Joins arrays and values horizontally: `[a b]`."
hcat(parts::Vararg{Any,N}) where {N} =
    keeping_rows(concatenate(common_eltype(parts), Val(2), parts), parts)

typed_vcat(::Type{T}, parts::Vararg{Any,N}) where {T,N} = concatenate(T, Val(1), parts)
typed_hcat(::Type{T}, parts::Vararg{Any,N}) where {T,N} = concatenate(T, Val(2), parts)
cat_along(along::Val, parts::Vararg{Any,N}) where {N} =
    typed_cat_along(common_eltype(parts), along, parts...)
typed_cat_along(::Type{T}, along::Val, parts::Vararg{Any,N}) where {T,N} =
    N === 0 ? allocate(T, ntuple(Returns(0), along)) : concatenate(T, along, parts)

export hvncat

"""
    hvncat(dimension, parts...)
    hvncat(counts, is_row_first, parts...)

What `[a; b;; c; d]` and the like mean. `counts` has the number of blocks along each dimension; or
for each dimension, a tuple of how many parts each of its groups has.
"""
hvncat(dimension::Int, parts...) = cat_along(Val(dimension), parts...)

function hvncat(counts::Tuple, is_row_first::Bool, parts...)
    order = [is_row_first && length(counts) > 1 && d <= 2 ? 3 - d : d for d in eachindex(counts)]
    blocks = Any[part => 1 for part in parts]  # each with the number of parts in it
    span = 1
    for (level, d) in enumerate(order)
        counts isa Dims && (span *= counts[d])
        groups = counts isa Dims ? fill(span, cld(length(parts), span)) : counts[level]
        blocks = Any[joined_group!(blocks, d, size) for size in groups]
    end
    length(blocks) == 1 && blocks[1].second == length(parts) ||
        throw(ArgumentError("argument count does not match specified shape"))
    return blocks[1].first
end

function joined_group!(blocks::Vector{Any}, dimension::Int, size::Int)
    taken = Any[]
    while !isempty(blocks) && sum(last, taken; init = 0) < size
        push!(taken, popfirst!(blocks))
    end
    sum(last, taken; init = 0) == size ||
        throw(ArgumentError("argument count does not match specified shape"))
    return cat_along(Val(dimension), map(first, taken)...) => size
end

function reduce(join::Union{typeof(vcat),typeof(hcat)}, parts::AbstractVector{<:AbstractVecOrMat})
    isempty(parts) && throw(empty_reduction_error())
    items = from_one(parts)
    return concatenate(common_eltype(items), join === vcat ? Val(1) : Val(2), items)
end

"Joins blocks in rows of the given lengths: `hvcat((2, 2), a, b, c, d)` is `[a b; c d]`."
hvcat(rows::Union{Int,Dims}, parts::Vararg{Any,N}) where {N} =
    join_rows(common_eltype(parts), rows, parts)
typed_hvcat(::Type{T}, rows::Union{Int,Dims}, parts::Vararg{Any,N}) where {T,N} =
    join_rows(T, rows, parts)

function join_rows(::Type{T}, width::Int, parts::Tuple) where {T}
    rem(length(parts), width) == 0 || throw(ArgumentError(
        "number of arrays $(length(parts)) is not a multiple of the number of columns $width"))
    return join_rows(T, ntuple(Returns(width), div(length(parts), width)), parts)
end

function join_rows(::Type{T}, widths::Dims, parts::Tuple) where {T}
    fold_arguments(+, 0, widths) == length(parts) ||
        throw(ArgumentError("rows of lengths $widths cannot hold $(length(parts)) elements"))
    rank = fold_arguments(rank_with_part, Val(0), parts)
    rank === Val(0) || return join_blocks(T, rank, widths, parts)
    rows, columns = length(widths), widths[1]
    for row in 2:rows
        widths[row] == columns || throw(ArgumentError(
            "row $row has mismatched number of columns (expected $columns, got $(widths[row]))"))
    end
    result = allocate(T, (rows, columns))
    fold_arguments(0, parts) do k, x
        result[div(k, columns)+1, rem(k, columns)+1] = x isa AbstractArray ? x[] : x
        k + 1
    end
    return result
end

function join_blocks(::Type{T}, ::Val{N}, widths::Dims, parts::Tuple) where {T,N}
    sizes = map(part -> to_dims(ntuple(d -> extent(part_size(part), d), Val(max(N, 2)))), parts)
    shape = block_matrix_size(widths, sizes)
    result = array_like(parts[1], T, shape)
    # The state is the next block's number, its row and place there, and the extents before it.
    fold_arguments((1, 1, 1, 0, 0), parts) do (k, row, place, above, left), part
        height, width = sizes[k]
        region = view(result, above+1:above+height, left+1:left+width,
                      map(OneTo, tail(tail(shape)))...)
        part isa AbstractArray ? copyto!(region, part) : fill!(region, part)
        place < widths[row] ? (k + 1, row, place + 1, above, left + width) :
        (k + 1, row + 1, 1, above + height, 0)
    end
    return result
end

# The size that blocks of these `sizes` make, `widths[i]` of them in row `i`.
function block_matrix_size(widths::Dims, sizes::Tuple)
    shape, k = with_extent(sizes[1], 1, 0), 0
    for (i, count) in enumerate(widths)
        leading, width = sizes[k+1], 0
        for _ in 1:count
            width += length_along(2, leading, sizes[k+=1])
        end
        i == 1 && (shape = with_extent(shape, 2, width))
        height = length_along(1, shape, with_extent(leading, 2, width))
        shape = with_extent(shape, 1, shape[1] + height)
    end
    return shape
end

"Joins arrays along the dimension `dims`, or diagonally along several, padding with zeros."
function cat(parts...; dims)
    along = dims isa Val ? type_parameters(typeof(dims))[1] : dims
    foreach(check_dimension, along)
    T = common_eltype(parts)
    length(along) == 1 && return concatenate(T, Val(Int(first(along))), parts)
    sizes = map(part_size, parts)
    rank = max(maximum(along), maximum(length, sizes))
    shape = ntuple(d -> d in along ? sum(s -> extent(s, d), sizes) : extent(sizes[1], d), rank)
    result = fill!(array_like(parts[1], T, shape), zero(T))
    corner = zeros(Int, rank)
    for (part, block) in zip(parts, sizes)
        all(d -> d in along || extent(block, d) == shape[d], 1:rank) ||
            throw(DimensionMismatch("cannot place a block of size $block in $shape"))
        region = view(result, ntuple(d -> corner[d]+1:corner[d]+extent(block, d), rank)...)
        part isa AbstractArray ? copyto!(region, part) : fill!(region, part)
        foreach(d -> corner[d] += extent(block, d), along)
    end
    return result
end

"Arranges collections of one size as the slices of an array, along new last dimensions or `dims`."
function stack(collections; dims = Colon())
    slices = collect(x isa AbstractArray ? x : collect(x) for x in collections)
    isempty(slices) && throw(ArgumentError("`stack` on an empty collection is not allowed"))
    require_one_based_indexing(slices)
    foreach(require_one_based_indexing, slices)
    inner = size(first(slices))
    T = common_eltype(vec(slices))
    outer = dims isa Colon ? size(slices) : (length(slices),)
    result = similar(first(slices), T, (inner..., outer...))
    for (k, slice) in enumerate(slices)
        size(slice) == inner || throw(DimensionMismatch(
            "stack expects uniform slices, got size $(size(slice)) while the first had $inner"))
        copyto!(result, (k - 1) * length(slice) + 1, slice)
    end
    dims isa Colon && return result
    rank = ndims(result)
    1 <= dims <= rank || throw(ArgumentError("cannot stack slices of rank $(rank - 1) along $dims"))
    return permutedims(result, ntuple(d -> d < dims ? d : d == dims ? rank : d - 1, Val(rank)))
end

stack(f, collections...; dims = Colon()) =
    stack(map(items -> f(items...), zip(collections...)); dims)
