# BitSet: a set of integers as a bitmap, which spans only the words from its least to its greatest.

export BitSet

"`BitSet(itr)` is a sorted set of `Int`s, compact and fast when they lie close together."
mutable struct BitSet <: AbstractSet{Int}
    const words::Vector{UInt64}
    offset::Int  # `words[i]` holds the integers `n` for which `n >> 6 == offset + i`
    BitSet() = new(Vector{UInt64}(undef, 0), 0)
end

BitSet(itr) = union!(BitSet(), itr)

word_index(s::BitSet, n::Int) = (n >> 6) - s.offset
bit_in_word(n::Int) = one(UInt64) << (n & 63)

empty(::BitSet, ::Type{T} = Int) where {T} = T === Int ? BitSet() : Set{T}()
copy(s::BitSet) = new_struct(BitSet, copy(s.words), s.offset)
empty!(s::BitSet) = (empty!(s.words); s)
length(s::BitSet) = fold_left(count_ones, +, s.words, 0)
isempty(s::BitSet) = all(iszero, s.words)

function in(x::Real, s::BitSet)
    isinteger(x) && typemin(Int) <= x <= typemax(Int) || return false
    n = Int(x)
    i = word_index(s, n)
    return 1 <= i <= length(s.words) && s.words[i] & bit_in_word(n) != 0
end

@inline function push!(s::BitSet, x::Integer)
    n = Int(x)
    checkindex(length(s.words), word_index(s, n)) || extend_to!(s, n)
    s.words[word_index(s, n)] |= bit_in_word(n)
    return s
end

function union!(s::BitSet, items::Array{Int})
    isempty(items) && return s
    foreach(n -> extend_to!(s, n), extrema(items))
    data, offset = getfield(s.words, :data), s.offset
    for n in items
        buffer_set!(data, n >> 6 - offset, buffer_get(data, n >> 6 - offset) | bit_in_word(n))
    end
    return s
end

# The word that holds the integers `n` for which `n >> 6 == number`.
word_at(s::BitSet, number::Int) = get(s.words, number - s.offset, zero(UInt64))

# Replaces each word of `s` with `op` of it and the corresponding word of `other`.
function combine_words!(op::F, s::BitSet, other::BitSet) where {F}
    for (i, word) in enumerate(s.words)
        s.words[i] = op(word, word_at(other, s.offset + i))
    end
    return s
end

spanning!(s::BitSet, other::BitSet) =
    isempty(other) ? s : extend_to!(extend_to!(s, first(other)), last(other))

union!(s::BitSet, other::BitSet) = combine_words!(|, spanning!(s, other), other)
symdiff!(s::BitSet, other::BitSet) = combine_words!(xor, spanning!(s, other), other)
intersect!(s::BitSet, other::BitSet) = combine_words!(&, s, other)
setdiff!(s::BitSet, other::BitSet) = combine_words!((a, b) -> a & ~b, s, other)
intersect(s::BitSet, other::BitSet) = intersect!(copy(s), other)
issubset(s::BitSet, other::BitSet) =
    all(i -> s.words[i] & ~word_at(other, s.offset + i) == 0, eachindex(s.words))

# Adds the words that `s` needs to hold `n`.
@noinline function extend_to!(s::BitSet, n::Int)
    words = s.words
    isempty(words) && (s.offset = (n >> 6) - 1)
    i = word_index(s, n)
    if i < 1
        prepend!(words, zeros(UInt64, 1 - i))
        s.offset += i - 1
    elseif i > length(words)
        append!(words, zeros(UInt64, i - length(words)))
    end
    return s
end

function delete!(s::BitSet, x::Real)
    x in s && (s.words[word_index(s, Int(x))] &= ~bit_in_word(Int(x)))
    return s
end

pop!(s::BitSet, x, default) = x in s ? (delete!(s, x); x) : default
pop!(s::BitSet) = pop!(s, last(s))
popfirst!(s::BitSet) = pop!(s, first(s))

# The state is a word's index and those of its bits that are still to come.
function iterate(s::BitSet, state::Tuple{Int,UInt64} = (0, zero(UInt64)))
    i, bits = state
    while bits == 0
        i >= length(s.words) && return nothing
        i += 1
        bits = s.words[i]
    end
    return ((s.offset + i) << 6 + trailing_zeros(bits), (i, bits & (bits - 0x01)))
end

function last(s::BitSet)
    i = findlast(!iszero, s.words)
    i === nothing && throw(ArgumentError("collection must be non-empty"))
    return (s.offset + i) << 6 + 63 - leading_zeros(s.words[i])
end

show(io::IO, s::BitSet) = print(io, "BitSet([", join(s, ", "), "])")
