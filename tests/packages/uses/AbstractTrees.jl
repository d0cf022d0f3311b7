using AbstractTrees
print_tree([1, [2, 3]])
println(collect(Leaves([1, [2, 3]])))
