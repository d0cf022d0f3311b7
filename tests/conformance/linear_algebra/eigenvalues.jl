# Eigenvalues and eigenvectors.
using LinearAlgebra
tidy(x) = round.(x; digits = 6) .+ zero(eltype(x))

S, A, turn = [4.0 2 -2; 2 10 2; -2 2 6], [1.0 2 4; 3 8 14; 2 6 13], [1.0 -2; 3 1]
for M in (S, A, turn, [2 im; -im 3], SymTridiagonal([2.0, 3, 5], [1.0, 1]), Diagonal([3, 1]))
    values, vectors = eigen(M)
    println(tidy(values), tidy(abs.(vectors)), " ", M * vectors ≈ vectors * Diagonal(values))
end
println(tidy(eigvecs(S)), tidy(eigvals(Symmetric(S), 2:3)), tidy(eigvals(A; sortby = -)))
println(tidy([eigmin(S), eigmax(S)]), tidy(eigvals(S, S + I)), tidy(eigvals(A, S)))
display(eigen([2 0; 0 1]))
T, Z = schur(A)
println(Z * T * Z' ≈ A, " ", tidy(lyap(-A, S)))
