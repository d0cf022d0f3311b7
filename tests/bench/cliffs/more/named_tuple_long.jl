# A named tuple with hundreds of fields of mixed types, through several library functions.
n = isempty(ARGS) ? 300 : parse(Int, ARGS[1])
row = NamedTuple{Tuple(Symbol("f", i) for i in 1:n)}(Tuple(isodd(i) ? i : i / 2 for i in 1:n))
doubled = map(x -> 2x, row)
merged = merge(doubled, (extra = 1, f2 = 0.25))
println(sum(merged), " ", length(string(merged)), " ", merged == row, " ", count(isinteger, values(merged)))
println(maximum(v for (k, v) in pairs(merged)), " ", hash(row) == hash(row), " ", reverse(Tuple(row))[1])
