# Lesson 8: worlds and invalidation. See docs/lessons/8_worlds.md.

include("common.jl")

states(functions...) = [only(methodinstances(f)).state for f in functions]

heading("1. Code that has a definition built in")
prompt("rate(x::Real) = 2;")
prompt("price(x) = x * rate(x);")
prompt("bill(x) = price(x) + 1;")
prompt("bill(10)")
prompt("@code_typed bill(10)")
say("There is no call of `rate` left. So what happens when `rate` changes?")

heading("2. Invalidation")
prompt("rates = @snooped rate(x::Real) = 3;")
prompt("only(rates.invalidations)")
after_redefinition = states(bill)
prompt("bill(10)")
say("The definition followed the backedges, and `bill` was compiled again when it was next called.")

heading("3. Only what is affected")
prompt("unrelated = @snooped rate(x::String) = 0;")
prompt("closer = @snooped rate(x::Int) = 4;")
println()
row("", "invalidated")
row("rate(::String)", unrelated.counts.invalidated)
row("rate(::Int)", closer.counts.invalidated)
say("The second replaces no method. But it takes a call that used to go to another.")

heading("4. A running function stays in its world")
prompt("""
function meddle()
    before = bill(10)
    @eval rate(x::Int) = 100
    return (; before, after = bill(10), latest = invokelatest(bill, 10))
end;""")
seen = prompt("meddle()")
say("""
`meddle` may have `bill` inlined, and cannot be changed while it runs. So the rule is that it never sees
the new method, compiled or not.""")
