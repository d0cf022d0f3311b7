# Norms, diagonals, predicates and products in place.
using LinearAlgebra
tidy(x) = round.(x; digits = 6) .+ 0.0

v, A = [3, -4, 12], [1 2 3; 4 5 6; 7 8 10]
println(tidy([norm(v, p) for p in (0, 1, 2, 3, 0.5, -1, Inf, -Inf)]))
println((norm(-3), norm(Int[]), norm((3, 4)), norm([[3, 4], [12]]), norm([3im, 4]),
         norm(Float32[3, 4])))
println((norm([3e200, 4e200]) ≈ 5e200, norm([3e-200, 4e-200]) ≈ 5e-200,
         norm([NaN, 1]), norm([Inf, 1])))
println(tidy([opnorm(A), opnorm(A, 1), opnorm(A, Inf), opnorm(v', 1), norm(A)]))
println(tidy(normalize(v)), tidy(normalize!([1.0, 3.0], 1)), v × [1, 0, 0], " ", dot(v, A, v))
println(tr(A), diag(A), diag(A, 1), diag(A, -5), diagind(A, -1), triu(A), tril(A, -1))
println(diagm(v), diagm(1 => [1, 2], -1 => [0.5, 0.25]), diagm(2, 3, [1, 2]))
for M in (A, A + A', triu(A), [2 im; -im 2], [1 0; 0 -1], [1 2 3])
    println(Int[f(M) for f in (issymmetric, ishermitian, isposdef, isdiag, istriu, istril)])
end

println(mul!(zeros(3, 3), A, A'), mul!(ones(3), A, v, 2, -1), mul!(fill(NaN, 3), 2, v))
println(lmul!(2, [1 2]), rmul!([1 2; 3 4], Diagonal([1, 10])), ldiv!(2, [1.0, 3.0]))
println(axpy!(2, v, [1, 1, 1]), axpby!(2, v, 3, [1, 1, 1]), transpose!(zeros(2, 1), [1 2]))

show(stdout, "text/plain", 2I); println()
println(I, A + I, 2.5I - A, A * 2I, A / 2I, Matrix(I, 2, 3), Matrix{Float64}(I, 2, 2), I[1, 2])
println([A[1:2, 1:2] I; I zeros(Int, 2, 2)], [v 2I], [[1 2]; I], (I(3) == I, A == I, A / A ≈ I))
