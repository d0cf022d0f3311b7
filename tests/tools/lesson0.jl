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
    @test :dynamic_in_loop in diagnosed(symptoms)

    @test specialized.instances == length(assorted) && shared.instances == 1
    @test specialized.log == shared.log
end
