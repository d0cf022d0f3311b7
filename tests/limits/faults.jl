# An error at any moment leaves the runtime whole. This needs the checking build.
#
#     faults.jl TASK KIND          prints how many allocations or stack checks the task has
#     faults.jl TASK KIND N...     has the Nth fail in a child process, which then carries on
const TASKS = (
    loading = (
        :((sum([1, 2]), gcd(12, 18), 1 // 2 + 1, first(Dict(:a => 1:2)), abs(3 + 4im))),
        "(3, 6, 3//2, :a => 1:2, 5.0)"),
    printing = (
        :(Symbol(sprint(print, [1.5, 2.0], (a = :x, b = 'c')), Set([1]), round(2.52; digits = 1))),
        "Symbol(\"[1.5, 2.0](a = :x, b = 'c')Set([1])2.5\")"),
    inference = (
        :(eltype(map(halve, Int[]))),
        "Union{Nothing, Float64}"),
    linking = (
        :((count_up(20_000), count_up(20_000.0), finished[])),
        "(200030000, 2.0003e8, 0)"),
    defining = (
        Expr(:toplevel,
             :(struct Cell{T}
                   item::T
                   Cell(x; y = 1) = new{typeof(x)}(x + y)
               end),
             :(offset(i::Int) = i + Cell(1).item),
             :(const LIMIT = 20),
             :(module Inner; export twice; twice(x) = 2x; end),
             :(GC.gc()),
             :((caller(1), Inner.twice(4)))),
        "(23, 8)"),
)

halve(x) = x < 0 ? nothing : x / 2
offset(i) = i + 1
const LIMIT = 10
caller(i) = offset(i) + LIMIT

# Compiled in the middle of its loop, which must not lose the `finally`.
const finished = Ref(0)
function count_up(n)
    total = zero(n)
    try
        for i in 1:n
            i == 1 && (finished[] = 1)
            total += offset(i)
        end
    finally
        setfield!(finished, 1, 0)
    end
    return total
end

const KIND = Symbol(ARGS[2])
inject(to_pass, to_fail) =
    ccall(:vitrolib_inject_fault, Int, (Any, Int, Int), KIND, to_pass, to_fail)

"The task's result, or `nothing` if it throws; and how many chances to fail were still to pass."
function attempt(task, to_pass, to_fail)
    result = nothing
    try
        inject(to_pass, to_fail)
        result = Core.eval(Main, task)
    catch
    end
    while true
        try
            return result, inject(0, 0)
        catch
        end
    end
end

function check(task, expected, n)
    result, _ = attempt(task, n, KIND === :allocation && n % 4 == 0 ? 3 : 1)
    result === nothing || invokelatest(repr, result) == expected || error("it gave $result")
    again = invokelatest(repr, Core.eval(Main, task))
    again == expected || error("afterwards it gave $again")
    @eval offset(i::Int) = 100
    @eval caller(1) == 100 + LIMIT || error("a redefinition was missed")
    @eval sort!([string(i, :x) for i in 3:-1:1]) == ["1x", "2x", "3x"] || error("sorting failed")
end

function main(task, expected)
    precompile(caller, (Int,))
    attempt(nothing, 0, 0)
    length(ARGS) == 2 && return println(typemax(Int) - attempt(task, typemax(Int), 1)[2])
    for i in 3:length(ARGS)
        n = parse(Int, ARGS[i])
        if ccall(:fork, Cint, ()) == 0
            check(task, expected, n)
            ccall(:_exit, Cvoid, (Cint,), 0)
        end
        status = Ref{Cint}(0)
        ccall(:wait, Cint, (Ref{Cint},), status)
        status[] == 0 || println(stderr, "failing number $n gives the status $(status[])")
    end
end

main(getfield(TASKS, Symbol(ARGS[1]))...)
