# Long tuples are values, wherever compiled code keeps them.
const N = 40
const Row = NTuple{N,Float64}
row(x) = ntuple(i -> x + i / 2, Val(N))
digest(t) = sum(i * t[i] for i in eachindex(t))
digest(::Nothing) = 0.0

struct Wrapped
    label::Int
    data::Row
end
mutable struct Holder
    data::Row
    wrapped::Wrapped
end

@noinline halved(t) = t .* 0.5
@noinline same(t) = t
@noinline swapped(a, b) = (b .+ 1, a)
@noinline maybe(t, keep) = keep ? reverse(t) : nothing
@noinline either(t, first) = (a = t .+ 1; b = t .- 1; first ? a : b)

function generations(trips)
    a, b, c = row(1), row(2), row(3)
    for i in 1:trips
        a, b, c = b, c, halved(a) .+ b .* 0.25 .+ i % 3
    end
    return digest(a), digest(b), digest(c)
end

function kept(trips)
    best, current, earlier = row(0), row(0), nothing
    for i in 1:trips
        current = map(x -> (3x + i) % 17, current)
        i % 1000 == 7 && (best = current)
        i % 5 == 0 && (earlier = maybe(current, isodd(i)))
    end
    return digest(best), digest(current), digest(earlier)
end

function passed(trips)
    a, b = row(1), row(5)
    for i in 1:trips
        a, b = swapped(same(a), either(b, i % 3 == 0))
    end
    return digest(a), digest(b)
end

function caught(trips)
    t = row(1)
    try
        for i in 1:trips
            t = map(x -> i == trips && x > trips + 10 ? error("stop") : x + 1, t)
        end
    catch
        return digest(t)
    end
end

function stored(trips)
    rows = [row(i) for i in 1:3]
    holder = Holder(row(7), Wrapped(1, row(8)))
    boxes, closures, total = Any[], Any[], 0.0
    for i in 1:trips
        before = rows[i%3+1]
        rows[i%3+1] = before .+ 1
        total += before[i%N+1] + rows[1][i%N+1] + holder.wrapped.data[i%N+1]
        old = holder.data
        holder.data = Base.setindex(old, 1.0i, i % N + 1)
        holder.wrapped = Wrapped(i, old)
        total += old[i%N+1] - holder.data[i%N+1]
        i % 1000 == 0 && (push!(boxes, before); push!(closures, () -> old))
    end
    return total, sum(digest, boxes), sum(f -> digest(f()), closures)
end

function shifted(trips)
    window = row(0)
    for i in 1:trips
        window = i % 7 == 0 ? (1.0i, Base.front(window)...) : (Base.tail(window)..., 0.5i)
    end
    return digest(window), digest(window[3:38]), digest((window..., window...))
end

weighted(scale, xs...) = scale * digest(xs)
function splatted(trips)
    total = 0.0
    for i in 1:trips
        t = row(i)
        total += weighted(2, t...) + max(t...) - +(1.0, t...) + weighted(t...)
    end
    return total
end

for f in (generations, kept, passed, caught, stored, shifted, splatted), trips in (1000, 6000)
    println(f, " ", f(trips))
end
println(ntuple(i -> i < 35 ? i : string(i), 36))
println(map(string, ntuple(identity, Val(35))), ntuple(_ -> nothing, 34), ntuple(_ -> Int, 33))
println([digest(ntuple(float, n) .+ 1) for n in 33:60])
