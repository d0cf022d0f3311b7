# The greatest and least elements, and where they are. `NaN` and `missing` win either way, so an
# undefined element is never hidden.

export maximum, minimum, extrema

"`maximum([f,] itr; dims, init)` is the greatest element, or the greatest `f` of one."
maximum(itr; dims = (:), init = NoInit()) = reduce_over(identity, max, itr, dims, init)
maximum(f, itr; dims = (:), init = NoInit()) = reduce_over(f, max, itr, dims, init)

"`minimum([f,] itr; dims, init)` is the least element, or the least `f` of one."
minimum(itr; dims = (:), init = NoInit()) = reduce_over(identity, min, itr, dims, init)
minimum(f, itr; dims = (:), init = NoInit()) = reduce_over(f, min, itr, dims, init)

"`extrema([f,] itr; dims, init)` is `(minimum, maximum)`, found in one pass."
extrema(itr; dims = (:), init = NoInit()) =
    reduce_over(own_extrema, merge_extrema, itr, dims, init)
extrema(f::F, itr; dims = (:), init = NoInit()) where {F} =
    reduce_over(x -> own_extrema(f(x)), merge_extrema, itr, dims, init)

own_extrema(x) = (x, x)
merge_extrema(a::Tuple, b::Tuple) = (min(a[1], b[1]), max(a[2], b[2]))

export findmax, findmin, argmax, argmin


# `isless` reversed, except that `NaN` and `missing` still come last.
isgreater(a, b) = isunordered(a) || isunordered(b) ? isless(a, b) : isless(b, a)

# These choose between two `(value, key)` tuples. The earlier wins a tie.
keep_greater(best::Tuple, other::Tuple) = isless(best[1], other[1]) ? other : best
keep_lesser(best::Tuple, other::Tuple) = isgreater(best[1], other[1]) ? other : best

# Most floats lose plainly, which is quicker to see than their place in the total order.
keep_greater(best::Tuple{T,Any}, other::Tuple{T,Any}) where {T<:CpuFloat} =
    other[1] < best[1] || !isless(best[1], other[1]) ? best : other
keep_lesser(best::Tuple{T,Any}, other::Tuple{T,Any}) where {T<:CpuFloat} =
    other[1] > best[1] || !isgreater(best[1], other[1]) ? best : other

function find_best(f::F, keep::K, v::Vector, ::Colon) where {F,K}
    isempty(v) && throw(empty_reduction_error())
    best = (f(v[1]), 1)
    for i in 2:length(v)
        best = keep(best, (f(v[i]), i))
    end
    return best
end

function find_best(f::F, keep::K, itr, dims) where {F,K}
    candidates = Generator(entry -> (f(entry[2]), entry[1]), zip(keys(itr), values(itr)))
    dims isa Colon && return fold_left(identity, keep, candidates, NoInit())
    best = reduce_over(identity, keep, collect(candidates), dims, NoInit())
    T, found = promote_union(eltype(itr)), map(first, best)
    is_kept = (f === identity || !isempty(found)) && all(x -> x isa T, found)
    return (is_kept ? with_eltype(T, found) : found, map(last, best))
end

"`findmax([f,] itr; dims)` is the greatest element, or `f` of one, and its first index."
findmax(itr; dims = (:)) = find_best(identity, keep_greater, itr, dims)
findmax(f, itr; dims = (:)) = find_best(f, keep_greater, itr, dims)

"`findmin([f,] itr; dims)` is the least element, or `f` of one, and its first index."
findmin(itr; dims = (:)) = find_best(identity, keep_lesser, itr, dims)
findmin(f, itr; dims = (:)) = find_best(f, keep_lesser, itr, dims)

"""
`argmax(itr; dims)` is the index of the greatest element. `argmax(f, itr)` is the element for which
`f` is greatest.
"""
argmax(itr; dims = (:)) = find_best(identity, keep_greater, itr, dims)[2]
argmax(f::F, itr) where {F} = fold_left(x -> (f(x), x), keep_greater, itr, NoInit())[2]

"""
`argmin(itr; dims)` is the index of the least element. `argmin(f, itr)` is the element for which
`f` is least.
"""
argmin(itr; dims = (:)) = find_best(identity, keep_lesser, itr, dims)[2]
argmin(f::F, itr) where {F} = fold_left(x -> (f(x), x), keep_lesser, itr, NoInit())[2]
