# Running benchmarks. A *sample* reads the clock around some number of *evaluations*, enough of them
# that reading the clock does not count. benchmark_code.jl makes the function that is evaluated.
#
# An evaluation may spoil what `setup` made, so by default each has a setup of its own, just before
# it. Each is then timed alone, and the time that reading the clock takes is subtracted.

const SAMPLE_NANOSECONDS = 20_000
const LONGEST_SAMPLE_NANOSECONDS = 1_000_000 # with its setups, unless it is one evaluation
const DEFAULT_SAMPLES = 10_000
const DEFAULT_SECONDS = 1.0

struct Benchmark
    body::Function
    interpolated::Tuple
    setup::Union{Function,Nothing}
    teardown::Union{Function,Nothing}
    sets_up_each::Bool
    usage::Buffer{Usage}
end

compile_mode() = ccall(:vitrolib_compile_mode, Symbol, ())

# Calls `f(args...)` in another compile mode, unless compiling is off. Only builtins run between the
# two switches, so the harness itself is not compiled.
function call_in_mode(mode::Symbol, @nospecialize(f), @nospecialize(args...))
    outer = compile_mode()
    inner = outer === :min ? outer : mode
    try
        foreign_call(:vitrolib_set_compile_mode, Nothing, Tuple{Symbol}, -1, inner)
        return apply(invokelatest, (f,), args)
    finally
        foreign_call(:vitrolib_set_compile_mode, Nothing, Tuple{Symbol}, -1, outer)
    end
end

function evaluate_repeatedly(body::F, how::Timing, inputs::Tuple, evals::Int,
                             usage::Buffer{Usage}) where {F}
    ccall(:vitrolib_start_usage, Cvoid, (Buffer{Usage},), usage)
    for _ in 1:evals
        body(how, inputs)
    end
    ccall(:vitrolib_stop_usage, Cvoid, (Buffer{Usage},), usage)
end

# Returns the nanoseconds around the evaluation, and those around nothing. There is no branch here
# for the processor to mispredict.
function evaluate_alone(body::F, how::Timing, inputs::Tuple, usage::Buffer{Usage}) where {F}
    ccall(:vitrolib_start_usage, Cvoid, (Buffer{Usage},), usage)
    time_ns() # a long setup pushes this code out of the caches
    before = time_ns()
    start = time_ns()
    body(how, inputs)
    stop = time_ns()
    ccall(:vitrolib_stop_usage, Cvoid, (Buffer{Usage},), usage)
    return (signed(stop - start), signed(start - before))
end

set_up((; setup, interpolated)::Benchmark) =
    setup === nothing ? interpolated : call_in_mode(:auto, setup, interpolated)

tear_down((; teardown)::Benchmark, @nospecialize(inputs::Tuple)) =
    teardown === nothing || call_in_mode(:auto, teardown, inputs)

# `idle` is how many of the `nanoseconds` would have passed with nothing to evaluate, or 0.
struct Sample
    nanoseconds::Int
    idle::Int
    collecting::Int
    bytes::Int
    allocations::Int
end

# In mode `all`, whatever the first sample reaches is machine code by the second.
function take_sample(benchmark::Benchmark, @nospecialize(how::Timing), evals::Int)
    benchmark.sets_up_each || return sample_with(evaluate_repeatedly, benchmark, how, evals)
    sample = Sample(0, 0, 0, 0, 0)
    for _ in 1:evals
        sample = combined(sample, sample_with(evaluate_alone, benchmark, how))
    end
    return sample
end

function sample_with(@nospecialize(evaluate), benchmark::Benchmark, @nospecialize(how::Timing),
                     evals::Int...)
    inputs = set_up(benchmark)
    timed = call_in_mode(:all, evaluate, benchmark.body, how, inputs, evals..., benchmark.usage)
    tear_down(benchmark, inputs)
    (; nanoseconds, collecting, bytes, allocations) = buffer_get(benchmark.usage, 1)
    return Sample(something(timed, (nanoseconds, 0))..., collecting, bytes, allocations)
end

combined(a::Sample, b::Sample) =
    Sample(a.nanoseconds + b.nanoseconds, a.idle + b.idle, a.collecting + b.collecting,
           a.bytes + b.bytes, a.allocations + b.allocations)

# The number of evaluations that fill a sample. One quick sample can be trusted, but one slow sample
# may have been interrupted.
function tune(benchmark::Benchmark, @nospecialize(how::Timing))
    evals = 1
    slow_samples = 0
    while slow_samples < 3
        start = time_ns()
        elapsed = take_sample(benchmark, how, evals).nanoseconds
        evals == 1 && elapsed > 1000 * SAMPLE_NANOSECONDS && break
        is_full = elapsed >= SAMPLE_NANOSECONDS ||
                  benchmark.sets_up_each && time_ns() - start >= LONGEST_SAMPLE_NANOSECONDS
        slow_samples = is_full ? slow_samples + 1 : 0
        slow_samples == 0 && (evals *= 2)
    end
    return evals
