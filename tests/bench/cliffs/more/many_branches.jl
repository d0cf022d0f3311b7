# A long function of many variables, each set in a branch of its own.
n = isempty(ARGS) ? 1000 : parse(Int, ARGS[1])
name(k) = Symbol("v", k)
steps = [:($(name(k)) = $(name(k - 1)) % 3 == 0 ? $(name(k - 1)) ÷ 3 + $k : 2 * $(name(k - 1)) % 1009) for k in 1:n]
@eval function walk(v0)
    $(steps...)
    return $(name(n))
end
println(sum(walk, 1:100))
