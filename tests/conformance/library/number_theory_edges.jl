# Number theory and digits on every kind of integer.
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end

for T in (Int8, UInt8, Int, UInt64, Int128, BigInt)
    p(gcd(T(84), T(36)), attempt(lcm, T(12), T(50)), gcdx(T(120), T(23)), invmod(T(3), T(101)), powermod(T(7), 100, T(127)))
    p(isqrt(T(120)), isqrt(T(121)), factorial(T(5)), attempt(binomial, T(10), T(5)), digits(T(120)), ndigits(T(100); base = 3))
    p(nextpow(2, T(33)), prevpow(2, T(33)), ispow2(T(64)), string(T(99); base = 62, pad = 3), parse(T, " 0x7f "))
end
p(isqrt(typemax(UInt128)), isqrt(typemax(Int128)), isqrt(typemax(UInt64)), isqrt(0xff), isqrt(3))
p(attempt(gcd, typemin(Int), 0), gcd(typemin(Int), 6), gcd(-4, 0x06), gcd(12, 18, 27), lcm(2, 3, 4), attempt(gcd, 1.0, 2.0))
p(gcdx(0, 0), gcdx(-4, 6), gcdx(-4, 0), invmod(3, -7), invmod(-3, 7), powermod(2, 3, -5), attempt(powermod, 2, 0, 0))
p(powermod(Int128(3), Int128(10)^30, Int128(10)^37 + 1), powermod(big(2), 100, 7), powermod(2, -1, big(7)))
p(binomial(2.5, 2), binomial(-2, 3), binomial(big(-2), 3), binomial(5, -1), binomial(typemax(Int), 1), factorial(Int128(33)))
p(nextpow(3, 10), nextpow(10, 1000), nextpow(2, 5.5), nextpow(10, 0.5), nextpow(1.5, 5), prevpow(10, typemax(Int)), prevpow(3, 1))
p(digits(0xff; base = 16), digits(typemin(Int))[end], digits(0; pad = 0), digits(big(-1234); base = 100), digits(UInt8, 258; base = 256))
p(string(0; pad = 0), string(typemin(Int128)), string(true; pad = 3), string(big(-255); base = 16, pad = 4), bitstring('a'))
p(Float64(big(2)^100 + big(2)^47), Float64(big(2)^100 + big(2)^47 + 1), Float32(-big(2)^200), Float64(big(10)^400 // (big(10)^399 * 3)))
p(big(-5) % UInt8, (-big(2)^64 - 1) % Int128, 2^big(70), big(-1)^(big(10)^30 + 1), big(5) >> 1000, big"0x1f", big"-1_000")
p(attempt(parse, Int8, "-129"), tryparse(Int, "- 1"), tryparse(Int, "0x"), tryparse(Int, "\u00a01"), parse(Int, '7'), attempt(parse, Int, 'a'))
p(tryparse(Float64, "1e400"), tryparse(Float64, "0x1p3"), tryparse(Float32, "1e39"), tryparse(Float64, "1\0"), tryparse(BigInt, "-"))
