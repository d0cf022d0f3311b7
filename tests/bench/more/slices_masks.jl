# Array code in the vectorized style, n times over: rows, columns, masks and searches of a small
# table. Nearly every step makes a short-lived array.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

function summarize(table, round)
    column = table[:, mod1(round, size(table, 2))]
    row = table[mod1(round, size(table, 1)), :]
    middling = column[(column .> 200) .& (column .< 700)]
    total = sum(middling) + argmax(row) + sum(findall(>(900), column))
    return Int(total + count(column[2:end] .> column[1:end-1]))
end

function run_kernel(n)
    rng = Lcg(1)
    table = [Float64(draw!(rng, 1000)) for _ in 1:1000, _ in 1:100]
    return sum(round -> summarize(table, round), 1:n)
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

main(isempty(ARGS) ? "30000" : ARGS[1])
