# Long tuples, uniform and mixed, through many library functions.
n = isempty(ARGS) ? 400 : parse(Int, ARGS[1])
function survey(t)
    println(sum(t), " ", extrema(t), " ", findfirst(>(10), t), " ", length(filter(isinteger, t)))
    println(foldr(-, t), " ", t == reverse(t), " ", t < (t..., 1), " ", sum(t .* 2), " ", max(t...))
    println(sum(a * b for (a, b) in zip(t, t)), " ", length(t[2:end]), " ", cumsum(t)[end], " ", +(t...))
end
survey(ntuple(i -> 3i, n))
survey(ntuple(i -> isodd(i) ? i : i / 4, n))
