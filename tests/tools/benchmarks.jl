# What the benchmark macros run, count and print. No test depends on how long anything takes.
include("support/helpers.jl")
using BenchmarkTools
using BenchmarkTools: @btime

const calls = Ref(0)
counting(x) = (calls[] += 1; x)
function calls_made(f)
    calls[] = 0
    f()
    return calls[]
end

@testset "options" begin
    trial = @benchmark counting(1) evals=3 samples=5 seconds=100
    @test length(trial) == 5 && trial.params.evals == 3 && trial.value == 1
    # One evaluation finds the value, and one compiles.
    @test calls_made(() -> @benchmark counting(1) evals=3 samples=5 seconds=100) == 17
    @test calls_made(() -> @benchmark samples=5 abs($(counting(1)))) == 1
    @test calls_made(() -> @benchmark x setup=(x = counting(1)) evals=3 samples=5 seconds=100) == 7
    @test calls_made(() -> @benchmark 1 teardown=counting(1) evals=3 samples=5 seconds=100) == 7
    @test length(@benchmark abs(1) seconds=1e-9) == 1
    trial = @benchmark push!(v, a + b) setup=(v = Int[]; (a, b) = (1, 2)) evals=1 samples=2
    @test trial.value == [3]
    @test_throws "no option `sample`" @macroexpand @btime abs(1) sample=1
    @test_throws "`evals` must be a positive integer" @btime abs(1) evals=0
    @test_throws "expected one expression" @macroexpand @btime abs(1) abs(2)
    @test_throws "cannot `return`" @btime return 1
    @test_throws DomainError @btime sqrt(-1.0)
    @test Vitro.compile_mode() === :auto
end

@testset "each evaluation has its own setup" begin
    # `pop!` throws unless it meets a fresh vector.
    trial = @benchmark pop!(v) setup=(v = [7]) samples=3
    @test trial.value == 7 && trial.allocs == 0 && all(>(0), trial.times)
    shared = Int[]
    @test (@benchmark pop!($shared) setup=(empty!($shared); push!($shared, 1)) samples=3).value == 1
    @test (@ballocations zeros(n) setup=(n = 100) samples=3) == (@ballocations zeros(100) samples=3)
    depth = Ref(0)
    @benchmark (@assert $depth[] == 1) setup=($depth[] += 1) teardown=($depth[] -= 1) samples=3
    @test depth[] == 0
end

macro outcome(args...)
    return esc(:(@benchmark $(args...) samples=1 evals=2))
end
numbers = [3.0, 1.0, 2.0]
scaled(x; by = 1) = x * by
in_function(x) = (@outcome abs(x)).value + (@outcome abs($x)).value

@testset "every kind of expression keeps its meaning" begin
    @test (@outcome 2.0^-1 + 1).value == 1.5
    @test (@outcome 2^-1).value == 0.5
    @test (@outcome scaled(2; by = 3)).value == (@outcome 1 * scaled(2, by = 3)).value == 6
    @test (@outcome max($numbers...)).value == 3.0
    @test (@outcome $numbers[end] + numbers[begin]).value == 5.0
    @test (@outcome sqrt.($numbers .^ 2) .+ 1).value == [4.0, 2.0, 3.0]
    @test (@outcome (a = 1, b = 1 < 2 < 3)).value === (a = 1, b = true)
    @test (@outcome map(numbers) do x; 2x end).value == [6.0, 2.0, 4.0]
    @test (@outcome [i^2 for i in 1:$3]).value == [1, 4, 9]
    @test (@outcome begin y = 2; y += 1; let z = y; z > 2 ? "$z" : "" end end).value == "3"
    @test (@outcome ntuple(identity, Val(2))).value === (1, 2)
    @test (@outcome [abs(-1) 2; 3 4]).value == [1 2; 3 4]
    @test (@outcome $([1.0]) .*= 2).value == [16.0]
    @test (@outcome (1 + 2im).im::Int).value == (@outcome Base.abs(-2) + 0).value == 2
    @test (@outcome typeof(1)).value === Int
    @test (@outcome ccall(:labs, Int, (Int,), -1)).value == 1
    @test (@outcome :($(1 + 1) + x)).value == :(2 + x)
    @test (@outcome abs(rand((-1, -1.0)))).value == 1
    @test in_function(-2) == 4
