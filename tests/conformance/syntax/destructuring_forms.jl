# Patterns: nested, splatted, typed and by property, in assignments, loops, arguments and constants.
attempt(f) = try f() catch e; typeof(e) end
struct Noisy
    n::Int
end
Base.iterate(s::Noisy, i = 1) = i > s.n ? nothing : (print("<", i, ">"); (i, i + 1))
Base.length(s::Noisy) = s.n
mutable struct Point
    x
    y
end
function assignments()
    a, (b, c...), d = 1, (2, 3, 4), 5
    (e, f), g... = [(1, 2), (3, 4), (5, 6)]
    h..., i = (1, 2, 3)
    j, k..., l, m = "abcdé"
    _, _, n = Noisy(9)
    o, _... = 1:3
    () = ()
    println((a, b, c, d, e, f, g, h, i, j, k, l, m, n, o))
    p = Point(1, 2)
    p.x, p.y = p.y, p.x
    (; x, y::Float64) = p
    whole = (q, r) = (s, t) = (1, 2, 3)
    u, v = w = 4, 5
    println((x, y, whole, q, r, s, t, u, v, w))
    a, a = 1, 2
    b, c = c, b = 1, 2
    (d, e) = (e, d)
    x1::Int8, (x2::Float32, x3) = [1, (2, 3)]
    println((a, b, c, d, e, x1, x2, x3), " ", typeof(x1), " ", begin (a, b) = (7, 8) end)
    key, value = :k => 1
    first, second = (one = 1, two = 2)
    only, = 5
    println((key, value, first, second, only), attempt(() -> (a, b) = 1), attempt(() -> ((; z) = p)))
end
byname((; x, y)) = x - y
typedpattern((a, b)::Tuple{Int,Any}, (c, d...) = (7, 8, 9)) = (a, b, c, d)
splatpattern((a, b)...) = (a, b)
function loops()
    for (; x, y) in [Point(1, 2)], (i, (j, k...)) in enumerate([(1, 2, 3)])
        println((x, y, i, j, k))
    end
    for x::Float64 in 1:2
        print(x, " ")
    end
    println([a + b for (a, b) in ((1, 2), (3, 4)) if a > 1], [x for (; x) in [Point(5, 6)]])
    println([a * c for (a, _) in [(1, 0), (2, 0)], (_, c) in [(0, 3)]])
end
assignments(); loops()
println(byname(Point(5, 3)), typedpattern((1, 2)), typedpattern((1, 2), "xyz"), splatpattern(1, 2, 3))
const first_constant, (second_constant, others...) = 1, (2, 3, 4)
println((first_constant, second_constant, others), isconst(Main, :others))
