include("support/helpers.jl")
output = run_lesson("3_vanishing_exponential.jl", 20)

@testset "the vanishing exponential" begin
    @test occursin("ret double 0x4005BF0A8B145769", output)
    @test reinterpret(UInt64, exp(1.0)) == 0x4005BF0A8B145769
    @test !occursin(r"\b(br|call)\b", llvm_of(repeat_exp, 1000))
    @test occursin(r"\bcall\b", llvm_of(sum_of_exps, a))
    @test of_array.repetitions in 10 .^ (0:9) && of_literal.repetitions in 10 .^ (0:9)

    @test string(trial.instance) == "MethodInstance for exp(::Float64)" && !trial.is_constant
    @test occursin(r"in exp\(::Float64\)\n\n", output)
    @test count("note: this is a constant", output) == 2
end
