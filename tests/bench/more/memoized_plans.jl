# Top-down dynamic programming with `get!` on a Dict keyed by tuples: the cheapest order in which to
# multiply n matrices, and the most valuable load of n items for a knapsack.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

struct Item
    weight::Int
    value::Int
end

# Matrix i has sizes[i] rows and sizes[i+1] columns.
function chain_cost(sizes, from, to, memo = Dict{Tuple{Int,Int},Int}())
    from == to && return 0
    return get!(memo, (from, to)) do
        minimum(from:to-1) do cut
            halves = chain_cost(sizes, from, cut, memo) + chain_cost(sizes, cut + 1, to, memo)
            halves + sizes[from] * sizes[cut+1] * sizes[to+1]
        end
    end
end

function best_load(items, available, room, memo = Dict{Tuple{Int,Int},Int}())
    available == 0 && return 0
    return get!(memo, (available, room)) do
        (; weight, value) = items[available]
        without = best_load(items, available - 1, room, memo)
        weight > room && return without
        max(without, value + best_load(items, available - 1, room - weight, memo))
    end
end

function run_kernel(n)
    rng = Lcg(1)
    sizes = [5 + draw!(rng, 95) for _ in 0:n]
    items = [Item(1 + draw!(rng, 60), 1 + draw!(rng, 500)) for _ in 1:n]
    return chain_cost(sizes, 1, n) * 1_000_003 + best_load(items, n, 15n)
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

main(isempty(ARGS) ? "180" : ARGS[1])
