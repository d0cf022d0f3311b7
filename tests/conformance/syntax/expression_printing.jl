# Expressions print as source text, with the parentheses that their structure needs.
const TEXTS = [
    "a - (b - c)", "(a + b) * c", "2x^2y", "-x^2", "(-x)^2", "(-1)^x", "-(a + b)", "!(a == b)", "2e",
    "a < b <= c", "a && b || c && d && e", "a:b:c", "(a:b) .+ 1", "x'", "(a * b)'", "a in b", "==(a)",
    "f(x, k = 1; j = 2)", "f((a = 1))", "f.(x, y)", "f(xs...)", "(a,)", "(; a, b = 1)", "(a = 1, b)",
    "a.b.c(d).e[f]", "A.:+", "A.:(==)", "v[begin:end-1]", "T{<:A, B} where {A, B<:C}", "x::T = 1",
    "[a b; c d]", "[a;]", "[a; b;; c; d]", "T[a b]", "T[x for x in y if p]", "{a, b}", "map(+, a)",
    "sum(x * y for x in a for y in b)", "\"a \$b \\\$ \$(c + 1)\\n\"", "r\"a\\d\"i", "var\"a b\" + 1",
    ":a", ":(a + \$b)", "@m a b", "f(@m a)", "A.@m(a)", "x -> x + 1", "f(x) = 1", "a ? b : c",
    "function f(x::T)::T where T; return x; end", "function f end", "macro m(x) end",
    "if a; b; elseif c; d; else e; end", "for i in a, j in b; continue; end", "while a; break; end",
    "let a = 1, b; a; end", "try a catch e; b else c finally d end", "f(a) do x, y; x; end",
    "mutable struct A{T} <: B; const x::T; end", "abstract type A <: B end", "module M; x; end",
    "const a, b = 1, 2", "global a, b", "using A, ..B", "import A.B: c as d, +, @m", "export a, @b",
    "begin a; b end", "a; b", "170141183460469231731687303715884105728",
]
for text in TEXTS
    ex = Meta.parse(text)
    println(ex)
    occursin("\n", string(ex)) && println(repr(Base.remove_linenums!(ex)))
end
println(repr(Meta.parse(":(a + \$b)")), " ", Expr(:call, sin, 1 + 2im), " ", Expr(:unknown, :a, 1))
println(Expr(:call, :*, 1 + 2im, 1 // 2), " ", Expr(:call, GlobalRef(Base, :+), 1, "s"), " ", esc(:a))
println(QuoteNode(:a), " ", repr(QuoteNode(1)), " ", LineNumberNode(3, :f), " ", GlobalRef(Base, :sin))
println(Any[:a, :(a + b), QuoteNode(:c)], " ", [:(f(x)), :(g(y))], " ", (:a, :(a.b)))
println(Symbol.(["a", "a b", "+", "=", "==", ":", "true", "end", "1", "", "@m", ".+", "'", "é"]))
dump(:(f(x, 1) + 2.0))
dump(:(a.b))
Meta.show_sexpr(:(f(x, :y, g())))
println()
