# Factorizations of floats: their parts, their display, and solving with them.
using LinearAlgebra
tidy(x) = round.(x; digits = 6) .+ 0.0

A, tall, b = [1.0 2 4; 3 8 14; 2 6 13], [1.0 2; 3 4; 5 7], [1.0, 2, 4]
S = [4.0 2 -2; 2 10 2; -2 2 6]
display(lu([1 2; 4 4]))
L, U, p = F = lu(A)
println(tidy(L), tidy(U), p, F.P, tidy(F \ b), tidy(F' \ b), tidy(inv(F)), tidy(det(F)))
println(tidy.(logabsdet(-A)), tidy(logdet(S)), tidy(ldiv!(similar(b), F, b)), lu(tall).p)
println(issuccess(lu([1 2; 2 4]; check = false)), lu([1 2; 3 4], NoPivot()).U, det([1 2; 2 4]))

display(cholesky(S))
C = cholesky(Symmetric(S, :L))
println(C.L, C.U, tidy(C \ b), tidy(inv(C)), tidy(det(C)), issuccess(cholesky(A; check = false)))

display(qr(tall))
Q, R = qr(tall)
println(tidy(Matrix(Q)), tidy(Q * b), tidy(Q' * b), tidy(Q[:, 3]),
        Q * R ≈ tall, Q' * Q ≈ I, size(Q))
G = qr(A, ColumnNorm())
println(G.p, tidy(G.R), G.Q * G.R ≈ A * G.P, tidy(G \ b), tidy(qr(tall) \ b))

U, σ, V = F = svd(tall)
println(tidy(U), tidy(σ), tidy(V), tidy(F \ b), size(svd(tall; full = true).U), tidy(svdvals(A)))
println((rank(A), rank([1 2; 2 4]), rank(zeros(2, 2))), tidy([cond(A), cond(A, 1)]))
println(tidy(pinv(tall)), tidy(pinv([1 2; 2 4])), tidy(pinv(b)), tidy(nullspace([1 2; 2 4])))
println(det(zeros(0, 0)), zeros(2, 0) \ ones(2), inv(zeros(0, 0)), eigvals(zeros(0, 0)))

for f in (() -> cholesky(A), () -> cholesky([1 2; 2 1]), () -> lu([0 1; 1 0], NoPivot()),
          () -> lu([NaN 1; 1 2]), () -> eigvals([Inf 1; 1 2]), () -> det(tall))
    println(try f() catch e sprint(showerror, e) end)
end
