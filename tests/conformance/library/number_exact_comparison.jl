# Comparison and hashing agree across integers, floats, fractions and BigInts.
p(xs...) = println(join(map(repr, xs), "  "))
attempt(f, xs...) = try f(xs...) catch e; nameof(typeof(e)) end

numbers = Any[-Inf, -big(2)^70, -2.0^70, typemin(Int), -0.0, 0, false, 1 // 10, 0.1, 0.1f0, 0.5, 1 // 2,
             big(1) // 2, 2^53 + 1, 2.0^53, typemax(Int), 2.0^63, UInt64(2)^63, Int128(2)^70 + 1,
             big(2)^70 + 1, typemax(UInt128), 1 // 0, Inf32, NaN]
for x in numbers
    println(rpad(repr(x), 36), join(x < y ? '<' : x == y ? '=' : x > y ? '>' : '?' for y in numbers), " ",
            join(isless(x, y) ? '<' : isequal(x, y) ? '=' : '>' for y in numbers), " ",
            join(Int(x <= y) for y in numbers))
end
p(all(hash(x) == hash(y) for x in numbers, y in numbers if isequal(x, y)), length(Set(numbers)))
p(length(Set(hash(UInt64(2)^63 + k) for k in 0:99)), hash(2 + 0im) == hash(2.0))
p(pi > 3.141592653589793, Float32(pi) > pi, 22 // 7 > pi, 333 // 106 < pi, ℯ < pi, pi < NaN, 3 <= pi)
