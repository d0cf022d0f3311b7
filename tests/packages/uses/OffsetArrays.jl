using OffsetArrays
a = OffsetArray([1 2; 3 4], 0:1, -1:0)
println(sum(a .* 2), " ", a[0, -1])
