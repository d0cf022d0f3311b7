using TupleTools
println(TupleTools.sort((3, 1, 2))[1])
