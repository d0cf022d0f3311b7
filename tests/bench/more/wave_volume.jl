# A hundred leapfrog steps of the wave equation in an n by n by n box, as fused broadcasts over
# shifted views.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

struct Wave{T<:AbstractFloat}
    courant::T
    laplacian::Array{T,3}
end

Wave(courant::T, n::Integer) where {T} = Wave{T}(courant, zeros(T, n - 2, n - 2, n - 2))

# Overwrites the field of one step ago with that of one step ahead. The walls stay at rest.
@views function leap!(past, present, wave::Wave)
    (; courant, laplacian) = wave
    n = size(present, 1)
    inner, below, above = 2:n-1, 1:n-2, 3:n
    centre = present[inner, inner, inner]
    @. laplacian = present[below, inner, inner] + present[above, inner, inner] +
                   present[inner, below, inner] + present[inner, above, inner] +
                   present[inner, inner, below] + present[inner, inner, above] - 6 * centre
    target = past[inner, inner, inner]
    @. target = 2 * centre - target + courant^2 * laplacian
    return past
end

function run_kernel(n)
    rng = Lcg(1)
    present = zeros(Float32, n, n, n)
    for _ in 1:50
        present[ntuple(_ -> 2 + draw!(rng, n - 2), 3)...] = 1 + draw!(rng, 9)
    end
    past = copy(present)
    wave = Wave(0.5f0, n)
    for _ in 1:100
        present, past = leap!(past, present, wave), present
    end
    return sum(height -> round(Int, 1000 * abs(height)), present)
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

main(isempty(ARGS) ? "56" : ARGS[1])
