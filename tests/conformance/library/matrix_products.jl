# Products of matrices, vectors and their transposes, for several element types.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

using LinearAlgebra
x, y = [1, 2], [3.0, 4.0]
A = [1 2; 3 4]
p(x', transpose(x), x' * 2, 2x' * y, -x', x' + x', x' * A, copy(x'), x' .* 2, x .* y', x'', copy(A'))
p(x' * y, transpose(x) * y, x * [1 2], A' * x, [1 2] * x, x' * A' * x, x ⋅ y, dot(x, A, x), dot((1, 2), (3, 4)))
p(Any[1 2] * x, Int8[1 2] * Int8[1, 2], [true false; true true]^2, [0.5 0; 0 2]^3, [1im 0; 0 1]^2, big.(A)^40)
p(thrown(() -> [1 2]^2), thrown(() -> x' * x'), thrown(() -> dot(x, [1])), thrown(() -> A .+ [1 2 3]))
B = [(3i + j) % 7 - 3.0 for i in 1:5, j in 1:11]
p(B * B', view(B, 2:3, :) * B[1, :], reshape(1:6, 2, 3) * (1:3), [-0.0 0.0] * [1.0, -1.0], zeros(0, 2) * A)
p([[1, 2], [3, 4]] * 2, [[1], [2]] + [[3], [4]], A // 2, 2 \ x, fill(1) + fill(1), [1, 2] + [1; 2;;], trues(2) + trues(2))
p([1im, 2]' * [1im, 2], [1im, 2]' * A, isone(A^0), iszero(A - A), [x'; x'], [x' x'], sum(x'), collect(x'), size(x', 2))
p([1.0, 2] ≈ [1, 2 + 1e-9], [1, 2] ≈ [1, 3], isapprox([0.0], [1e-3]; atol = 0.01), [Inf] ≈ [Inf], Float32[1] ≈ [1.0001])
