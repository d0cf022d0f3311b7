# Solutions of a dense system of floats, which are the numbers from 1 on.
using LinearAlgebra

run_kernel(a, b) = sum(_ -> round(Int, sum(a \ b)), 1:10)

function main(arg)
    BLAS.set_num_threads(1)
    n = parse(Int, arg)
    a = [sin(i * j + i) for i in 1:n, j in 1:n] + n * I
    b = a * collect(1.0:n)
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
