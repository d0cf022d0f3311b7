# Reductions: which empty inputs have an answer, long float sums, missing, and dims.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

p(thrown(() -> sum(())), prod(()), sum(x for x in Int[]), sum(abs, Int[]), thrown(() -> sum(x -> 2x, Int[])))
p(thrown(() -> sum([])), reduce(+, Int[]), thrown(() -> reduce(max, Int[])), maximum(abs, Int[]), foldr(+, Int[]))
p(sum(x for x in 1:3 if x > 5), reduce(&, Bool[]), sum(Union{Int,Missing}[]), sum(Set{Int}()), reduce(*, Char[]))
p(prod(['a']), reduce(+, [true]), sum((Int8(100), Int8(100))), count(isodd, 1:3; init = 0x00), thrown(() -> count([1])))
for n in (31, 32, 33, 40, 1024, 1025, 1026, 2049, 5000)
    v = collect(1.0:n)
    p(sum(v), sum(x -> 2x, v), sum(Float32, v), sum(view(v, 2:n)), sum(Int, v), sum(Any[v...]), maximum(v), minimum(-, v))
end
p(abs(sum(fill(0.1f0, 20_000)) - 2000) < 0.1, sum(fill(-0.0, 100)), sum(fill(0x02, 200)), sum(trues(100)))
p(findmax([1, missing]), findmin([1, missing]), argmin(x -> x, [1.0, NaN]), findmax(x for x in [1, 5]), findmax("abca"))
p(extrema([1.0, NaN]), extrema(x -> -x, 1:3), extrema(Int[]; init = (0, 1)), thrown(() -> findmax(Int[])))
p(mapfoldr(string, *, 1:3), foldr(tuple, "abc"), foldr(-, (x for x in 1:3)), foldl(=>, (1, 2, 3); init = 0))
m = [3 1 4; 1 5 9]
p(sum(m; dims = 1), prod(m; dims = 2), maximum(m; dims = 1), extrema(m; dims = 2), count(isodd, m; dims = 1))
p(findmax(m), findmin(m; dims = 1), argmax(m; dims = 2), any(>(4), m; dims = 1), all(m .> 1; dims = 1))
p(sum(abs2, m; dims = (1, 2)), mapreduce(*, +, m, m; dims = 2), reduce(max, m; dims = 1, init = 4))
s = skipmissing([1, missing, 3])
p(s, collect(keys(s)), s[3], thrown(() -> s[2]), map(-, s), filter(>(1), s), findmax(s), findall(isodd, s), eltype(s))
