# Factorizations of symmetric matrices, and the routines of BLAS that read one triangle.
using LinearAlgebra
tidy(x) = round.(x; digits = 8) .+ zero.(x)
line(values...) = println(join(map(tidy, values), " "))

F = ldlt(SymTridiagonal([3.0, -4, 5], [1.0, 2]))
line(Matrix(F.L), F.d, F \ [1, 2, 3], det(F), Matrix(F), inv(F))

S = [4.0 2 1; 2 9 3; 1 3 6]
P = cholesky(S, RowMaximum())
line(Matrix(P.U), P.p, P.P, P \ ones(3), det(P), Matrix(P))
low = [1.0 2; 3 1; 0 1] * [1.0 2; 3 1; 0 1]'
P = cholesky(low, RowMaximum(); tol = 1e-10, check = false)
println(rank(P), " ", issuccess(P), " ", P.p, " ", Matrix(P) ≈ low)
try cholesky(low, RowMaximum(); tol = 1e-10) catch e; println(e) end

for C in (cholesky(S), cholesky(Symmetric(S, :L)))
    line(Matrix(lowrankupdate(C, [1.0, 2, 3]).U), Matrix(lowrankdowndate(C, [1.0, 1, 1]).L))
end
Z = cholesky([2 im; -im 3.0])
line(Matrix(lowrankupdate(Z, [1.0im, 2])), Matrix(lowrankdowndate(Z, [0.5im, 1])))
try lowrankdowndate(cholesky(S), [1.0, 5, 0]) catch e; println(e) end
println(isposdef!(copy(S)), " ", hermitianpart!([1.0 2; 4 3]), " ", schur!(copy(S)).values ≈ schur(S).values)

A, B, x = [2.0 1; 5 4], [1.0 2; 3 4], [1.0, 2]
line(BLAS.symm('R', 'L', 2.0, A, B), BLAS.symv('U', A, x), BLAS.syr!('U', 2.0, x, copy(A)))
line(BLAS.trmm('R', 'U', 'T', 'N', 2.0, A, B), BLAS.trsm!('L', 'L', 'N', 'U', 1.0, A, copy(B)))
line(BLAS.trmv('L', 'N', 'N', A, x), BLAS.trsv!('U', 'N', 'N', A, copy(x)), triu(BLAS.syrk('U', 'T', A)))
line(BLAS.hemv('U', [1 2.0im; 0 3], [1.0im, 1]), BLAS.scal(2, 3.0, x, 1))
