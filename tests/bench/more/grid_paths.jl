# Dijkstra's shortest paths across an n by n grid, with a binary heap and a Dict keyed by a struct
# that has the default hash.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

struct Cell
    row::Int
    column::Int
end

struct Entry
    cost::Int
    cell::Cell
end

function heap_push!(heap, entry)
    i = length(push!(heap, entry))
    while i > 1 && heap[i].cost < heap[i÷2].cost
        heap[i], heap[i÷2] = heap[i÷2], heap[i]
        i ÷= 2
    end
end

function heap_pop!(heap)
    heap[1], heap[end] = heap[end], heap[1]
    cheapest = pop!(heap)
    i = 1
    while (child = 2i) <= length(heap)
        child < length(heap) && heap[child+1].cost < heap[child].cost && (child += 1)
        heap[child].cost < heap[i].cost || break
        heap[i], heap[child] = heap[child], heap[i]
        i = child
    end
    return cheapest
end

function run_kernel(n)
    rng = Lcg(1)
    tolls = [1 + draw!(rng, 9) for _ in 1:n, _ in 1:n]
    costs = Dict(Cell(1, 1) => 0)
    heap = [Entry(0, Cell(1, 1))]
    while !isempty(heap)
        (; cost, cell) = heap_pop!(heap)
        for (down, right) in ((0, 1), (1, 0), (0, -1), (-1, 0))
            next = Cell(cell.row + down, cell.column + right)
            checkbounds(Bool, tolls, next.row, next.column) || continue
            total = cost + tolls[next.row, next.column]
            if total < get(costs, next, typemax(Int))
                costs[next] = total
                heap_push!(heap, Entry(total, next))
            end
        end
    end
    return sum(values(costs))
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

main(isempty(ARGS) ? "700" : ARGS[1])
