# Sudoku by propagation and search, on sets in a dictionary keyed by tuples.
mutable struct Dice; s::UInt64; end
roll(d, n) = (d.s = d.s * 0x5851f42d4c957f2d + 0x14057b7ef767814f; Int(d.s >> 33) % n + 1)
const CELLS = [(r, c) for r in 1:9 for c in 1:9]
box(cell) = (cell .- 1) .÷ 3
peers = Dict(a => [b for b in CELLS if b != a && (a[1] == b[1] || a[2] == b[2] || box(a) == box(b))]
             for a in CELLS)
function assign!(grid, cell, digit)
    grid[cell] = Set([digit])
    for p in peers[cell]
        digit in grid[p] || continue
        grid[p] = setdiff(grid[p], digit)
        isempty(grid[p]) && return false
        length(grid[p]) == 1 && !assign!(grid, p, only(grid[p])) && return false
    end
    true
end
function solve(grid, stats)
    open = filter(c -> length(grid[c]) > 1, CELLS)
    isempty(open) && return grid
    cell = argmin(c -> length(grid[c]), open)
    for digit in sort(collect(grid[cell]))
        (stats[:tries] += 1) > stats[:allowed] && return nothing
        trial = copy(grid)
        found = assign!(trial, cell, digit) ? solve(trial, stats) : nothing
        isnothing(found) || return found
    end
end
dice, stats, total = Dice(3), Dict(:tries => 0, :solved => 0), 0
for puzzle in 1:150
    grid = Dict(c => Set(1:9) for c in CELLS)
    for k in 1:9
        assign!(grid, (k, mod1(3k + (k - 1) ÷ 3, 9)), mod1(k + puzzle + 3roll(dice, 3), 9))
    end
    stats[:allowed] = stats[:tries] + 150
    done = solve(grid, stats)
    done === nothing && continue
    stats[:solved] += 1
    global total += parse(Int, join(only(done[(5, c)]) for c in 1:9))
end
println(sort(collect(stats)), " ", total)
