# Named tuples and pairs: selecting, converting, and printing inside typed containers.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

nt = (a = 1, b = 2.0, c = "x")
p(nt[(:c, :a)], nt[[:b]], reverse(nt), Base.tail(nt), Base.front(nt), first(nt), last(nt), nt[end])
p(filter(x -> x isa Number, nt), Base.structdiff(nt, (b = 0,)), Base.setindex(nt, 5, :b), merge(nt, (d = 1,), (a = 0,)))
p(NamedTuple(Dict(:k => 1)), NamedTuple(zip((:x, :y), 1:2)), NamedTuple{(:b, :a)}(nt), merge((;), pairs(nt)))
p(map(+, (a = 1,), (a = 2,)), thrown(() -> map(+, (a = 1,), (b = 1,))), thrown(() -> nt[:z]), thrown(() -> nt[4]))
p(@NamedTuple{a::Float64, b}((1, 2)), [(a = 1f0,)], [(a = 1,), (a = 2.5,)], (var"a b" = 1,), sum((a = 1, b = 2)))
p(pairs((a = 1,)) == Dict(:a => 1), haskey(pairs(nt), :a), get(pairs(nt), :z, 0), keys(pairs(nt)), findmax((a = 1, b = 2)))
display(pairs((a = 1, b = "x")))
p(Pair{Any,Any}(1, 2), Pair{Any,Any}[1 => 2], Pair{Int,Real}[1 => 2], [1 => true], 1 => nothing, sin => +)
p(sprint(show, 1 => 2; context = :compact => true), Int => 1, (1:2) => 3, collect(1 => 2), map(-, 1 => 2))
p(collect(pairs((5, 6))), collect(pairs([1 2])), Dict(pairs("aé"))[2], [k for (k, v) in pairs(10:10:30) if v > 10])
let (x, more...) = nt
    p(x, more)
end
