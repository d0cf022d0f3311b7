# The way from `rand(rng, source)` to a value. A source first becomes a `Sampler`, which may prepare
# for many draws, and `rand(rng, sampler)` makes one. Users add methods at either step.

export rand!

"A source of random values of type `E`, made ready for `rand(rng, sampler)`."
abstract type Sampler{E} end

"Whether a sampler is for one draw or for many."
const Repetition = Union{Val{1},Val{Inf}}

"The type of the values that `rand` draws from a source of this type."
gentype(::Type{X}) where {X} = eltype(X)
gentype(source) = gentype(typeof(source))

Base.eltype(::Type{<:Sampler{E}}) where {E} = E

"The sampler of a type `T`, unless a method of `Sampler` gives another."
struct SamplerType{T} <: Sampler{T} end

"The sampler of a value, which is `sampler[]`, unless a method of `Sampler` gives another."
struct SamplerTrivial{T,E} <: Sampler{E}
    self::T
end

"A sampler of the value `sampler[]` that also holds `sampler.data`, worked out beforehand."
struct SamplerSimple{T,S,E} <: Sampler{E}
    self::T
    data::S
end

"A sampler of a `T` that holds only the `data` worked out from it."
struct SamplerTag{T,S,E} <: Sampler{E}
    data::S
end

SamplerTrivial(self::T) where {T} = SamplerTrivial{T,gentype(T)}(self)
SamplerSimple(self::T, data::S) where {T,S} = SamplerSimple{T,S,gentype(T)}(self, data)
SamplerTag{T}(data::S) where {T,S} = SamplerTag{T,S,gentype(T)}(data)

Base.getindex(::SamplerType{T}) where {T} = T
Base.getindex(sampler::SamplerTrivial) = sampler.self
Base.getindex(sampler::SamplerSimple) = sampler.self

Sampler(rng::AbstractRNG, source, count::Repetition = Val(Inf)) =
    Sampler(typeof(rng), source, count)
Sampler(rng::AbstractRNG, ::Type{T}, count::Repetition = Val(Inf)) where {T} =
    Sampler(typeof(rng), T, count)
Sampler(::Type{R}, source) where {R<:AbstractRNG} = Sampler(R, source, Val(Inf))
Sampler(::Type{<:AbstractRNG}, source, ::Repetition) = SamplerTrivial(source)
Sampler(::Type{<:AbstractRNG}, ::Type{T}, ::Repetition) where {T} = SamplerType{T}()
Sampler(::Type{<:AbstractRNG}, sampler::Sampler, ::Repetition) = sampler

# One value

@inline Base.rand(rng::AbstractRNG, source) = rand(rng, Sampler(typeof(rng), source, Val(1)))
@inline Base.rand(rng::AbstractRNG, ::Type{T}) where {T} =
    rand(rng, Sampler(typeof(rng), T, Val(1)))
@inline Base.rand(rng::AbstractRNG) = rand(rng, Float64)
@inline Base.rand(source) = rand(TaskLocalRNG(), source)
@inline Base.rand(::Type{T}) where {T} = rand(TaskLocalRNG(), T)

# No method knows this sampler.
Base.rand(rng::AbstractRNG, sampler::Sampler) = throw(MethodError(rand, (rng, sampler)))

# The commonest calls skip the samplers, which cost nothing only once they are compiled.
Base.rand() = from_word(Float64, next_word(DEFAULT_STATE))
Base.rand(rng::WordGenerator) = from_word(Float64, next_word(rng))
@inline Base.rand(range::UnitRange{Int}) = choose(DEFAULT_STATE, range)
@inline Base.rand(items::Vector) = choose(DEFAULT_STATE, items)

# Arrays

Base.rand(size::Integer, sizes::Integer...) = rand(TaskLocalRNG(), Float64, size, sizes...)
Base.rand(source, size::Integer, sizes::Integer...) = rand(TaskLocalRNG(), source, size, sizes...)
Base.rand(source, sizes::Dims) = rand(TaskLocalRNG(), source, sizes)
Base.rand(rng::AbstractRNG, items::Dims) = choose(rng, items)
Base.rand(rng::AbstractRNG, size::Integer, sizes::Integer...) = rand(rng, Float64, size, sizes...)
Base.rand(rng::AbstractRNG, source, size::Integer, sizes::Integer...) =
    rand(rng, source, map(Int, (size, sizes...)))
Base.rand(rng::AbstractRNG, source, sizes::Dims) =
    rand!(rng, Array{gentype(source)}(undef, sizes), source)
Base.rand(rng::AbstractRNG, ::Type{T}, sizes::Dims) where {T} =
    rand!(rng, Array{T}(undef, sizes), T)

"""
    rand!([rng], array, [source])

Fills an array with random choices from `source`, by default its element type.
"""
rand!(out::AbstractArray{T}, source = T) where {T} = rand!(TaskLocalRNG(), out, source)
rand!(rng::AbstractRNG, out::AbstractArray{T}) where {T} = rand!(rng, out, T)
rand!(rng::AbstractRNG, out::AbstractArray, source) = rand!(rng, out, Sampler(rng, source))
rand!(rng::AbstractRNG, out::AbstractArray, ::Type{T}) where {T} = rand!(rng, out, Sampler(rng, T))
rand!(rng::AbstractRNG, out::AbstractArray, sampler::Sampler) =
    fill_by!(() -> (@inline; rand(rng, sampler)), out)

function fill_by!(draw::F, out::AbstractArray) where {F}
    for i in eachindex(out)
        out[i] = draw()
    end
    return out
end
