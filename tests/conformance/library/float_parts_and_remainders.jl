# Float functions that the library computes itself, over awkward and scattered arguments.
const EDGES = [0.0, -0.0, 1.0, -1.0, 0.1, 0.3, -2.5, 3.0, 1e-310, 5e-324, floatmin(), 1e300,
               floatmax(), 2.0^53, 1e17, Inf, -Inf, NaN]
scattered(i) = ldexp(sin(i), i % 120 - 60)
digest(xs) = foldl((h, x) -> 31h + (isnan(x) ? 1 : reinterpret(Int, Float64(x))), xs; init = 0)

const XS = [EDGES; round.(scattered.(1:60); sigdigits = 9, base = 2)]
const NARROW = Float32.(XS)
for f in (rem, min, max), xs in (XS, NARROW)
    println(f, " ", digest(f(x, y) for x in xs, y in xs))
end
for xs in (XS, NARROW)
    println(digest(eps.(xs)), " ", digest(significand.(xs)), " ", digest(first.(frexp.(xs))))
    println(sum(last.(frexp.(xs))), " ", sum(exponent, filter(x -> isfinite(x) && x != 0, xs)))
    println(digest(ldexp(x, n) for x in xs, n in (-2000, -1074, -1023, -1022, -140, 3, 1023, 1024)))
end
println(all(hypot(m^2 - n^2, 2m * n) == m^2 + n^2 for m in 2:60 for n in 1:m-1))
println((hypot(1e300, 1e300), hypot(3e-320, 4e-320), hypot(Inf, NaN), hypot(0.0, -0.0)))
println((hypot(3f30, 4f30), hypot(1, 1), hypot(NaN, 1)))

println((sind.((0, 30, 90, 150, 180, -210, 270, 360, -0.0)), cosd.((0, 60, 90, 120, 180, 270))))
println((tand.((0, 45, 90, 135, 180)), sind(30f0), sind(360.0 * 2^45 + 90), sind(1e300)))
println((sinpi.((0.5, 1.0, -1.0, 1.5, 1e300)), cospi.((0.5, 1.0, 2.0^52 + 1))))
println(all(isapprox(sind(x), sin(deg2rad(x)); atol = 2e-15) for x in -400:0.37:400))
println(all(isapprox(cospi(x), cos(π * x); atol = 2e-15) for x in -2:0.003:2))
