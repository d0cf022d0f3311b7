# A vector grown and shrunk at both ends and in the middle agrees with a tuple doing the same.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

function exercise(v, item)
    state = 1
    for round in 1:600
        state = state * 48271 % 2147483647
        n, x = length(v), item(round)
        i = state ÷ 16 % (n + 1) + 1
        choice = state % 11
        choice <= 1 ? push!(v, x) : choice <= 3 ? pushfirst!(v, x) : choice == 4 ? insert!(v, i, x) :
        choice == 5 ? splice!(v, i:i-1, [x, x]) : i > n ? append!(v, [x]) : choice == 6 ? pop!(v) :
        choice == 7 ? popfirst!(v) : choice == 8 ? deleteat!(v, i) : choice == 9 ? splice!(v, i) :
        prepend!(v, v[i:min(i + 1, n)])
    end
    return length(v), v[1:7:end]
end
p(exercise(Int[], identity))
p(exercise(String[], string))
p(exercise(falses(0), isodd))
names = ["a", "b", "c"]
pop!(names)
p(resize!(names, 3), thrown(() -> resize!([1], -1)), sizehint!([1], 100), empty!(Any[1]))
p(thrown(() -> deleteat!([1, 2], 3)), thrown(() -> deleteat!([1, 2], [1, 1])), thrown(() -> deleteat!([1, 2], [true])))
p(deleteat!([1, 2], 5:4), deleteat!([1, 2, 3], (1, 3)), deleteat!(collect(1:6), 2:2:6), keepat!([1, 2, 3], [true, false, true]))
p(thrown(() -> popat!([1], 2)), thrown(() -> last(Int[])), thrown(() -> push!([1 2], 3)), thrown(() -> insert!([1], 0, 1)))
p(append!([1], x^2 for x in 2:3), append!(Char[], "ab"), append!([1.0], [2 3]), append!([1], 2), prepend!([1], [2], (3, 4)))
v = [1, 2, 3]
p(append!(v, view(v, 1:2)), prepend!(v, v), splice!(v, 1:8, 0), v, pushfirst!(v))
p(copyto!([1, 2, 3], (7, 8)), copyto!(zeros(2, 2), 1:3), thrown(() -> copyto!([1], [1, 2])), thrown(() -> copyto!([1], (1, 2))))
p(copyto!(v, 2, v, 1, 2), copy!(Float64[], 1:2), fill!([1.0 2.0], 3), circshift!([1, 2, 3], 1), reverse([1, 2, 3], 2))
flat = [1, 2, 3, 4]
grid = reshape(flat, 2, 2)
grid[1] = 0
p(flat, vec(grid) == flat)
