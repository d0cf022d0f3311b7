# The examples in the help are right, and each word that the tools print has help.
using Test
import Repl

help(query) = join(Repl.documentation(query), '\n')

@testset "examples" begin
    for (name, code, value) in Repl.examples()
        @test (code, repr(include_string(Module(), code))) == (code, value)
    end
    names = unique(name for (name, _, _) in Repl.examples())
    @test length(names) >= 100
    @test filter(name -> !contains(help(name), "Examples:"), names) == []
end

@testset "the tools' words" begin
    total(v) = sum(x -> 2x, v)
    record = @snooped total([1])
    docs = joinpath(@__DIR__, "..", "..", "docs")
    pages = read(joinpath(docs, "snoop.md"), String) * read(joinpath(docs, "reflection.md"), String)
    symbols = [word[1] for cell in eachmatch(r"^\| `:[^|]*"m, pages)
               for word in eachmatch(r"`:(\w+)`", cell.match)]
    words = [keys(record.phases)..., keys(record.tiers)..., keys(record.inference_parts)...,
             :folded, :inlined, :split, :direct, :dynamic, symbols...]
    @test length(symbols) > 30
    @test filter(word -> isempty(Repl.tool_words(string(word))), words) == []
    @test all(name -> contains(help("$name"), "A limit on"), keys(Vitro.limits()))
    @test contains(help("split"), r"Examples:.*A verdict of `@why`"s)
    @test startswith(help(":split"), "A verdict of `@why`")
end

"Counts the (spotted) zebras."
herd() = 1
module Zoo
"Feeds the\nzebras."
feed() = 2
end

@testset "apropos" begin
    @test sprint(apropos, "ZEBRAS") == "Zoo.feed\nherd\n"
    @test sprint(apropos, "(spotted)") == "herd\n"
    found = split(sprint(apropos, r"square root|\$PAGER|allocates registers"))
    @test issubset(["sqrt", "less", "llvm_emit"], found)
end

"Reads the data."
load() = 1

@testset "the words of reports and listings" begin
    rows = join(read(joinpath(@__DIR__, "..", "..", "runtime", "builtins", header), String)
                for header in ("builtins.h", "intrinsics.h"))
    builtins = [something(row.captures...)
                for row in eachmatch(r"^  X\((?:\w+, +\"(.*?)\"|(\w+),)"m, rows)]
    @test length(builtins) > 120
    others = ["libm_sin", "Core.Box", "Core.Intrinsics.add_int", "goto", "phi", "Tiers", "LLVM",
              "C", "tier-up", "only inferred", "top-level call", "fixed point", "Limits hit", ";"]
    has_none(word) = contains(help(word), r"is not defined|no docstring|is a built-in function")
    @test filter(has_none, [builtins; others]) == []
    @test help("load") == "Reads the data."
    @test startswith(help(":load"), "In LLVM IR")
end

@testset "a signature has none of the library's own names" begin
    @test startswith(help("tryparse"), "    tryparse(T, text; base = nothing)\n")
    @test startswith(help("view"), "    view(a, indices...)\n")
    usages = [match(r"\A(    .*\n)*", help(name)).match for (name, _, _) in Repl.examples()]
    is_public(word) = length(word.match) == 1 || isdefined(Main, Symbol(word.match))
    @test filter(usage -> !all(is_public, eachmatch(r"\b[A-Z]\w*", usage)), usages) == []
end
