# Normally distributed random numbers.

export randn

# Marsaglia and Tsang's ziggurat covers the bell curve with 256 layers of equal area. Each has its
# half-width and that of the layer above; the lowest is widened to stand for the tail as well.
const NORMAL_TAIL = 3.6541528853610088
const NORMAL_LAYER_AREA = 0.004928673233974658
const NORMAL_LAYERS = normal_layers()

bell(x::Float64) = exp(-0.5 * x * x)

function normal_layers()
    layers = buffer_new(NTuple{2,Float64}, 256)
    width, narrower = NORMAL_LAYER_AREA / bell(NORMAL_TAIL), NORMAL_TAIL
    for i in 1:256
        buffer_set!(layers, i, (width, narrower))
        width = narrower
        narrower = i < 255 ? sqrt(-2 * log(NORMAL_LAYER_AREA / width + bell(width))) : 0.0
    end
    return layers
end

"""
    randn([T], [dimensions...])

A normally distributed number with mean 0 and variance 1, or an array of them.
"""
@inline function randn()
    x, width, narrower = point_in_layer()
    return abs(x) < narrower ? x : normal_at_edge(x, width, narrower)
end

@inline function point_in_layer()
    word = random_word()
    width, narrower = buffer_get(NORMAL_LAYERS, Int(word % UInt8) + 1)
    between_2_and_4 = bitcast(Float64, word >> 12 | float_bits(2.0))
    return ((between_2_and_4 - 3) * width, width, narrower)
end

# About one draw in seventy falls where its layer sticks out past the one above.
@noinline function normal_at_edge(x::Float64, width::Float64, narrower::Float64)
    while abs(x) >= narrower
        narrower == NORMAL_TAIL && return copysign(normal_tail(), x)
        bell(width) + rand() * (bell(narrower) - bell(width)) < bell(x) && break
        x, width, narrower = point_in_layer()
    end
    return x
end

function normal_tail()
    while true
        excess = -log(1 - rand()) / NORMAL_TAIL
        -2 * log(1 - rand()) > excess * excess && return NORMAL_TAIL + excess
    end
end

@inline randn(::Type{T}) where {T<:IEEEFloat} = T(randn())
randn(::Type{Complex{T}}) where {T<:IEEEFloat} = Complex(randn(T), randn(T)) * sqrt(T(0.5))
randn(size::Integer, sizes::Integer...) = randn(Float64, (size, sizes...))
randn(sizes::Tuple{Vararg{Integer}}) = randn(Float64, sizes)
randn(::Type{T}, size::Integer, sizes::Integer...) where {T} = randn(T, (size, sizes...))
randn(::Type{T}, sizes::Tuple{Vararg{Integer}}) where {T} =
    drawn_array(() -> (@inline; randn(T)), T, sizes)
