# Products of two square matrices of floats. They hold small whole numbers, so the result is exact.
using LinearAlgebra

run_kernel(a, b) = sum(_ -> round(Int, tr(a * b)), 1:5)

function main(arg)
    BLAS.set_num_threads(1)
    n = parse(Int, arg)
    a = [Float64((i * j) % 7) for i in 1:n, j in 1:n]
    b = [Float64((i + 3j) % 11) for i in 1:n, j in 1:n]
    checksum = run_kernel(a, b)
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(a, b) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "1000" : ARGS[1])
