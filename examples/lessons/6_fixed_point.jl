# Lesson 6: how inference reaches a fixed point. See docs/lessons/6_fixed_point.md.

include("common.jl")

function total(numbers)
    s = 0
    for x in numbers
        s += x
    end
    return s
end

function nest(n)
    x = 1
    for _ in 1:n
        x = (x,)
    end
    return x
end

function factorial_of(n)
    n == 0 && return 1
    return n * factorial_of(n - 1)
end

"What inference knows of a variable each time it comes to a line of the function, counted from 1."
function history(e, variable::Symbol, line::Int)
    column = findfirst(==(variable), e.variables)
    return [step.before[column] for step in e.steps if step.line == e.instance.def.line + line - 1]
end

heading("1. A loop")
say("""
Inference runs `total` on types. It cannot know how often the loop goes round, so it goes round until
a trip teaches it nothing.""")
looping = prompt("e = @explore total([1.5])")
prompt("e.inference")

heading("2. A type that would grow for ever")
say("Each trip of `nest` wraps `x` in a tuple, so something has to stop. These are its types.")
growing = @explore nest(3)
println()
foreach(type -> println("  ", type), history(growing, :x, 4))
say("A type that is nested too deeply is *widened* to one that says less, and includes all that follow.")

heading("3. Recursion")
say("""
`factorial_of` needs its own result. Inference guesses that the call never returns, works out what
follows, and starts again with that.""")
recursive = prompt("e = @explore factorial_of(5);")
prompt("e.inference")
