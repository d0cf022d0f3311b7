# The order in which operands, indices, keywords and assignments take effect.
t(x) = (print("<", x, ">"); x)
collectall(args...; keywords...) = (args, values(keywords))
mutable struct Cell
    v
end
function locals()
    x = 1
    println((x, (x = 2; x), x, (x += 1), x))
    x += (x = 10)
    println(x, " ", x + (x = 1) * x, " ", [x, (x = 5; x), x])
    f = +
    println(f(1, (f = *; 5)), " ", f(2, 5))
    y = (x = 7) + (x = 8)
    a = b = c = t(3)
    println(y, " ", a, b, c)
    z = 1
    bump() = (z += 1)
    println((z, bump(), z), [z 0; bump() z], z < bump() < 9)
    v = [1, 2, 3]
    for i in v
        v = [0]
        print(i)
    end
    println()
end
g = 1
setg(v) = (global g = v)
globals() = (g, setg(2), g, g + setg(5))
function stores()
    v = [1, 2, 3]; c = Cell(1)
    t(v)[t(1)] = t(9); println()
    t(v)[t(2)] += t(8); println()
    (print("c"); c).v = t(4); println()
    (print("c"); c).v *= t(5); println()
    v[t(1)], c.v = t(6), t(7); println()
    v[2], v[1] = v
    i = 1
    v[i], i = (30, 3)
    println(v, " ", i, " ", c.v)
    pair = (8, 2)
    v[i], i = pair
    println(v, " ", i)
    i, v[i] = 1, 0
    println(v)
    t(v)[end] = t(2); println()
    i = (print("c"); c).v = t(3); println()
    t(v)[t(1:2)] .+= t(1); println(v)
end
function calls()
    println(collectall(t(1), a = t(2), t(3); b = t(4), t((c = 5,))..., t(:d) => t(6)))
    println(t(collectall)(t((1, 2))..., t(3); k = t(4)))
    println((a = t(1), b = t(2)), (; t(:x) => t(3), t((y = 4,))...))
    println([t(1) t(2); t(3) t(4)], t(Int)[t(5); t(6)], "$(t(7))$(t(8))")
    println(t(1) < t(2) <= t(2) > t(3) < t(4), " ", t([1, 5]) .< t(3) .< t([4, 2]))
    println([t(10i + j) for i in t(1:2), j in t(3:4)])
    println(map(t(1:2)) do x; t(x) end)
end
function undefinedfirst()
    local u
    for f in (() -> nosuchfunction(t(1)), () -> (nosuchvalue, t(2)), () -> (t(3), nosuchvalue))
        try f() catch e; print(e.var, " ") end
    end
    try (u, t(4)) catch e; println(e.var) end
end
locals(); println(globals()); stores(); calls(); undefinedfirst()
