include("support/helpers.jl")
output = run_lesson("1_missing_seconds.jl", 72)

@testset "the missing seconds" begin
    sines(f, args...) = count("libm_sin", string(only(code_typed(f, map(typeof, args)))))
    @test naively(() -> sines(excite, tuples(40)[1:2]..., 1.0)) == 40
    @test naively(() -> sines(respond_at_ends, tuples(40)...)) == 2
    @test sines(excite, tuples(8)[1:2]..., 1.0) == 8
    @test sines(excite, tuples(100)[1:2]..., 1.0) == 2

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

@testset "run time, the cache, and the answers" begin
    @test (@ballocated fade($(tuples(64))...) seconds=0.01) < 10_000
    is_excite(c) = startswith(c.name, "excite_anew") && c.tier === :optimized
    @test !only(filter(is_excite, first_run.whole.compilations)).is_cached
    @test only(filter(is_excite, second_run.whole.compilations)).is_cached

    @test [:tuple_unroll in limits_hit(first_call(respond, tuples(n)...)) for n in (32, 33)] ==
          [false, true]
    half_safe = with_limits(() -> first_call(respond, tuples(512)...); tuple_unroll = nothing)
    @test :function_size in limits_hit(half_safe) && any(c -> c.tier === :quick, half_safe.compilations)
    mixed_fade = @snooped fade(mixed_tuples(40)[1:2]..., samples[1:2000])
    @test mixed_fade.diagnoses[1].name === :tuple_unroll
    @test first(split(naive.instances[1].name, '(')) in ("excite", "respond")
end
