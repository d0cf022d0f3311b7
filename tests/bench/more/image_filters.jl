# Blurring an n by n colour image and finding its edges, with one convolution that is generic in
# the pixel type and the rank, and clamps Cartesian indices at the border.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

struct Colour
    red::Float32
    green::Float32
    blue::Float32
end

Base.zero(::Type{Colour}) = Colour(0, 0, 0)
Base.:+(a::Colour, b::Colour) = Colour(a.red + b.red, a.green + b.green, a.blue + b.blue)
Base.:*(scale::Real, c::Colour) = Colour(scale * c.red, scale * c.green, scale * c.blue)

brightness(c::Colour) = 0.299f0 * c.red + 0.587f0 * c.green + 0.114f0 * c.blue

const BINOMIAL = Float32[1, 4, 6, 4, 1] / 16
const SOBEL = Float32[1 0 -1; 2 0 -2; 1 0 -1]

function convolve(image::AbstractArray{T,N}, weights::AbstractArray{<:Real,N}) where {T,N}
    result = similar(image)
    pixels = CartesianIndices(image)
    low, high = first(pixels), last(pixels)
    centre = CartesianIndex(size(weights) .÷ 2 .+ 1)
    for pixel in pixels
        total = zero(T)
        for tap in CartesianIndices(weights)
            total += weights[tap] * image[max(low, min(high, pixel + tap - centre))]
        end
        result[pixel] = total
    end
    return result
end

function run_kernel(n)
    rng = Lcg(1)
    image = [Colour(draw!(rng, 256), draw!(rng, 256), draw!(rng, 256)) for _ in 1:n, _ in 1:n]
    edge_pixels = 0
    for _ in 1:4
        image = convolve(image, BINOMIAL * BINOMIAL')
        grey = brightness.(image)
        across, down = convolve(grey, SOBEL), convolve(grey, permutedims(SOBEL))
        edge_pixels += count(>(20), sqrt.(across .^ 2 .+ down .^ 2))
    end
    return edge_pixels
end

function main(arg)
    checksum = run_kernel(parse(Int, arg))
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(parse(Int, arg)) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "420" : ARGS[1])
