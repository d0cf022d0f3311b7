# Generators. Each of the library's gives 64 random bits at a time, through `next_word`, and all
# else is made from those. The default is Blackman and Vigna's xoshiro256++.

export AbstractRNG, Xoshiro, TaskLocalRNG, RandomDevice

"The supertype of random generators. One of your own needs `rand(rng, ::SamplerType{UInt64})`."
abstract type AbstractRNG end

abstract type WordGenerator <: AbstractRNG end

next_word(rng::AbstractRNG) = rand(rng, UInt64)::UInt64

"The type of which a generator most cheaply gives 52 random bits."
rng_native_52(::WordGenerator) = UInt64

Base.broadcastable(rng::AbstractRNG) = Ref(rng)

"""
    Xoshiro([seed])

A small and fast generator, of the same kind as the default one. It is not for cryptography.
"""
mutable struct Xoshiro <: WordGenerator
    s0::UInt64
    s1::UInt64
    s2::UInt64
    s3::UInt64
end

Xoshiro(seed = nothing) = Xoshiro(seed_words(seed)...)

@inline function next_word(rng::Xoshiro)
    a, b, c, d = rng.s0, rng.s1, rng.s2, rng.s3
    ac, bd = a ⊻ c, b ⊻ d
    rng.s0 = a ⊻ bd
    rng.s1 = b ⊻ ac
    rng.s2 = ac ⊻ (b << 17)
    rng.s3 = bitrotate(bd, 45)
    return bitrotate(a + d, 23) + a
end

"Stands for the default generator, which all tasks share."
struct TaskLocalRNG <: WordGenerator end

const DEFAULT_STATE = Xoshiro()
const GLOBAL_RNG = TaskLocalRNG()

"The generator that `rand` and the like use when given none."
default_rng() = TaskLocalRNG()

@inline next_word(::TaskLocalRNG) = next_word(DEFAULT_STATE)

const AnyXoshiro = Union{Xoshiro,TaskLocalRNG}

state_of(rng::Xoshiro) = (rng.s0, rng.s1, rng.s2, rng.s3)
state_of(::TaskLocalRNG) = state_of(DEFAULT_STATE)

function set_state!(rng::AnyXoshiro, words::NTuple{4,UInt64})
    state = rng isa Xoshiro ? rng : DEFAULT_STATE
    state.s0, state.s1, state.s2, state.s3 = words
    return rng
end

Base.copy(rng::Xoshiro) = Xoshiro(state_of(rng)...)
Base.copy(::TaskLocalRNG) = copy(DEFAULT_STATE)
Base.copy!(to::WordGenerator, from::WordGenerator) = set_state!(to, state_of(from))
Base.:(==)(a::WordGenerator, b::WordGenerator) = state_of(a) == state_of(b)
Base.hash(rng::WordGenerator, h::UInt) = hash(state_of(rng), h)

"""
    seed!([rng], [seed])

Restarts a generator, so that the same seed gives the same numbers again. A seed is an integer, a
string or a vector of 32-bit or 64-bit words. Without one, the system's entropy is used.
"""
seed!(seed = nothing) = seed!(default_rng(), seed)
seed!(rng::AbstractRNG) = seed!(rng, nothing)
seed!(rng::AnyXoshiro, seed) = set_state!(rng, seed_words(seed))

"A generator that draws on the system's entropy, and so cannot be seeded."
struct RandomDevice <: WordGenerator end

function next_word(::RandomDevice)
    word = Ref{UInt64}(0)
    status = ccall(:getentropy, Cint, (Ref{UInt64}, Csize_t), word, 8)
    status == 0 || throw(SystemError("getentropy"))
    return word[]
end

state_of(::RandomDevice) = nothing
seed!(rng::RandomDevice, ::Nothing) = rng
