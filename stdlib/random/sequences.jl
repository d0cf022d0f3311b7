# Random orders, subsequences, bits and strings. Each function takes a generator first, or none.

export shuffle, shuffle!, randperm, randperm!, randcycle, randcycle!, randsubseq, randsubseq!
export bitrand, randstring

"Puts the elements of an array in a random order, each order being equally likely."
shuffle!(items::AbstractArray) = shuffle!(TaskLocalRNG(), items)

function shuffle!(rng::AbstractRNG, items::AbstractArray)
    shift = index_shift(items)
    for k in 2:length(items)
        i, j = k + shift, random_index(rng, k) + shift
        items[i], items[j] = items[j], items[i]
    end
    return items
end

"A copy of an array, in a random order."
shuffle(items::AbstractArray) = shuffle(TaskLocalRNG(), items)
shuffle(rng::AbstractRNG, items::AbstractArray) = shuffle!(rng, copyto!(similar(items), items))

"The integers from 1 to `n`, in a random order."
randperm(n::Integer) = randperm(TaskLocalRNG(), n)
randperm(rng::AbstractRNG, n::Integer) = randperm!(rng, Vector{typeof(n)}(undef, n))

"Fills an array with the integers from 1 to its length, in a random order."
randperm!(out::AbstractArray{<:Integer}) = randperm!(TaskLocalRNG(), out)
randperm!(rng::AbstractRNG, out::AbstractArray{<:Integer}) = permutation!(rng, out, 0)

"A random permutation of 1 to `n` that is one cycle."
randcycle(n::Integer) = randcycle(TaskLocalRNG(), n)
randcycle(rng::AbstractRNG, n::Integer) = randcycle!(rng, Vector{typeof(n)}(undef, n))

"Fills an array with a random permutation that is one cycle."
randcycle!(out::AbstractArray{<:Integer}) = randcycle!(TaskLocalRNG(), out)
randcycle!(rng::AbstractRNG, out::AbstractArray{<:Integer}) = permutation!(rng, out, 1)

# Each number takes a place at least `gap` before the end: Fisher and Yates's method for a gap of 0,
# and Sattolo's for 1.
function permutation!(rng::AbstractRNG, out::AbstractArray, gap::Int)
    require_one_based_indexing(out)
    isempty(out) || (out[1] = 1)
    for i in 2:length(out)
        j = random_index(rng, i - gap)
        out[i] = i == j ? i : out[j]
        out[j] = i
    end
    return out
end

"A vector that has each element of an array with probability `p`, in their order."
randsubseq(items::AbstractArray, p::Real) = randsubseq(TaskLocalRNG(), items, p)
randsubseq(rng::AbstractRNG, items::AbstractArray{T}, p::Real) where {T} =
    randsubseq!(rng, T[], items, p)

"Like `randsubseq`, into the vector `out`."
randsubseq!(out::AbstractVector, items::AbstractArray, p::Real) =
    randsubseq!(TaskLocalRNG(), out, items, p)

# The gaps between chosen elements are geometric, so the time goes with the size of the result.
function randsubseq!(rng::AbstractRNG, out::AbstractVector, items::AbstractArray, p::Real)
    0 <= p <= 1 || throw(ArgumentError("probability $p not in [0,1]"))
    empty!(out)
    rate, position = -log1p(-Float64(p)), 0
    while p > 0
        gap = randexp(rng) / rate
        gap < length(items) - position || break
        position += floor(Int, gap) + 1
        push!(out, items[position+index_shift(items)])
    end
    return out
end

"A `BitArray` of random bits."
bitrand(sizes::Union{Integer,Dims}...) = bitrand(TaskLocalRNG(), sizes...)
bitrand(rng::AbstractRNG, sizes::Union{Integer,Dims}...) = rand!(rng, falses(sizes...))

"""
    randstring([rng], [characters], [length = 8])

A string of random characters, by default letters and digits.
"""
randstring(length::Integer = 8) = randstring(TaskLocalRNG(), length)
randstring(characters, length::Integer = 8) = randstring(TaskLocalRNG(), characters, length)
randstring(rng::AbstractRNG, characters, length::Integer = 8) =
    String(rand(rng, characters, length))
randstring(rng::AbstractRNG, length::Integer = 8) =
    randstring(rng, b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", length)
