# BigFloat: precision, rounding, conversion, comparison and constants.
using Printf

attempt(f) = try f() catch e nameof(typeof(e)) end
third = big(1) / 3

# Precision and rounding
short = BigFloat(1 // 3; precision = 20)
println(map(precision, (short, BigFloat(short), short + 1, nextfloat(short), deepcopy(short))))
println(setprecision(() -> precision(BigFloat), BigFloat, 30; base = 10), " ", precision(BigFloat))
println(attempt(() -> setprecision(() -> error(), 64)), " ", precision(BigFloat))
println((short, BigFloat(1 // 3, RoundDown; precision = 20), BigFloat(pi, RoundUp; precision = 20)))
println(setrounding(() -> big(1) / 3, BigFloat, RoundDown) == prevfloat(third), rounding(BigFloat))
println((eps(BigFloat), eps(big(4.0)), floatmax(BigFloat), floatmin(BigFloat)))
println([round(big(x), mode) for x in (2.5, -2.5) for mode in
         (RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp, RoundUp, RoundDown, RoundToZero)])
println(round(big(pi); digits = 5), " ", floor(BigInt, big(pi) * big(10)^40))
println((frexp(big(8.0)), significand(big(12.0)), modf(big(-1.5)), ldexp(big(3.0), -2)))

# Conversion, comparison and hashing are exact.
println((Float64(big(pi)), Float64(big(pi), RoundUp), Float32(third), trunc(UInt8, big(-0.5))))
println((Rational(big(1.5)), rationalize(big(pi)), rationalize(BigInt, big(pi); tol = 1e-20)))
println((third == 1 // 3, third > 1 // 3, big(0.1) == 0.1, big(2.0)^300 < big(2)^300 + 1))
println((big(pi) < pi, nextfloat(big(pi)) > pi, big(NaN) < 1, isless(big(-0.0), big(0.0))))
println((min(big(0.0), big(-0.0)), max(big(NaN), big(1.0)), sort(big.([2.0, NaN, -1.0]))))
println([hash(BigFloat(x)) == hash(x) for x in
         (3, 0.1, -0.0, NaN, big(3)^100, (big(2)^80 + 1) // 4)])
println(collect(big(1.0):0.5:2), collect(range(big(0.0), 1; length = 3)))
println((parse(BigFloat, " 1.5 "), tryparse(BigFloat, ""), tryparse(BigFloat, "1x"),
         parse(BigFloat, "0x1p3"), parse(BigFloat, "101.1"; base = 2)))
@printf("%.40f %e %g %10.3f %d %.40g\n", big(pi), big(pi), big(pi), -big(pi), big(2.0)^80, big(pi))
@printf("%.0f %.2f %.3e %f %g\n", big(2.5), big"1e-30", big"1e400", big(Inf), big(0.0))

# Other constants
using Base.MathConstants
Base.@irrational root2 sqrt(big(2))
for c in (ℯ, golden, eulergamma, catalan, root2)
    println(c, " ", Float64(c), " ", big(c), " ", Float64(c) < c, " ", 1 // 1 < c)
end

# Numbers keep their digits across collections, and MPFR can write to them.
kept = [sqrt(big(n)) for n in 1:200]
GC.gc()
println(sum(abs2, [sqrt(big(n)) for n in 1:200] .- kept))
out = BigFloat()
ccall((:mpfr_gamma, :libmpfr), Int32, (Ref{BigFloat}, Ref{BigFloat}, Int32), out, big(6.0), 0)
println(out)
