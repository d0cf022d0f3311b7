# A long function made of many small loops.
n = isempty(ARGS) ? 300 : parse(Int, ARGS[1])
loops = [:(for i in eachindex(v); total += v[i] * $k % 7; end) for k in 1:n]
@eval function sweep(v)
    total = 0
    $(loops...)
    return total
end
println(sweep(collect(1:200)))
