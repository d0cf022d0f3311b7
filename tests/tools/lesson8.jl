include("support/helpers.jl")
output = run_lesson("8_worlds.jl", 0)

@testset "worlds" begin
    @test after_redefinition == [:invalidated] && occursin("bill(10)\n31", output)
    @test unrelated.counts.invalidated == 0 && closer.counts.invalidated >= 2
    @test seen == (before = 41, after = 41, latest = 1001)
end

fresh() = (@eval(brand_new() = 1); brand_new())
const TAX = 2
surcharge = 1
taxed(x) = TAX * x + surcharge
@snooped taxed(1)
assigned = @snooped surcharge = 2
redefined = @snooped Core.eval(Main, :(const TAX = 3))

@testset "answers" begin
    @test_throws Union{MethodError,UndefVarError} fresh()
    @test invokelatest(fresh) == 1
    @test assigned.counts.invalidated == 0 && redefined.counts.invalidated == 1
    record = @snooped for i in 1:4
        @eval rate(x::Int) = $i
        invokelatest(bill, 10)
    end
    @test :repeated_invalidation in diagnosed(record)
end
