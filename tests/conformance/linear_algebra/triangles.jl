# Triangular and symmetric matrices act as their dense forms do.
using LinearAlgebra

M = [4.0 2 3; 4 5 6; 7 8 10]
for X in (UpperTriangular(M), UnitLowerTriangular(M), Symmetric(M, :L))
    display(X)
    A, v = Matrix(X), [1.0, -2, 4]
    println(X, " ", nameof(typeof(X')), " ", nameof(typeof(X - I)), " ", nameof(typeof(inv(X))))
    println(Int[X * v == A * v, M * X == M * A, X \ v ≈ A \ v, det(X) ≈ det(A)])
end
