# Sorting n integers and n floats in their usual order, and picking a median and a top ten.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

function run_kernel(n)
    rng = Lcg(1)
    integers = [draw!(rng, 1 << 30) for _ in 1:n]
    floats = [(draw!(rng, 1 << 30) - (1 << 29)) / 1024 for _ in 1:n]

    total = sum(sort(integers)[1:1000:end])
    total += round(Int, 1024 * sort(floats, rev=true)[n÷3])
    total += round(Int, 1024 * partialsort(floats, n ÷ 2))
    return total + sum(partialsort(integers, 1:10, rev=true))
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

main(isempty(ARGS) ? "2000000" : ARGS[1])
