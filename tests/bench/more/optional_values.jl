# The fewest coins for each amount up to n, where `nothing` marks an amount that cannot be paid:
# dynamic programming over a vector of Union{Nothing,Int}.

function fewest_coins(coins, limit)
    fewest = Vector{Union{Nothing,Int}}(nothing, limit + 1)
    fewest[1] = 0
    for coin in coins, amount in coin:limit
        without, best = fewest[amount-coin+1], fewest[amount+1]
        if without !== nothing && (best === nothing || without + 1 < best)
            fewest[amount+1] = without + 1
        end
    end
    return fewest
end

function run_kernel(n)
    total = 0
    for smallest in 2:2:100
        fewest = fewest_coins([smallest, 3smallest + 2, 7smallest + 4, 1001], n)
        total += sum(count -> something(count, -1), fewest)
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

main(isempty(ARGS) ? "200000" : ARGS[1])
