# Differentiating n random formulas twice, as `Expr` trees: rules chosen by dispatch on `Val`,
# simplification from the leaves up, and evaluation modulo a prime.

mutable struct Lcg
    state::UInt64
end

# A whole number in 0:limit-1.
function draw!(rng::Lcg, limit)
    rng.state = rng.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f
    return Int(rng.state >> 33) % limit
end

const PRIME = 1_000_003

function random_formula(rng, depth)
    depth == 0 && return (:x, :x, :y, draw!(rng, 5))[1+draw!(rng, 4)]
    operator = (:+, :-, :*)[1+draw!(rng, 3)]
    return Expr(:call, operator, random_formula(rng, depth - 1), random_formula(rng, depth - 1))
end

derive(::Number, variable) = 0
derive(name::Symbol, variable) = name == variable ? 1 : 0
derive(call::Expr, variable) = derive(Val(call.args[1]), call.args[2], call.args[3], variable)
derive(::Val{:+}, a, b, variable) = :($(derive(a, variable)) + $(derive(b, variable)))
derive(::Val{:-}, a, b, variable) = :($(derive(a, variable)) - $(derive(b, variable)))
derive(::Val{:*}, a, b, variable) = :($(derive(a, variable)) * $b + $a * $(derive(b, variable)))

simplify(leaf) = leaf

function simplify(call::Expr)
    operator, a, b = map(simplify, call.args)
    if operator == :*
        (a == 0 || b == 0) && return 0
        a == 1 && return b
        b == 1 && return a
    else
        b == 0 && return a
        operator == :+ && a == 0 && return b
    end
    return Expr(:call, operator, a, b)
end

value_at(number::Number, point) = number
value_at(name::Symbol, point) = point[name]

function value_at(call::Expr, point)
    operator = call.args[1]
    a, b = value_at(call.args[2], point), value_at(call.args[3], point)
    return mod(operator == :+ ? a + b : operator == :- ? a - b : a * b, PRIME)
end

count_leaves(tree) = tree isa Expr ? sum(count_leaves, tree.args[2:end]) : 1

function run_kernel(n)
    rng = Lcg(1)
    return sum(1:n) do _
        slope = simplify(derive(random_formula(rng, 5), :x))
        twist = simplify(derive(slope, :y))
        value_at(twist, (x = 3, y = 7)) + count_leaves(twist)
    end
end

function main(arg)
    checksum = run_kernel(parse(Int, arg))
    best = Inf
    for _ in 1:3
        start = time_ns()
        run_kernel(parse(Int, arg)) == checksum || error("checksum changed between runs")
        best = min(best, (time_ns() - start) / 1e9)
    end
    println(checksum)
    println(stderr, "seconds=", best)
end

main(isempty(ARGS) ? "80" : ARGS[1])
