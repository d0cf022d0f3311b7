using IterTools
println(length(collect(subsets(1:3, 2))), " ", length(collect(partition(1:6, 2))))
