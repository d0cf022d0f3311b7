using Strided
a = rand(20, 20)
b = similar(a)
@strided b .= (a .+ a') ./ 2
println(b[1, 2] == b[2, 1])
