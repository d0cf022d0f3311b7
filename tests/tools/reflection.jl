include("support/helpers.jl")
using InteractiveUtils, MethodAnalysis

kind(x) = :any
kind(x::Int) = 1
kind(x::Real) = 1.0
add(x, y = 1; scale = 1) = scale * (x + y)
passes_on(T::Type, x) = x isa T
halve(x) = iseven(x) ? x ÷ 2 : x / 2
struct Point{T}
    x::T
end
(point::Point)(k) = k * point.x
@generated width(::T) where {T} = sizeof(T)

@testset "methods and which" begin
    @test [method.sig for method in methods(kind)] ==
          [Tuple{typeof(kind),T} for T in (Int, Real, Any)]
    @test length(methods(kind, (Int,))) == 1 && length(methods(kind, Tuple{Real})) == 2
    @test startswith(repr(MIME"text/plain"(), methods(kind)),
                     "# 3 methods for generic function \"kind\":\n [1] kind(x::Int64) @ Main")
    @test (@which kind(1.5)) == which(kind, (Float64,)) == methods(kind)[2]
    @test (@which kind("a")).line == 4

    v, pair = [1, 2], (1, 2)
    @test (@which v[1]).name === :getindex && (@which v[1] = 2).name === :setindex!
    @test (@which add(pair...)) == which(add, (Int, Int))
    @test (@which Ref(1).x).name === :getproperty && (@which 3^2).name === :literal_pow
    @test (@which map(v) do x; x end).name === :map
    @test startswith(string(@which Point(1)(2)), "(::Point")
    @test_throws "no method matches kind(::Int64, ::Int64)" @which kind(1, 2)
    @test_throws "builtin" @which typeof(1)
    @test_throws "expected a tuple of argument types" which(kind, Int)
    @test_throws "expected a call" @macroexpand @which x
end

@testset "listings" begin
    @test occursin("iseven", string(@code_lowered halve(1)))
    @test string(@code_typed debuginfo=:none kind(1)) == "kind(::Int64)\n#1   return 1\n=> Int64"
    @test occursin("add_int", string(@code_typed add(1, 2)))
    @test occursin("call iseven", string(@code_typed optimize=false halve(1)))
    @test (@code_typed add(1; scale = 2.0)).second === Float64
    @test (@code_typed sqrt.([1, 2]) .+ 1).second === Vector{Float64}
    @test (@code_typed [1.5][end]).second === Float64
    @test last.(code_typed(kind, (Any,))) == [Int, Float64, Symbol]
    @test isempty(code_typed(kind, (Int, Int)))
    @test (@code_typed passes_on(Int8, 1)).first.instance.specTypes ==
          Tuple{typeof(passes_on),Type,Int}

    @test occursin("Body::Union{Float64, Int64}   <- unstable",
                   printed(() -> @code_warntype halve(1)))
    @test !occursin("unstable", printed(() -> @code_warntype sum([1.0])))
    @test occursin("fadd double", printed(() -> @code_llvm add(1.0, 2.0)))
    @test occursin("mul i64", printed(() -> @code_llvm optimize=false 2 * 3))
    @test occursin("br label", printed(() -> @code_llvm optimize=false halve(1)))
    @test occursin("ret", printed(() -> @code_native add(1, 2)))
    @test occursin("ret i64 2", printed(() -> @code_llvm width(Int16(1))))
    @test_throws "concrete types" code_llvm(width, (Real,))

    @test Base.return_types(kind, (Any,)) == [Int, Float64, Symbol]
    @test Base.return_types(halve, (Int,)) == [Union{Int,Float64}]
    @test Base.return_types(zero, (Type{Int8},)) == [Int8]
end

inner(x) = x + 1
@noinline apart(x) = 2x
outer(x) = apart(inner(x))
states(f) = [instance.state for instance in methodinstances(f)]

@testset "looking changes nothing" begin
    outer(1)
    before = map(states, (inner, apart, outer))
    @test before == ([:interpreted], [:interpreted], [:interpreted])
    for x in (1, 1.5), tool in (code_lowered, code_typed, code_warntype, code_llvm, code_native,
                                Vitro.why, Base.return_types, which)
        printed(() -> tool(outer, (typeof(x),)))
    end
    @test map(states, (inner, apart, outer)) == before
    @test isempty(backedges(only(methodinstances(inner))))
end

@testset "precompile and reset!" begin
    @test precompile(outer, (Int,))
    @test map(states, (inner, apart, outer)) == ([:inferred], [:native], [:native])
    @test backedges(methodinstance(inner, (Int,))) == methodinstances(outer)
    @test methodinstance(inner, (Int8,)) === nothing
    @test precompile(Tuple{typeof(passes_on),Type{Int8},Int})
    @test listed(passes_on) == ["passes_on(::Type, ::Int64)"]
    @test !precompile(outer, (Int, Int))
    @test_throws ArgumentError precompile(Int)
    Point(1), Point{Float64}(1)
    @test listed(Point) == ["Point(::Int64)"] && "Point{Float64}(::Int64)" in listed(Point{Float64})
    Vitro.reset!()
    @test isempty(methodinstances(outer)) && outer(1) == 4
end

untyped = 1
function each_verdict(x, flag)
    a = sqrt(4.0) + inner(x)
    b = apart(x)
    c = inner(flag ? x : a)
    return a + b + c + apart(untyped)
end
function total(v)
    sum = zero(eltype(v))
    for x in v
        sum += x
    end
    return sum
end
hidden(@nospecialize(x)) = x

@testset "@why" begin
    decisions = Vitro.decisions(each_verdict, (Int, Bool))
    about(types...) = first(d for d in decisions if d.signature == Tuple{types...})
    @test about(typeof(sqrt), Float64).verdict === :folded
    @test about(typeof(inner), Int).verdict === :inlined
    @test occursin("inline_cost", about(typeof(inner), Int).reason)
    @test about(typeof(apart), Int).verdict === :direct
    @test occursin("@noinline", about(typeof(apart), Int).reason)
    @test about(typeof(apart), Int).line == only(methods(each_verdict)).line + 2
    @test about(typeof(inner), Union{Int,Float64}).verdict === :split
    @test about(typeof(apart), Any).verdict === :dynamic

    @test occursin(r"direct, because it is marked @noinline\n  reflection.jl:\d+  apart\(::Int64\)",
                   printed(() -> @why each_verdict(1, true)))
    @test occursin("`T` is a type or function", printed(() -> @why passes_on(Int8, 1)))
    @test occursin("`x` is marked @nospecialize", printed(() -> @why hidden(1)))
    @test occursin("the most specific that fits, of 3", printed(() -> @why kind(1)))
    @test occursin("vectorized loop", printed(() -> @why total([1])))
    @test occursin(r"floating-point.*\n.*@simd",
                   printed(() -> @why total([1.0])))
end

@testset "what Vitro has in place of SnoopCompile" begin
    @test_throws "`@snoop " @eval using SnoopCompile
    @test_throws "`@snoop " @eval @snoop_inference outer(1)
    @test_throws "`@snoop " @eval @snoop_llvm "names.csv" "times.yaml" outer(1)
end
