# A hundred generations of Conway's Life on an n by n torus held in a BitMatrix.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

const NEIGHBOURHOOD = [(down, right) for down in -1:1, right in -1:1 if (down, right) != (0, 0)]

function live_neighbours(board, row, column)
    rows, columns = size(board)
    return count(NEIGHBOURHOOD) do (down, right)
        board[mod1(row + down, rows), mod1(column + right, columns)]
    end
end

function advance!(next, board)
    for column in axes(board, 2), row in axes(board, 1)
        neighbours = live_neighbours(board, row, column)
        next[row, column] = neighbours == 3 || (neighbours == 2 && board[row, column])
    end
    return next
end

function run_kernel(n)
    rng = Lcg(1)
    board = BitMatrix([draw!(rng, 3) == 0 for _ in 1:n, _ in 1:n])
    spare = similar(board)
    changes = 0
    for _ in 1:100
        board, spare = advance!(spare, board), board
        changes += count(board .!= spare)
    end
    return changes * 1_000_003 + count(board)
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

main(isempty(ARGS) ? "120" : ARGS[1])
