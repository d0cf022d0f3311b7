# Many tasks wait at once, and are then all woken.
function run_kernel(n)
    signal = Condition()
    tasks = [@async i * wait(signal) for i in 1:n]
    yield()
    notify(signal, 2)
    return sum(fetch, tasks)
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

main(isempty(ARGS) ? "10000" : ARGS[1])
