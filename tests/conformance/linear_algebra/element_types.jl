# Numbers that LAPACK has other routines for, or none.
using LinearAlgebra

whole, b = [4 2 -2; 2 10 2; -2 2 6], [1, 2, 4]
exact = whole .// 1
println(exact \ b, inv(exact), det(exact), " ", det(big.(whole) * big(10)^20), lu(exact).U)
for T in (ComplexF32, BigFloat)
    A = T <: Real ? T.(whole) : T.(whole + [0 im 0; -im 0 0; 0 0 0])
    tall = A[:, 1:2]
    x, (Q, R), C = A \ b, qr(tall), cholesky(A)
    println(eltype(x), Int[A * x ≈ b, A * inv(A) ≈ I, Q * R ≈ tall, C.L * C.U ≈ A, C \ b ≈ x,
                           det(C) ≈ det(A), tall \ b ≈ (tall' * tall) \ (tall' * b)])
end
hilbert = [1 / big(i + j - 1) for i in 1:8, j in 1:8]
println(round.(BigInt, inv(hilbert)[8, :]), norm(big.([1, 1])))

# Integers are factored as floats, whatever they divide. A triangle needs no factoring.
for a in ([2 1; 1 3], [2 1; 0 3], [2 0; 0 3], [2 1; 1 3; 0 1]), T in (Rational{Int}, Float32)
    print(eltype(a \ ones(T, size(a, 1))), " ")
end
println()
