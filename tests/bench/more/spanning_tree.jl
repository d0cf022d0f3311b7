# Kruskal's minimum spanning forest of n points joined by 6n random edges, with a union-find.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

struct Edge
    from::Int
    to::Int
    weight::Float64
end

struct DisjointSets
    parents::Vector{Int}
    sizes::Vector{Int}
end

DisjointSets(n::Integer) = DisjointSets(collect(1:n), ones(Int, n))

function find_root!(sets::DisjointSets, item)
    (; parents) = sets
    while parents[item] != item
        parents[item] = parents[parents[item]]
        item = parents[item]
    end
    return item
end

# Returns whether the two were apart.
function unite!(sets::DisjointSets, a, b)
    large, small = find_root!(sets, a), find_root!(sets, b)
    large == small && return false
    if sets.sizes[large] < sets.sizes[small]
        large, small = small, large
    end
    sets.parents[small] = large
    sets.sizes[large] += sets.sizes[small]
    return true
end

function run_kernel(n)
    rng = Lcg(1)
    points = [(x = draw!(rng, 10_000) / 10, y = draw!(rng, 10_000) / 10) for _ in 1:n]
    edges = map(1:6n) do _
        from, to = 1 + draw!(rng, n), 1 + draw!(rng, n)
        a, b = points[from], points[to]
        Edge(from, to, sqrt((a.x - b.x)^2 + (a.y - b.y)^2))
    end
    sets = DisjointSets(n)
    forest = Edge[]
    for edge in sort(edges; by = edge -> edge.weight)
        unite!(sets, edge.from, edge.to) && push!(forest, edge)
    end
    return sum(edge -> round(Int, 100 * edge.weight), forest)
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

main(isempty(ARGS) ? "100000" : ARGS[1])
