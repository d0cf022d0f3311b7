# Functions of matrices.
using LinearAlgebra
tidy(x) = round.(x; digits = 6) .+ zero(eltype(x))

S, A, turn = [4.0 2 -2; 2 10 2; -2 2 6], [1.0 2 4; 3 8 14; 2 6 13], [1.0 -2; 3 1]
for f in (exp, sqrt, log, cos, sinh, M -> real(M^0.3)), M in (S / 4, A / 4, turn)
    println(tidy(f(M)))
end
println(tidy(sqrt([1 2; 3 4])), tidy(2^turn), tidy(exp([0 1e-3; 0 0])), tidy(log([1.0 1; 0 1])))
println(tidy(Matrix(log(UnitUpperTriangular([5.0 1; 2 5])))), sqrt([4 0; 0 0]))
println(tidy(asin(S / 20)), tidy(acos(S / 20)), tidy(atan(S)))
println(exp(log(A)) ≈ A, " ", exp(10turn) ≈ exp(turn)^10, " ", nameof(typeof(exp(Symmetric(S)))))
