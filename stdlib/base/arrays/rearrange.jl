# Putting an array's elements in another order.

export reverse, reverse!, circshift, circshift!, circcopy!, permutedims, repeat
export rotl90, rotr90, rot180

"""
    reverse(a; dims = :)
    reverse(v, start, stop = length(v))

A copy with the elements in the opposite order, along the dimensions `dims` or within `start:stop`.
"""
function reverse(a::AbstractArray; dims = Colon())
    dims isa Colon || return copy_columns!(similar(a), mirrored(a, dims))
    result, shape = similar(a), to_dims(size(a))
    to, from, n = elements_of(result, shape), elements_of(a, shape), element_count(shape)
    for i in 1:n
        store_at!(to, value_at(from, n + 1 - i), i)
    end
    return result
end

reverse(v::AbstractVector, start::Integer, stop::Integer = lastindex(v)) =
    reverse!(mutable_copy(v), start, stop)

# A view that runs backwards along the dimensions `dims`.
function mirrored(a::AbstractArray{T,N}, dims) where {T,N}
    all(d -> 1 <= d <= N, dims) && (dims isa Integer || allunique(dims)) ||
        throw(ArgumentError("invalid dimension $dims in reverse"))
    shape = to_dims(size(a))
    return new_view(from_one(a), ntuple(d -> d in dims ? (shape[d]:-1:1) : (1:1:shape[d]), Val(N)))
end

"Like `reverse`, but in place."
reverse!(a::AbstractArray; dims = Colon()) =
    dims isa Colon ? reverse_span!(a, 1, Int(length(a))) : copyto!(a, reverse(a; dims))
reverse!(v::AbstractVector, start::Integer, stop::Integer = lastindex(v)) =
    reverse_span!(v, position_of(v, start), position_of(v, stop))

function reverse_span!(a::AbstractArray, low::Int, high::Int)
    low < high || return a
    dims = to_dims(size(a))
    1 <= low && high <= element_count(dims) || throw(BoundsError(a, (low:high,)))
    reverse_run!(elements_of(a, dims), low, high)
    return a
end

function reverse_run!(column, low::Int, high::Int)
    for k in 0:(high-low-1)>>1
        x = value_at(column, low + k)
        store_at!(column, value_at(column, high - k), low + k)
        store_at!(column, x, high - k)
    end
    return nothing
end

"A copy with the elements moved along each dimension by `shifts`, wrapping round at the ends."
function circshift(a::AbstractArray{T,N}, shifts) where {T,N}
    result, dims = similar(a), to_dims(size(a))
    element_count(dims) == 0 && return result
    by = ntuple(d -> d <= length(shifts) ? mod(Int(shifts[d])::Int, dims[d]) : 0, Val(N))
    wrapped(i, shift, n) = i > shift ? i - shift : i - shift + n
    to, from = snapshot(result, dims), snapshot(a, dims)
    moved = N == 0 ? 0 : by[1]
    kept = first_extent(dims) - moved
    for k in 1:column_count(dims)
        later = column_subscripts(dims, k)
        out = column_at(to, later)
        column = column_at(from, map(wrapped, later, later_extents(by), later_extents(dims)))
        copy_run!(out, 1, column, kept + 1, moved)
        copy_run!(out, moved + 1, column, 1, kept)
    end
    return result
end

"`circshift!([destination,] a, shifts)` is like `circshift`, but in place."
circshift!(v::AbstractVector, shift::Integer) = copyto!(v, circshift(v, shift))
circshift!(destination::AbstractArray, a::AbstractArray, shifts) =
    copy!(destination, circshift(a, shifts))

"Copies `a` to an array of its size, each element to the index that equals its own modulo the size."
function circcopy!(destination::AbstractArray, a::AbstractArray)
    size(destination) == size(a) || throw(DimensionMismatch("the arrays must have one size"))
    shifts = map(-, axis_shifts(a), axis_shifts(destination))
    return copyto!(destination, circshift(from_one(a), shifts))
end

"A copy whose dimension `d` is dimension `order[d]` of `a`. A vector becomes a row, sharing memory."
permutedims(a::AbstractArray, order) = permuted(a, checked_order(a, order))

