# A function whose body holds a large matrix literal of integers and floats.
n = isempty(ARGS) ? 500 : parse(Int, ARGS[1])
rows = [Expr(:row, (j == 1 ? k : k * j / 8 for j in 1:20)...) for k in 1:n]
@eval weights() = $(Expr(:vcat, rows...))
println(sum(weights()), " ", size(weights()))
