# Which variable a name means: nested functions, loops, let, try, global and local.
attempt(f) = try f() catch e; e isa UndefVarError ? (:undefined, e.var) : typeof(e) end
g = 1
function inherited()
    global g
    inner() = (g = 5)
    inner()
    for i in 1:2
        g += i
    end
    g
end
function shadowing()
    x = 1
    f = x -> (x += 1; x)
    h() = (local x = 10; x)
    (f(5), h(), x, [x for x in 7:8], x)
end
function lets()
    x = 1
    fs = Any[]
    let x = x, y, z = x + 1
        push!(fs, () -> x, () -> y, () -> z)
        x += 10
    end
    let (a, b) = (x, 2), c::Float64 = a + b, twice(v) = v <= 0 ? 0 : 2 + twice(v - 1)
        push!(fs, () -> (a, b, c, twice(3)))
    end
    let a = (leaked = 3) end
    (map(attempt, fs), x, leaked)
end
function tryscopes()
    try
        a = 1
    catch
    end
    e = "kept"
    try
        error("x")
    catch e
        e = 2
    end
    (attempt(() -> a), e)
end
function nestedranges()
    seen = Any[]
    for i in 1:2, j in i:2
        push!(seen, (i, j))
        i = 10
        j == 2 && continue
        push!(seen, i)
    end
    for i in 1:3, j in 1:3
        i * j == 4 && break
        push!(seen, () -> (i, j))
    end
    [s isa Function ? s() : s for s in seen]
end
function whilecondition()
    n = 0
    while (m = n + 1) < 4
        n = m
        @isdefined(inner) && print("stale ")
        inner = n
    end
    (n, m, @isdefined(inner))
end
function outers()
    local i, j
    for outer i in 1:0 end
    before = @isdefined i
    for outer i in 1:3, outer j in 4:5 end
    (before, i, j)
end
function definedness(c)
    c && (x = 1)
    f = () -> @isdefined x
    y = 2
    (@isdefined(x), f(), (() -> @isdefined y)(), @isdefined(g), @isdefined(nowhere))
end
unmatched(::Union{T,Nothing}) where {T} = @isdefined T
function bothbranches(c)
    for i in 1:2
        if i == 1 || c
            v = i
        else
            w = i
        end
        print(@isdefined(v), " ")
    end
end
println(inherited(), " ", g, " ", shadowing())
println(lets())
println(tryscopes(), " ", nestedranges())
println(whilecondition(), " ", outers(), " ", definedness(true), " ", definedness(false))
println(unmatched(1), " ", unmatched(nothing))
bothbranches(true); bothbranches(false); println()
let count = 0
    global next() = (count += 1)
    global peek_count() = count
end
let k = 3
    global scaled(x; by = k) = x * by
end
println(next(), next(), peek_count(), " ", scaled(2), " ", scaled(2; by = 5), " ", @isdefined(k))
begin
    local hidden = 4
    shown = hidden + 1
end
println(shown, " ", @isdefined(hidden))
for T in (Int, Float64)
    global describe
    describe(::T) = T
end
println(describe(1), " ", describe(1.0))
global a1, a2 = 1, 2
const c1 = c2 = 3
println(a1 + a2, " ", isconst(Main, :c1), " ", isconst(Main, :c2))
