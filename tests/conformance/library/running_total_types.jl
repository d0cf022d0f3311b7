# The element types of running totals and of reductions along dimensions.
attempt(f) = try f() catch e; typeof(e) end

println(accumulate(+, Real[1, 2.5]), accumulate(max, AbstractString["b", "a"]))
println(cumsum(Integer[1, 2]), cumsum(Number[1, 2]), cumsum(Rational[1//2]), cumsum(Real[]))
println(cumsum(Union{Int8,Missing}[1, 2]), accumulate((a, b) -> a, Any[1, 2]; init = 0))
println(accumulate((a, b) -> a > b, [1, 0, 1]), accumulate((a, b) -> a / b, [1]))
println(accumulate((a, b) -> b > 1 ? 0.5 : 1, [1, 2, 1]))
println(sum([1.0 2.0]; dims = 2, init = 0), sum([-0.0 -0.0]; dims = 1))
println(attempt(() -> sum([1.5 2.5]; dims = 1, init = 0)))
