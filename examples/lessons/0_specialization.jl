# Lesson 0: why a dynamic language can be fast. See docs/lessons/0_specialization.md.
#
#     vitro 0_specialization.jl [LENGTH]      the length of the vectors that are summed

include("common.jl")
const LENGTH = lesson_size(100_000)
const SECONDS = min(0.3, LENGTH / 300_000) # for each benchmark

heading("1. Specialization")
say("One definition gets an *instance* for each combination of argument types that it meets.")
prompt("twice(x) = x + x;")
prompt("twice(21), twice(1.5)")
prompt("methodinstances(twice)")
say("Each instance knows what `+` means for its type, so each is one machine instruction.")
prompt("@code_llvm twice(21)")
prompt("@code_llvm twice(1.5)")

heading("2. Inlining")
square(x) = x * x
@noinline square_apart(x) = x * x

function sum_of(f, numbers)
    total = 0
    for x in numbers
        total += f(x)
    end
    return total
end

const integers = collect(1:LENGTH)
say("""
Once the compiler knows which method a call runs, it can copy that method's body in place of the
call. `sum_of(f, numbers)` adds up `f(x)` in a loop, and `square(x)` is `x * x`.""")
prompt("@why sum_of(square, integers)")
inlined = @benchmark sum_of(square, integers) seconds=SECONDS
called = @benchmark sum_of(square_apart, integers) seconds=SECONDS

function compare(trials::Pair...)
    println()
    row("", "per element", "allocations")
    for (label, trial) in trials
        row(label, duration(minimum(trial).time / 1e9 / LENGTH), trial.allocs)
    end
end
compare("inlined" => inlined, "marked @noinline" => called)

heading("3. Type stability")
say("""
All of that needs the types. The compiler *infers* them from those of the arguments, and a value
whose type it cannot infer is *unstable*. A field declared without a type is one cause.""")
prompt("struct Loose; numbers; end")
prompt("struct Tight{V}; numbers::V; end")
prompt("first_square(box) = square(box.numbers[1]);")
prompt("@code_warntype first_square(Loose(integers))")
prompt("@code_typed first_square(Tight([3])) optimize=false")

function sum_inside(box)
    total = 0
    for x in box.numbers
        total += square(x)
    end
    return total
end

say("In a loop, every step then looks up a method and puts its result in a box on the heap.")
stable = @benchmark sum_inside($(Tight(integers))) seconds=SECONDS
unstable = @benchmark sum_inside($(Loose(integers))) seconds=SECONDS
compare("Tight: the type is inferred" => stable, "Loose: it is not" => unstable)

say("@snoop finds such a loop for you.")
Vitro.reset!()
symptoms = @snooped sum_inside(Loose(integers))
println("\n", symptoms)

heading("4. A function barrier")
say("""
If a type cannot be known beforehand, pass the value to another function. That one call is dynamic,
and the instance that it reaches knows the type.""")
prompt("sum_behind_barrier(box) = sum_of(square, box.numbers);")
barrier = @benchmark sum_behind_barrier($(Loose(integers))) seconds=SECONDS
compare("Loose, with the loop inside" => unstable, "Loose, behind a barrier" => barrier)

heading("5. @nospecialize")
say("""
Each instance costs compile time, which code that runs once never earns back. `@nospecialize` asks
for one instance that serves all types.""")
prompt("remember(log, x) = push!(log, x => length(log));")
prompt("remember_any(log, @nospecialize(x)) = push!(log, Pair{Any,Int}(x, length(log)));")
const assorted = Any[Val(i) for i in 1:clamp(LENGTH ÷ 2000, 5, 50)]

function remember_all(f)
    log = Pair{Any,Int}[]
    Vitro.reset!()
    record = @snooped for x in assorted
        invokelatest(f, log, x)
    end
    return (; seconds = record.wall, instances = length(methodinstances(f)), log)
end

specialized = remember_all(remember)
shared = remember_all(remember_any)
println()
row("values of $(length(assorted)) types", "first calls", "instances")
row("remember", duration(specialized.seconds), specialized.instances)
row("remember_any", duration(shared.seconds), shared.instances)

say("The price is paid at run time, since the one instance cannot know what its calls will run.")
@noinline square_any(@nospecialize(x)) = x * x
generic = @benchmark sum_of(square_any, integers) seconds=SECONDS
compare("@noinline" => called, "@noinline and @nospecialize" => generic)
