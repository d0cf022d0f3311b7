# BigFloat: text, arithmetic and functions.

attempt(f) = try f() catch e nameof(typeof(e)) end

for x in (big"1.5", big"100000.0", big"1e6", big"123456.7", big"0.0001", big"0.00001", big(0.1),
          -big(0.0), big(NaN), big(-Inf), big(pi), BigFloat(0.1; precision = 10), big(2.0)^100)
    println(x, " ", repr(x; context = :compact => true))
end
display([big"1.5" big(pi); 1e10 2])
println([big"1_0.5", big(1) / 3], " ", complex(big(1.0), 2))

# Mixed arithmetic
third = big(1) / 3
println.((third + 1, 1 - third, 2.5 * third, third / big(7), 2 / third, third + 1 // 2, third^-2,
          big(2)^0.5, big(2)^-1, sqrt(big(2)), big(3) * 1.0f0, float(big(1) // 3),
          2 * big(pi) - pi))
println(map(typeof, (float(big(1)), big(1) * pi, widen(1.0), big(1) + 1.0im, 2.0^big(3))))
println((7.5 % big(2), mod(big(-7.5), 2), rem(big(7.0), 2, RoundNearest), fld(big(7.5), 2)))
println(fma(third, big(3), -1), " ", factorial(big(5.0)), " ", hypot(big(3.0), 4))

setprecision(80) do
    x = big"0.75"
    for f in (cbrt, exp, exp2, exp10, expm1, log, log2, log10, log1p, sin, cos, tan, sec, asin,
              acos, atan, sinh, cosh, tanh, asinh, atanh, sinpi, cospi)
        println(f, " ", f(BigFloat(x)))
    end
end
z = complex(big"0.5", big"-1.25")
println([isapprox(g(f(z)), z; atol = 1e-70) for (f, g) in
         ((log, exp), (sqrt, w -> w^2), (asin, sin), (acos, cos), (atan, tan), (asinh, sinh),
          (acosh, cosh), (atanh, tanh))])
println([f(z) ≈ f(ComplexF64(z)) for f in (log, sqrt, asin, acos, atan, asinh, acosh, atanh)])
println(map(attempt, (() -> sqrt(big(-1.0)), () -> log(big(-1.0)), () -> sin(big(Inf)),
                      () -> Int(big(1.5)), () -> round(Int, big(1e30)), () -> BigInt(big(Inf)),
                      () -> BigFloat("abc"), () -> setprecision(0), () -> exponent(big(0.0)))))
