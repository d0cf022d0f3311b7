# BigInt arithmetic across limb boundaries and signs, with BigInt and Int operands.
const INTS = [0, 1, -1, 7, -10, typemax(Int), typemin(Int)]
const BIGS = [big.(INTS); big(2)^64; big(2)^64 - 1; 1 - big(2)^128; big(2)^128; -big(10)^40]
digest(xs) = foldl((h, x) -> mod(31h + x, 10^18 + 9), xs; init = big(0))

for op in (+, -, *)
    println(op, " ", digest(op(x, y) for x in BIGS, y in BIGS), " ",
            digest(op(x, n) for x in BIGS, n in INTS), " ",
            digest(op(n, x) for x in BIGS, n in INTS))
end
for op in (div, rem, mod)
    println(op, " ", digest(op(x, n) for x in BIGS, n in INTS[2:end]))
    println(try op(big(1), 0) catch e; typeof(e) end)
end
println(all(x - x == 0 && x + -x == big(0) && (x + y) - y == x for x in BIGS, y in BIGS))
println(all(hash(x * 1) == hash(x) && x * 0 == big(0) for x in BIGS))
println([ndigits(x; base) for x in BIGS, base in (2, 3, 10, 16, 100)])
println(all(ndigits(big(10)^k) == k + 1 && ndigits(big(10)^k - 1) == k for k in 1:200))
println((digits(-big(120)), digits(-120), digits(typemin(Int8); base = 2), digits(0xff; base = 0x10)))
println((ndigits(0; base = 2, pad = 0), ndigits(typemin(Int); base = 2), digits(true)))

println(sum(big(1) // i for i in 1:30))
println((1 // 6 + 1 // 3, 1 // 6 - 1 // 6, 5 // 12 - 1 // 4, 1 // 0 + 1 // 2, 1 // 2 - 1 // 0))
println(try 1 // 0 - 1 // 0 catch e; typeof(e) end)
println(try 1 // 2^40 + 1 // (2^40 - 1) catch e; typeof(e) end)
