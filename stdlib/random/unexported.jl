# Names that Julia's Random neither exports nor documents, but on which packages rely.

uniform(::Type{T}) where {T} = SamplerType{T}()

# The bits of another sampler's draw that are set in `mask`.
struct Masked{T,S} <: Sampler{T}
    mask::T
    source::S
end

# The first of another sampler's draws that is at most `most`.
struct LessThan{T,S} <: Sampler{T}
    most::T
    source::S
end

Base.rand(rng::AbstractRNG, sampler::Masked) = rand(rng, sampler.source) & sampler.mask

function Base.rand(rng::AbstractRNG, sampler::LessThan)
    while true
        x = rand(rng, sampler.source)
        x <= sampler.most && return x
    end
end

# A sampler of the numbers from 0 to `n - 1`, whose bits all lie in `mask`.
ltm52(n::Int, mask::Int = nextpow(2, n) - 1) = LessThan(n - 1, Masked(mask, uniform(Int)))
