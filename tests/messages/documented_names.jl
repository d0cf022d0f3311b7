# Every module that docs/language.md lists loads, and help has something to say of every function.
using Test
import Repl

const PAGE = read(joinpath(@__DIR__, "..", "..", "docs", "language.md"), String)
const TABLE = match(r"\n\| Module \|.*?\n\n"s, PAGE).match
const LISTED = [name[1] for row in eachmatch(r"^\|[^|]+"m, TABLE)
                for name in eachmatch(r"`([\w.]+)`", row.match)]
foreach(name -> include_string(Main, "using $name"), LISTED)

@test length(LISTED) > 15

@testset "docstrings of $path" for path in ["Base"; "Iterators"; "Meta"; "GC"; "Threads"; LISTED]
    m = include_string(Main, path)
    functions = filter(name -> getfield(m, name) isa Function, names(m))
    help(name) = join(Repl.documentation(m === Base ? "$name" : "$path.$name"))
    @test filter(name -> contains(help(name), r"no docstring|is not defined\."), functions) == []
end
