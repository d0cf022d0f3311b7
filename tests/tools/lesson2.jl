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

@testset "answers" begin
    rows = split(repr("text/plain", naive.inference), '\n')
    @test count(contains(r"::Mirr|::Shif"), rows) > 25
    inferred(n) = naively(() -> first_call(describe, nested(n))).counts.inferred
    @test inferred(9) / inferred(8) ≈ 2 rtol = 0.1
    @test first_call(describe, nested(20)).counts.inferred < 20_000
    usual = first_call(describe, nested(12))
    tight = with_limits(() -> first_call(describe, nested(12)); infer_budget = 10)
    @test tight.counts.inferred < usual.counts.inferred && tight.value == usual.value
    @eval @noinline element(layer::Layer, position) =
        layer.mirrors ? element(layer.parent, Shifted(position)) :
                        element(layer.parent, Shifted(position))
    @test invokelatest(inferred, 12) < 200
end
