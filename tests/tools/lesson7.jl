include("support/helpers.jl")
output = run_lesson("7_tiers.jl", 5)

@testset "tiers" begin
    @test isempty(records[1].second.compilations)
    @test startswith(longest.compilations[1].name, "loop of spin") && longest.compilations[1].tier === :quick
    @test dynamic_calls(guessed) == 0 && dynamic_calls(whole) >= 1_000_000
    @test occursin("guesses that the global `level` stays a Int64", output)
    @test (loops_compiled(guessed), loops_compiled(changed)) == (1, 2)
    @test (guessed.value, changed.value) == (1e6, 750_000)
end

@testset "answers" begin
    names = [c.name for c in from_cold(() -> foreach(spin, fill(10, 100_000))).compilations]
    @test !isempty(names) && !any(startswith("loop of spin"), names)
    Vitro.reset!()
    @test only((@snooped spin(1000)).compilations).tier === :optimized
    again() = (global level = 1; from_cold(add_levels, 10^6, 500_001))
    again()
    found = again().diagnoses[1]
    @test (found.cause, found.name) == (:failed_guess, :level)
end
