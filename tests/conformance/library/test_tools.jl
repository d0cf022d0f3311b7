# Test sets of users' own, tests of logs and warnings, and the checks of a module's methods.
using Test, Logging, Random

struct Listing <: Test.AbstractTestSet
    description::String
    results::Vector{Any}
    mark::Int
end
Listing(description; mark = 0) = Listing(description, [], mark)
Test.record(set::Listing, result) = (push!(set.results, result); result)
Test.finish(set::Listing) = (Test.get_testset_depth() > 0 && Test.record(Test.get_testset(), set); set)
kinds(set::Listing) = (set.description, set.mark, map(kinds, set.results)...)
kinds(result) = result isa Test.Pass ? :pass : result isa Test.Error ? :error :
                result isa Test.Broken ? :broken : :fail

chatty(n) = (@info "n is $n" n; @debug "detail"; @warn "done"; n)
set = @testset Listing "logs" mark = 7 begin
    println(@test_logs (:info, "n is 1") (:warn, r"do") chatty(1))
    @test_logs (:info,) chatty(2)
    @test_logs (:warn, "done") match_mode = :any chatty(3)
    @test_logs (:info,) (Logging.Debug, "detail", Main) (:warn,) min_level = Logging.Debug chatty(4)
    @test_logs min_level = Logging.Error chatty(5)
    @test_logs error("thrown")
    @testset "stderr" begin
        println(@test_warn "oops" (println(stderr, "oops!"); 6))
        @test_warn ["a", r"\d"] print(stderr, "a1")
        @test_warn "oops" 1
        println(@test_nowarn 7)
    end
    @testset for i in 1:2
        @test i == 1 broken = i == 2
        i == 2 && error("outside a test")
    end
    @testset let x = 1, y = x + 1
        @test x == y
    end
end
println(kinds(set))
println(last(split(string(set.results[end]), "y\n")) |> strip)
println((@test_throws DomainError sqrt(-1)).value.val, " ", (@test_skip 1).test_type)
println(@test_throws LoadError @macroexpand @eval 1 2 3)

logger = TestLogger()
with_logger(() -> chatty(8), logger)
println([(log.level, log.message, log._module, collect(log.kwargs)) for log in logger.logs][1][1:3])
println(logger.logs[1].kwargs[:n], " ", length(logger.logs))

Test.TESTSET_PRINT_ENABLE[] = false
outcome(f) = try f() catch e; (e.pass, e.fail, e.error, e.broken, length(e.errors_and_fails)) end
println(outcome(() -> @testset begin
    @test true
    @testset "inner" begin @test false; @test error(); @test_broken false end
end))
Random.seed!(1)
draws = Float64[]
set = @testset "outer" begin
    @testset "inner $i" for i in 1:2
        push!(draws, rand())
        @test true
    end
    @testset "own generator" rng = Xoshiro(2) begin
        push!(draws, rand())
    end
end
println(draws == [rand(Xoshiro(1)), rand(), rand(Xoshiro(2))], " ", map(s -> s.description, set.results))
println(Test.get_test_counts(set).cumulative_passes, " ", set.results[1].n_passed, " ", set.anynonpass)
Test.TESTSET_PRINT_ENABLE[] = true
@testset "no times" showtiming = false begin
    @test @inferred(Missing, (x -> x > 0 ? x : missing)(1)) == 1
end

array = GenericArray([1 2; 3 4])
println(sum(array), " ", array[2, :] == [3, 4], " ", similar(array) isa GenericArray, " ", array * [1, 1])
println(GenericDict(Dict(1 => 2))[1], " ", 2 in GenericSet(Set([2])), " ", collect(GenericString("aé")), " ", uppercase(GenericString("é")))
println(maximum(GenericOrder.([1, 3, 2])).val)

module Muddled
struct Thing end
f(::Int, y) = 1
f(x, ::Int) = 2
g(::Int, y) = 1
g(x, ::Int) = 2
g(::Int, ::Int) = 3
Base.push!(::Thing, x) = 1
Base.push!(::Union{Thing,Nothing}, ::Thing, more::Int...) = 2
loose(xs::T...) where {T} = T
either(::Union{Nothing,Vector{T}}) where {T} = T
tight(::Vector{T}, ::NTuple{N,T}) where {T,N} = T
end
println(sort([a.name for (a, b) in detect_ambiguities(Muddled)]))
println(sort([m.name for m in detect_unbound_args(Muddled)]))
