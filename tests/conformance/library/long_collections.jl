# Collections long enough for the library's quicker methods, checked against plain ones.

mutable struct Lcg
    state::UInt64
end

const RNG = Lcg(1)
word() = (RNG.state = RNG.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f; bitrotate(RNG.state, 29))

# Bit for bit, so that NaNs must keep their order and zeros their signs.
same(a, b) = length(a) == length(b) && all(a .=== b)

function check_sorting(name, v)
    by_comparing(rev) = sort(v; lt = (a, b) -> isless(a, b), rev)
    up, down = by_comparing(false), by_comparing(true)
    println(name, ": ", same(sort(v), up), " ", same(sort(v; rev = true), down))
    v isa Vector{Int} || return
    println(partialsort(v, 150) == up[150], " ", partialsort(v, 3:40; rev = true) == down[3:40])
end

check_sorting("any Int", [word() % Int for _ in 1:600])
check_sorting("few Ints", [Int(word() % 7) - 3 for _ in 1:300])
check_sorting("close Ints", [typemax(Int); [Int(word() % 5000) for _ in 1:600]; typemin(Int)])
check_sorting("UInt64", [word() >> (word() % 64) for _ in 1:600])
special = [NaN, -NaN, 0.0, -0.0, Inf, -Inf, 1.0, nextfloat(1.0)]
check_sorting("Float64", [isodd(i) ? special[word()%8+1] : reinterpret(Float64, word()) for i in 1:600])
check_sorting("Float32", [isodd(i) ? Float32(special[word()%8+1]) : Float32(word() % Int16) for i in 1:600])
check_sorting("NaNs", [isodd(word()) ? NaN : -NaN for _ in 1:300])
v = [Int(word() % 1000) for _ in 1:200]
println(partialsort(v, 1:2:9), partialsort(v, 5:4), partialsort(v, 200; by = x -> x % 10))

for n in (63, 64, 65, 200)
    w = v[1:n]
    mask = w .> 900
    println(count(mask), findall(mask), findall(>(900), w), w[mask], string.(w)[mask])
end
m = reshape(v, 10, 20)
println(m[m .< 30], findall(x -> x < 0, v), v[v .< 0])
for bad in (() -> v[trues(199)], () -> m[trues(20, 10)], () -> findall(x -> 1, v), () -> argmax(Int[]))
    try
        bad()
    catch e
        println(typeof(e))
    end
end

for w in ([1.0, NaN, 3.0, NaN], [-0.0, 0.0, -0.0], [0.0, -0.0, 0.0], [2.0, 5.0, 5.0, 2.0], [1, missing])
    println(findmax(w), findmin(w), argmax(w), findmin(x -> -x, w))
end

println(sum(i * j for i in 1:4 for j in 3:i), " ", maximum(i - j - k for i in 1:3 for j in i:2 for k in 0:j))
println(foldl((a, b) -> (a, b), Iterators.flatten(([], (1, 2.5), "ab", 3:2, 4))))
println(sum(Real[1 2.5; 3 4; 5 6]; dims = 2), sum([1 2; 3 4; 5 6]; dims = 2))

a, b, c = "é", SubString("hello", 2, 3), '∀'
println("$a$b", "$c$a$c", "<$a:$a>", "$a$b$c$a$b$c", string(fill("ab", 50)...), *(a, b, c, a))

for x in (2.0^63, -2.0^63, 2.0^53, -0.0, 2.5, NaN)
    print(x == typemax(Int), typemin(Int) == x, x == 2^53 + 1, x == 0)
    for f in (round, floor, ceil, trunc)
        print(" ", try f(Int, x) catch e; typeof(e) end)
    end
    println()
end

p, q = v[1:130] .> 300, v[71:200] .< 800
r = falses(130)
r .= xor.(p, .!q)
println(count(p .& .!q), " ", count(.~p .| q), " ", count(r), " ", count(p .& trues(1)), " ", sum(p .& v[1:130]))
println(any(p), all(p), all(p .| .!p), any(falses(0)), all(trues(0)), p == q, p == copy(p))
r .= false
r[[64, 65, 130]] .= true
println([findnext(r, i) for i in (1, 64, 65, 66, 131)], findfirst(falses(70)), findfirst(reshape(r, 10, 13)))
println((x -> x == 100 ? missing : isodd(x)).(1:130)[[1, 2, 65, 99, 100, 101, 130]])
println(union(BitSet([-200, 3]), BitSet([500, 3, -70]), BitSet()), union(BitSet(), BitSet(64)))
m[2, :] .= m[3, end:-1:1] .+ view(v, 1:10:200)
println(m[2, 1:3:end], sum(view(m, 2, :); dims = 1), v[end:-70:1])
println(join(["a", "é", ""], '∀'), join(split("a b c"), "--"), join(String[], ","), min(0.0, -0.0), max(-0.0, 0.0))

println(unique(x -> x % 3, v), unique(x -> x > 2 ? x - 2.0 : x, 1:6), unique(abs, Int[]))
tall, wide = reshape(repeat(v, 45), 300, 30), reshape(v[1:90], 30, 3)
println(tall * wide == [sum(tall[i, :] .* wide[:, j]) for i in 1:300, j in 1:3])
