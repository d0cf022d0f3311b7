include("support/helpers.jl")
output = run_lesson("6_fixed_point.jl", 0)

from_zero(numbers) = (s = 0.0; for x in numbers; s += x; end; s)
forever(n) = forever(n + 1)
function rotate(n); a = b = c = 1; for _ in 1:n; a = b; b = c; c = 0.5; end; a; end
visits(e) = maximum(step -> step.visit, e.steps)

@testset "the fixed point" begin
    @test history(looping, :s, 4) == ["Int64 = 0", "Union{Float64, Int64}"]
    @test last(history(growing, :x, 4)) == "Union{Int64, Tuple{Any}}"
    guesses = [findlast(step -> step.round == round, recursive.steps) for round in 1:3]
    @test [recursive.steps[i].returned for i in guesses] == ["Int64 = 1", "Int64", "Int64"]
    @test occursin("s has widened", output)
end

@testset "answers" begin
    @test history((@explore total([1])), :s, 4) == ["Int64 = 0", "Int64"]
    @test (@explore from_zero([1.5])).result === Float64
    @test (@explore forever(1)).result === Union{}
    @test visits(@explore rotate(1)) == 4
end
