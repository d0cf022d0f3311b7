include("support/helpers.jl")
output = run_lesson("9_slow_line.jl", 1000)

function from_integer(image, gain)
    total = 0
    for j in axes(image, 2), i in axes(image, 1)
        total += gain * image[i, j]
    end
    return total
end

# A wait for a core can take up all the samples of a short run.
repeat_call(f) = foreach(_ -> f(image, 1.5), 1:5)
is_diagnosed(cause, f) = any(_ -> cause in causes(second_call(repeat_call, f)), 1:10)

@testset "a slow line" begin
    @test :untyped_global in causes(versions[1]) && occursin("The global `gain`", output)
    @test is_diagnosed(:allocation, with_an_argument) && is_diagnosed(:row_walk, without_garbage)
    @test isempty(causes(versions[4]))
    @test versions[2].tiers.dispatch < 0.03 * versions[2].phases.run
    @test all(record -> record.value ≈ versions[1].value, versions)
end

@testset "answers" begin
    @test is_diagnosed(:unstable_variable, from_integer)
    @test only(@unstable from_integer(image, 1.5)).name === :total
    @test isempty(@unstable with_an_argument(image, 1.5))
    tiny = rand(10, 10)
    @test isempty(causes(@snooped sum(gain -> without_garbage(tiny, gain), 1.0:50_000)))
end

clip(x) = x < 0.0 ? 0.0 : 2x
next_of(v) = v[1] + 1

@testset "reading the compiler's code" begin
    @test occursin("*(2, x)", string(@code_lowered clip(1.5)))
    @test occursin("mul_float(2.0, ", string(@code_typed clip(1.5)))
    @test all(word -> occursin(word, llvm_of(clip, 1.5)), ("fcmp olt", "fmul", "select"))
    e = @explore next_of(Any[1])
    @test occursin("call +(", string(e.optimized))
    @test occursin("dynamic_call", string(e.llvm)) && occursin("dynamic_call", string(e.native))
end
