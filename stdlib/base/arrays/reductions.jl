# Reductions along dimensions, and running totals.
#
# A result starts with the type of its first value, and is copied to a wider type if a later value
# does not fit. In type-stable code that branch is dead.

export accumulate, accumulate!, cumsum, cumsum!, cumprod, diff

@inline function put_widening!(result::AbstractArray{T}, x, i::Int) where {T}
    target = x isa T ? result : widened_copy(result, promote_type(T, typeof(x)))
    target[i] = x
    return target
end

widened_copy(a::AbstractArray{T}, ::Type{W}) where {T,W} = W === T ? a : copyto!(similar(a, W), a)

# An abstract element type is kept, as the results could be of any type it covers.
seed_type(a::AbstractArray{T}, seed) where {T} =
    seed isa T && !isconcretetype(T) ? promote_type(T, typeof(seed)) : typeof(seed)

reduced_size(shape::Dims{N}, dims) where {N} = ntuple(d -> d in dims ? 1 : shape[d], Val(N))

function mapreduce_dims(f::F, op::O, a::AbstractArray, dims, init) where {F,O}
    all(d -> d isa Integer && d >= 1, dims) ||
        throw(ArgumentError("region dimension(s) must be ≥ 1, got $dims"))
    shape = reduced_size(to_dims(size(a)), dims)
    if !(init isa NoInit)
        return reduce_into!(f, op, fill!(similar(a, typeof(init), shape), init), a, false)
    end
    isempty(a) && return reduce_nothing(f, op, a, shape, dims)
    return reduce_into!(f, op, seeded(f, op, a, shape), a, true)
end

function reduce_nothing(f::F, op::O, a::AbstractArray{T}, shape::Dims, dims) where {F,O,T}
    R = f === identity ? T : return_type(Tuple{typeof(f),T})
    has_identity = op === add_sum || op === mul_prod || op === (+) || op === (*)
    !has_identity && all(d -> size(a, d) > 0, dims) && return similar(a, R, shape)
    x = reduce_empty(op, R)
    return fill!(similar(a, typeof(x), shape), x)
end

# The result with each cell holding the reduction of its first element alone.
function seeded(f::F, op::O, a::AbstractArray, shape::Dims) where {F,O}
    seed = reduce_first(op, f(first(a)))
    # A sum over `Any` has the type of its values, as in Julia.
    narrow = f !== identity || (eltype(a) === Any && (op === add_sum || op === mul_prod))
    result = fill!(similar(a, narrow ? typeof(seed) : seed_type(a, seed), shape), seed)
    for k in 2:length(result)
        result = put_widening!(result, reduce_first(op, f(a[subscripts_of(shape, k)...])), k)
    end
    return result
end

# Visits `a` in the order of memory. If `is_seeded`, the first element of each cell is already in.
function reduce_into!(f::F, op::O, result, a::AbstractArray, is_seeded::Bool) where {F,O}
    isempty(a) && return result
    source, dims, shape = snapshot(a), to_dims(size(a)), size(result)
    rows = first_extent(dims)
    for k in 1:column_count(dims)
        subscripts = column_subscripts(dims, k)
        target = map(min, subscripts, later_extents(shape))
        top = linear_index(shape, (1, target...))
        column = column_at(source, subscripts)
        skip = is_seeded && target == subscripts
        if first_extent(shape) == 1
            total = reduce_column(f, op, result[top], column, (skip ? 2 : 1):rows)
            result = put_widening!(result, total, top)
        elseif !skip
            result = combine_column!(f, op, result, top - 1, column, 1:rows)
        end
    end
    return result
end

# Combines each element of `column` with the one `before` places later in `result`.
function combine_column!(f::F, op::O, result::AbstractArray{T}, before::Int, column,
                         rows::IntRange) where {F,O,T}
    cells = snapshot(result)
    for i in rows
        x = op(@inbounds(cells[before+i]), f(value_at(column, i)))
        if !(x isa T)
            wider = put_widening!(result, x, before + i)
            wider === result || return combine_column!(f, op, wider, before, column, i+1:last(rows))
        else
            @inbounds cells[before+i] = x
        end
    end
    return result
end

function reduce_column(f::F, op::O, total, column, rows::IntRange) where {F,O}
    term(i) = f(value_at(column, i))
    # `sum` adds a long run in several lanes at once.
    op === add_sum && length(rows) >= SHORTEST_IN_LANES && return op(total, sum(term, rows))
    for i in rows
        total = op(total, term(i))
    end
    return total
end

"`accumulate(op, a; dims, init)` holds the running results of `op`, along `dims` if given."
function accumulate(op::O, a::AbstractArray; dims = nothing, init = NoInit()) where {O}
    dims === nothing && return scan(op, a, init, 1, Int(length(a)))
    check_dimension(dims)
    stride = element_count(ntuple(d -> d < dims ? size(a, d) : 1, Val(ndims(a))))
    return scan(op, a, init, stride, size(a, dims))
