include("support/helpers.jl")
output = run_lesson("2_exploding_inference.jl", 11)

@testset "inference that explodes" begin
    @test naive.counts.inferred > 2^(DEPTH + 1)
    @test 3.8 < naive.counts.inferred / slower.counts.inferred < 4.2
    @test naive.counts.compiled <= DEPTH + 2 && second_call.counts.inferred == 0
    @test :many_instances in diagnosed(naive)
    @test function_name(argmax(tree_size, root.children)) == "element"

    @test :infer_budget in limits_hit(cured) && :infer_budget ∉ limits_hit(naive)
    @test 2 * cured.counts.inferred < naive.counts.inferred
    @test rewritten.counts.inferred < 10 * DEPTH
    @test naive.value == cured.value == rewritten.value
end
