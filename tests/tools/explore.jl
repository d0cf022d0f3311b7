include("support/helpers.jl")

kind(x) = 0
kind(x::Real) = 1
kind(x::Int) = 2
kind(x::String) = 3
kind(x, y) = 4
same(x::T, y::T) where {T} = true
same(x, y) = false

@testset "candidates" begin
    reasons(e) = [(each.verdict, each.reason) for each in e.candidates]
    @test Set(reasons(@explore kind(1))) == Set([
        (:chosen, "it is the most specific that fits"),
        (:less_specific, "it fits, but for argument 1, Real is less specific than Int64"),
        (:less_specific, "it fits, but for argument 1, Any is less specific than Int64"),
        (:unfit, "argument 1 is a Int64, which is no String"), (:unfit, "it takes 2 arguments")])
    @test occursin("no one value of its type parameters", string((@explore same(1, 2.0)).methods))
end

square(x) = x * x
function total(v)
    s = 0
    for x in v
        s += square(x)
    end
    return s
end
const LINE = only(methods(total)).line
fact(n) = n == 0 ? 1 : n * fact(n - 1)

@testset "stages" begin
    e = @explore total([1.5])
    @test isempty(methodinstances(total))
    @test e.result == Union{Int,Float64}
    s = findfirst(==(:s), e.variables)
    @test unique([step.before[s] for step in e.steps if step.line == LINE + 3]) ==
          ["Int64 = 0", "Union{Float64, Int64}"]
    @test occursin("s has widened from Int64 = 0 to Union{Float64, Int64}", string(e.inference))
    @test occursin(r"\n- .*call square\(", string(e[:inlining]))
    @test occursin(r"\n\+ .*mul_float", string(e["inlining"]))
    @test string(e.scalars) == "scalars changed nothing"
    @test occursin("alloca", string(e.llvm_raw)) && !occursin("alloca", string(e.llvm))
    @test string(@explore stage=:native total([1.5])) == string(e.native)
    summary = repr(MIME"text/plain"(), e)
    @test all(name -> occursin(":$name ", summary) && !isempty(string(e[name])), keys(e))
    @test_throws "there is no stage `nothing`" e[:nothing]
    @test_throws "FILE.html" Vitro.save("e.json", e)
    for _ in 1:2
        @test maximum(step -> step.round, (@explore fact(3)).steps) == 3
    end
end

@testset "source lines" begin
    for tool in (code_warntype, code_llvm, code_native)
        listing(; options...) = sprint(io -> tool(io, total, (Vector{Float64},); options...))
        @test occursin(" @ explore.jl:$(LINE + 3)   s += square(x)\n", listing())
        @test listing(debuginfo = :source) == listing()
        @test !occursin(" @ explore.jl", listing(debuginfo = :none))
    end
    @test occursin("; @ explore.jl:$(LINE + 1)   s = 0\n", string(@code_lowered total([1.5])))
    @test occursin("explore.jl:$(LINE - 1), inlined at explore.jl:$(LINE + 3)   square(x) = x * x",
                   string(@code_typed total([1.5])))
    @test_throws ":source or :none" @code_typed debuginfo=:all total([1.5])
    @test occursin("Variables\n  v::Vector{Float64}\n  s::Union{Float64, Int64}   <- unstable\n",
                   printed(() -> @code_warntype total([1.5])))
end

factor = 2
next_of(v) = v[1] + factor
const LARGE = zeros(2000, 2000)
corner() = LARGE[1, 1]

@testset "names in machine code" begin
    for tool in (code_llvm, code_native), name in ("dynamic_call", "factor", "BoundsError", "\"+.")
        @test occursin(name, sprint(tool, next_of, (Vector{Any},)))
    end
    @test occursin("<Matrix{Float64}>", string(@code_typed corner()))
end

biggest(xs) = max(xs...)
powered(x) = (v = factor * x; v^2)
either(flag) = flag ? 1 : "one"
first_of(d) = d[:a] + 1
asserted(v) = v[1]::Int + 1
two(x::Int, y) = 1
two(x, y::Int) = 2
function guessing(n)
    s = 0
    for i in 1:n
        s += factor
    end
    return s
end

@testset "@unstable and @why" begin
    rows(found) = [(row.kind, row.name) for row in found]
    @test rows(@unstable powered(1.0)) == [(:untyped_global, :factor)]
    @test rows(@unstable either(true)) == [(:unstable_result, :either)]
    @test rows(@unstable first_of(Dict{Symbol,Any}())) == [(:abstract_element, :d)]
    @test isempty(@unstable asserted(Any[1])) && isempty(@unstable fact(3))
    @test isempty(@unstable println(1.5, [1, 2], Dict(1 => "a")))
    @test occursin(r"dynamic, because it splats.*\n.*max\(", printed(() -> @why biggest([1.0])))
    why = printed(() -> @why powered(1.0))
    @test occursin("`factor`", why) && !occursin("Irrational", why)
    @test_throws r"ambiguous.*Possible fix: define two\(::Int64, ::Int64\)"s @why two(1, 1)
    guessing(1_000_000)
    @test occursin("guesses that the global `factor` stays a Int64", printed(() -> @why guessing(1)))
end

@testset "names that are cut keep what differs" begin
    deep = "Layer{"^12 * "Vector{Int64}" * "}"^12
    names = ["element(::$deep, ::$last{Int64})" for last in ("Shifted", "Mirrored")]
    @test [Vitro.abridge(name, names, 40) for name in names] ==
          ["element(::Layer{…}, ::Shifted{Int64})", "element(::Layer{…}, ::Mirrored{Int64})"]
    names = ["f(::$(replace(deep, "Int64" => leaf)))" for leaf in ("Float32", "UInt8")]
    @test all(occursin.(("Float32", "UInt8"), [Vitro.abridge(name, names, 30) for name in names]))
end
