# Uniform choices: of a value of a type, and of an element of a collection.

# The upper bits of a word are its best.
from_word(::Type{Float64}, word::UInt64) = Float64(signed(word >> 11)) * 0x1p-53
from_word(::Type{T}, word::UInt64) where {T<:AbstractFloat} =
    T(signed(word >> (64 - precision(T)))) * (eps(T) / 2)
from_word(::Type{Bool}, word::UInt64) = isodd(word >> 56)
from_word(::Type{T}, word::UInt64) where {T<:Integer} = rem(word >> (64 - 8sizeof(T)), T)

const OneWord = Union{Bool,Int8,UInt8,Int16,UInt16,Int32,UInt32,Int64,UInt64,CpuFloat}

"Stands for the floats from 0 up to 1. A generator that makes floats itself has a method for it."
struct CloseOpen01{T<:AbstractFloat} end

CloseOpen01(::Type{T} = Float64) where {T} = CloseOpen01{T}()
Base.eltype(::Type{CloseOpen01{T}}) where {T} = T

@inline Base.rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen01{T}}) where {T<:IEEEFloat} =
    from_word(T, fraction_word(rng, precision(T) - 1))

# A word whose upper bits are a fraction. As in Julia, a program's generator gives its lowest.
@inline fraction_word(rng::AbstractRNG, count::Int) =
    rng isa WordGenerator ? next_word(rng) : next_word(rng) << (64 - count)

Base.rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen01{T}}) where {T<:AbstractFloat} =
    ldexp(T(random_up_to(rng, big(1) << precision(T) - 1)), -precision(T))

@inline Base.rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:AbstractFloat} =
    rand(rng, SamplerTrivial(CloseOpen01{T}()))

@inline function Base.rand(rng::AbstractRNG, sampler::SamplerType{T}) where
                          {T<:Union{Bool,BitInteger}}
    T === UInt64 && !(rng isa WordGenerator) && throw(MethodError(rand, (rng, sampler)))
    sizeof(T) <= 8 && return from_word(T, next_word(rng))
    return rem(next_word(rng), T) << 64 | rem(next_word(rng), T)
end

Base.rand(rng::AbstractRNG, ::SamplerType{Complex{T}}) where {T<:Real} =
    Complex(rand(rng, T), rand(rng, T))
Base.rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:Tuple} =
    map(field -> rand(rng, field), fieldtypes(T))::T
Base.rand(rng::AbstractRNG, ::SamplerType{Pair{A,B}}) where {A,B} =
    Pair{A,B}(rand(rng, A), rand(rng, B))

function Base.rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:AbstractChar}
    code = choose(rng, 0x00000000:0x0010f7ff)
    return T(code < 0xd800 ? code : code + 0x800) # skipping the surrogates
end

# Word number `i` of SplitMix64, a smaller generator, whose words do not wait for each other.
@inline function split_mix(seed::UInt64, i::Int)
    word = seed + i * 0x9e3779b97f4a7c15
    word = (word ⊻ (word >> 30)) * 0xbf58476d1ce4e5b9
    word = (word ⊻ (word >> 27)) * 0x94d049bb133111eb
    return word ⊻ (word >> 31)
end

const FEWEST_IN_BULK = 8

function rand!(rng::AnyXoshiro, out::Array{T}, sampler::SamplerType{T}) where {T<:OneWord}
    length(out) < FEWEST_IN_BULK && return fill_by!(() -> rand(rng, sampler), out)
    seed = next_word(rng)
    for i in 1:length(out)
        @inbounds out[i] = from_word(T, split_mix(seed, i))
    end
    return out
end

# A uniform choice from 0 to `top`. By Lemire's method, the high half of a product is the choice,
# and the low half shows the few cases that would bias it.
@inline function random_up_to(rng::AbstractRNG, top::T) where {T<:Union{UInt32,UInt64}}
    count = top + one(top)
    product = widemul(from_word(T, next_word(rng)), count)
    return rem(product, T) > top ? rem(product >> 8sizeof(T), T) :
                                   unbiased_choice(rng, product, count)
end

@noinline function unbiased_choice(rng::AbstractRNG, product::Unsigned, count::T) where {T}
    iszero(count) && return from_word(T, next_word(rng))
    while rem(product, T) < rem(-count, count)
        product = widemul(from_word(T, next_word(rng)), count)
    end
    return rem(product >> 8sizeof(T), T)
end

random_up_to(rng::AbstractRNG, top::Union{UInt8,UInt16}) =
    rem(random_up_to(rng, UInt32(top)), typeof(top))

function random_up_to(rng::AbstractRNG, top::T) where {T<:Union{UInt128,BigInt}}
    bits = top_set_bit(top)
    while true
        choice = zero(T)
        for filled in 0:64:bits-1
            choice |= T(next_word(rng) >> max(filled + 64 - bits, 0)) << filled
        end
        choice <= top && return choice
    end
end

empty_choice_error() = ArgumentError("collection must be non-empty")

# A uniform choice from 1 to `count`.
@inline random_index(rng::AbstractRNG, count::Integer) =
    count > 0 ? signed(random_up_to(rng, UInt64(count - 1))) + 1 : throw(empty_choice_error())

@inline function choose(rng::AbstractRNG, range::AbstractUnitRange{T}) where
                       {T<:Union{BitInteger,BigInt}}
    isempty(range) && throw(empty_choice_error())
    span = last(range) - first(range)
    return first(range) + rem(random_up_to(rng, T === BigInt ? span : unsigned(span)), T)
end

const Unindexed = Union{AbstractSet,AbstractDict,AbstractString,ValueIterator}

@inline choose(rng::AbstractRNG, items::Union{AbstractArray,Tuple}) =
    items[random_index(rng, length(items))+index_shift(items)]
choose(rng::AbstractRNG, items::Unindexed) =
    first(Iterators.drop(items, random_index(rng, length(items)) - 1))

@inline Base.rand(rng::AbstractRNG,
                  sampler::SamplerTrivial{<:Union{AbstractArray,Tuple,Unindexed}}) =
    choose(rng, sampler.self)

# Each of many choices should take constant time.
Sampler(::Type{<:AbstractRNG}, items::Unindexed, ::Val{Inf}) = SamplerTrivial(collect(items))
