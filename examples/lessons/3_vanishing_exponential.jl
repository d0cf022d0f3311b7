# Lesson 3: the 0.7 ns exponential. See docs/lessons/3_vanishing_exponential.md.
#
#     vitro 3_vanishing_exponential.jl [MILLISECONDS]      how long a measurement must last

include("common.jl")
const LONG_ENOUGH = lesson_size(200) / 1000

"The seconds that `n` repetitions of `ex` take."
macro time_repeated(n, ex)
    return quote
        local start = time_ns()
        for _ in 1:$(esc(n))
            $(esc(ex))
        end
        (time_ns() - start) / 1e9
    end
end

"The seconds that `ex` takes once, and the number of repetitions that were timed."
macro timeit(ex)
    return quote
        let n = 1
            for round in 1:10
                seconds = @time_repeated n $(esc(ex))
                (seconds >= LONG_ENOUGH || round == 10) && break
                n *= 10
            end
            best = Inf
            for _ in 1:3
                best = min(best, @time_repeated n $(esc(ex)))
            end
            (seconds = best / n, repetitions = n)
        end
    end
end

heading("1. The problem")
say("""
The script's own `@timeit` repeats an expression n times. It multiplies n by ten, for ten rounds at
most, until that takes $LONG_ENOUGH s, and then takes the best of three.""")
println()
const a = rand(10_000)
of_array = @timeit exp.(a)
of_literal = @timeit exp(1.0)
row("", "repetitions", "each", "per exp")
row("@timeit exp.(a), of 10,000 numbers", of_array.repetitions, duration(of_array.seconds),
    duration(of_array.seconds / length(a)))
row("@timeit exp(1.0)", of_literal.repetitions, duration(of_literal.seconds),
    duration(of_literal.seconds))
say("The first is sensible. The second is less than the processor needs for one multiplication.")

heading("2. What was timed")
say("The argument is a constant and `exp` has no effects, so the compiler works out the answer.")
prompt("f() = exp(1.0);")
prompt("@code_llvm f()")
prompt("@why f()")
say("Nobody uses the answer either. So the loop is empty, and an empty loop is removed.")
prompt("repeat_exp(n) = for _ in 1:n; exp(1.0); end;")
prompt("@code_llvm repeat_exp(1000)")
say("@snoop agrees: a thousand million repetitions are nearly all compilation.")
billion = @snooped repeat_exp(10^9)
println("\n", billion)

heading("3. The cure")
say("""
`@btime` hides the arguments' values from the compiler, and keeps the result. With `fold=true` it
does not, and it tells you whenever it has timed a constant.""")
prompt("@btime exp(1.0) seconds=$LONG_ENOUGH;")
prompt("@btime exp(1.0) fold=true seconds=$LONG_ENOUGH;")
prompt("@btime f() seconds=$LONG_ENOUGH;")

say("A loop that varies the input and uses every result is a fair check.")
println()
function sum_of_exps(numbers)
    total = 0.0
    for x in numbers
        total += exp(x)
    end
    return total
end
first_call(sum_of_exps, a)
by_hand = minimum(@elapsed(invokelatest(sum_of_exps, a)) for _ in 1:100) / length(a)
trial = @benchmark exp(1.0) seconds=LONG_ENOUGH
row("@timeit exp(1.0)", duration(of_literal.seconds))
row("@btime exp(1.0)", duration(minimum(trial).time / 1e9))
row("a loop written by hand, per exp", duration(by_hand))
