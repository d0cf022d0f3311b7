# Lesson 4: ghost instances. See docs/lessons/4_ghost_instances.md.
#
#     vitro 4_ghost_instances.jl [MILLISECONDS]      how long each benchmark may last

include("common.jl")
const SECONDS = lesson_size(200) / 1000

signature(instance) = chopprefix(string(instance), "MethodInstance for ")

"Prints what the compiler has made of some functions, and returns `signature => state` for each."
function census(functions...)
    println()
    row("", "state", "machine code", rpad("    backedges", 14))
    instances = [instance for f in functions for instance in methodinstances(f)]
    for instance in instances
        row(signature(instance), instance.state, instance.cache.invoke == C_NULL ? "no" : "yes",
            rpad("    " * join(map(signature, instance.backedges), ", "), 14))
    end
    return [signature(instance) => instance.state for instance in instances]
end

heading("1. Two calls, one instance")
prompt("f(x::Type) = fieldnames(x);")
prompt("f(Int8), f(Int16)")
after_calls = census(f)
say("`f` only passes its argument along, so it is compiled once for all types.")

heading("2. A ghost appears")
prompt("g() = f(Int8);")
prompt("g()")
after_caller = census(f, g)
prompt("methodinstances(f)[2].backedges")
prompt("methodinstances(f)[2].cache.invoke")
say("""
To infer `g`, the compiler inferred `f` for exactly Int8. It found the answer and built that into
`g`, so the new instance never runs and has no machine code. Its backedge records that `g` relies on
it.""")

heading("3. With @noinline, there are both")
prompt("Vitro.reset!()")
prompt("@noinline f(x::Type) = fieldnames(x);")
prompt("g()")
with_noinline = census(f, g)
prompt("@why g()")
say("Inference still uses the ghost, for the type of the result. The call runs the other one.")

heading("4. A ghost comes to life")
prompt("Vitro.reset!()")
prompt("f(x::Integer) = x + 1; g() = f(1);")
prompt("g()")
before_direct_call = census(f, g)
prompt("f(2)")
after_direct_call = census(f, g)

heading("5. What backedges are for")
say("`g` holds a copy of what `f` used to be. A new definition follows the backedges to find it.")
prompt("@snoop f(x::Integer) = x + 100;")
after_redefinition = census(g)
prompt("g()")
after_recompiling = census(g)

heading("6. Timing the wrong instance")
prompt("f(x::Type) = fieldnames(x);")
prompt("Vitro.reset!()")
prompt("@btime f(Int8) seconds=$SECONDS;")
prompt("@btime f(\$Int8) seconds=$SECONDS;")
after_benchmarks = census(f)
say("""
Both time the instance that a call at the prompt runs. Inside a function the ghost does the work,
while compiling; `fold=true` times that, and it is another thing altogether.""")
prompt("@btime f(Int8) fold=true seconds=$SECONDS;")
after_folding = census(f)
say("A method that names the type with a parameter, as `round` does, is compiled for each type.")
prompt("@btime round(\$Int8, 2.3) seconds=$SECONDS;")
