# The outcome of a benchmark, and how it prints.

"""
What `@benchmark` returns. `times` and `gctimes` hold the nanoseconds of one evaluation in each
sample; `memory` and `allocs` are the bytes and allocations of one evaluation; `params` has `evals`,
`samples` and `seconds`. It also has the expression's `value`, and the `instance` that was timed if
the expression is one call. `minimum` and `maximum` of it give an estimate with a `time`.
"""
struct Trial
    times::Vector{Float64}
    gctimes::Vector{Float64}
    memory::Int
    allocs::Int
    params::NamedTuple{(:evals, :samples, :seconds),Tuple{Int,Int,Float64}}
    value::Any
    instance::Union{MethodInstance,Nothing}
    is_dynamic::Bool      # the instance is wider than the call, so dispatch was timed too
    is_constant::Bool
    is_interpreted::Bool
end

"One figure for a `Trial`: `time` and `gctime` in nanoseconds, `memory` and `allocs`."
struct TrialEstimate
    time::Float64
    gctime::Float64
    memory::Int
    allocs::Int
end

average(values::Vector{Float64}) = sum(values) / length(values)

function middle(values::Vector{Float64})
    sorted = sort(values)
    return (sorted[(end + 1) ÷ 2] + sorted[end ÷ 2 + 1]) / 2
end

estimate(summarize::Function, trial::Trial) =
    TrialEstimate(summarize(trial.times), summarize(trial.gctimes), trial.memory, trial.allocs)

Base.minimum(trial::Trial) = estimate(minimum, trial)
Base.maximum(trial::Trial) = estimate(maximum, trial)
Base.length(trial::Trial) = length(trial.times)
Base.time(estimate::TrialEstimate) = estimate.time
Base.isless(a::TrialEstimate, b::TrialEstimate) = isless(a.time, b.time)

function describe_nanoseconds(time::Float64)
    scale, unit = time < 1e3 ? (1.0, " ns") : time < 1e6 ? (1e3, " μs") :
                  time < 1e9 ? (1e6, " ms") : (1e9, " s")
    return fixed_point(time / scale, 3) * unit
end

const CONSTANT_NOTE =
    "this is a constant: the compiler worked out the result, so the time is that of an empty call"

function describe_instance(trial::Trial)
    return signature_text(trial.instance) * (trial.is_dynamic ? ", called dynamically" : "")
end

function print_notes(io::IO, trial::Trial)
    trial.is_constant && print(io, "\n  note: ", CONSTANT_NOTE)
    trial.is_interpreted && print(io, "\n  note: compiling is off, so this times the interpreter")
end

function print_minimum(trial::Trial)
    print("  ", describe_nanoseconds(minimum(trial.times)), " (",
          describe_allocations(trial.allocs, trial.memory), ")")
    trial.instance === nothing || print(" in ", describe_instance(trial))
    print_notes(stdout, trial)
    println()
    return trial.value
end

function minimum_seconds(trial::Trial)
    trial.is_constant && println(stderr, "@belapsed: ", CONSTANT_NOTE)
    return minimum(trial.times) / 1e9
end

Base.show(io::IO, trial::Trial) =
    print(io, "Trial(", describe_nanoseconds(minimum(trial.times)),
          trial.is_constant ? ", a constant)" : ")")
Base.show(io::IO, estimate::TrialEstimate) =
    print(io, "TrialEstimate(", describe_nanoseconds(estimate.time), ")")

const HISTOGRAM_WIDTH = 60
const HISTOGRAM_HEIGHT = 3
const EIGHTHS = (' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█')

# The slowest samples are left out: one interruption would squeeze all the rest into one column.
function print_histogram(io::IO, sorted::Vector{Float64})
    cutoff = min(sorted[cld(99 * length(sorted), 100)], 3 * middle(sorted))
    shown = sorted[1:searchsortedlast(sorted, cutoff)]
    low, high = shown[1], shown[end]
    counts = zeros(Int, HISTOGRAM_WIDTH)
    for time in shown
        position = high > low ? (time - low) / (high - low) : 0.0
        counts[1 + round(Int, position * (HISTOGRAM_WIDTH - 1))] += 1
    end
    tallest = maximum(counts)
    heights = Int[cld(8 * HISTOGRAM_HEIGHT * count, tallest) for count in counts]
    for row in HISTOGRAM_HEIGHT-1:-1:0
        bars = join(EIGHTHS[clamp(height - 8 * row, 0, 8) + 1] for height in heights)
        print(io, "\n", rstrip("  " * bars))
    end
    left, right = describe_nanoseconds(low), describe_nanoseconds(high)
    print(io, "\n  ", rpad(left, 20), "histogram of samples", lpad(right, HISTOGRAM_WIDTH - 40))
    slower = length(sorted) - length(shown)
    slower > 0 && print(io, "  (and ", slower, " slower)")
end

function Base.show(io::IO, ::PlainText, trial::Trial)
    row(label::String, text::String...) = print(io, "\n  ", rpad(label, 10), text...)
    sorted = sort(trial.times)
    mean = average(sorted)
    deviation = sqrt(sum(time -> (time - mean)^2, sorted) / max(length(sorted) - 1, 1))
    print(io, "Trial: ", counted(length(sorted), "sample"), " of ",
          counted(trial.params.evals, "evaluation"))
    trial.instance === nothing || row("instance", describe_instance(trial))
    row("range", describe_nanoseconds(sorted[1]), " … ", describe_nanoseconds(sorted[end]))
    row("median", describe_nanoseconds(middle(sorted)))
    row("mean", describe_nanoseconds(mean), " ± ", describe_nanoseconds(deviation))
    row("memory", describe_allocations(trial.allocs, trial.memory))
    collecting = average(trial.gctimes)
    collecting > 0 && row("gc", fixed_point(100 * collecting / mean, 2), "% of the time")
    print_notes(io, trial)
    println(io)
    print_histogram(io, sorted)
end
