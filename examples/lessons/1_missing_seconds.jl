# Lesson 1: the missing seconds. See docs/lessons/1_missing_seconds.md.
#
#     vitro 1_missing_seconds.jl [LENGTH]      the length of the tuples

include("common.jl")
const LENGTH = lesson_size(512)

# A bank of oscillators, one for each frequency. Only the rare loud samples excite it.
excite(levels::Tuple, frequencies, x) =
    ntuple(i -> levels[i] + sin(x * frequencies[i]), Val(length(levels)))
excite(levels::Vector, frequencies, x) =
    [levels[i] + sin(x * frequencies[i]) for i in eachindex(levels)]

function respond(levels, frequencies, samples)
    for x in samples
        x > 0.9998 && (levels = excite(levels, frequencies, x))
    end
    return levels
end

# The same arguments and the same loop, but it touches two elements of each tuple.
function respond_at_ends(levels, frequencies, samples)
    total = levels[1] + levels[end]
    for x in samples
        x > 0.9998 && (total += sin(x * frequencies[1]) + sin(x * frequencies[end]))
    end
    return total
end

const samples = [mod(i * 0.6180339887, 1.0) for i in 1:200_000]
vectors(n) = (zeros(n), [i / n for i in 1:n], samples)
tuples(n) = (Tuple(zeros(n)), Tuple(i / n for i in 1:n), samples)
mixed_tuples(n) = (Tuple(zeros(n)), Tuple(isodd(i) ? i / n : i for i in 1:n), samples)

# function_size is a second safeguard, which gives a huge function a hasty compilation.
naively(f) = with_limits(f; tuple_unroll = nothing, function_size = nothing)

heading("1. The problem")
say("""
`respond` runs over $(length(samples)) samples with two tuples of $LENGTH numbers. The limits
tuple_unroll and function_size are off, so Vitro does what a textbook compiler would.""")
arguments = tuples(LENGTH)
naive, second_call = naively() do
    first_call(respond, arguments...), @snooped(compile=:all, respond(arguments...))
end
println()
row("first call", duration(naive.wall))
row("second call", duration(second_call.wall))

heading("2. Where the time goes")
println("\n", naive)
(; infer, optimize, llvm_opt, llvm_emit) = naive.phases
say("""
Inference is $(percent(infer + optimize, naive.wall)) of the wait, and LLVM's optimizer
$(percent(llvm_opt, naive.wall)). A profiler of those two would miss the
$(percent(llvm_emit, naive.wall)) in llvm_emit, which chooses instructions and registers for all
the values that are live at once.""")

heading("3. Twice the length, more than twice the time")
println()
row("length", "first call", "per element", "llvm_emit")
quarter, half = naively(() -> [first_call(respond, tuples(LENGTH ÷ k)...) for k in (4, 2)])
for (n, record) in (LENGTH ÷ 4 => quarter, LENGTH ÷ 2 => half, LENGTH => naive)
    row(n, duration(record.wall), duration(record.wall / n),
        percent(record.phases.llvm_emit, record.wall))
end

heading("4. It is what the code does with the tuple")
say("The limits are still off, and the length is $(LENGTH ÷ 2).")
println()
at_ends, mixed, with_vectors = naively() do
    (first_call(respond_at_ends, tuples(LENGTH ÷ 2)...),
     first_call(respond, mixed_tuples(LENGTH ÷ 2)...),
     first_call(respond, vectors(LENGTH ÷ 2)...))
end
row("", "first call")
row("respond, on tuples", duration(half.wall))
row("respond_at_ends, on the same tuples", duration(at_ends.wall))
row("respond, on a tuple of mixed types", duration(mixed.wall))
row("respond, on Vectors", duration(with_vectors.wall))
say("""
`ntuple` writes its function out once for each element, whatever their types. `respond_at_ends` uses
four elements, and the rest are never loaded. A Vector's length is not in its type, so its loop
stays a loop.""")

