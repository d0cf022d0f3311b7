# Putting an array's elements in another order.

export reverse, reverse!, circshift, circshift!, permutedims, rotl90, rotr90, rot180, repeat

# An array like `a`, of size `dims`, whose element at `subscripts` is `a[source(subscripts)...]`.
function gathered(source::F, a::AbstractArray, dims::Dims) where {F}
    result = similar(a, eltype(a), dims)
    isempty(result) && return result
    for k in 1:column_count(dims)
        later = column_subscripts(dims, k)
        column = column_at(result, later)
        for i in 1:first_extent(dims)
            store_at!(column, a[source((i, later...))...], i)
        end
    end
    return result
end

"""
    reverse(a; dims = :)
    reverse(v, start, stop = length(v))

A copy with the elements in the opposite order, along the dimensions `dims` or within `start:stop`.
"""
reverse(a::AbstractArray; dims = Colon()) = reverse!(mutable_copy(a); dims)
reverse(v::AbstractVector, start::Integer, stop::Integer = length(v)) =
    reverse!(mutable_copy(v), start, stop)

mutable_copy(a::AbstractArray) = a isa Array ? copy(a) : copyto!(similar(a), a)

"Like `reverse`, but in place."
function reverse!(a::AbstractArray; dims = Colon())
    dims isa Colon && return reverse_span!(a, 1, Int(length(a)))
    all(d -> 1 <= d <= ndims(a), dims) || throw(ArgumentError("invalid dimension $dims in reverse"))
    shape = size(a)
    mirror(subscripts) =
        ntuple(d -> d in dims ? shape[d] + 1 - subscripts[d] : subscripts[d], Val(ndims(a)))
    return copyto!(a, gathered(mirror, a, shape))
end

function reverse!(v::AbstractVector, start::Integer, stop::Integer = length(v))
    start < stop && checkbounds(v, start:stop)
    return reverse_span!(v, Int(start), Int(stop))
end

function reverse_span!(a::AbstractArray, low::Int, high::Int)
    items = snapshot(a)
    while low < high
        x = items[low]
        items[low] = items[high]
        items[high] = x
        low += 1
        high -= 1
    end
    return a
end

"A copy with the elements moved along each dimension by `shifts`, wrapping round at the ends."
function circshift(a::AbstractArray, shifts)
    shape = size(a)
    isempty(a) && return similar(a)
    by = ntuple(d -> d <= length(shifts) ? mod(Int(shifts[d]), shape[d]) : 0, Val(ndims(a)))
    if a isa AbstractVector
        kept = shape[1] - by[1]
        return copyto!(copyto!(similar(a), by[1] + 1, a, 1, kept), 1, a, kept + 1, by[1])
    end
    wrapped(i, shift, n) = i > shift ? i - shift : i - shift + n
    return gathered(subscripts -> map(wrapped, subscripts, by, shape), a, shape)
end

"`circshift!([destination,] a, shifts)` is like `circshift`, but in place."
circshift!(v::AbstractVector, shift::Integer) = copyto!(v, circshift(v, shift))
circshift!(destination::AbstractArray, a::AbstractArray, shifts) =
    copy!(destination, circshift(a, shifts))

"A copy whose dimension `d` is dimension `order[d]` of `a`. A vector becomes a row, sharing memory."
function permutedims(a::AbstractArray{T,N}, order) where {T,N}
    length(order) == N && isperm(order) ||
        throw(ArgumentError("no valid permutation of dimensions"))
    inverse = ntuple(d -> findfirst(==(d), order)::Int, Val(N))
    dims = ntuple(d -> size(a, order[d]), Val(N))
    return gathered(subscripts -> map(d -> subscripts[d], inverse), a, dims)
end

permutedims(m::AbstractMatrix) = gathered(reverse, m, reverse(size(m)))
permutedims(v::AbstractVector) = reshape(v, (1, length(v)))

"A matrix turned a quarter anticlockwise, or `k` quarters."
function rotl90(m::AbstractMatrix, k::Integer = 1)
    rows, columns = size(m)
    turns = mod(k, 4)
    turns == 0 && return mutable_copy(m)
    turns == 1 && return gathered(((i, j),) -> (j, columns + 1 - i), m, (columns, rows))
    turns == 2 && return reverse(m)
    return gathered(((i, j),) -> (rows + 1 - j, i), m, (columns, rows))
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
repeat(a::AbstractArray, count::Integer, counts::Integer...) = repeated(a, (), (count, counts...))

function repeat(a::AbstractArray; inner = (), outer = ())
    isempty(inner) || length(inner) >= ndims(a) ||
        throw(ArgumentError("`inner` needs a count for each of the $(ndims(a)) dimensions"))
    return repeated(a, (inner...,), (outer...,))
end

function repeated(a::AbstractArray, inner::Tuple, outer::Tuple)
    all(>=(0), (inner..., outer...)) || throw(ArgumentError("no repetition count may be negative"))
    longest = longer_tuple(size(a), longer_tuple(inner, outer))
    shape, each = fit_subscripts(longest, size(a)), to_dims(fit_subscripts(longest, inner))
    tiles = to_dims(fit_subscripts(longest, outer))
    dims = map((n, i, o) -> checked_element_count((n, i, o)), shape, each, tiles)
    a isa AbstractVector && isempty(inner) && return end_to_end(a, dims)
    source(i, n, copies) = rem(div(i - 1, copies), n) + 1
    return gathered(subscripts -> map(source, subscripts, shape, each), a, dims)
end

longer_tuple(s::Tuple, t::Tuple) = nfields(s) < nfields(t) ? t : s

function end_to_end(v::AbstractVector, dims::Dims)
    result, n = similar(v, eltype(v), dims), Int(length(v))
    for start in 1:max(n, 1):length(result)
        copyto!(result, start, v, 1, n)
    end
    return result
end
