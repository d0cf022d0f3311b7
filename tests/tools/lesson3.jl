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

x = 1.0
g(n) = (s = 0; for i in 1:n; s += i; end; s)
h() = log(-1.0)
repaired(input, n) = (s = 0.0; for _ in 1:n; s += exp(input[]); end; s)
unused(n) = for _ in 1:n; exp(x); end

@testset "answers" begin
    # A thousand million million calls would never end.
    @test unused(10^15) === nothing
    @test (@snooped g(10^15)).value == (big(10)^15 * (10^15 + 1) ÷ 2) % Int
    @test occursin("mul", llvm_of(g, 1))
    @test only(Vitro.decisions(h, ())).verdict !== :folded
    code = llvm_of(repaired, Ref(1.0), 1)
    @test count("@exp(", code) == 1 && findfirst("@exp(", code) < findfirst(" phi ", code)
    @test (@benchmark nothing seconds=0.01).is_constant
end