heading("5. precompile only moves the cost")
precompiling, after_precompiling = naively() do
    arguments = tuples(LENGTH ÷ 2)
    @snooped(precompile(respond, map(typeof, arguments))), @snooped(respond(arguments...))
end
println()
row("first call, with no precompile", duration(half.wall))
row("precompile", duration(precompiling.wall))
row("first call, after it", duration(after_precompiling.wall))

heading("6. The cure")
say("""
Past the limit tuple_unroll, which is $(Vitro.limits().tuple_unroll), a tuple stays in memory and
`ntuple` is a loop.""")
println()
cured = first_call(respond, arguments...)
cured_second_call = @snooped compile=:all respond(arguments...)
row("length $LENGTH", "first call", "second call")
row("limits off", duration(naive.wall), duration(second_call.wall))
row("defaults", duration(cured.wall), duration(cured_second_call.wall))
say("""
The first call is $(times(naive.wall, cured.wall)) quicker, and the answers are
$(cured.value === naive.value ? "the same" : "different").""")

heading("7. What the cure costs at run time")
say("""
Those second calls say little, since only $(count(>(0.9998), samples)) samples touch the tuples. Here
every sample does, and the work on each element is one multiplication and one addition.""")
function fade(levels, frequencies, samples)
    for x in samples
        levels = levels .* 0.5 .+ x .* frequencies
    end
    return levels
end
function fade!(levels, frequencies, samples)
    for x in samples
        levels .= levels .* 0.5 .+ x .* frequencies
    end
    return levels
end

function seconds_per_sample(f, arguments)
    first_call(f, arguments...)
    return minimum(@elapsed(invokelatest(f, arguments...)) for _ in 1:3) / length(samples)
end

println()
row("for each sample, at length", "unrolled", "default", "Vector")
for n in (8, 32, 33, 64)
    row(n, duration(naively(() -> seconds_per_sample(fade, tuples(n)))),
        duration(seconds_per_sample(fade, tuples(n))),
        duration(seconds_per_sample(fade!, vectors(n))))
end
say("""
An unrolled tuple stays in registers from one sample to the next, while there are enough of them.
Past the limit it is loaded and stored each time, so it runs like a Vector. That is the price.""")

heading("8. What the cache changes")
say("""
All of that was in mode `all`, which waits for LLVM. A script runs in mode `auto`: it starts in the
interpreter and in quick code, LLVM works on another thread, and its result is kept for the next
run. The limits are off again, and the length is $(LENGTH ÷ 4).""")
# The cache has never seen this function, since the number in it is new.
@eval @noinline excite_anew(levels, frequencies, x) =
    ntuple(i -> levels[i] + sin($(rand()) + x * frequencies[i]), Val(length(levels)))
respond_anew(levels, frequencies, samples) =
    sum(excite_anew(levels, frequencies, x)[end] for x in samples)

"Runs it for as long as it takes to get optimized code, as a fresh process would."
function until_optimized()
    Vitro.reset!()
    arguments = (tuples(LENGTH ÷ 4)[1:2]..., samples[1:2000])
    records = Any[]
    is_done(record) =
        any(c -> c.tier === :optimized && startswith(c.name, "excite_anew"), record.compilations)
    start = time()
    whole = @snooped compile=:auto while time() - start < 20
        push!(records, @snooped compile=:auto invokelatest(respond_anew, arguments...))
        is_done(records[end]) && break
    end
    return (; first = records[1].wall, whole)
end
first_run, second_run = naively(until_optimized), naively(until_optimized)
println()
row("", "first call", "LLVM's time", "from cache")
for (label, (; first, whole)) in ("with an empty cache" => first_run, "the next run" => second_run)
    row(label, duration(first), duration(whole.background),
        count(c -> c.is_cached, whole.compilations))
end
say("""
Nobody waits for LLVM, and the next run does not need it. But its work is no less, and until it is
done the program runs in slower code. The cache helps only while the code stays exactly the same.""")
