# Symbolic differentiation on Julia expressions.
D(::Number, x) = 0
D(s::Symbol, x) = Int(s == x)
function D(ex::Expr, x)
    Meta.isexpr(ex, :call) || error("cannot differentiate a $(ex.head)")
    op, args... = ex.args
    u = args[1]
    if op in (:+, :-)
        Expr(:call, op, D.(args, x)...)
    elseif op == :*
        rest = length(args) == 2 ? args[2] : :(*($(args[2:end]...)))
        :($(D(u, x)) * $rest + $u * $(D(rest, x)))
    elseif op == :/
        v = args[2]
        :(($(D(u, x)) * $v - $u * $(D(v, x))) / $v^2)
    elseif op == :^
        :($(args[2]) * $u^$(args[2] - 1) * $(D(u, x)))
    else
        outer = Dict(:sin => :(cos($u)), :cos => :(-sin($u)), :exp => ex, :log => :(1 / $u))
        :($(outer[op]) * $(D(u, x)))
    end
end

simplify(x) = x
function simplify(ex::Expr)
    op, args = ex.args[1], Any[simplify(a) for a in ex.args[2:end]]
    all(a -> a isa Integer, args) && op != :/ && return getfield(Base, op)(args...)
    if op == :*
        0 in args && return 0
        filter!(!=(1), args)
    elseif op == :+
        deleteat!(args, args .== 0)
    elseif op == :^ && args[2] == 1
        return args[1]
    end
    op in (:+, :*) && length(args) == 1 ? args[1] : Expr(:call, op, args...)
end

macro derivative(def)
    name, x = def.args[1].args
    body = def.args[2].args[end]
    esc(:($def; $(Symbol(name, "′"))($x) = $(simplify(D(body, x)))))
end

for src in ["3x^2 + 2x + 1", "sin(x) * exp(-x)", "log(x^2 + 1) / x", "x * y * cos(2x)"]
    ex = Meta.parse(src)
    d = simplify(D(ex, :x))
    f = eval(:((x, y = 2) -> $d))
    println("d/dx ", ex, " = ", d, " → ", round(Base.invokelatest(f, 1.0), digits = 6))
end
@derivative g(t) = t^3 - 2t - 5
x = 2.0
for i in 1:5
    global x -= g(x) / g′(x)
end
@show x g′(2)
dump(:(2x + 1))
try D(:(a[1]), :a) catch e; println(e.msg) end
