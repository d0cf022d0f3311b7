# The shape and element type that collect and map give for each kind of iterator.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

using Base.Iterators
p(map(+, [1 2; 3 4], 1:4), thrown(() -> map(+, [1 2; 3 4], [1 2 3])), collect(enumerate([1 2; 3 4])), collect(5))
p(typeof(map(!, trues(2))), typeof([x for x in trues(2)]), typeof(filter(identity, trues(2))), typeof(collect(trues(2))))
p([x > 0 ? 1 : 0.5 for x in Int[]], [x > 0 ? 1 : nothing for x in Int[]], [j for i in 1:0 for j in 1:i], [x for x in Real[]])
p([x for x in Any[1, 2.5, "a"] if x != 2], [i < 3 ? i : missing for i in 1:2, j in 1:2], [T for T in (Int, String)])
p([(i, isodd(i) ? 1 : 2.0) for i in 1:2], [i + j for i in 1:0, j in 1:2], map(Float32, 1:2), map(+, 1:2, 1:2, 1:2))
p(eltype(zip(1:2, (x for x in 1:2))), eltype(flatten([[1]])), collect(flatten(([1], [2.0]))), length(flatten([(1, 2)])))
p(collect(partition(1:3, 2)), collect(partition("aéc", 2)), collect(partition((x for x in 1:4), 2)), collect(product()))
p(collect(product(1:2, (x for x in 1:3 if x > 1))), collect(cycle([1], 2)), collect(take(cycle(1:2), 0)), last(product(1:2, 1:3)))
p(first((1, 2, 3), 2), last((1, 2, 3), 2), first(1:5, 2), last(1:5, 9), first([1 2; 3 4], 3), last([1, 2], 0))
p(last(x for x in 1:3), last(zip(1:3, 1:2)), last(enumerate([4, 5])), last((x for x in 1:3), 2), zip(1:2, 3:4), enumerate([1]))
p(collect(Iterators.reverse(zip(1:2, "ab"))), collect(Iterators.reverse(flatten([1:2, 3:4]))), collect(Iterators.reverse(pairs([7, 8]))))
p(collect(take(drop(countfrom(0.5), 2), 2)), collect(zip(repeated(0), 1:2)), isempty(take(1:3, 0)), thrown(() -> collect(countfrom())))
source = Iterators.Stateful(x^2 for x in 1:6)
p(collect(zip(source, 1:2)), peek(source), collect(takewhile(<(20), source)), collect(source), thrown(() -> popfirst!(source)))
p(map!(+, zeros(2), [1, 2], [3, 4]), unique((1, 1, 2.0)), unique(x for x in Any[1, 2.0]), unique(1:3), allequal(abs, [1, -1]))
p(replace((1, 2), 1 => 2.0), replace(Set([1]), 1 => 2.0), replace(Dict(1 => 2), (1 => 2) => (3 => 4)), replace(1:3, 1 => 5))
p(replace([1, nothing], nothing => 0), replace([1, 1, 2], 1 => 1, 2 => 0; count = 1), replace!(x -> 2x, [1, 2]; count = 1))
