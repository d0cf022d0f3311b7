# Ranges at the limits of their types, and sets that take short cuts.
attempt(f) = try f() catch e; typeof(e) end

println((2 .- (0x1:0x3), 0.5 .- (0x1:0x2:0x5), (1:3) .- (0x1:0x3)))
println((2.0^60 in 1:2^61, big(1) in 0.0:1.0, 2.5 in 1:3))
println((intersect(1:3, 2), intersect(5, 1:3), searchsortedlast(1:typemax(Int), 5)))
println(intersect(Set{Any}([1, 2]), Set{Any}([1.0])), intersect(Set{Any}([1]), [1.0, 2.0]))
a, b = BitSet([-70, 1, 64, 300]), BitSet([1, 300, 1000])
println((intersect(a, b), setdiff(a, b), symdiff(a, b), union(b, a), a ⊆ b, BitSet(300) ⊆ a))
println(copyto!([0, 0], 1, Iterators.countfrom(), 2, 2))
println(attempt(() -> copyto!([1, 2, 3], 2, [7, 8], 3)))
println(attempt(() -> permute!([1, 2, 3], [1, 2])))
println(attempt(() -> reverse([1 2; 3 4]; dims = (1, 1))), " ", attempt(() -> axes([1], 0)))
