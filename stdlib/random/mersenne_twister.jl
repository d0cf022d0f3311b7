# Nishimura and Matsumoto's 64-bit Mersenne Twister, MT19937-64.

export MersenneTwister

const TWISTER_WORDS = 312
const TWISTER_REACH = 156

"""
    MersenneTwister([seed])

A generator with a long period and a large state. `Xoshiro` is faster.
"""
mutable struct MersenneTwister <: WordGenerator
    seed::Any
    const words::Vector{UInt64}
    used::Int
end

MersenneTwister(seed = nothing) = seed!(MersenneTwister(0, zeros(UInt64, TWISTER_WORDS), 0), seed)

function seed!(rng::MersenneTwister, seed)
    rng.seed = seed isa Union{Nothing,AbstractRNG} ?
               rand(something(seed, RandomDevice()), UInt128) : deepcopy(seed)
    source = Xoshiro(rng.seed)
    for i in 1:TWISTER_WORDS
        rng.words[i] = next_word(source)
    end
    rng.used = TWISTER_WORDS
    return rng
end

@inline function twisted(word::UInt64, next::UInt64, far::UInt64)
    x = word & 0xffffffff80000000 | next & 0x000000007fffffff
    return far ⊻ x >> 1 ⊻ -(x & 0x01) & 0xb5026f5aa96619e9
end

@noinline function twist!(rng::MersenneTwister)
    words = rng.words
    # The indices wrap round. Each loop is a stretch in which they do not, so that it vectorizes.
    for i in 1:TWISTER_REACH
        words[i] = twisted(words[i], words[i+1], words[i+TWISTER_REACH])
    end
    for i in TWISTER_REACH+1:TWISTER_WORDS-1
        words[i] = twisted(words[i], words[i+1], words[i-TWISTER_REACH])
    end
    words[TWISTER_WORDS] = twisted(words[TWISTER_WORDS], words[1], words[TWISTER_REACH])
    rng.used = 0
end

@inline function next_word(rng::MersenneTwister)
    rng.used == TWISTER_WORDS && twist!(rng)
    x = rng.words[rng.used += 1]
    x ⊻= x >> 29 & 0x5555555555555555
    x ⊻= x << 17 & 0x71d67fffeda60000
    x ⊻= x << 37 & 0xfff7eee000000000
    return x ⊻ x >> 43
end

state_of(rng::MersenneTwister) = (rng.seed, rng.words, rng.used)

function set_state!(rng::MersenneTwister, (seed, words, used)::Tuple{Any,Vector{UInt64},Int})
    copyto!(rng.words, words)
    rng.seed, rng.used = seed, used
    return rng
end

Base.copy(rng::MersenneTwister) = MersenneTwister(rng.seed, copy(rng.words), rng.used)
Base.show(io::IO, rng::MersenneTwister) = print(io, "MersenneTwister(", repr(rng.seed), ")")
