# Trying again after an error.

export retry, ExponentialBackOff

"""
    ExponentialBackOff(; n = 1, first_delay = 0.05, max_delay = 10.0, factor = 5.0, jitter = 0.1)

`n` delays in seconds, each `factor` times the last, give or take the fraction `jitter`.
"""
struct ExponentialBackOff
    n::Int
    first_delay::Float64
    max_delay::Float64
    factor::Float64
    jitter::Float64
end

function ExponentialBackOff(; n = 1, first_delay = 0.05, max_delay = 10.0, factor = 5.0,
                            jitter = 0.1)
    all(>=(0), (n, first_delay, max_delay, factor, jitter)) ||
        error("all inputs must be non-negative")
    return ExponentialBackOff(n, first_delay, max_delay, factor, jitter)
end

length(delays::ExponentialBackOff) = delays.n
eltype(::Type{ExponentialBackOff}) = Float64

function iterate(delays::ExponentialBackOff, (left, wanted) = (delays.n, delays.first_delay))
    left > 0 || return nothing
    delay = min(wanted, delays.max_delay)
    return (delay, (left - 1, delay * delays.factor * (1 + delays.jitter * (2 * rand() - 1))))
end

"""
    retry(f; delays = ExponentialBackOff(), check = nothing)

A function that calls `f`, and after each error waits for the next of `delays` and calls it again.
It gives up early if `check(state, exception)` is false.
"""
retry(f; delays = ExponentialBackOff(), check = nothing) =
    (args...; keywords...) -> retried(() -> f(args...; keywords...), delays, check)

function retried(attempt, delays, check)
    next = iterate(delays)
    while next !== nothing
        delay, state = next
        try
            return attempt()
        catch e
            verdict = check === nothing || check(state, e)
            verdict isa Tuple && ((state, verdict) = verdict)
            verdict || rethrow()
        end
        sleep(delay)
        next = iterate(delays, state)
    end
    return attempt()
end
