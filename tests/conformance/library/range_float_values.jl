# Float ranges from many starts, steps and lengths hold exactly the values that Julia's do.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

fingerprint(r) = foldl((h, x) -> 31h + reinterpret(UInt64, Float64(x)), r; init = UInt64(length(r)))
starts = (0.0, 0.1, -0.7, 1 / 3, -2.5, 1e-3, sqrt(2), -100.01)
steps = (0.1, 0.25, 0.07, 1 / 3, pi / 7, 1.1)
for a in starts
    p(a, [fingerprint(a:s:a+2.1) % UInt16 for s in steps], [fingerprint(3.0:-s:a+1) % UInt16 for s in steps[2:2]])
    p([fingerprint(range(a, b, n)) % UInt16 for b in (1.0, 2pi, -0.3), n in (2, 7, 12)])
    p([fingerprint(range(a; step = s, length = 9)) % UInt16 for s in steps])
end
p(1:2.0:5, 1f0:3, 0f0:0.1:1, 0:pi, 0:pi/2:pi, 1.0:0.5, 0.0:-1.0:1.0, collect(0f0:0.1f0:0.7f0))
p(range(1.0; step = 0.0, length = 3), range(1.0; length = 3), range(; stop = 1.0, step = 0.1, length = 3))
p(range(0f0, 1f0; length = 4), collect(range(-pi, pi, 5)), collect(range(-floatmax(), floatmax(), 3)))
p(thrown(() -> 0:0.1:Inf), thrown(() -> 0:NaN), thrown(() -> range(0, 1, -1)), collect(1e-20:0.25:1))
p(reverse(0:0.1:0.35), reverse(1.0:0.0), collect((0:0.1:1)[3:2:9]), (0:0.1:1)[4:3], -(0.1:0.1:0.3))
p(collect((0:0.1:0.5) .* 3), collect((0:0.1:0.5) ./ 3), collect((0:0.1:0.5) .+ 0.2), collect(1 .- (0:0.1:0.5)))
p(collect((1:4) .* 0.1), collect((1:4) ./ 10), collect((1:3) .+ 0.1), collect((1:2:7) .- 0.7))
p((0:0.1:0.3) + (0:0.2:0.6), (0:0.1:0.3) - (1:4), collect((0:0.5:1) .* im), 2pi .* (0:0.25:1))
p(sum(0.1:0.1:1), sum(-1:0.1:2), sum(1.0:0.0), extrema(1:-0.1:0), 0.30000000000000004 in 0:0.1:1, NaN in 0:0.5:1)
p(LinRange(0, 1, 5), LinRange(0, 1, 0), LinRange(0, 1, 5)[2:3], reverse(LinRange(0, 1, 3)), LinRange(0, 1, 3) .* 2)
p(collect(LinRange(0.1, 0.7, 4)), range(0, 1 // 2; length = 3), thrown(() -> LinRange(0, 1, 1)))
p(StepRangeLen(1, 2, 3), StepRangeLen(0.1, 0.1, 3), (0:0.5:1) == [0, 0.5, 1], (1.0:3.0) == 1:3)
