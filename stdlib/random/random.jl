# The Random module: seeding, and the less common uses of Base's generator.

export rand!, randn!, randexp, bitrand, shuffle, shuffle!, randperm, randstring

"Stands for the one global generator."
struct TaskLocalRNG end

Base.show(io::IO, ::TaskLocalRNG) = print(io, "TaskLocalRNG()")

"Restarts the global generator, so that the same seed gives the same numbers again."
function seed!(seed::Union{Integer,AbstractString})
    reseed!(RANDOM_STATE, hash(seed))
    return TaskLocalRNG()
end
seed!(::Nothing = nothing) = seed!(system_entropy())

"Fills an array with random choices from `source`, by default its element type."
function rand!(out::AbstractArray{T}, source = T) where {T}
    choices = indexable(source)
    return fill_by!(() -> rand(choices), out)
end

function fill_by!(draw::F, out::AbstractArray) where {F}
    for i in eachindex(out)
        out[i] = draw()
    end
    return out
end

"Fills an array with normally distributed numbers."
randn!(out::AbstractArray{T}) where {T} = fill_by!(() -> randn(T), out)

"An exponentially distributed number with mean 1, or an array of them."
randexp() = -log(1 - rand())
randexp(::Type{T}) where {T<:AbstractFloat} = T(randexp())
randexp(::Type{T}, sizes::Tuple) where {T<:AbstractFloat} = drawn_array(() -> randexp(T), T, sizes)
randexp(T::Type, size::Integer, sizes::Integer...) = randexp(T, (size, sizes...))
randexp(size::Integer, sizes::Integer...) = randexp(Float64, (size, sizes...))
randexp(sizes::Tuple) = randexp(Float64, sizes)

"A `BitArray` of random bits."
bitrand(sizes::Integer...) = rand!(falses(sizes...))
bitrand(sizes::Tuple) = bitrand(sizes...)

"Puts the elements of an array in a random order, each order being equally likely."
function shuffle!(items::AbstractArray)
    shift = index_shift(items)
    for k in 2:length(items)
        i, j = k + shift, random_index(k) + shift
        items[i], items[j] = items[j], items[i]
    end
    return items
end

"A copy of an array, in a random order."
shuffle(items::AbstractArray) = shuffle!(copyto!(similar(items), items))

"The integers from 1 to `n`, in a random order."
function randperm(n::Integer)
    n >= 0 || throw(ArgumentError("cannot permute a negative number of elements: $n"))
    return shuffle!(collect(one(n):n))
end

"A string of `length` random characters, by default letters and digits."
randstring(characters, length::Integer = 8) = String(rand(characters, length))
randstring(length::Integer = 8) =
    randstring(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", length)
