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
four elements, and the rest are dropped at once. A Vector's length is not in its type, so its loop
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
