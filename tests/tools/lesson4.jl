include("support/helpers.jl")
output = run_lesson("4_ghost_instances.jl", 10)

@testset "ghost instances" begin
    @test after_calls == ["f(::Type)" => :native]
    @test after_caller == ["f(::Type)" => :native, "f(::Type{Int8})" => :inferred, "g()" => :native]
    @test Set(with_noinline) == Set(after_caller)
    @test before_direct_call == ["f(::Int64)" => :inferred, "g()" => :native]
    @test after_direct_call == ["f(::Int64)" => :native, "g()" => :native]
    @test after_redefinition == ["g()" => :invalidated]
    @test after_recompiling == ["g()" => :native] && occursin("g()\n101", output)
    @test after_benchmarks == ["f(::Type)" => :native]
    @test after_folding == ["f(::Type)" => :native, "f(::Type{Int8})" => :inferred]
end
