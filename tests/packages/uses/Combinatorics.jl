using Combinatorics
println(length(collect(permutations(1:4))), " ", length(collect(combinations(1:4, 2))))
