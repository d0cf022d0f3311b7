# Every integer operator on mixed widths and signs, at the edges of each type.
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end

samples = Any[true, Int8(-128), 0xff, Int32(-7), 0, 3, typemin(Int), typemax(UInt64), Int128(-2)^100]
for op in (+, *, &, div, rem, mod, fld, cld, ==, <, <=, max, gcd)
    println(op)
    for x in samples
        p((attempt(op, x, y) for y in samples[2:2:end])..., attempt(op, x, -1))
    end
end
for T in (Bool, Int8, UInt16, Int64, UInt64, UInt128, Float32, BigInt)
    p((attempt(T, x) for x in samples)...)
end
for mode in (RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp, RoundFromZero, RoundUp)
    p([div(x, 2, mode) for x in -5:5], [div(x, -3, mode) for x in -4:4])
end
p(1 << 0x03, -8 >> big(1), 1 << typemax(UInt64), 0x80 >>> Int8(-1), true << 0x02)
p(clamp(300, Int8), clamp(5, 1:3), widemul(typemax(Int), 2), fld1(7, 3), mod1(0x07, 0x07))
