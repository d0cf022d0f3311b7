# Numbers and their text, with less usual arguments.
using Printf, Test
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end
near(x) = round(x; sigdigits = 5)

p(near(sind(2^53 + 1)), near(cosd(Int128(10)^30 + 7)), near(tand(typemax(UInt))))
p(near(sind(1 + im)), typeof(@views "abc"[1:2]), real(Union{Missing,ComplexF64}))
p(attempt(mod2pi, 2^53 + 1), cot(pi), near(sinpi(1 + 2im)), near(cospi(0.5 - im)), tan(0im))
p(near((1 + 2im)^1.5f0), near(2f0^(1 + im)), near((1 // 2 + im)^0.5f0), near(2^(-0.5 + 0im)))
p(Complex(Inf, 0)^2.0, Complex(2.0, 0)^Inf, (1 + im)^-Inf, (1.0im)^Inf, Complex(1.0, -1)^0.0)
p(expm1(800.0 + 0im), near(log1p(1e308 + im)), Complex(2, 0) \ 1e300, 0.0im / (im - 1.0))
p(flipsign(im, 3), bswap(true), ispow2(2 + 0im), numerator(2 + 3im), real(Complex), big(Real))
p(attempt(^, -Inf, 0.5), attempt(nextpow, 0.5, 0.5), binomial(false, true), exponent(1 // 3))
p(gcdx(1 // 2, 1 // 3), gcdx(1 // 0, 1 // 2), gcdx(12, 18, 27), invmod(0x03), invmod(0x03, -7))
p(rationalize(0x03), rationalize(1.5 + 0.25im), rationalize(Integer, 2), Rational{Int32}(pi))
p(round(Real, 7 // 2), floor(AbstractFloat, 1 // 0), convert(Signed, big(58) // 2), typemax(pi))
p(digits(-123; base = -10), ndigits(123; base = -2), string(-5; base = -2, pad = 6))
p(reinterpret(Unsigned, 0.1), reinterpret(NTuple{2,UInt32}, 1), attempt(bitstring, 1 // 2))
p(tryparse.(ComplexF64, ("1 + -2im", "1 - -2im", "0 + +3i", "1e+2+1e-2j", "- 1im", "1+im"))...)
p(tryparse.(Complex{Int}, ("1--2im", "0x10+1im", "1 + - 2im"))...)
p(@sprintf("%#s %#s %#s %08.3i", 'b', "a\n", :a, -3.8), iterate("abc", UInt(3)))
p(bswap(Int8(-4)), floor(Float32, 1e300), ceil(Float32, 2^24 + 1), 0 // typemin(Int))
p(-(true // true), titlecase("e\u200df"))
p(div(284, typemin(Int) // 1), near(cosh(im)), near(asinh(1 + 0im)), reinterpret(Char, 1.96f0))
p(findlast([0x01, 0x02], [0x01, 0x02, 0x01, 0x02]), tryparse(VersionNumber, "x"), sinpi(missing))

@test_throws ErrorException (a = 1,).b
