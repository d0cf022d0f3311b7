# Searching and comparing give the same answers wherever in a long array the difference is.
for T in (Int8, UInt16, Int, Float32, Float64), n in (1, 64, 65, 66, 129, 300)
    answers = map(unique([1, n ÷ 2 + 1, max(n - 1, 1), n])) do at
        v = ones(T, n)
        v[at] = 0
        (0 in v, 2 in v, findfirst(==(0), v), findnext(<(1), v, at + 1), findfirst(iszero, v),
         all(>(0), v), any(isnan, v), v == ones(T, n), isequal(v, copy(v)), v == Float64.(v))
    end
    println(T, " ", n, " ", answers)
end
with(x) = [fill(1.0, 100); x]
println((with(NaN) == with(NaN), isequal(with(NaN), with(NaN)), with(0.0) == with(-0.0),
         isequal(with(0.0), with(-0.0)), NaN in with(NaN), findfirst(isequal(NaN), with(NaN))))
println(findfirst(==(3), reshape(1:400, 20, 20) .% 150 .+ 0), reshape(zeros(6), 2, 3) == zeros(3, 2))

for items in ([3, 1, 3, 2], (1:500) .^ 2 .% 37 .- 9, [typemin(Int); 1:20; typemax(Int); 5],
              [0.0, -0.0, NaN, NaN], ["b", "a", "b"], Int[])
    println(unique(items))
end
println(BitSet([70, -200, 3, 70]), union!(BitSet(500), [1, 1000]))
println(sort(Any[(7i) % 50 for i in 1:60]; rev = true), sort!(Any[i % 3 == 0 ? 1.5 : i for i in 1:50]))
println([gcd(a, b) for a in (-12, 35, 1 << 40, typemax(Int)), b in (18, -49, 3 << 35)])
println([round(x; digits) for x in (2.5e-7, 1234.56789, -0.001, 1e300, Inf), digits in (0, 2, 15, 16)])
println(sum(skipmissing([i % 3 == 0 ? missing : i for i in 1:5000])))

text = "née a1 aa22 " ^ 5000
for _ in 1:3  # by when the patterns have machine code
    println((count(r"a+\d", text), count(==('a'), text), count('é', text), length(split(text, r"\s")),
             occursin(r"^(n|é|e| |a|\d){1,}$", text[1:2599]), startswith(text, r"\w+ ")))
end
