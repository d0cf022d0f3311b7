# Reducing a whole array, or one of its columns.
#
# Sums and products are regrouped, for speed and accuracy. The grouping depends only on the length,
# so every tier gives the same bits. `f` still sees the elements in order.

const SHORTEST_IN_LANES = 32
const LONGEST_IN_LANES = 1024

# Elements of mixed types meet as they are: the first is not widened beforehand.
function reduce_array(f::F, op::O, a::AbstractArray{T}) where {F,O,T}
    items = snapshot(a)
    dims = looping_size(items)
    column = column_at(items, column_subscripts(dims, 1))
    head = f(value_at(column, 1))
    result = isconcretetype(T) ? reduce_first(op, head) : head
    result = reduce_run(f, op, result, column, 2, first_extent(dims))
    nfields(dims) === 1 && return result
    for k in 2:column_count(dims)
        column = column_at(items, column_subscripts(dims, k))
        result = reduce_run(f, op, result, column, 1, first_extent(dims))
    end
    return result
end

# Goes on from `result` with the positions `low:high` of a column. Halving a long sum keeps its
# rounding error small.
function reduce_run(f::F, op::O, result, column, low::Int, high::Int) where {F,O}
    may_regroup = is_sum(op) || is_product(op)
    if may_regroup && !(result isa BitInteger) && high - low >= LONGEST_IN_LANES
        middle = (low + high) >>> 1
        left = reduce_run(f, op, result, column, low, middle - 1)
        return op(left, reduce_run(f, op, f(value_at(column, middle)), column, middle + 1, high))
    end
    rounds = may_regroup && result isa CpuFloat ? max(high - low + 1, 0) >> 4 : 0
    start = result
    for i in low:high-16*rounds
        result = op(result, f(value_at(column, i)))
    end
    may_regroup && start isa CpuFloat && rounds > 0 || return result
    neutral = oftype(start, is_sum(op) ? -0.0 : 1.0)
    return op(result, reduce_in_lanes(f, op, neutral, column, high - 16 * rounds, rounds))
end

# Reduces `16 * rounds` elements, after the first `before`. Sixteen running results do not wait for
# each other, and fit in vector registers.
function reduce_in_lanes(f::F, op::O, neutral, column, before::Int, rounds::Int) where {F,O}
    @inline take(result, i) = op(result, f(value_at(column, i)))
    a1 = a2 = a3 = a4 = b1 = b2 = b3 = b4 = c1 = c2 = c3 = c4 = d1 = d2 = d3 = d4 = neutral
    for k in 0:rounds-1
        i = opaque(before + 16k)  # or LLVM may vectorize across rounds instead, with gathers
        a1, a2, a3, a4 = take(a1, i + 1), take(a2, i + 2), take(a3, i + 3), take(a4, i + 4)
        b1, b2, b3, b4 = take(b1, i + 5), take(b2, i + 6), take(b3, i + 7), take(b4, i + 8)
        c1, c2, c3, c4 = take(c1, i + 9), take(c2, i + 10), take(c3, i + 11), take(c4, i + 12)
        d1, d2, d3, d4 = take(d1, i + 13), take(d2, i + 14), take(d3, i + 15), take(d4, i + 16)
    end
    @inline four(a, b, c, d) = op(op(a, b), op(c, d))
    return four(four(a1, b1, c1, d1), four(a3, b3, c3, d3), four(a2, b2, c2, d2),
                four(a4, b4, c4, d4))
end

# Reduces the elements at `low:high` that are not `missing`, by halves. `NoInit()` means none.
function reduce_known(f::F, op::O, column, low::Int, high::Int) where {F,O}
    if high - low >= LONGEST_IN_LANES
        middle = (low + high) >>> 1
        left = reduce_known(f, op, column, low, middle)
        right = reduce_known(f, op, column, middle + 1, high)
        return left isa NoInit ? right : right isa NoInit ? left : op(left, right)
    end
    for i in low:high
        x = value_at(column, i)
        x === missing || return fold_known(f, op, reduce_first(op, f(x)), column, i + 1, high)
    end
    return NoInit()
end

function fold_known(f::F, op::O, result, column, low::Int, high::Int) where {F,O}
    for i in low:high
        x = value_at(column, i)
        x === missing || (result = op(result, f(x)))
    end
    return result
end
