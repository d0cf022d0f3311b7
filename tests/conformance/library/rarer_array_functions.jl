# Reductions into an array, and other functions of arrays and numbers that scripts use less often.
line(values...) = println(join(map(repr, values), " "))
failure(f) = try f() catch e; typeof(e) end

m = [1 5 2; 3 2 8]
line(sum!([9, 9], m), sum!(abs2, zeros(1, 3), m), sum!([1, 1], m; init = false), prod!([0], m))
line(maximum!([0, 0], m), minimum!(-, [0 0 0], m), extrema!([(0, 0), (0, 0)], m), count!(isodd, [0 0 0], m))
line(any!(falses(2), m .> 7), all!(>(1), [true true true], m), failure(() -> sum!([0, 0, 0], m)))
line(findmax!([0, 0], fill(CartesianIndex(1, 1), 2), m), sum!(view(zeros(2, 2), :, 2), m))
line(cumprod!(zeros(3), [1, 2, 3]), conj!([1 + 2im]), size(insertdims(m; dims = (1, 3))))
line(promote_shape((2,), (2, 1)), failure(() -> promote_shape(m, m')), circcopy!([0, 0], [1, 2]))
line(hvncat((2, 1, 2), false, 1, 2, 3, 4), hvncat((2, 2), true, 1, 2, 3, 4), hvncat(3, 1, 2))
line(hvncat(((2, 1), (3,)), true, 1, 2, [3 4]), eachrow(m) isa RowSlices, eachcol(m) isa AbstractSlices)
line(logrange(1, 1000, 4), collect(logrange(1e-300, 1e300, 7)), collect(logrange(32, 2; length = 5)))
line(logrange(3, 3.0^30, 30) == 3.0 .^ (1:30), isfinite(logrange(1, floatmax(), 10^18)[end-1]))
line(logrange(1, 2, 1000)[500], logrange(1f0, 10f0, 3)[2], failure(() -> logrange(0, 1, 3)))

near(xs...) = line(round.(xs; sigdigits = 13)...)
near(asec(2), acsc(2), acot(2), asech(0.5), acsch(2), acoth(2), secd(60), cscd(30), cotd(45), acotd(1))
near(cosc(0.001), cosc(0.4), cosc(2.5), ∜16, rem2pi(7pi / 4, RoundNearest), rem2pi(1, RoundUp))
line(nextprod((2, 3), 105), nextprod([5], 1), issubnormal(1e-310), @evalpoly(2, 1, 2, 3), isunordered(NaN))
line(hton(0x0102), ltoh(0x0102), ntoh(hton(1.5)), ENDIAN_BOM)
