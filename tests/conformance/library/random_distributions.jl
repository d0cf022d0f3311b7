# Random choices are uniform and cover their whole source, whatever the stream.
using Random
p(xs...) = println(join(map(repr, xs), "  "))
near(x, expected, tolerance) = abs(x - expected) < tolerance

Random.seed!(1)
normal = randn(20_000)
p(near(count(x -> abs(x) < 1, normal) / 20_000, 0.6827, 0.02), near(count(>(2), normal) / 20_000, 0.0228, 0.007))
p(near(count(x -> x < 2^62, rand(UInt64(0):3 * UInt64(2)^62, 3000)) / 3000, 1 / 3, 0.05))
p(extrema(rand(typemin(Int8):typemax(Int8), 5000)), sort(unique(rand(big(2)^80:big(2)^80+2, 100))) .- big(2)^80)
p(maximum(rand(big(0):big(2)^70, 50)) > big(2)^69, maximum(rand(UInt128, 50)) > UInt128(2)^127, isvalid(rand(Char)))
p(map(typeof, (rand((2, 3)), rand(Int, (2, 3)), rand(1:3, (2, 2)), rand((1, 2.0), 2), rand("ab", 2), rand(Set([1]), 1))))
p(map(typeof, (rand(ComplexF64), randn(Float32, 2), randn((2, 3)), randperm(Int8(3)), rand(0x01:0x02), bitrand(3))))
p(rand!(zeros(Int, 3), 4:4), size(shuffle([1 2; 3 4])), randstring(0), randstring(UInt8[0x61], 2))
