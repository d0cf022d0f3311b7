# Medians and quantiles. Only the places that are needed are put in order.

export middle, median, median!, quantile, quantile!

"The point halfway between two numbers, or between the extremes of a collection."
middle(x::Number) = x isa AbstractFloat ? x : (x + zero(x)) / 1
middle(x::Number, y::Number) = x / 2 + y / 2
middle(array::AbstractArray) = middle(extrema(array)...)

is_unordered(x) = x === missing || (x isa Number && isnan(x))

"Like `median`, but free to rearrange the array."
function median!(array::AbstractArray)
    isempty(array) && throw(ArgumentError("median of an empty array is undefined, $(repr(array))"))
    eltype(array) >: Missing && any(ismissing, array) && return missing
    items = vec(array)
    any(is_unordered, items) && return items[findfirst(is_unordered, items)]
    half = (firstindex(items) + lastindex(items)) >> 1
    isodd(length(items)) && return middle(partialsort!(items, half))
    partialsort!(items, half:half+1)
    return middle(items[half], items[half+1])
end

"`median(itr; dims)` is the middle value in order, or the mean of the middle two."
median(itr) = median!(collect(itr))
median(range::AbstractRange{<:Real}) = isempty(range) ? median!(collect(range)) : mean(range)
median(array::AbstractArray; dims = (:)) =
    dims isa Colon ? median!(collect(array)) : mapslices(median!, array; dims)

# The value at probability `p` lies this far from sorted element `j` towards the next one.
function quantile_place(n::Int, p::Real, alpha::Real, beta::Real)
    0 <= p <= 1 || throw(ArgumentError("input probability out of [0,1] range"))
    0 <= alpha <= 1 && 0 <= beta <= 1 || throw(ArgumentError("alpha and beta must be in [0,1]"))
    rank = fma(oftype(p, n), p, oftype(p, alpha + p * (1 - alpha - beta)))
    j = clamp(trunc(Int, rank), 1, max(n - 1, 1))
    return (j, clamp(rank - j, 0, 1))
end

function sorted_quantile(items::AbstractVector, p::Real, alpha::Real, beta::Real)
    j, weight = quantile_place(length(items), p, alpha, beta)
    low, high = items[j], items[min(j + 1, end)]
    low isa Number || return low + weight * (high - low)
    # Between near neighbours, this form never falls as `p` rises. The other cannot overflow.
    isfinite(low) && isfinite(high) && low ≈ high && return low + weight * (high - low)
    return (iszero(1 - weight) ? zero(low) : low) * (1 - weight) +
           (iszero(weight) ? zero(high) : high) * weight
end

function order_for_quantiles!(items::AbstractVector, ps, sorted::Bool, alpha::Real, beta::Real)
    require_one_based_indexing(items)
    isempty(items) && throw(ArgumentError("empty data vector"))
    (sorted ? is_unordered(items[end]) : any(is_unordered, items)) &&
        throw(ArgumentError("quantiles are undefined in presence of NaNs or missing values"))
    (sorted || isempty(ps)) && return
    low, high = extrema(p -> quantile_place(length(items), p, alpha, beta)[1], ps)
    partialsort!(items, low:min(high + 1, length(items)))
    return
end

"Like `quantile`, but free to rearrange the vector. The results go to `out`, if that comes first."
function quantile!(items::AbstractVector, ps; sorted::Bool = false, alpha::Real = 1.0,
                   beta::Real = alpha)
    order_for_quantiles!(items, ps, sorted, alpha, beta)
    return map(p -> sorted_quantile(items, p, alpha, beta), ps)
end

function quantile!(out::AbstractArray, items::AbstractVector, ps::AbstractArray; options...)
    size(out) == size(ps) ||
        throw(DimensionMismatch("size of p, $(size(ps)), must equal size of q, $(size(out))"))
    return copyto!(out, quantile!(items, ps; options...))
end

"""
    quantile(itr, p; sorted = false, alpha = 1.0, beta = alpha)

The value below which a share `p` of the elements lie, interpolated linearly; or one for each of
several `p`. The defaults are Hyndman and Fan's definition 7, as in R and NumPy.
"""
quantile(itr, ps; sorted::Bool = false, options...) =
    quantile!(sorted && itr isa AbstractVector ? itr : vec(collect(itr)), ps; sorted, options...)
