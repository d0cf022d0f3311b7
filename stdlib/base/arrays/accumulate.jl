# Running totals, and the differences that undo them.

export accumulate, accumulate!, cumsum, cumsum!, cumprod, cumprod!, diff

"`accumulate(op, a; dims, init)` holds the running results of `op`, along `dims` if given."
function accumulate(op::O, a::AbstractArray{T}; dims = nothing, init = NoInit()) where {O,T}
    dims === nothing && !(a isa AbstractVector) && return collect(Iterators.accumulate(op, a; init))
    return scan!(op, similar(a, running_type(op, init, T)), a, dims, init)
end

accumulate(op, items; init = NoInit()) = collect(Iterators.accumulate(op, items; init))

function accumulate(op::O, items::Tuple; init = NoInit()) where {O}
    isempty(items) && return ()
    is_long(items) && return (accumulate(op, vector_of(Any, items); init)...,)
    head = first_result(op, init, items[1])
    return (head, accumulate(op, tail(items); init = head)...)
end

"Like `accumulate`, but into `destination`."
function accumulate!(op::O, destination::AbstractArray, a::AbstractArray; dims = nothing,
                     init = NoInit()) where {O}
    axes(destination) == axes(a) ||
        throw(DimensionMismatch("axes must match: got $(axes(destination)) and $(axes(a))"))
    return scan!(op, destination, destination === a ? a : unaliased(destination, a), dims, init)
end

first_result(op::O, init, x) where {O} = init isa NoInit ? reduce_first(op, x) : op(init, x)

# As in Julia, the element type is what inference says of the first two results.
@inline function running_type(op::O, init, ::Type{T}) where {O,T}
    widens = op === add_sum || op === mul_prod
    widens && T <: Real && isabstracttype(T) && return Real
    widens && T <: Number && T isa UnionAll && return T
    First = result_type(typeof(first_result), Typeof(op), typeof(init), T)
    Second = result_type(Typeof(op), First, T)
    return Union{promote_type(First, Second),Second}
end

# Each run has `span` elements, `stride` apart.
function scan!(op::O, result::AbstractArray, a::AbstractArray, dims, init) where {O}
    shape = to_dims(size(a))
    count = element_count(shape)
    along = dims === nothing ? 1 : check_dimension(dims) && Int(dims)::Int
    count == 0 && return result
    along > ndims(a) && init isa NoInit && return copyto!(result, a)
    stride = stride_along(shape, along)
    span = dims === nothing ? count : extent(shape, along)
    to, from = elements_of(result, shape), elements_of(a, shape)
    rounds = a isa AbstractVector{<:Union{AbstractFloat,Complex{<:AbstractFloat},Missing}}
    if op === add_sum && rounds && init isa NoInit && span > 1
        store_at!(to, value_at(from, 1), 1)
        add_block!(to, from, value_at(from, 1), 2, count - 1)
        return result
    end
    for start in 0:stride*span:count-1
        stride == 1 ? scan_run!(op, to, from, init, start + 1, start + span) :
        scan_runs!(op, to, from, init, start, stride, span)
    end
    return result
end

@inline function scan_run!(op::O, to, from, init, low::Int, high::Int) where {O}
    total = first_result(op, init, value_at(from, low))
    store_at!(to, total, low)
    for i in low+1:high
        total = op(total, value_at(from, i))
        store_at!(to, total, i)
    end
    return nothing
end

# Advances `stride` runs side by side, the first of which begins after position `start`.
function scan_runs!(op::O, to, from, init, start::Int, stride::Int, span::Int) where {O}
    for i in start+1:start+stride
        store_at!(to, first_result(op, init, value_at(from, i)), i)
    end
    for i in start+stride+1:start+stride*span
        store_at!(to, op(value_at(to, i - stride), value_at(from, i)), i)
    end
    return nothing
end

# Stores `base` plus the running sums of `count` elements, and returns their total. Summing by
# halves keeps the rounding error logarithmic.
function add_block!(to, from, base, start::Int, count::Int)
    if count >= 128
        half = count >> 1
        left = add_block!(to, from, base, start, half)
        return left + add_block!(to, from, base + left, start + half, count - half)
    end
    total = value_at(from, start)
    store_at!(to, base + total, start)
    for i in start+1:start+count-1
        total += value_at(from, i)
        store_at!(to, base + total, i)
    end
    return total
end

"`cumsum(a; dims)` holds the running sums of a collection, or of an array along `dims`."
cumsum(items) = accumulate(add_sum, items)
cumsum(a::AbstractArray; dims::Integer = only_dimension(a)) = accumulate(add_sum, a; dims)

"Like `cumsum`, but into `destination`."
cumsum!(destination::AbstractArray, a::AbstractArray; dims::Integer = only_dimension(a)) =
    accumulate!(add_sum, destination, a; dims)

"`cumprod(a; dims)` holds the running products of a collection, or of an array along `dims`."
cumprod(items) = accumulate(mul_prod, items)
cumprod(a::AbstractArray; dims::Integer = only_dimension(a)) = accumulate(mul_prod, a; dims)

"Like `cumprod`, but into `destination`."
cumprod!(destination::AbstractArray, a::AbstractArray; dims::Integer = only_dimension(a)) =
    accumulate!(mul_prod, destination, a; dims)

only_dimension(a::AbstractArray) = a isa AbstractVector ? 1 : throw(UndefKeywordError(:dims))

"`diff(a; dims)` holds the differences between neighbours in a vector, or along `dims`."
function diff(a::AbstractArray{T,N}; dims::Integer = only_dimension(a)) where {T,N}
    require_one_based_indexing(a)
    1 <= dims <= N || throw(ArgumentError("dimension $dims out of range (1:$N)"))
    later = ntuple(d -> (d == dims ? 2 : 1):Int(size(a, d)), Val(N))
    earlier = ntuple(d -> 1:Int(size(a, d))-(d == dims), Val(N))
    return new_view(a, later) .- new_view(a, earlier)
end
