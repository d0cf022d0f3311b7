include("support/helpers.jl")
output = run_lesson("0_specialization.jl", 5000)

@testset "specialization" begin
    @test occursin("twice(::Int64)\n MethodInstance for twice(::Float64)", output)
    @test occursin("fadd double", output)

    verdicts(f) = [d.verdict for d in Vitro.decisions(sum_of, (typeof(f), Vector{Int}))
                   if d.signature == Tuple{typeof(f),Int}]
    @test verdicts(square) == [:inlined]
    @test verdicts(square_apart) == [:direct]
    @test verdicts(square_any) == [:direct]

    @test occursin("Body::Any   <- unstable", output)
    @test stable.allocs == 0 && unstable.allocs > LENGTH && barrier.allocs <= 1
    @test allequal(trial.value for trial in (inlined, called, stable, unstable, barrier, generic))
    @test diagnosed(symptoms) == [:dynamic_in_loop]
    @test (symptoms.diagnoses[1].name, symptoms.diagnoses[1].line) ==
          (:numbers, only(methods(sum_inside)).line + 2)

    @test specialized.instances == length(assorted) && shared.instances == 1
    @test specialized.log == shared.log
end

@testset "answers" begin
    verdicts(types...) = [d.verdict for d in Vitro.decisions(sum_of, (typeof(square), types[1]))
                          if d.signature isa Type && d.signature <: Tuple{types[2],Vararg}]
    @test only(@unstable sum_of(square, [1.5])).name === :total
    @test verdicts(Vector{Float64}, typeof(+)) == [:split, :inlined, :inlined]
    @snooped twice(1 // 2)
    @test "twice(::Rational{Int64})" in listed(twice)
    @test count("add_int", string(@code_typed twice(1 + 2im))) == 2
    @test :dynamic in verdicts(Vector{Any}, typeof(+))
    with_limits(inline_cost = 0) do
        @test verdicts(Vector{Int}, typeof(square)) == [:direct]
        @test all(==(:inlined), verdicts(Vector{Int}, typeof(iterate)))
    end
end