end

e() = exp(1.0)
function triangle(n)
    total = 0
    for i in 1:n
        total += i
    end
    return total
end
const ONE = 1.0

@testset "constants" begin
    @test !(@outcome exp(1.0)).is_constant && !(@outcome exp(ONE)).is_constant
    @test !(@outcome 2 * exp(1.0)).is_constant && !(@outcome triangle(100)).is_constant
    @test !(@outcome exp(1.0)::Float64).is_constant && !(@outcome cis(1.0).re).is_constant
    @test !(@outcome exp($ONE) fold=true).is_constant
    @test (@outcome exp(1.0) fold=true).is_constant
    @test (@outcome triangle(100) fold=true).is_constant # only LLVM sees this one
    @test (@outcome e()).is_constant && (@outcome 1).is_constant
    @test @outcome(for _ in 1:100; exp(1.0); end).is_constant
end

fields(T::Type) = fieldnames(T)
chosen = Int16
double(x) = 2x

@testset "the instance" begin
    @outcome fields(Int8)
    @outcome fields($Int8)
    @test (@outcome fields(chosen)).is_dynamic
    @test listed(fields) == ["fields(::Type)"] && only(methodinstances(fields)).state === :native
    @test (@outcome double(numbers)).instance == only(methodinstances(double))
end

@testset "allocations" begin
    @test (@ballocations exp(1.0) samples=3) == (@ballocations sum(numbers) samples=3) == 0
    @test (@ballocations Ref(1) samples=3) == 1 && (@ballocated Ref(1) samples=3) == 16
    @test 8000 <= (@ballocated zeros(1000) samples=3) <= 8100
    @test (@ballocated sum(v) setup=(v = zeros(1000)) samples=3) == 0
    @test (@ballocated $numbers .+ 2 .* $numbers samples=3) ==
          (@ballocated copy($numbers) samples=3)
end

@testset "output" begin
    text, value = captured(() -> @btime exp(1.0) samples=3)
    @test value == exp(1.0)
    @test occursin(r"^  \d+\.\d{3} .?s \(0 allocations: 0 bytes\) in exp\(::Float64\)\n$", text)
    @test occursin("this is a constant", printed(() -> @btime e() samples=3))
    @test (@belapsed exp(1.0) samples=3) > 0
    trial = @benchmark exp(1.0) samples=50 seconds=100
    @test minimum(trial).time <= median(trial).time <= maximum(trial).time
    @test minimum(trial).time <= mean(trial).time + 1e-9
    @test occursin(r"(?s)^Trial: 50 samples.*median.*█.*histogram", repr(MIME"text/plain"(), trial))
    interpreted = (@snooped compile=:min @outcome double(1.0f0)).value
    @test interpreted.is_interpreted && interpreted.instance.state === :interpreted
end

cells(n) = [Ref(i) for i in 1:n]
measure(n) = (@allocations(cells(n)), @allocated(zeros(n)), @allocated(n + 1))
fresh(x) = x + 1

@testset "@time and its relatives" begin
    precompile(measure, (Int,))
    count, bytes, none = measure(10_000)
    @test 10_000 < count < 10_005 && 80_000 <= bytes <= 80_100 && none == 0
    @test (@allocated 1) == 0
    @test (@timed precompile(fresh, (Int,))).compile_time > 0
    @test (@timed fresh(1)).compile_time == 0
    @test occursin(r"^ +\d+\.\d{6} seconds \(.*\d+\.\d\d% compilation time\)\n$",
                   printed(() -> @time precompile(fresh, (Float64,))))
    text, value = captured(() -> @time "label" zeros(1000))
    @test value == zeros(1000) && occursin(r"^label: [\d.]+ seconds \(.* allocations: ", text)
    @test startswith(printed(() -> @showtime 1 + 1), "1 + 1: ")
end
