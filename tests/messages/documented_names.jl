# Every name that docs/language.md lists exists, and help has something to say of every function.
using Test, Printf, Random, LinearAlgebra
import Repl

const PAGE = read(joinpath(@__DIR__, "..", "..", "docs", "language.md"), String)
const LIBRARY = match(r"\n## Library\n(.*?)\n## "s, PAGE)[1]
const LISTED = [name for list in eachmatch(r"^- [^:`]+: `([^`]+)`"m, LIBRARY) for name in split(list[1])]

# Lowering implements some macros, which therefore have no binding. Using one is the only check.
function macro_exists(name)
    try
        macroexpand(Main, Meta.parse("$name f(x) = x"))
    catch e
        return !(e isa UndefVarError)
    end
    return true
end

function exists(name)
    occursin('@', name) && return macro_exists(name)
    path = Symbol.(split(name, '.'))
    return isdefined(foldl(getfield, path[1:end-1]; init = Main), path[end])
end

@testset "listed names" begin
    @test length(LISTED) > 600
    @test filter(!exists, LISTED) == []
    @test !any(exists, ["@distributed", "bunchkaufman", "Iterators.nothing_of_the_kind"])
end

@testset "docstrings of $m" for m in (Base, Iterators, Meta, GC, Test, Printf, Random, LinearAlgebra)
    functions = filter(name -> getfield(m, name) isa Function, names(m))
    help(name) = join(Repl.documentation(m === Base ? "$name" : "$m.$name"))
    @test filter(name -> contains(help(name), r"no docstring|is not defined\."), functions) == []
end
