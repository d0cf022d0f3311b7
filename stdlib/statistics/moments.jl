# Means, variances and standard deviations.

export mean, mean!, var, varm, std, stdm

"`mean([f,] itr; dims)` is the average of the elements, or of `f` of each."
mean(itr) = mean(identity, itr)
mean(array::AbstractArray; dims = (:)) = mean(identity, array; dims)
mean(x::Number) = x / 1
mean(range::AbstractRange{T}) where {T<:Real} =
    isempty(range) ? zero(T) / 0 : middle(first(range), last(range))

# Terms are added in the type of their quotient, in which integers do not overflow.
summand(x) = x isa Union{Integer,AbstractArray{<:Integer}} ? x / 1 : x

function mean(f::F, itr) where {F}
    next = iterate(itr)
    if next === nothing
        return IteratorEltype(itr) isa HasEltype ? sum(f, itr) / 0 : throw(empty_reduction_error())
    end
    total, count = summand(f(next[1])), 1
    while (next = iterate(itr, next[2])) !== nothing
        total += summand(f(next[1]))
        count += 1
    end
    return total / count
end

function mean(f::F, array::AbstractArray; dims = (:)) where {F}
    total = isempty(array) ? sum(f, array; dims) : sum(x -> summand(f(x)), array; dims)
    return total / slice_length(array, dims)
end

slice_length(array::AbstractArray, ::Colon) = length(array)
slice_length(array::AbstractArray, dims) = prod(d -> size(array, d), unique(dims); init = 1)

"Fills `out` with the means of `array` over the dimensions in which `out` has length 1."
function mean!(out::AbstractArray, array::AbstractArray)
    dims = Tuple(d for d in 1:ndims(array) if size(out, d) == 1)
    all(d -> d in dims || axes(out, d) == axes(array, d), 1:max(ndims(out), ndims(array))) ||
        throw(DimensionMismatch("cannot reduce size $(size(array)) to size $(size(out))"))
    return copyto!(out, mean(array; dims))
end

# The elements may themselves be arrays.
square(x) = x isa AbstractArray ? abs2.(x) : x === missing ? missing : abs2(x)
root(x) = x isa AbstractArray ? sqrt.(x) : sqrt(x)

"""
    var(itr; corrected = true, mean = nothing, dims)

The variance. The sum of squared deviations is divided by `n - 1` if `corrected`, and else by `n`.
"""
var(array::AbstractArray; corrected::Bool = true, mean = nothing, dims = (:)) =
    varm(array, mean === nothing ? Statistics.mean(array; dims) : mean; corrected, dims)

function var(range::AbstractRange{<:Real}; corrected::Bool = true, mean = nothing, dims = (:))
    n = length(range)
    mean === nothing && dims isa Colon && n > 1 || return var(collect(range); corrected, mean, dims)
    return abs2(step(range) / 1) * (n + 1) * (corrected ? n : n - 1) / 12
end

# An iterator may allow only one pass, so this is Welford's method.
function var(itr; corrected::Bool = true, mean = nothing)
    mean === nothing || return varm(itr, mean; corrected)
    next = iterate(itr)
    next === nothing && return square(Statistics.mean(itr))
    center, count = next[1] / 1, 1
    total = square(zero(center))
    while (next = iterate(itr, next[2])) !== nothing
        count += 1
        deviation = next[1] - center
        center += deviation / count
        total += real(deviation .* conj(next[1] - center))
    end
    return total / (count - corrected)
end

"`varm(itr, mean; corrected = true, dims)` is the variance about a known mean."
function varm(itr, center; corrected::Bool = true)
    total, count = square(zero(center / 1)), 0
    for x in itr
        total += square(summand(x) - center)
        count += 1
    end
    return total / max(count - corrected, 0)
end

function varm(array::AbstractArray, center; corrected::Bool = true, dims = (:))
    divisor = max(slice_length(array, dims) - corrected, 0)
    dims isa Colon || return sum(square, summand.(array) .- center; dims) / divisor
    isempty(array) && return square(zero(center / 1)) / 0
    return sum(x -> square(summand(x) - center), array) / divisor
end

"`std(itr; corrected = true, mean = nothing, dims)` is the square root of the variance."
std(itr; options...) = root(var(itr; options...))

"`stdm(itr, mean; corrected = true, dims)` is the standard deviation about a known mean."
stdm(itr, center; options...) = root(varm(itr, center; options...))
