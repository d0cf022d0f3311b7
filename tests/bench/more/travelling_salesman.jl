# The shortest round trip through n cities by Held and Karp's recurrence over subsets, which are
# the bits of an integer.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

city_bit(city) = 1 << (city - 1)
has_city(subset, city) = subset & city_bit(city) != 0

# lengths[last, subset] is the shortest path from the final city through `subset`, ending at `last`.
function path_lengths(distances::Matrix{T}) where {T<:AbstractFloat}
    home = size(distances, 1)
    others = home - 1
    lengths = fill(typemax(T), others, 2^others - 1)
    for city in 1:others
        lengths[city, city_bit(city)] = distances[home, city]
    end
    @inbounds for subset in axes(lengths, 2), last in 1:others
        has_city(subset, last) || continue
        before = subset ⊻ city_bit(last)
        remaining = before
        while remaining != 0
            previous = trailing_zeros(remaining) + 1
            remaining &= remaining - 1
            candidate = lengths[previous, before] + distances[previous, last]
            lengths[last, subset] = min(lengths[last, subset], candidate)
        end
    end
    return lengths
end

function shortest_tour(distances)
    lengths = path_lengths(distances)
    tour = [size(distances, 1)]
    subset = size(lengths, 2)
    while subset != 0
        city = argmin(lengths[:, subset] + distances[1:end-1, tour[end]])
        push!(tour, city)
        subset ⊻= city_bit(city)
    end
    return tour
end

function run_kernel(n)
    rng = Lcg(1)
    cities = [complex(draw!(rng, 1000), draw!(rng, 1000)) for _ in 1:n]
    distances = [round(abs(a - b)) for a in cities, b in cities]
    tour = shortest_tour(distances)
    return Int(sum(distances[from, to] for (from, to) in zip(tour, circshift(tour, 1))))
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

main(isempty(ARGS) ? "19" : ARGS[1])
