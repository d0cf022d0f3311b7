# One task hands numbers to another through a channel with no buffer.
function run_kernel(n)
    numbers = Channel{Int}() do channel
        for i in 1:n
            put!(channel, i)
        end
    end
    total = 0
    for number in numbers
        total += number
    end
    return total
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

main(isempty(ARGS) ? "500000" : ARGS[1])
