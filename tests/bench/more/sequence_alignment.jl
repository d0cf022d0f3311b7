# Needleman-Wunsch alignment of twenty pairs of DNA strands of length n, with the full score table
# and a traceback.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

@enum Step Pairing Deletion Insertion

Base.@kwdef struct Scoring
    match::Int = 2
    mismatch::Int = -1
    gap::Int = -2
end

pair_score(scoring, a, b) = a == b ? scoring.match : scoring.mismatch

function score_table(a, b, scoring)
    table = Matrix{Int}(undef, length(a) + 1, length(b) + 1)
    table[:, 1] = scoring.gap .* (0:length(a))
    table[1, :] = scoring.gap .* (0:length(b))
    for j in eachindex(b), i in eachindex(a)
        table[i+1, j+1] = max(table[i, j] + pair_score(scoring, a[i], b[j]),
                              table[i, j+1] + scoring.gap, table[i+1, j] + scoring.gap)
    end
    return table
end

function align(a, b; scoring = Scoring())
    table = score_table(a, b, scoring)
    steps = Step[]
    i, j = length(a), length(b)
    while i > 0 || j > 0
        if i > 0 && j > 0 && table[i+1, j+1] == table[i, j] + pair_score(scoring, a[i], b[j])
            push!(steps, Pairing)
            i, j = i - 1, j - 1
        elseif i > 0 && table[i+1, j+1] == table[i, j+1] + scoring.gap
            push!(steps, Deletion)
            i -= 1
        else
            push!(steps, Insertion)
            j -= 1
        end
    end
    return table[end, end], reverse!(steps)
end

function run_kernel(n)
    rng = Lcg(1)
    strand() = ["ACGT"[1+draw!(rng, 4)] for _ in 1:n]
    return sum(1:20) do _
        score, steps = align(strand(), strand())
        1000 * score + count(!=(Pairing), steps)
    end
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

main(isempty(ARGS) ? "1500" : ARGS[1])
