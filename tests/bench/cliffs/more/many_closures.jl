# One function that creates and calls hundreds of different closures.
n = isempty(ARGS) ? 600 : parse(Int, ARGS[1])
steps = [:(total += apply(x -> x * $k + offset, total % 1000)) for k in 1:n]
apply(f, x) = f(x)
@eval function run_all(offset)
    total = 0
    $(steps...)
    return total
end
println(run_all(3))
