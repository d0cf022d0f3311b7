using DataStructures
queue = PriorityQueue("a" => 2, "b" => 1)
sorted = SortedDict(2 => 1, 1 => 3)
println(popfirst!(queue).first, " ", first(sorted).second, " ", counter("hello")['l'])
