include("support/helpers.jl")
output = run_lesson("1_missing_seconds.jl", 72)

@testset "the missing seconds" begin
    sines(f, args...) = count("libm_sin", string(only(code_typed(f, map(typeof, args)))))
    @test naively(() -> sines(excite, tuples(40)[1:2]..., 1.0)) == 40
    @test naively(() -> sines(respond_at_ends, tuples(40)...)) == 2
    @test sines(excite, tuples(8)[1:2]..., 1.0) == 8
    @test sines(excite, tuples(1000)[1:2]..., 1.0) <= 3

    @test diagnosed(naive) == [:unrolled_tuple] && occursin("A tuple of 72 elements", output)
    @test isempty(diagnosed(cured)) && isempty(diagnosed(with_vectors))
    @test :tuple_unroll in limits_hit(cured) && :tuple_unroll ∉ limits_hit(naive)
    @test any(pass -> pass.phase === :llvm_emit, naive.passes)

    @test naive.counts.compiled > 0 && second_call.counts.compiled == 0
    @test precompiling.value && precompiling.counts.compiled > 0
    @test after_precompiling.counts.compiled == 0

    @test cured.value === naive.value && any(!iszero, naive.value)
    @test Tuple(with_vectors.value) === half.value === after_precompiling.value
    @test mixed.value === respond(mixed_tuples(36)...)
    @test Vitro.limits().tuple_unroll !== nothing
end
