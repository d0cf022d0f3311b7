attempt(f) = try f() catch e; typeof(e) end

# Every finite value survives widening, and each tie between neighbours goes to the even one.
finite = [reinterpret(Float16, bits) for bits in 0x0000:0x7bfe]
println(all(x -> Float16(Float32(x)) === x, finite), " ", issorted(finite))
tie(x) = (Float64(x) + Float64(nextfloat(x))) / 2
println(all(x -> iseven(reinterpret(UInt16, Float16(tie(x)))), finite[1:7:end]),
        all(x -> Float16(nextfloat(tie(x))) === nextfloat(x), finite[1:7:end]),
        all(x -> parse(Float16, string(x)) === x, finite[1:97:end]))

values = Float16[0, -0.0, 0.1, -2.5, 999.5, 1000, 1234, 65519, 65520, 6.1e-5, 3e-8, 2e-8, NaN]
println(values, " ", Any[Float16(0.3), -Inf16, NaN16], " ", "$(Float16(1.5))")
display(Float16[1 2.5; 3 1000])
println((floatmax(Float16), floatmin(Float16), eps(Float16), maxintfloat(Float16), typemin(Float16)))

a, b = Float16(2.5), Float16(0.3)
println([f(a, b) for f in (+, -, *, /, ^, rem, mod, div, min, hypot, atan, copysign)])
println([f(b) for f in (sqrt, exp, log, sin, tanh, inv, round, ceil, eps, prevfloat, significand)])
println((a + 1, a * 2.0, a / 2f0, a + 1 // 2, a * π, true * a, a^-2, fma(a, b, a), frexp(a)))
println((a == 2.5, b == 0.3, Inf16 > 100_000, Float16(2048) == 2049, b < 1 // 3, isless(a, NaN16)))
println((round(Int, a), attempt(() -> Int(a)), attempt(() -> UInt8(Float16(256))), Int(2a)))
println((Float16(1 // 3), Float16(big"0.1"), Float16(10^18), Dict(2.5 => 1)[a], bitstring(a)))
println((tryparse(Float16, "0.1"), tryparse(Float16, "x"), attempt(() -> sqrt(-a))))
println(collect(Float16(0):Float16(0.1):Float16(0.5)), " ", sum(fill(b, 8)), " ", sort(values[1:4]))
println(ComplexF16(1, 2) * ComplexF16(a, b), " ", [ComplexF16(1, 2)], " ", typeof(rand(Float16)))
io = IOBuffer()
println(write(io, a, b), " ", read(seekstart(io), Float16), " ", reinterpret(UInt16, [a, b]))
