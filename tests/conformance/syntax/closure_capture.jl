# What closures capture: arguments, static parameters, themselves, typed and loop variables.
attempt(f, args...) = try f(args...) catch e; typeof(e) end
typed(::T) where {T} = (x::T, y::Vector{T} = T[]) -> (T, x, y)
sized(::Val{N}) where {N} = (t::NTuple{N,Int}) -> N + sum(t)
twodeep(::T) where {T} = () -> (x::T) -> T
function ownwhere(k::K) where {K}
    pick(a::T, b::T) where {T} = (:same, T, k)
    pick(a, b::K) = (:second, K)
    pick
end
println(typed(1)(2), " ", attempt(typed(1), 2.0), " ", typed(1.5)(2.0, [1.0]))
println(sized(Val(2))((3, 4)), " ", attempt(sized(Val(2)), (1,)), " ", twodeep('a')()('b'))
println(ownwhere(1)("a", "b"), " ", ownwhere(1)("a", 2))
function recursive(n)
    fact(k) = k <= 1 ? 1 : k * fact(k - 1)
    viainner(k) = k == 0 ? 0 : sum(j -> viainner(j) + 1, 0:k-1)
    withkeyword(k; acc = n) = k == 0 ? acc : withkeyword(k - 1; acc = acc + k)
    anonymous = k -> k == 0 ? :done : anonymous(k - 1)
    (fact(n), viainner(3), withkeyword(3), anonymous(2))
end
println(recursive(5))
function rebound()
    f(n) = n == 0 ? "old" : f(n - 1)
    old = f
    f = n -> "new"
    (old(0), old(1))
end
function latermethod()
    f(x::Int) = x
    k = 5
    f(x::String) = k
    (f(1), f("s"))
end
function sharedacrossturns()
    local x
    fs = Any[]
    for i in 1:3
        x = i
        y = i
        push!(fs, () -> (x, y))
    end
    [f() for f in fs]
end
function typedcapture()
    n::Float64 = 1
    add(v) = (n += v)
    (add(1), add(2), n, attempt(add, 1im))
end
function typedbyparameter(x::T) where {T}
    total::T = 0
    foreach(v -> total = total + v, (1, 2.0))
    total
end
function capturedindefault(a, f = () -> a; g = () -> a + 1)
    a += 10
    (f(), g(), a)
end
function assignedintry()
    local v
    try
        v = error("no")
    catch
    end
    attempt(() -> v)
end
function fromcatch()
    try
        throw(7)
    catch e
        () -> e
    end
end
function destructured((a, b), c)
    bump() = (a += 1)
    bump()
    () -> (a, b, c)
end
println(rebound(), " ", latermethod(), " ", sharedacrossturns(), " ", typedcapture())
println(typedbyparameter(1f0), " ", capturedindefault(1), " ", assignedintry(), " ", fromcatch()())
println(destructured((1, 2), 3)())
let T = Int
    println(attempt((x::T) -> x, 1), " ", attempt((x::T) -> x, 1.0))
end
println((function (x, y = 2; z = 3) x + y + z end)(1), " ", ((x...) -> x)(1, 2), " ", ((; k = 1) -> k)(k = 2))
println(((x = 4) -> x)(), " ", ((x; k) -> x + k)(1; k = 2), " ", (function (x::T) where {T} T end)(1))
println((((a, b)::Tuple) -> a - b)((5, 2)), " ", ((_, _) -> 0)(1, 2), " ", (((; re),) -> re)(2 + 3im))
