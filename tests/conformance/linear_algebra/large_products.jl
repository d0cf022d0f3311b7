# Products that go to OpenBLAS agree with exact ones, whatever the operands' layout.
using LinearAlgebra

numbers(m, n) = [mod(7i + 3j^2, 11) - 5 for i in 1:m, j in 1:n]
A, B, v = numbers(40, 30), numbers(30, 40), numbers(30, 1)[:]
for T in (Float32, ComplexF64)
    unit = T <: Real ? 1 : 1 + 2im
    P, Q, w = A * unit, B * unit, v * unit
    p, q = T.(P), T.(Q)
    println(T, " ", Int[p * q == P * Q, p * Q == P * Q, q' * p' == Q' * P', p' * p == P' * P,
                        p * transpose(p) == P * transpose(P), p * T.(w) == P * w,
                        view(p, 2:39, :) * view(q, :, 1:2:40) == P[2:39, :] * Q[:, 1:2:40],
                        p * view(T.(w), 30:-1:1) == P * reverse(w),
                        mul!(ones(T, 40, 40), p, q, 2, 3) == 2P * Q .+ 3,
                        mul!(fill(T(NaN), 40), q', T.(w)) == Q' * w])
end
noisy = sin.(numbers(50, 37))
println(issymmetric(noisy' * noisy), " ", issymmetric(noisy * noisy'))

a, b = float(A[1:2, 1:3]), float(B[1:3, 1:2])
println(BLAS.gemm!('N', 'N', 2.0, a, b, 1.0, ones(2, 2)), BLAS.gemm('T', 'T', a, b))
println(BLAS.gemv('N', a, [1.0, 2.0, 3.0]), BLAS.axpy!(2.0, [1.0, 2.0], [1.0, 1.0]))
println((BLAS.dot(2, [1.0, 2.0, 3.0], 2, [4.0, 5.0], 1), BLAS.nrm2([3.0, 4.0]), BLAS.asum(a)))
BLAS.set_num_threads(1)
println((BLAS.get_num_threads(), Float32 <: BLAS.BlasFloat, LinearAlgebra.BlasInt))
println(try BLAS.gemm!('N', 'N', 1.0, a, a, 0.0, ones(2, 2)) catch e typeof(e) end)
