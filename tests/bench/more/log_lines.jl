# Writing n lines of a log by interpolation, then reading them back with a regular expression.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

const LEVELS = ["debug", "info", "warning", "error"]
const USERS = ["ada", "björn", "chidi", "dolores", "eun-ji"]
const ACTIONS = ["opened", "saved", "renamed", "deleted"]

pick!(rng, choices) = choices[1+draw!(rng, length(choices))]

function log_line!(rng)
    event = "[$(pick!(rng, LEVELS))] $(pick!(rng, USERS)) $(pick!(rng, ACTIONS))"
    return "$event a file of $(draw!(rng, 100_000)) bytes"
end

function run_kernel(n)
    rng = Lcg(1)
    log = join([log_line!(rng) for _ in 1:n], '\n')
    bytes_by_user = Dict{String,Int}()
    for m in eachmatch(r"\[(?:warning|error)\] (\S+) \w+ a file of (\d+)", log)
        bytes_by_user[m[1]] = get(bytes_by_user, m[1], 0) + parse(Int, m[2])
    end
    return sum(length(user) * bytes for (user, bytes) in bytes_by_user)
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
