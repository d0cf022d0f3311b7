# A tree-walking interpreter with a method for each kind of node and its variables in a Dict. The
# program that it runs adds up the steps of Euclid's algorithm on n pairs of numbers.

abstract type Node end

struct Literal <: Node
    value::Int
end

struct Variable <: Node
    name::Symbol
end

struct Operation{F} <: Node
    operator::F
    left::Node
    right::Node
end

struct Assignment <: Node
    name::Symbol
    value::Node
end

struct Loop <: Node
    condition::Node
    body::Vector{Node}
end

evaluate(node::Literal, scope) = node.value
evaluate(node::Variable, scope) = scope[node.name]
evaluate(node::Assignment, scope) = scope[node.name] = evaluate(node.value, scope)

function evaluate(node::Operation, scope)
    return node.operator(evaluate(node.left, scope), evaluate(node.right, scope))
end

function evaluate(node::Loop, scope)
    while evaluate(node.condition, scope)
        foreach(statement -> evaluate(statement, scope), node.body)
    end
end

const OPERATORS = Dict(:+ => +, :- => -, :* => *, :% => rem, :> => >)

translate(value::Int) = Literal(value)
translate(name::Symbol) = Variable(name)

function translate(code::Expr)
    code.head == :(=) && return Assignment(code.args[1], translate(code.args[2]))
    if code.head == :while
        statements = filter(line -> line isa Expr, code.args[2].args)
        return Loop(translate(code.args[1]), translate.(statements))
    end
    return Operation(OPERATORS[code.args[1]], translate.(code.args[2:end])...)
end

const PROGRAM = :(while remaining > 0
    seed = (seed * 48271) % 2147483647
    a = seed
    b = remaining
    while b > 0
        rest = a % b
        a = b
        b = rest
        steps = steps + 1
    end
    remaining = remaining - 1
end)

function run_kernel(n)
    scope = Dict(:remaining => n, :seed => 1, :steps => 0)
    evaluate(translate(PROGRAM), scope)
    return scope[:steps]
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

main(isempty(ARGS) ? "15000" : ARGS[1])
