# Reads that a loop may change stay in it, and short-lived objects keep their identity and contents.
mutable struct Holder
    items::Vector{Int}
    step::Int
end
@noinline widen!(h) = (h.step += 1; nothing)

function aliased(a, b, n)
    total = 0
    for i in 1:n
        total += a.step
        b.step = i
    end
    return total
end
function through_call(h, n)
    total = 0
    for i in 1:n, _ in 1:2
        total += h.step
        i % 3 == 0 && widen!(h)
    end
    return total
end
function through_catch(h, n)
    total = 0
    for i in 1:n
        try
            total += h.step
            isodd(i) && (h.step += 10; error("odd"))
        catch
        end
    end
    return total
end
function swapped(h, other, n)
    total = 0
    for _ in 1:n
        for k in 1:2
            total += h.items[k] * length(h.items)
        end
        h.items, other = other, h.items
    end
    return total
end
function growing(v)
    for x in v
        x < 6 && push!(v, x + 2)
    end
    return v
end
function guarded(maybe::Vector, n)
    h = maybe[1]
    total = 0
    for i in 1:n
        h isa Holder && (total += h.step * length(h.items))
    end
    return total
end
function set_late(flag, n)
    flag && (h = Holder([1], 2))
    total = 0
    for i in 1:n
        flag && (total += h.step)
    end
    return total
end
fresh() = Holder([1, 2], 1)
same = fresh()
println((aliased(same, same, 20), aliased(fresh(), fresh(), 20), through_call(fresh(), 20)))
println((through_catch(fresh(), 20), swapped(fresh(), [10, 20, 30], 21), growing([1, 2])))
println(guarded(Union{Nothing,Holder}[nothing], 20), " ", guarded(Any[fresh()], 20))
println(set_late(false, 20), " ", set_late(true, 20))

function previous_round(n)
    last = [0, 0]
    total = 0
    for i in 1:n
        now = [i, 2i]
        total += last[1+i%2] * now[1+i%2]
        last = now
    end
    return total
end
function starts_afresh(n)
    total = 0
    for i in 1:n
        counts = zeros(Int, 4)
        counts[1+i&3] += i
        total += counts[1+(i>>2)&3]
    end
    return total
end
function written_before_throw(n)
    cell = [0, 0]
    try
        cell[1] = n
        n > 0 && error("stop")
        cell[1] = -1
    catch
        cell[2] = cell[1] + 1
    end
    return cell[1] + cell[2]
end
distinct(n) = count(i -> (a = [i]; b = [i]; a !== b && a == b), 1:n)
println((previous_round(50), starts_afresh(50), written_before_throw(5), distinct(50)))

function depth(@nospecialize(x), extra)
    x isa Tuple || return extra
    return 1 + max(depth(x[1], extra), depth(x[end], extra))
end
@noinline echo(@nospecialize(x)) = x
println(depth((1, ((2.0, "a"), 3)), 0), " ", depth(((),) == 1, 0.5), " ", sum(i -> echo(i) + echo(0.5), 1:20))