function checked_order(::AbstractArray{T,N}, order) where {T,N}
    chosen = ntuple(d -> length(order) == N ? Int(order[d])::Int : 0, Val(N))
    length(order) == N && all(in(chosen), 1:N) ||
        throw(ArgumentError("no valid permutation of dimensions"))
    return chosen
end

permutedims(m::AbstractMatrix) = permuted(m, (2, 1))
permutedims(v::AbstractVector) = require_one_based_indexing(v) && reshape(v, (1, length(v)))

function permuted(a::AbstractArray{T,N}, order::Dims{N}) where {T,N}
    items = snapshot(a isa Union{Array,StridedView} ? a : collect(a))
    strides = items isa Snapshot ? selected_strides(items.size, axes(items), 1) : items.strides
    dims = map(d -> items.size[d], order)
    source = new_struct(StridedSnapshot{T,N,false}, items.data, dims, map(d -> strides[d], order))
    bounds = is_one_based(a) ? dims : map(d -> axes(a, d), order)
    return copy_columns!(similar(a, T, bounds), source)
end

"A matrix turned a quarter anticlockwise, or `k` quarters."
function rotl90(m::AbstractMatrix, k::Integer = 1)
    turns = mod(k, 4)
    turns == 0 && return mutable_copy(m)
    turns == 2 && return reverse(m)
    return with_axes(m, permutedims(mirrored(m, turns == 1 ? 2 : 1)), reverse(axes(m)))
end

"A matrix turned a quarter clockwise, or `k` quarters."
rotr90(m::AbstractMatrix, k::Integer = 1) = rotl90(m, 4 - mod(k, 4))

"A matrix turned by half, `k` times."
rot180(m::AbstractMatrix, k::Integer = 1) = rotl90(m, isodd(k) ? 2 : 0)

"""
    repeat(a, counts...)
    repeat(a; inner, outer)

Tiles `a` along each dimension. `inner` first repeats each element.
"""
repeat(a::AbstractArray, count, counts...) = repeated(a, (), (count, counts...))

function repeat(a::AbstractArray; inner = nothing, outer = nothing)
    inner === nothing && outer === nothing && return a
    return repeat_each_and_all(a, something(inner, ()), something(outer, ()))
end

function repeat_each_and_all(a::AbstractArray, inner, outer)
    isempty(inner) || length(inner) >= ndims(a) ||
        throw(ArgumentError("`inner` needs a count for each of the $(ndims(a)) dimensions"))
    return repeated(a, (inner...,), (outer...,))
end

function repeated(a::AbstractArray, inner::Tuple, outer::Tuple)
    all(>=(0), (inner..., outer...)) || throw(ArgumentError("no repetition count may be negative"))
    own = to_dims(size(a))
    longest = longer_tuple(own, longer_tuple(inner, outer))
    shape, each = fit_subscripts(longest, own), to_dims(fit_subscripts(longest, inner))
    tiles = to_dims(fit_subscripts(longest, outer))
    dims = map((n, i, o) -> checked_element_count((n, i, o)), shape, each, tiles)
    result = similar(a, eltype(a), dims)
    element_count(dims) == 0 && return result
    to, from = snapshot(result, dims), snapshot(a, own)
    source(i, n, copies) = rem(div(i - 1, copies), n) + 1
    for k in 1:column_count(dims)
        later = column_subscripts(dims, k)
        origin = map(source, later, later_extents(shape), later_extents(each))
        repeat_column!(column_at(to, later), first_extent(dims),
                       column_at(from, fit_subscripts(later_extents(own), origin)),
                       first_extent(own), first_extent(each))
    end
    return result
end

longer_tuple(s::Tuple, t::Tuple) = nfields(s) < nfields(t) ? t : s

# Writes each of the `n` elements of `column` `copies` times, then doubles that until `out` is full.
function repeat_column!(out, rows::Int, column, n::Int, copies::Int)
    if copies == 1
        copy_run!(out, 1, column, 1, n)
    else
        for k in 1:copies, i in 1:n
            store_at!(out, value_at(column, i), (i - 1) * copies + k)
        end
    end
    filled = n * copies
    while filled < rows
        count = min(filled, rows - filled)
        copy_run!(out, filled + 1, out, 1, count)
        filled += count
    end
    return nothing
end
