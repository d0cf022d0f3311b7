# Folds and the reductions built on them.
#
# `foldl` goes strictly left to right. `reduce` may regroup, which here happens only to inexact
# values in an array: in a fixed way, so that every tier gives the same bits.

# Stands for an absent `init` keyword.
struct NoInit end

export mapfoldl, mapfoldr, foldl, foldr, mapreduce, reduce

"`mapfoldl(f, op, itr; init)` is `foldl(op, map(f, itr); init)`, without the temporary array."
mapfoldl(f, op, itr; init = NoInit()) = fold_left(f, op, itr, init)

"`mapfoldr(f, op, itr; init)` is `foldr(op, map(f, itr); init)`, without the temporary array."
function mapfoldr(f::F, op::O, itr; init = NoInit()) where {F,O}
    init isa NoInit && isempty(itr) && return empty_reduction(f, op, itr)
    return fold_left(f, Flipped(op), itr isa Tuple ? reverse(itr) : Iterators.reverse(itr), init)
end

struct Flipped{F}
    op::F
end

(flipped::Flipped)(a, b) = flipped.op(b, a)

"`foldl(op, itr; init)` combines the elements from the left: `op(op(a, b), c)`."
foldl(op, itr; init = NoInit()) = fold_left(identity, op, itr, init)

"`foldr(op, itr; init)` combines the elements from the right: `op(a, op(b, c))`."
foldr(op, itr; init = NoInit()) = mapfoldr(identity, op, itr; init)

"`mapreduce(f, op, itr...; dims, init)` is `reduce(op, map(f, itr...); dims, init)`."
mapreduce(f, op, itr; dims = (:), init = NoInit()) = reduce_over(f, op, itr, dims, init)

function mapreduce(f, op, a, b, more...; dims = (:), init = NoInit())
    results = a isa AbstractArray ? map(f, a, b, more...) : Generator(f, a, b, more...)
    return reduce_over(identity, op, results, dims, init)
end

"`reduce(op, itr; dims, init)` combines the elements with `op`, which should be associative."
reduce(op, itr; dims = (:), init = NoInit()) = reduce_over(identity, op, itr, dims, init)

function reduce_over(f::F, op::O, itr, dims, init) where {F,O}
    if !(dims isa Colon)
        itr isa AbstractArray || keyword_error((; dims), mapreduce, f, op, itr)
        return mapreduce_dims(f, op, itr, dims, init)
    end
    if itr isa AbstractArray && init isa NoInit && is_commutative(op)
        length(itr) >= SHORTEST_IN_LANES && return reduce_array(f, op, snapshot(itr))
    end
    if itr isa AbstractArray && init isa NoInit && !isconcretetype(eltype(itr)) && length(itr) > 1
        # Elements of mixed types meet as they are: the first is not widened beforehand.
        head, state = iterate(itr)
        return fold_from(f, op, f(head), itr, iterate(itr, state))
    end
    return fold_left(f, op, itr, init)
end

function fold_left(f::F, op::O, itr, init) where {F,O}
    next = iterate(itr)
    init isa NoInit || return fold_from(f, op, init, itr, next)
    next === nothing && return empty_reduction(f, op, itr)
    result = reduce_first(op, f(getfield(next, 1)))
    return fold_from(f, op, result, itr, iterate(itr, getfield(next, 2)))
end

function fold_left(f::F, op::O, t::Tuple, init) where {F,O}
    init isa NoInit || return fold_tuple(f, op, init, t)
    nfields(t) === 0 && return empty_reduction(f, op, t)
    result = reduce_first(op, f(getfield(t, 1)))
    is_long(t) && return fold_from(f, op, result, t, iterate(t, 2))
    return fold_tuple(f, op, result, drop_first(t...))
end

# Continues a fold from `next`, which is a result of `iterate`.
@inline function fold_from(f::F, op::O, result, itr, next) where {F,O}
    while true
        next === nothing && return result
        result = op(result, f(getfield(next, 1)))
        next = iterate(itr, getfield(next, 2))
    end
end

# Nested generators fold as nested loops, with no state to carry from one element to the next.
function fold_from(f::F, op::O, result, itr::Flatten, next) where {F,O}
    next === nothing && return result
    item, (outer_state, started, inner_state) = next
    result = fold_from(f, op, result, started, (item, inner_state))
    for inner in Rest(itr.it, outer_state)
        result = fold_from(f, op, result, inner, iterate(inner))
    end
    return result
end

# `sum` and `prod` widen small integers to a word, which plain `+` and `*` do not.
const SmallSigned = Union{Int8,Int16,Int32}
const SmallUnsigned = Union{UInt8,UInt16,UInt32}
widen_small(x) = x
widen_small(x::SmallSigned) = Int(x)
widen_small(x::SmallUnsigned) = UInt(x)

add_sum(a, b) = a + b
mul_prod(a, b) = a * b
add_sum(a::SmallSigned, b::SmallSigned) = Int(a) + Int(b)
mul_prod(a::SmallSigned, b::SmallSigned) = Int(a) * Int(b)
add_sum(a::SmallUnsigned, b::SmallUnsigned) = UInt(a) + UInt(b)
mul_prod(a::SmallUnsigned, b::SmallUnsigned) = UInt(a) * UInt(b)

# The reduction of the single element `x`, in the type that more elements would give.
function reduce_first(op::O, x) where {O}
    if op === add_sum || op === (+)
        x isa Bool && return Int(x)
    elseif op === mul_prod || op === (*)
        x isa AbstractChar && return string(x)
    end
    return op === add_sum || op === mul_prod ? widen_small(x) : x
end

reduce_first(flipped::Flipped, x) = reduce_first(flipped.op, x)

