# Lesson 7: tiers, on-stack replacement and deoptimization. See docs/lessons/7_tiers.md.
#
#     vitro 7_tiers.jl [MILLIONS]      the trips of the longest loop

include("common.jl")
const TRIPS = lesson_size(100) * 1_000_000

function spin(n)
    x = 1
    for i in 1:n
        x = (31x + i) ⊻ (x >> 7)
    end
    return x
end

"The record of a call in the mode that scripts run in, with nothing compiled beforehand."
function from_cold(f, args...)
    Vitro.reset!()
    return @snooped compile=:auto invokelatest(f, args...)
end

heading("1. Three tiers")
say("One call of `spin(n)`, and where its time is spent.")
println()
row("n", "for each trip", "interpreted", "quick", "optimized")
records = [n => from_cold(spin, n) for n in (1000, 1_000_000, TRIPS)]
for (n, record) in records
    (; interpreted, quick, optimized) = record.tiers
    row(n, duration(record.wall / n), duration(interpreted), duration(quick), duration(optimized))
end

heading("2. On-stack replacement")
say("The longest was a single call, so it changed tiers in the middle of its loop.")
longest = last(records).second
println()
foreach(compilation -> println("  ", compilation), longest.compilations)
say("What is compiled is not `spin`, but the rest of this call, from the top of the loop.")

heading("3. A guess")
level = 1
function add_levels(n, change_at)
    total = 0.0
    for i in 1:n
        i == change_at && (global level = 0.5)
        total += level
    end
    return total
end
say("""
`level` is an untyped global. The whole of `add_levels` cannot be compiled for its type, but a running
loop can, since it has an interpreted frame to go back to.""")
guessed = from_cold(add_levels, 1_000_000, 0)
prompt("@why add_levels(10, 0)")
whole = first_call(add_levels, 1_000_000, 0)
dynamic_calls(record) = sum(line.dynamic_calls for line in record.lines; init = 0)
println()
row("", "run", "dynamic calls")
row("the loop, with a guess", duration(guessed.phases.run), dynamic_calls(guessed))
row("the whole function", duration(whole.phases.run), dynamic_calls(whole))

heading("4. Deoptimization")
say("Now `level` becomes a float halfway. A guard fails, and the interpreter takes over from there.")
changed = from_cold(add_levels, 1_000_000, 500_001)
loops_compiled(record) = count(c -> c.trigger === :loop, record.compilations)
println()
row("", "loops compiled", "total")
row("level stays 1", loops_compiled(guessed), guessed.value)
row("level becomes 0.5", loops_compiled(changed), changed.value)
say("The loop gets hot again, and is compiled for the new type. Nothing is lost or done twice.")
