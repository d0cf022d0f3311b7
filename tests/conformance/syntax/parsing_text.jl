# Meta.parse on whole, partial and mistaken text, and Expr as a value.
outcome(f) = try f() catch e; typeof(e) end
println(repr(Meta.parse("")), " ", repr(Meta.parse(" x # note\n")), " ", repr(Meta.parse("0x1f")))
println(Meta.parse("1 +").head, " ", Meta.parse("\"abc").head, " ", Meta.parse("a b"; raise = false).head)
println(outcome(() -> Meta.parse("a b")) === Meta.ParseError, " ", outcome(() -> Meta.parse("a\nb")) === Meta.ParseError)
let text = "α = 1\nβ = α + 1\n", position = 1
    while position <= ncodeunits(text)
        ex, position = Meta.parse(text, position)
        println(ex, " ", position)
    end
    println(Meta.parse(text, position))
end
println(eval(Meta.parse("3 * (4 + 5)")), " ", Core.eval(Main, :(1 + 1)), " ", Base.eval(Main, :(2 + 2)))
println(Meta.isexpr(:(f(x)), :call), " ", Meta.isexpr(:(f(x)), :call, 3), " ", Meta.isexpr(:x, [:call, :ref]))
println(Meta.quot(:x), " ", eval(Meta.quot(:(a + b))), " ", Meta.isidentifier("a!"), " ", Base.isoperator(:≤))
seen = Dict(:(a + b) => 1, :(f(1.0)) => 2)
println(seen[Expr(:call, :+, :a, :b)], " ", haskey(seen, :(a - b)), " ", :(f(NaN)) == :(f(NaN)))
println(Expr(:a, 1) == Expr(:a, 1.0), " ", Expr(:a, NaN) == Expr(:a, NaN), " ", QuoteNode(1) == QuoteNode(1.0))
println(gensym() != gensym(), " ", startswith(string(gensym(:tag)), "##tag#"), " ", deepcopy(:(a[1])))
println(eval, " ", include, " ", eval isa Function, " ", map(eval, [:(1 + 1), :(2 * 3)]))
println(basename(@__FILE__), " ", isabspath(@__FILE__), " ", isdir(@__DIR__), " ", @__LINE__)
using Base.Meta
println(isexpr(:(a = 1), :(=)))
using Base.Meta: quot
println(quot(1))
