using OrderedCollections
d = OrderedDict(:a => 1, :b => 2)
d[:c] = 3
println(sum(values(d)))
