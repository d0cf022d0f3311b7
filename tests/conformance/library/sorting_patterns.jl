# Sorting inputs of every pattern and size, views, matrices, and orders that are not strict.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

patterns = (i -> i, i -> -i, i -> 0, i -> i % 2, i -> i * 7919 % 101, i -> min(i, 300 - i), i -> i % 21)
for n in (0, 1, 20, 21, 22, 300)
    print(n, ":")
    for key in patterns
        up = sort(collect(1:n); by = key)
        down = sortperm(map(key, 1:n); rev = true)
        print(" ", issorted(up; by = i -> (key(i), i)) && issorted(down; by = i -> (-key(i), i)) && isperm(up))
    end
    println()
end
p(issorted(sort([i % 3 for i in 1:200]; lt = <=)))
v = [5, 4, 3, 2, 1]
sort!(view(v, 2:4))
m = [3 1 2; 0 5 -1]
p(v, sort(m; dims = 1), sort(m; dims = 2, rev = true), sortperm(m; dims = 2), sort!(copy(m); dims = 2), thrown(() -> sort(m)))
p(sort(1:3; rev = true), sort(3:-1:1), sort(BitVector([true, false])), invperm((2, 3, 1)), thrown(() -> invperm([1, 1])))
p(thrown(() -> sort(Set([1]))), thrown(() -> partialsort([1], 2)), collect(partialsortperm([3, 1, 2], 1:2)), sort([1, -2]; by = Float64))