end

accumulate(op, items; init = NoInit()) = collect(Iterators.accumulate(op, items; init))

function accumulate(op::O, items::Tuple; init = NoInit()) where {O}
    isempty(items) && return ()
    if nfields(items) > limit(:tuple_unroll)
        return (accumulate(op, vector_of(Any, items); init)...,)
    end
    head = first_result(op, init, items[1])
    return (head, accumulate(op, tail(items); init = head)...)
end

"Like `accumulate`, but into `destination`."
function accumulate!(op, destination::AbstractArray, a::AbstractArray; keywords...)
    check_same_size(destination, a)
    return copyto!(destination, accumulate(op, a; keywords...))
end

first_result(op::O, init, x) where {O} = init isa NoInit ? reduce_first(op, x) : op(init, x)

# Each run has `span` elements, `stride` apart.
function scan(op::O, a::AbstractArray{T}, init, stride::Int, span::Int) where {O,T}
    isempty(a) && return similar(a, empty_scan_type(op, init, T))
    seed = first_result(op, init, first(a))
    span == 1 && init isa NoInit && isbitstype(T) && return lone_results(op, a, seed)
    result = fill!(similar(a, seed_type(a, seed)), seed)
    for start in 0:stride*span:length(result)-1
        for i in max(start + 1, 2):start+stride
            result = put_widening!(result, first_result(op, init, a[i]), i)
        end
        for i in start+stride+1:start+stride*span
            result = put_widening!(result, op(result[i-stride], a[i]), i)
        end
    end
    return result
end

# Runs of one element never call `op`, so only inference can tell what type it would have given.
function lone_results(op::O, a::AbstractArray{T}, seed) where {O,T}
    inferred = op === add_sum || op === mul_prod ? Any : return_type(Tuple{typeof(op),T,T})
    R = isconcretetype(inferred) ? promote_type(typeof(seed), inferred) : typeof(seed)
    return map!(x -> reduce_first(op, x), similar(a, R), a)
end

function empty_scan_type(op, init, ::Type{T}) where {T}
    if init isa NoInit && T <: Number && isconcretetype(T) && (op === add_sum || op === mul_prod)
        return typeof(reduce_empty(op, T))
    end
    return return_type(Tuple{typeof(op),init isa NoInit ? T : typeof(init),T})
end

"`cumsum(a; dims)` holds the running sums of a collection, or of an array along `dims`."
cumsum(items) = accumulate(add_sum, items)
cumsum(a::AbstractArray; dims::Integer = only_dimension(a)) = running_sums(a, dims)

"Like `cumsum`, but into `destination`."
cumsum!(destination::AbstractArray, a::AbstractArray; dims::Integer = only_dimension(a)) =
    accumulate!(add_sum, destination, a; dims)

"`cumprod(a; dims)` holds the running products of a collection, or of an array along `dims`."
cumprod(items) = accumulate(mul_prod, items)
cumprod(a::AbstractArray; dims::Integer = only_dimension(a)) = accumulate(mul_prod, a; dims)

only_dimension(a::AbstractArray) = a isa AbstractVector ? 1 : throw(UndefKeywordError(:dims))

running_sums(a::AbstractArray, dims::Integer) = accumulate(add_sum, a; dims)

function running_sums(v::AbstractVector{T}, dims::Integer) where {T<:Union{Float32,Float64}}
    dims == 1 && length(v) > 1 || return accumulate(add_sum, v; dims)
    result = similar(v)
    result[1] = v[1]
    add_block!(result, v, v[1], 2, length(v) - 1)
    return result
end

# Stores `base` plus the running sums of `count` elements, and returns their total. Summing by
# halves keeps the rounding error logarithmic.
function add_block!(result, v, base::T, start::Int, count::Int)::T where {T}
    if count >= 128
        half = count >> 1
        left = add_block!(result, v, base, start, half)
        return left + add_block!(result, v, base + left, start + half, count - half)
    end
    total = v[start]
    result[start] = base + total
    for i in start+1:start+count-1
        total += v[i]
        result[i] = base + total
    end
    return total
end

"`diff(a; dims)` holds the differences between neighbours in a vector, or along `dims`."
function diff(a::AbstractArray{T,N}; dims::Integer = only_dimension(a)) where {T,N}
    1 <= dims <= N || throw(ArgumentError("dimension $dims out of range (1:$N)"))
    later = ntuple(d -> (d == dims ? 2 : 1):size(a, d), Val(N))
    earlier = ntuple(d -> 1:size(a, d)-(d == dims), Val(N))
    return new_view(a, later) .- new_view(a, earlier)
end
