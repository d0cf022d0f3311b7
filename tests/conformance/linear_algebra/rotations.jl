# Givens rotations, and the factorizations that reflections and rotations make or change.
using LinearAlgebra
tidy(x) = round.(x; digits = 8) .+ zero.(x)
line(values...) = println(join(map(tidy, values), " "))

for (f, g) in ((3.0, 4.0), (-3.0, 4.0), (-4.0, 3.0), (0.0, -2.0), (-2.0, 0.0)), (i, j) in ((1, 2), (2, 1))
    G, r = givens(f, g, i, j)
    line(G.i1, G.c, G.s, r, G * (i < j ? [f, g] : [g, f]))
end
G, r = givens([1.0 + 2im, 0, 3 - im], 1, 3)
line(G.c, G.s, r, G * [1.0 + 2im, 0, 3 - im], G[3, 1], G[2, 2])

A = [4.0 1 2 3; -1 3 0 5; 2 7 1 1; 1 1 -2 6]
G, H = givens(A, 1, 3, 1)[1], givens(A, 2, 4, 2)[1]
line(G * A * G', (G * H) * A, rmul!(copy(A), G), (H * G)' * A)
line(rotate!([1.0, 2], [3.0, 4], 0.6, 0.8)..., reflect!([1.0, 2], [3.0, 4], 0.6, 0.8)...)

for M in (A, Symmetric(A), Symmetric(A, :L), triu(A))
    F = hessenberg(M)
    println(nameof(typeof(F.H)), " ", F.Q * F.H * F.Q' ≈ M)
    line(Matrix(F.H), Matrix(F.Q), det(F), (F + 2I) \ ones(4))
end
display(2 * UpperHessenberg([1 2 3; 4 5 6; 7 8 9]))

L, Q = lq(A[1:2, :])
line(L, Matrix(Q), L * Q, lq(A[1:2, :]) \ [1.0, 2], Q * ones(4))
