# Broadcasting over every kind of operand, into every kind of destination.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

A = [1 2 3; 4 5 6]
p(fill(1) .+ 1, Ref(1) .+ 1, () .+ 1, Any[] .+ 1, [1, missing] .> 1, typeof(Any[1] .> 1), (1,) .+ [1 2], 'a' .+ (0, 1))
p(A .+ reshape([10, 20], 1, 1, 2), A' .* [1 -1], view(A, 1, :) .+ view(A, :, 1)', view(A, 1:1, :) .+ [0, 10], (1:2) .* (1:3)')
p((x -> x > 4 ? "big" : x).(A), (x -> x == 6 ? nothing : x).(A), (x -> x == 5 ? 0.5 : x > 2).(A), typeof.([1, 2.0]), eltype.(([1], ["a"])))
p(Set([1]) .+ 1, (x for x in 1:2) .* 2, reduce(.+, [[1], [2]]), map(.-, [[1, 2]]), clamp.(A, 2, 5), muladd.(1:2, 2, (3, 4)))
p([0, 2] .!= 0 .&& 4 .÷ [0, 2] .== 2, convert.(Float32, 1:2), zip(1:2, "ab") .|> first, string.(nothing, 1:2), Symbol.(["a"]))
struct Scale
    by::Int
end
Base.broadcastable(s::Scale) = Ref(s)
apply(s::Scale, x) = s.by * x
struct Opaque end
p(apply.(Scale(2), [1, 2]), apply.(Scale(2), 3), thrown(() -> tuple.(Opaque(), [1])), thrown(() -> (1, 2) .= 0))
B = [1 2; 3 4]
B .= B'
v = collect(1:5)
v .= view(v, 5:-1:1) .+ v[1]
p(B, v)
B .= B .- view(B, 1:1, :)
@views v[2:end] .-= v[1:end-1]
p(B, v)
rows = [[1, 2], [3]]
rows[1] .= 0
table = Dict(:k => [1, 2])
table[:k] .*= 3
cell = fill(1)
cell .= 5
column = zeros(Int, 2)
column .= [1; 2;;]
p(rows, table, cell, column, thrown(() -> column .= [1 2]), broadcast!(() -> 7, zeros(1, 2)))
x = [1.0, 4.0]
p(@.(x > 2 && x < 5), @.(1 < x <= 4), @.(ifelse(x > 2, -x, x^2)), @.(x[1:2] * $maximum(x)), @.(round(x / 3; digits = 1)))
y = zeros(3)
@. y[2:3] = 2x + 1
@. y[y > 5] *= -1
p(y)