# The reduction of no elements of type `T`, for the operators that have an identity.
function reduce_empty(op::O, ::Type{T}) where {O,T}
    if op === mul_prod || op === (*)
        T === Union{} && op === mul_prod && return 1
        T === Union{} || return T <: AbstractChar ? "" : reduce_first(op, one(T))
    elseif op === add_sum || op === (+)
        T === Union{} || return reduce_first(op, zero(T))
    elseif T === Bool && (op === (&) || op === (|) || op === xor)
        return op === (&)
    end
    throw(empty_reduction_error())
end

empty_reduction_error() = ArgumentError(
    "reducing over an empty collection is not allowed; consider supplying `init` to the reducer",
)

# Nothing is known of what `f` would return, unless it is one of a few that keep the type.
function empty_reduction(f::F, op::O, itr) where {F,O}
    itr isa Generator && f === identity && return empty_reduction(itr.f, op, itr.iter)
    itr isa Filter && return empty_reduction(f, op, itr.itr)
    if IteratorEltype(itr) isa HasEltype
        f === identity && return reduce_empty(op, eltype(itr))
        if f === abs || f === abs2
            return f(op === max ? zero(eltype(itr)) : reduce_empty(op, eltype(itr)))
        end
    end
    throw(empty_reduction_error())
end

const SHORTEST_IN_LANES = 32
const LONGEST_IN_LANES = 1024

is_commutative(op::O) where {O} = op === add_sum || op === (+) || op === max || op === min

function reduce_array(f::F, op::O, a::AbstractArray) where {F,O}
    head = f(a[1])
    head isa Union{Float32,Float64} && return reduce_halves(f, op, head, a, 2, length(a))
    is_inexact_sum = (op === add_sum || op === (+)) && !(head isa Union{Integer,Rational})
    is_inexact_sum && return add_halves(f, op, head, a, 1, Int(length(a)))
    return fold_from(f, op, reduce_first(op, head), a, iterate(a, iterate(a)[2]))
end

# As `reduce_halves`, for values built from floats, such as complex numbers. `head` is `f(a[low])`.
function add_halves(f::F, op::O, head, a::AbstractArray, low::Int, high::Int) where {F,O}
    if high - low < LONGEST_IN_LANES
        for i in low+1:high
            head = op(head, f(a[i]))
        end
        return head
    end
    middle = (low + high) >>> 1
    left = add_halves(f, op, head, a, low, middle)
    return op(left, add_halves(f, op, f(a[middle+1]), a, middle + 1, high))
end

# Reduces `head` and `f(a[i])` for `i` in `low:high`. Halving keeps a sum's rounding error small.
function reduce_halves(f::F, op::O, head, a::AbstractArray, low::Int, high::Int) where {F,O}
    high - low < LONGEST_IN_LANES && return reduce_in_lanes(f, op, head, a, low, high)
    middle = (low + high) >>> 1
    left = reduce_halves(f, op, head, a, low, middle - 1)
    return op(left, reduce_halves(f, op, f(a[middle]), a, middle + 1, high))
end

# Eight running results do not wait for each other, and fit in vector registers.
function reduce_in_lanes(f::F, op::O, head, a::AbstractArray, low::Int, high::Int) where {F,O}
    @inbounds begin
        r1, r2, r3, r4 = f(a[low]), f(a[low+1]), f(a[low+2]), f(a[low+3])
        r5, r6, r7, r8 = f(a[low+4]), f(a[low+5]), f(a[low+6]), f(a[low+7])
        i = low + 8
        while i + 7 <= high
            r1 = op(r1, f(a[i]))
            r2 = op(r2, f(a[i+1]))
            r3 = op(r3, f(a[i+2]))
            r4 = op(r4, f(a[i+3]))
            r5 = op(r5, f(a[i+4]))
            r6 = op(r6, f(a[i+5]))
            r7 = op(r7, f(a[i+6]))
            r8 = op(r8, f(a[i+7]))
            i += 8
        end
        result = op(head, op(op(op(r1, r5), op(r3, r7)), op(op(r2, r6), op(r4, r8))))
        for k in i:high
            result = op(result, f(a[k]))
        end
    end
    return result
end

export sum, prod, count, any, all

"`sum([f,] itr; dims, init)` adds the elements, or `f` of each. Small integers widen to a word."
sum(itr; dims = (:), init = NoInit()) = reduce_over(identity, add_sum, itr, dims, init)
sum(f, itr; dims = (:), init = NoInit()) = reduce_over(f, add_sum, itr, dims, init)

"`prod([f,] itr; dims, init)` multiplies the elements, or `f` of each."
prod(itr; dims = (:), init = NoInit()) = reduce_over(identity, mul_prod, itr, dims, init)
prod(f, itr; dims = (:), init = NoInit()) = reduce_over(f, mul_prod, itr, dims, init)

"`count([f,] itr; dims, init)` is the number of elements that are true, or for which `f` is."
count(itr; dims = (:), init = 0) = reduce_over(x -> x::Bool, add_sum, itr, dims, init)
count(f::F, itr; dims = (:), init = 0) where {F} =
    reduce_over(x -> f(x)::Bool, add_sum, itr, dims, init)

"`any([f,] itr; dims)` is true if some element is, or `f` of one. It stops at the first."
any(itr; dims = (:)) = any(identity, itr; dims)
any(f::F, itr; dims = (:)) where {F} =
    dims isa Colon ? search_for(true, f, itr) : reduce_over(f, |, itr, dims, false)

"`all([f,] itr; dims)` is true if every element is, or `f` of each. It stops at the first false."
all(itr; dims = (:)) = all(identity, itr; dims)
all(f::F, itr; dims = (:)) where {F} =
    dims isa Colon ? search_for(false, f, itr) : reduce_over(f, &, itr, dims, true)
