# What Base exports works with no `using`.
tidy(x) = round.(x; digits = 6) .+ 0.0
A = [4.0 1 2; 0.5 3 1; 1 -1 5]
println(tidy(A \ [1, 2, 3]), tidy(inv(A)), tidy([1 2 3] / A))
println(tidy([1 1; 1 2; 1 3] \ [1, 2, 2]), tidy([1 2 3; 4 5 6] \ [1, 2]),
        tidy([1 2; 2 4; 3 6] \ [1, 2, 3]))
println(tidy(exp([0 1; -1 0])), tidy([1 2; 3 4]^-2), [2 1; 1 3] .// 1 \ [1, 2])
println(kron([1 2; 3 4], [0 1; 1 0]), kron([1, 2], [1, 10]), kron([1, 2]', [1, 10]'))
println(typeof(A'), " ", typeof(transpose([1, 2])))
for f in (() -> inv([1 2; 2 4]), () -> [1 0; 0 0] \ [1, 1], () -> inv([1 2 3]), () -> A \ [1, 2])
    try
        f()
    catch e
        println(sprint(showerror, e))
    end
end
