# Normally and exponentially distributed numbers.

export randn!, randexp, randexp!

# Marsaglia and Tsang's ziggurat covers the bell curve with 256 layers of equal area. Each has its
# half-width and that of the layer above. The lowest is widened to stand for the tail as well; it
# comes first, and then the others from the top down.
const NORMAL_TAIL = 3.6541528853610088
const NORMAL_LAYER_AREA = 0.004928673233974658
const NORMAL_LAYERS = normal_layers()

bell(x::Float64) = exp(-0.5 * x * x)

function normal_layers()
    layers = buffer_new(NTuple{2,Float64}, 256)
    width, narrower = NORMAL_LAYER_AREA / bell(NORMAL_TAIL), NORMAL_TAIL
    for i in 1:256
        buffer_set!(layers, i == 1 ? 1 : 258 - i, (width, narrower))
        width = narrower
        narrower = i < 255 ? sqrt(-2 * log(NORMAL_LAYER_AREA / width + bell(width))) : 0.0
    end
    return layers
end

@inline Base.randn() = randn(TaskLocalRNG())

@inline function Base.randn(rng::AbstractRNG)
    x, width, narrower = point_in_layer(rng)
    return abs(x) < narrower ? x : normal_at_edge(rng, x, width, narrower)
end

# Of 52 bits, the lowest is the sign and the rest are a fraction, whose end also picks the layer.
@inline function point_in_layer(rng::AbstractRNG)
    bits = fraction_word(rng, 52) >> 12
    width, narrower = buffer_get(NORMAL_LAYERS, Int((bits >> 1) % UInt8) + 1)
    fraction = bitcast(Float64, bits >> 1 << 1 | float_bits(1.0)) - 1
    return (bitcast(Float64, float_bits(fraction * width) | bits << 63), width, narrower)
end

# About one draw in seventy falls where its layer sticks out past the one above.
@noinline function normal_at_edge(rng::AbstractRNG, x::Float64, width::Float64, narrower::Float64)
    while abs(x) >= narrower
        narrower == NORMAL_TAIL && return copysign(normal_tail(rng), x)
        bell(width) + rand(rng) * (bell(narrower) - bell(width)) < bell(x) && break
        x, width, narrower = point_in_layer(rng)
    end
    return x
end

function normal_tail(rng::AbstractRNG)
    while true
        excess = randexp(rng) / NORMAL_TAIL
        2 * randexp(rng) > excess * excess && return NORMAL_TAIL + excess
    end
end

@inline Base.randn(rng::AbstractRNG, ::Type{T}) where {T<:AbstractFloat} = T(randn(rng))
Base.randn(rng::AbstractRNG, ::Type{Complex{T}}) where {T<:AbstractFloat} =
    Complex(randn(rng, T), randn(rng, T)) * sqrt(T(0.5))
Base.randn(rng::AbstractRNG, ::Type{T}, sizes::Dims) where {T} = randn!(rng, Array{T}(undef, sizes))
Base.randn(rng::AbstractRNG, ::Type{T}, size::Integer, sizes::Integer...) where {T} =
    randn!(rng, Array{T}(undef, size, sizes...))
Base.randn(rng::AbstractRNG, size::Union{Integer,Dims}, sizes::Integer...) =
    randn(rng, Float64, size, sizes...)
Base.randn(::Type{T}, sizes...) where {T} = randn(TaskLocalRNG(), T, sizes...)
Base.randn(size::Union{Integer,Dims}, sizes::Integer...) = randn(Float64, size, sizes...)

"Fills an array with normally distributed numbers."
randn!(out::AbstractArray) = randn!(TaskLocalRNG(), out)
randn!(rng::AbstractRNG, out::AbstractArray{T}) where {T} =
    fill_by!(() -> (@inline; randn(rng, T)), out)

"""
    randexp([rng], [T], [dimensions...])

An exponentially distributed number with mean 1, or an array of them.
"""
randexp(rng::AbstractRNG = TaskLocalRNG()) = 0.0 - log(1 - rand(rng))
randexp(rng::AbstractRNG, ::Type{T}) where {T<:AbstractFloat} = T(randexp(rng))
randexp(rng::AbstractRNG, ::Type{T}, size::Union{Integer,Dims}, sizes::Integer...) where {T} =
    randexp!(rng, Array{T}(undef, size, sizes...))
randexp(rng::AbstractRNG, size::Union{Integer,Dims}, sizes::Integer...) =
    randexp(rng, Float64, size, sizes...)
randexp(::Type{T}, sizes...) where {T} = randexp(TaskLocalRNG(), T, sizes...)
randexp(size::Union{Integer,Dims}, sizes::Integer...) = randexp(Float64, size, sizes...)

"Fills an array with exponentially distributed numbers."
randexp!(out::AbstractArray) = randexp!(TaskLocalRNG(), out)
randexp!(rng::AbstractRNG, out::AbstractArray{T}) where {T} = fill_by!(() -> randexp(rng, T), out)
