# Each shape of product has a loop of its own, which must agree with the definition.
grid(T, m, n) = T[mod(7i + 3j * j, 11) - 5 for i in 1:m, j in 1:n]

function is_product(c, a, b)
    for i in axes(a, 1), j in axes(b, 2)
        total = 0.0
        for k in axes(a, 2)
            total += a[i, k] * b[k, j]
        end
        c[i, j] == total || return false
    end
    return size(c) == (size(a, 1), size(b, 2))
end

for (m, depth, n) in ((3, 3, 3), (7, 5, 9), (8, 1, 4), (9, 1, 3), (19, 33, 3), (21, 1100, 6))
    a, b, flipped = grid(Float64, m, depth), grid(Float64, depth, n), grid(Float64, depth, m)
    println(is_product(a * b, a, b), " ", is_product(flipped' * b, permutedims(flipped), b))
end
println([-0.0 0; 0 0] * [1.0 0; -0.0 0], [-0.0;;] * [1.0;;])
