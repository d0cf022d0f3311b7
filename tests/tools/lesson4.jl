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

named(::Type{T}) where {T} = fieldnames(T)
use(h, x) = h(x)
pass(h, x) = map(h, x)
top() = g()
@snooped (foreach(T -> invokelatest(named, T), Any[Int8, Int16, Int32]);
          foreach(h -> (invokelatest(use, h, 1.0); invokelatest(pass, h, 1.0)), Any[sin, cos]); top())
unrelated = @snooped f(x::String) = 0
redefined = @snooped f(x::Integer) = x + 7

@testset "answers" begin
    @test length(listed(named)) == 3 && length(listed(use)) == 2
    @test listed(pass) == ["pass(::Function, ::Float64)"]
    @test occursin("no type parameter names it", printed(() -> @why f(Int8)))
    victim = only(only(redefined.invalidations).children)
    @test (victim.name, only(victim.children).name) == ("g()", "top()")
    @test unrelated.counts.invalidated == 0
end
