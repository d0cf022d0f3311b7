# What the Test module prints and returns. Times and stack traces are left out.
using Test

function report(f)
    path = joinpath(mktempdir(), "report")
    outcome = open(path, "w") do io
        redirect_stdout(() -> try f(); "returned" catch e; sprint(showerror, e) end, io)
    end
    for line in eachline(path)
        occursin(r"^\S.*(Test Failed|During Test)|\||^ *(Expression|Evaluated|Expected|Thrown|Value|No exc|Unexpected)", line) || continue
        println(replace(line, r" at /.*/" => " at ", r" +[\d.]+s$| +Time$" => ""))
    end
    println(outcome, "\n")
end

report() do
    @testset "a long name for the whole" begin
        @testset "passes" for n in 1:2
            @test n > 0
        end
        @testset "fails" begin
            x = 2
            @test x + 1 == 4
            @test 1 < x < 2
            @test !isempty("")
            @test isodd(x)
            @test :a === :b
            @test x ≈ 3 atol = 0.1
            @test isapprox(x, 3; atol = 0.1)
            @test Int <: String
            @test x > 1 && x > 2
            @test x
            @test error("thrown")
            @test_broken x == 2
            @test_skip x
            @test_throws DomainError x
            @test_throws DomainError error("other")
        end
    end
end
report(() -> @testset verbose = true begin
    @testset for i in 1:2, c in "a"
        i == 1 && continue
        @test true
    end
end)
report(() -> @testset "empty" begin end)
report(() -> @test 1 == 2)
println(@test true)
println(@test_throws ErrorException error("x"))
println(@test_throws r"\d+" error("code 12"))
println(@test_broken 1 == 2)
println(@test_skip 1 == 2)
println((@test true) isa Test.Pass, " ", @test all(x -> x > 0, [1, 2] .+ 1))
