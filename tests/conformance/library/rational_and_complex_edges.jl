# Fractions and complex numbers at infinities, mixed types and the last digit.
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end

for (x, y) in ((1 // 0, 1 // 0), (1 // 0, -1 // 0), (1 // 0, 0), (-7 // 2, 2), (5, -3 // 4), (big(1) // 3, Int8(2)))
    p((attempt(op, x, y) for op in (+, -, *, /, //, <, div, fld, mod, rem))...)
end
p(attempt(//, 1, typemin(Int)), attempt(-, 0x01 // 0x02), 0x01 // 2, Rational{Int8}(200, 400), widen(1 // 2), typemax(Rational{Int}))
p(attempt(Rational, 1e30), attempt(Rational, NaN), Rational(-Inf), Rational{Int8}(0.1), Rational{BigInt}(0.1), Rational(0.0), Rational(-2.5f0))
p(rationalize.((1e30, 1e-30, 0.1 + 0.2, sqrt(2), 0.1f0, 123.456, -1e-5, 7.0))..., rationalize(Int8, 3.14159))
p([rationalize(Float64(pi); tol = 10.0^-k) for k in 0:9], rationalize(Int16, pi), rationalize(pi), rationalize(2.7; tol = 0.5))
p([round(k // 2) for k in -3:3], round(Int, -5 // 2, RoundNearestTiesAway), attempt(round, Int, 1 // 0), (2 // 3)^-2, 8^(1 // 3))
zs = (3 + 4im, 0.7 - 1.3im, 2im, 1f0 + 3f0im, 1 // 2 + 1im, 7, 0.3)
for z in zs
    p((z / w for w in zs[1:5])..., inv(z))
end
p((1 + im) / 0, (1 + im) / (0 + 0im), 1 / complex(Inf, 1), (1e308 + 1e308im) / (1e308 - 1e308im), inv(1e-200im), sign(3 + 4im))
p(im + im, im * true, Inf * im, 1 - (1.0 + 0im), im^1, (1 + im)^2.0, (-1 + 0im)^0.5, (0im)^0.5, (1.0 + im)^-2, (0.3 + 0.7im)^7)
p(attempt(^, 1 + im, -1), log(-1 + 0im), log(0im), exp(0im), sqrt(3 + 4im), sqrt(2im), cis(pi), cispi(1), typeof(sqrt(1f0im)))
r(z) = round(z; digits = 10)
p((r(f(0.3 - 0.4im)) for f in (tan, asin, acos, atan, sinh, tanh, acosh, log2, log10, log1p, expm1, exp2, cis))..., r(im^im), r(2^(1 + im)))
p(complex(1, typemin(Int)), complex(0x01, 0x02), Complex(true, false), big(1 + im), complex(pi), (1 + 2im) // (3 - im))
p(parse(ComplexF64, "1e-3 - 2.5e+2im"), parse(Complex{Int}, "-4i"), parse(ComplexF64, "3"), parse(Rational{Int}, "6//8"))
