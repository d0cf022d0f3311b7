# Printing and displaying arrays of every rank, in full and cut down to a small screen.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

p(zeros(0, 0, 2), zeros(Int, 2, 2, 1), zeros(Int, 1, 1, 1, 2), reshape(1:8, 2, 1, 2, 2), reshape(1:2, 1, 2, 1, 1), fill(1f0))
p([[1 2], [3 4]], [(a = 1f0,)], [1 => 1f0], [Set([1])], [Nothing], Any[[], Int[]], [zeros(0, 2)], Vector{Any}[[]])
p([()], [sin], [missing], [fill(1)], [1 / 3 2 / 3], Matrix{Any}(undef, 1, 2), Bool[1 0; 0 1], [Float32[1 2]], undef)
struct Tag
    n::Int
end
Base.show(io::IO, ::MIME"text/plain", t::Tag) = print(io, "Tag number ", t.n)
Base.show(io::IO, t::Tag) = print(io, get(io, :compact, false) ? "#" : "tag", t.n)
cycle = Any[1]
push!(cycle, cycle)
for x in Any[
    [1, 2]', [1 2; 3 4]', view([1 2; 3 4], 1, :), reshape(1:4, 2, 2), fill(1), LinRange(0, 1, 4), 0:0.5:1,
    CartesianIndices((2, 2)), [1 + 2im, -10.5 - 3im], [1 // 2, -10 // 3], [1//2 10//1; 1//30 2],
    Any[1 "a"; 2.5 :b; nothing 1=>2], [1=>2 10=>3], [(1 => 2) => 3, (10 => 2) => 3], Vector{String}(undef, 2),
    zeros(0, 2, 2), trues(0), zeros(Int, 1, 1, 1, 2), [1f10, 1f-3, NaN32], [1e10 Inf; -1e-10 NaN],
    Real[pi, 1, true, 1//2], [[1 2; 3 4]], [Dict(1 => 2)], [1 / 3;;], [1e10+1e-10im 2; 1 1], [missing 1],
    [Tag(1), Tag(2)], Any[Tag(1) 1; 2 Tag(22)], cycle,
]
    display(x)
end
screen = IOContext(stdout, :limit => true, :displaysize => (14, 40))
for x in Any[
    collect(1:100), reshape(collect(1:400), 20, 20), reshape(collect(1:40), 2, 20), reshape(collect(1:60), 30, 2),
    reshape(collect(1:24), 1, 1, 24), [collect(1:100)], LinRange(0, 1, 100), [i / j for i in 1:12, j in 1:9],
    reshape(collect(1:25), 5, 5), zeros(Int8, 12, 31), collect(1:21),
]
    show(screen, MIME"text/plain"(), x)
    println()
    show(screen, x)
    println()
end
