# Random numbers, from one global generator: Blackman and Vigna's xoshiro256++. It starts from the
# system's entropy, unless `Random.seed!` says otherwise.

export rand

mutable struct RandomState
    a::UInt64
    b::UInt64
    c::UInt64
    d::UInt64
end

const RANDOM_STATE = reseed!(RandomState(0, 0, 0, 0), system_entropy())

function system_entropy()
    word = Ref{UInt64}(0)
    status = ccall(:getentropy, Cint, (Ref{UInt64}, Csize_t), word, 8)
    status == 0 || error("the system gave no entropy to seed the random generator")
    return word[]
end

# Word number `i` of SplitMix64, a smaller generator, whose words do not wait for each other.
@inline function split_mix(seed::UInt64, i::Int)
    word = seed + i * 0x9e3779b97f4a7c15
    word = (word ⊻ (word >> 30)) * 0xbf58476d1ce4e5b9
    word = (word ⊻ (word >> 27)) * 0x94d049bb133111eb
    return word ⊻ (word >> 31)
end

# Near seeds give unrelated streams.
function reseed!(state::RandomState, seed::UInt64)
    for field in 1:4
        unsafe_setfield!(state, field, split_mix(seed, field))
    end
    return state
end

@inline function random_word()
    state = RANDOM_STATE
    a, b, c, d = state.a, state.b, state.c, state.d
    ac, bd = a ⊻ c, b ⊻ d
    state.a = a ⊻ bd
    state.b = b ⊻ ac
    state.c = ac ⊻ (b << 17)
    state.d = bitrotate(bd, 45)
    return bitrotate(a + d, 23) + a
end

# A uniform choice from 0 to `top`. By Lemire's method, the high word of a product is the choice,
# and the low word shows the few cases that would bias it.
@inline function random_up_to(top::UInt64)
    count = top + one(top)
    product = UInt128(random_word()) * UInt128(count)
    return rem(product, UInt64) > top ? rem(product >> 64, UInt64) : unbiased_choice(product, count)
end

@noinline function unbiased_choice(product::UInt128, count::UInt64)
    iszero(count) && return random_word()
    while rem(product, UInt64) < rem(-count, count)
        product = UInt128(random_word()) * UInt128(count)
    end
    return rem(product >> 64, UInt64)
end

random_up_to(top::Union{UInt8,UInt16,UInt32}) = rem(random_up_to(UInt64(top)), typeof(top))

function random_up_to(top::T) where {T<:Union{UInt128,BigInt}}
    bits = top_set_bit(top)
    while true
        choice = zero(T)
        for filled in 0:64:bits-1
            choice |= T(random_word() >> max(filled + 64 - bits, 0)) << filled
        end
        choice <= top && return choice
    end
end

from_word(::Type{Float64}, word::UInt64) = Float64(signed(word >> 11)) * 0x1p-53
from_word(::Type{Float32}, word::UInt64) = Float32(signed(word >> 40)) * Float32(0x1p-24)
from_word(::Type{Bool}, word::UInt64) = signbit(signed(word))
from_word(::Type{T}, word::UInt64) where {T<:Integer} = rem(word, T)

empty_choice_error() = ArgumentError("collection must be non-empty")

# A uniform choice from 1 to `count`.
@inline random_index(count::Integer) =
    count > 0 ? signed(random_up_to(UInt64(count - 1))) + 1 : throw(empty_choice_error())

"""
    rand([source], [dimensions...])

A random element of a collection, or a random value of a type; a float is in [0, 1), and the default
is `Float64`. With dimensions, an array of such choices.
"""
rand() = from_word(Float64, random_word())
rand(::Type{T}) where {T<:Union{Bool,BitInteger,IEEEFloat}} =
    type_size(T) <= 8 ? from_word(T, random_word()) :
    rem(random_word(), T) << 64 | rem(random_word(), T)
rand(::Type{Complex{T}}) where {T<:Real} = Complex(rand(T), rand(T))
rand(::Type{T}) where {T<:Tuple} = map(rand, fieldtypes(T))::T
rand(::Type{Pair{A,B}}) where {A,B} = Pair{A,B}(rand(A), rand(B))
function rand(::Type{Char})
    code = rand(0:0x10f7ff)
    return Char(code < 0xd800 ? code : code + 0x800) # skipping the surrogates
end

@inline function rand(range::AbstractUnitRange{T}) where {T<:Union{BitInteger,BigInt}}
    isempty(range) && throw(empty_choice_error())
    span = last(range) - first(range)
    return first(range) + rem(random_up_to(T === BigInt ? span : unsigned(span)), T)
end
@inline rand(items::Union{AbstractArray,Tuple}) =
    items[random_index(length(items))+index_shift(items)]
rand(items::Union{AbstractSet,AbstractDict,AbstractString}) =
    first(Iterators.drop(items, random_index(length(items)) - 1))

const RandomSource = Union{Type,AbstractArray,Tuple,AbstractSet,AbstractDict,AbstractString}

rand(size::Integer, sizes::Integer...) = rand(Float64, size, sizes...)
rand(source::RandomSource, size::Integer, sizes::Integer...) = rand(source, (size, sizes...))
function rand(::Type{T}, sizes::Tuple{Vararg{Integer}}) where {T}
    T <: WordNumber && isconcretetype(T) || return drawn_array(() -> (@inline; rand(T)), T, sizes)
    out, seed = Array{T}(undef, sizes), random_word()
    for i in 1:length(out)
        @inbounds out[i] = from_word(T, split_mix(seed, i))
    end
    return out
end
function rand(source::RandomSource, sizes::Tuple{Vararg{Integer}})
    choices = indexable(source)
    return drawn_array(() -> (@inline; rand(choices)), eltype(source), sizes)
end

# A source from which each of many choices takes constant time.
indexable(source) = source
indexable(source::Union{AbstractSet,AbstractDict,AbstractString}) = collect(source)

function drawn_array(draw::F, ::Type{T}, sizes::Tuple) where {F,T}
    out = Array{T}(undef, sizes)
    for i in 1:length(out)
        item = draw()
        @inbounds out[i] = item
    end
    return out
end
