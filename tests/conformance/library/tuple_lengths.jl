# Tuple functions give the same answers on either side of the length where unrolling stops.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

for n in (2, 5, 32, 33)
    t = ntuple(identity, n)
    mixed = ntuple(i -> isodd(i) ? i : i / 2, Val(n))
    a, others... = mixed
    p(n, sum(t), sum(mixed), sum(map(x -> 2x, mixed)), sum(map(*, t, mixed)), sum(map(+, t, t, t)), eltype(mixed))
    p(reverse(t)[1], length(Base.tail(t)), length(Base.front(mixed)), others == Base.tail(mixed), a, last(mixed))
    p(t == t, t == mixed, isequal(t, map(float, t)), hash(t) == hash(map(float, t)), mixed < t, isless(t, (t..., 0)))
    p(n in t, any(>(n), t), all(>(0), mixed), length(filter(isodd, t)), foldr(-, t), maximum(mixed), argmax(t))
    p(Tuple(collect(t)) === t, sum(NTuple{n,Float64}(t)), Base.setindex(t, 0, n)[n], sort(reverse(t)) === t)
    p(length(first(zip(ntuple(_ -> 1:2, n)...))), circshift(t, 1)[1], (t..., missing) == (t..., 1), max(0, t...))
end
p(thrown(() -> first(())), thrown(() -> Base.tail(())), thrown(() -> ntuple(identity, -1)), thrown(() -> only((1, 2))))
p(NTuple{2,Int}([1, 2, 3]), thrown(() -> NTuple{2,Int}([1])), Tuple{Int,Float64}(1:2), Tuple(1 => 2), Tuple(5))
p(map(+, (1, 2), (1,)), map(+, (1, 2), [1, 2]), (1, 2, 3)[[true, false, true]], get((1, 2), 3, 0), keys((1, 2)))
p(eltype(()), eltype(Tuple{Int,Nothing}), eltype(Tuple{Vararg{Int}}), eltype(Tuple), (1, 2) < (1, missing))
let (a, middle..., y, z) = (1, 2.0, "c", 'd', :e), (c, cs...) = "héllo", (d, ds..., e) = 1:4
    p(a, middle, y, z, c, cs, d, ds, e)
end
