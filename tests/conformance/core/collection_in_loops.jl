# A loop may read an array only at an offset, so that no address that it works out lies inside.
mutable struct Event
    time::Int
end
const latest = Ref{Any}(nothing)

# Whatever a collection frees is written over at once.
@noinline function collect_and_reuse(n)
    GC.gc()
    latest[] = [fill(-7, n) for _ in 1:8]
    return nothing
end
@noinline samples(n) = fill(1, n)
@noinline text(n) = "a"^(8n)
@noinline grid(n) = fill(1.0, n ÷ 10, 10)

function delayed(n, delay)
    a = samples(n)
    total = 0
    for t in 1:delay+n
        latest[] = Event(t)
        total += get(a, t - delay, 0)
    end
    return total
end

function backwards(n, start)
    a = samples(n)
    total = 0
    for t in start:-1:1
        t == n + 1 && collect_and_reuse(n)
        total += t <= n ? a[t] : 0
    end
    return total
end

function bytes(n, delay)
    s = text(n)
    total = 0
    for t in 1:delay+8n
        t == delay - 1 && collect_and_reuse(n)
        total += t > delay && codeunit(s, t - delay) == UInt8('a')
    end
    return total
end

function either(n, delay, choose_first)
    a = choose_first ? grid(n) : 2 .* grid(n)
    total = 0.0
    for t in 1:delay+size(a, 1)
        t == delay - 1 && collect_and_reuse(n)
        total += t > delay ? a[t-delay, 3] : 0.0
    end
    return total
end

println([delayed(100_000, 600_000) for _ in 1:3])
println(backwards(1000, 20_000), " ", bytes(1000, 20_000))
println(either(1000, 20_000, true), " ", either(1000, 20_000, false))
