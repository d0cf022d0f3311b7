# Broadcasting over matrices with a structure, changing them, and solving long systems with them.
using LinearAlgebra

D, U = Diagonal([1.5, 100.25]), UpperTriangular([1.234 5.678; 9 10.111])
display(round.(U; digits = 1))
display(D .* 2 .+ D)
display(D .+ 1)
display(D * U)
println(D .* [1, 2], D * D, sqrt(Diagonal([4, 9])), kron(D, I(2)), D \ D)

for change in (() -> D[1, 2] = 1, () -> U[2, 1] = 1, () -> Symmetric([1 2; 3 4])[1, 2] = 0,
               () -> D[3, 3], () -> D \ [1, 2, 3], () -> inv(Diagonal([1, 0])),
               () -> UpperTriangular([1 2 3]), () -> Tridiagonal([1], [1, 2, 3], [1, 2]))
    println(try change() catch e nameof(typeof(e)) end)
end
D[1, 2] = 0
D[2, 2] = 7
U .*= 2
println(D, U, parent(U))
println([Diagonal([1, 2]), Diagonal([1.5, 2])],
        convert(Symmetric{Float64,Matrix{Float64}}, Symmetric([1 2; 3 4])))
println(eigvecs(LowerTriangular([1.0 0; 2 3])), copyto!(Symmetric(zeros(2, 2)), Symmetric(U)))

n = 2000
K = SymTridiagonal(fill(2.0, n), fill(-1.0, n - 1))
x = K \ ones(n)
println(round(x[n÷2]), " ", K * x ≈ ones(n))
F = lu(Tridiagonal([4 // 1, 5, 9], [1 // 1, 2, 3, 1], [1 // 1, 1, 2]))
println(F.L, F.U, F.p, F \ [1, 2, 3, 4], det(F))