end

# Whether LLVM leaves nothing of an instance but the return of a constant. What `opaque` turns into
# is no work either.
function is_constant(instance::InstanceHandle)
    is_work(line) = startswith(line, "  ") && !occursin(" volatile ", line) &&
                    !occursin(" alloca ", line)
    work = filter(is_work, split(listing_text(listing(instance, :llvm), :none), '\n'))
    return length(work) == 1 && startswith(work[1], "  ret ") && !occursin('%', work[1])
end

function positive_option(name::Symbol, @nospecialize(value), @nospecialize(T::Type))
    value === nothing || value isa Real && value > 0 && (T === Float64 || isinteger(value)) ||
        throw(ArgumentError("`$name` must be a positive $(T === Int ? "integer" : "number"), " *
                            "not $(repr(value))"))
    return value === nothing ? nothing : T(value)
end

function run_benchmark(@nospecialize(body), @nospecialize(interpolated), @nospecialize(setup),
                       @nospecialize(teardown), evals, samples, seconds)
    evals = positive_option(:evals, evals, Int)
    samples = something(positive_option(:samples, samples, Int), DEFAULT_SAMPLES)
    seconds = something(positive_option(:seconds, seconds, Float64), DEFAULT_SECONDS)
    sets_up_each = setup !== nothing && evals === nothing
    benchmark = Benchmark(body, interpolated, setup, teardown, sets_up_each, usage_buffer())

    inputs = set_up(benchmark)
    probe = call_in_mode(:auto, body, Probing(), inputs)
    probe isa Probe || throw(ArgumentError("the expression of a benchmark cannot `return`"))
    (; value, signature) = probe
    tear_down(benchmark, inputs)
    handle = signature === nothing ? nothing : instance_handle(signature)
    instance = handle === nothing ? nothing : MethodInstance(handle)
    is_dynamic = instance !== nothing && instance.specTypes != signature
    how = Timing{signature === nothing || is_dynamic ? Nothing : signature}()
    is_interpreted = compile_mode() === :min
    signature === nothing && (handle = instance_handle(types_of(body, Inspecting(), inputs)))
    constant = !is_interpreted && handle !== nothing && is_constant(handle)

    take_sample(benchmark, how, 1)
    evals === nothing && (evals = tune(benchmark, how))
    usages = collect_samples(benchmark, how, evals, samples, seconds)
    return Trial(times_of_one(usages, evals),
                 Float64[usage.collecting / evals for usage in usages],
                 minimum(usage -> usage.bytes, usages) ÷ evals,
                 minimum(usage -> usage.allocations, usages) ÷ evals,
                 (; evals, samples, seconds), value, instance, is_dynamic, constant, is_interpreted)
end

function times_of_one(samples::Vector{Sample}, evals::Int)
    idle = minimum(sample -> sample.idle, samples)
    # A coarse clock may leave nothing once that is subtracted, but no call is free.
    least = idle > 0 ? evals : 0
    return Float64[max(sample.nanoseconds - idle, least) / evals for sample in samples]
end

function collect_samples(benchmark::Benchmark, @nospecialize(how::Timing), evals::Int, samples::Int,
                         seconds::Float64)
    usages = Sample[]
    start = time_ns()
    while isempty(usages) || length(usages) < samples && seconds_since(start) < seconds
        push!(usages, take_sample(benchmark, how, evals))
    end
    return usages
end

"""
    @benchmark expression [setup=...] [teardown=...] [evals=N] [samples=N] [seconds=S] [fold=true]

Times the expression many times over, and returns a `Vitro.Trial`, which displays as a histogram.

`\$x` is evaluated once, beforehand. `setup` may assign variables that the expression uses. It runs
before each evaluation, or with `evals=N`, before each `N`. The optimizer knows only the types of
the arguments, literal ones too; with `fold=true` it knows all that it would in a function.
"""
macro benchmark(args...)
    return benchmark_code(args)
end

"""
    @btime expression [options...]

Prints the shortest time that the expression takes, what it allocates and the instance that it runs,
and returns its value. The options are those of `@benchmark`.
"""
macro btime(args...)
    return :(invokelatest(print_minimum, $(benchmark_code(args))))
end

"""
    @belapsed expression [options...]

The shortest time that the expression takes, in seconds. The options are those of `@benchmark`.
"""
macro belapsed(args...)
    return :(invokelatest(minimum_seconds, $(benchmark_code(args)))::Float64)
end

"The bytes that one evaluation allocates. The options are those of `@benchmark`."
macro ballocated(args...)
    return :(($(benchmark_code(args))::Trial).memory)
end

"The number of allocations that one evaluation makes. The options are those of `@benchmark`."
macro ballocations(args...)
    return :(($(benchmark_code(args))::Trial).allocs)
end

export @benchmark, @btime, @belapsed, @ballocated, @ballocations
