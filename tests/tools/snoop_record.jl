# What a record holds, and that its figures agree with each other.
using Test

seconds_of(rows) = sum(Float64[row.seconds for row in rows])
named(rows, name) = only(filter(row -> row.name == name, rows))
text_of(record) = sprint(show, record)

inner(x) = x * x + 1
outer(x) = inner(x) + inner(x + 1)

@testset "a first call" begin
    record = @snooped outer(2)
    @test record.value == 15
    @test record.mode === :yes
    @test record.counts.compiled == 1
    @test sum(record.phases) ≈ record.wall
    @test issorted([cost.seconds for cost in record.instances]; rev = true)
    @test seconds_of(record.methods) ≈ seconds_of(record.instances)

    cost = named(record.instances, "outer(::Int64)")
    @test cost.instance == only(methodinstances(outer))
    @test cost.seconds ≈ cost.infer + cost.optimize + cost.codegen + cost.llvm_opt +
                         cost.llvm_emit + cost.link
    @test cost.llvm_emit <= record.phases.llvm_emit
    @test isempty(named(record.instances, "inner(::Int64)").compilations)
    @test named(record.methods, "inner(::Any)").instances == 1

    @test seconds_of(record.passes) ≈ record.phases.llvm_opt + record.phases.llvm_emit
    @test named(record.passes, "InstCombinePass").phase === :llvm_opt
    @test named(record.passes, "Greedy Register Allocator").phase === :llvm_emit
    @test count(pass -> pass.phase === :rest, record.passes) == 1
    @test !any(pass -> occursin(r"^Run|Adaptor|^Total", pass.name), record.passes)

    @test record.inference.inclusive == record.phases.infer
    @test sum(record.inference_parts) ≈ record.phases.infer
    @test record.inference_parts.matching > 0
    node = only(record.inference.children)
    @test node.name == "outer(::Int64)"
    @test named(node.children, "inner(::Int64)").line == only(methods(outer)).line
    @test node.inclusive ≈ node.exclusive + sum(child.inclusive for child in node.children)

    lines = split(text_of(record), '\n')
    @test length(lines) <= 40 && maximum(textwidth, lines) <= 80
    @test occursin("in mode yes", lines[1]) && occursin("inference", lines[2])
    @test occursin("nothing was compiled", text_of(@snooped outer(2)))
end

pick(t, i) = t[i]
picks(t) = pick(t, 2)

@testset "constant propagation" begin
    record = @snooped picks((1, "b"))
    @test record.inference_parts.constants > 0
    @test any(node -> node.is_constants, only(record.inference.children).children)
end

double(x) = 2x
first_doubled(items) = double(items[1])
call_first(functions) = functions[1](1.5)
const CALL_LINE = @__LINE__() - 1
function spin(n)
    total = 0
    for i in 1:n
        total ⊻= i
    end
    return total
end

@testset "triggers" begin
    functions = Any[double]
    record = @snooped call_first(functions)
    @test [c.trigger for c in record.compilations] == [:toplevel, :call]
    @test record.compilations[2].line == CALL_LINE
    @test occursin("call at snoop_record.jl:$CALL_LINE", text_of(record))
    record = @snooped compile=:auto spin(1_000_000)
    loop = only(filter(c -> c.trigger === :loop, record.compilations))
    @test loop.tier === :quick && startswith(loop.name, "loop of spin at snoop_record.jl:")
end

redefined = @snooped begin
    inner(x) = x
    outer(2)
end

@testset "invalidation" begin
    root = only(redefined.invalidations)
    @test root.name == "inner(::Any)"
    victim = only(root.children)
    @test victim.name == "outer(::Int64)" && victim.was_native
    @test only(redefined.compilations).trigger === :invalidation
end

@testset "limits" begin
    usual = Vitro.limits().inline_cost
    Vitro.limit!(:inline_cost, 0)
    record = @snooped first_doubled([1])
    Vitro.limit!(:inline_cost, usual)
    @test any(hit -> hit.name === :inline_cost && hit.line == CALL_LINE - 1, record.limits)
    @test isempty(record.diagnoses)
end

@testset "nesting" begin
    whole = @snooped (double(0x01), @snooped double(0x0001))
    part = whole.value[2]
    @test [c.name for c in part.compilations] == ["double(::UInt16)"]
    @test [c.name for c in whole.compilations] == ["double(::UInt8)", "double(::UInt16)"]
    @test part.wall < whole.wall
    @test seconds_of(part.passes) < seconds_of(whole.passes)
end

@testset "errors" begin
    @test_throws ArgumentError @snooped compile=:fast 1
    @test_throws DivideError @snooped compile=:min 1 ÷ 0
    @test (@snooped double(1f0)).counts.compiled == 1
    @test_throws "FILE.html or FILE.json" Vitro.save("record.txt", @snooped 1)
end

struct Tag end
Base.show(io::IO, ::Tag) = print(io, "a tag")
const TAG = Tag()
tagged(x) = (TAG, x)

@testset "snooping leaves no trace" begin
    record = @snooped tagged(1)
    path = joinpath(mktempdir(), "record.html")
    around = @snooped compile=:all begin
        @snooped 1
        show(devnull, record)
        Vitro.save(path, record)
    end
    @test around.counts == (inferred = 0, compiled = 0, invalidated = 0)
    @test isempty(around.instances) && isempty(around.passes)
    method = only(filter(m -> m.module === Main, methods(show)))
    @test isempty(methodinstances(method))
    repr(TAG)
    @test length(methodinstances(method)) == 1
end
