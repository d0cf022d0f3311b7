# Tarjan's strongly connected components of a random directed graph of n vertices, written with a
# recursive closure over the search's state, then the edges of the condensed graph.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

# Edges stay within blocks of 500 vertices or lead to an earlier one, which bounds the recursion.
function random_graph(rng, n)
    successors = [Int[] for _ in 1:n]
    for vertex in 1:n
        block_start = vertex - (vertex - 1) % 500
        for _ in 1:draw!(rng, 4)
            push!(successors[vertex], min(n, block_start + draw!(rng, 500)))
        end
        draw!(rng, 4) == 0 && push!(successors[vertex], 1 + draw!(rng, vertex))
    end
    return successors
end

function strong_components(successors)
    n = length(successors)
    order, lowest, component = zeros(Int, n), zeros(Int, n), zeros(Int, n)
    pending = Int[]
    visited = found = 0
    function visit(vertex)
        order[vertex] = lowest[vertex] = (visited += 1)
        push!(pending, vertex)
        for next in successors[vertex]
            if order[next] == 0
                visit(next)
                lowest[vertex] = min(lowest[vertex], lowest[next])
            elseif component[next] == 0
                lowest[vertex] = min(lowest[vertex], order[next])
            end
        end
        if lowest[vertex] == order[vertex]
            found += 1
            while component[vertex] == 0
                component[pop!(pending)] = found
            end
        end
    end
    foreach(vertex -> order[vertex] == 0 && visit(vertex), 1:n)
    return component
end

function run_kernel(n)
    successors = random_graph(Lcg(1), n)
    component = strong_components(successors)
    links = Set((component[from], component[to]) for from in 1:n for to in successors[from])
    return maximum(component) * 1_000_003 + count(((from, to),) -> from != to, links)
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

main(isempty(ARGS) ? "200000" : ARGS[1])
