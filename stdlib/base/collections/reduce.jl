# Folds and the reductions built on them.
#
# `foldl` goes strictly left to right. `reduce` may regroup, which here happens only to sums and
# products over an array, in arrays/regrouping.jl.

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
    if itr isa AbstractArray && init isa NoInit
        shortest = isconcretetype(eltype(itr)) ? SHORTEST_IN_LANES : 2
        length(itr) >= shortest && return reduce_array(f, op, itr)
    end
    if itr isa SkipMissing{<:AbstractArray} && init isa NoInit && (is_sum(op) || is_product(op))
        dims = to_dims(size(itr.x))
        total = reduce_known(f, op, elements_of(itr.x, dims), 1, element_count(dims))
        return total isa NoInit ? empty_reduction(f, op, itr) : total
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

is_sum(op::O) where {O} = op === add_sum || op === (+)
is_product(op::O) where {O} = op === mul_prod || op === (*)

# The reduction of the single element `x`, in the type that more elements would give.
function reduce_first(op::O, x) where {O}
    x isa Bool && is_sum(op) && return Int(x)
    x isa AbstractChar && is_product(op) && return string(x)
    return op === add_sum || op === mul_prod ? widen_small(x) : x
end

reduce_first(flipped::Flipped, x) = reduce_first(flipped.op, x)

# The reduction of no elements of type `T`, for the operators that have an identity.
function reduce_empty(op::O, ::Type{T}) where {O,T}
    if is_product(op)
        T === Union{} && op === mul_prod && return 1
        T === Union{} || return T <: AbstractChar ? "" : reduce_first(op, one(T))
    elseif is_sum(op)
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
