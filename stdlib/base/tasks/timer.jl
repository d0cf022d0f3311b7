# Waiting for a time. Timers go off only when a task waits or yields.

export Timer, sleep, timedwait

"""
    Timer([f,] delay; interval = 0)

Wakes the tasks that `wait` for it after `delay` seconds, and then every `interval` seconds until
it is closed. With `f`, a task calls `f(timer)` each time.
"""
mutable struct Timer
    const timeout::Float64
    const interval::Float64
    deadline::Int  # on the clock of `time_ns`
    isopen::Bool
    is_set::Bool  # it has gone off since the last `wait`
    const waiters::WaitQueue{Task}

    function Timer(delay::Real; interval::Real = 0.0)
        delay >= 0 || throw(ArgumentError("timer cannot have negative timeout of $delay seconds"))
        interval >= 0 ||
            throw(ArgumentError("timer cannot have negative repeat interval of $interval seconds"))
        has_tasks || begin_tasks()
        return arm(new(delay, interval, deadline_after(delay), true, false, WaitQueue{Task}()))
    end
end

function Timer(f::Function, delay; spawn = nothing, options...)
    timer = Timer(delay; options...)
    enqueue!(timer.waiters, Task(() -> call_repeatedly(f, timer)))
    return timer
end

function call_repeatedly(@nospecialize(f), timer::Timer)
    while has_gone_off(timer)
        try
            f(timer)
        catch problem
            problem isa InterruptException && rethrow()
            close(timer)
            return report_failure("Error in Timer:\n", problem, catch_backtrace())
        end
    end
end

deadline_after(seconds::Real) = Int(time_ns()) + unsafe_trunc(Int, min(Float64(seconds), 1e9) * 1e9)

# How many of the open timers go off no later than `deadline`.
function count_due_by(deadline::Int)
    timers = SCHEDULER.timers
    low, high = 0, length(timers)
    while low < high
        middle = (low + high) >> 1
        timers[middle + 1].deadline <= deadline ? (low = middle + 1) : (high = middle)
    end
    return low
end

function arm(timer::Timer)
    insert!(SCHEDULER.timers, count_due_by(timer.deadline) + 1, timer)
    return timer
end

@noinline function fire_due_timers()
    for _ in 1:count_due_by(Int(time_ns()))
        timer = popfirst!(SCHEDULER.timers)
        timer.is_set = true
        timer.isopen = timer.interval > 0
        wake_all(timer.waiters, true)
        timer.isopen || continue
        timer.deadline = deadline_after(timer.interval)
        arm(timer)
    end
end

isopen(timer::Timer) = timer.isopen

function close(timer::Timer)
    isopen(timer) || return nothing
    timer.isopen = timer.is_set = false
    timers = SCHEDULER.timers
    place = findprev(other -> other === timer, timers, count_due_by(timer.deadline))
    place === nothing || deleteat!(timers, place)
    wake_all(timer.waiters)
    return nothing
end

# Waits, and returns false if the timer is closed first.
function has_gone_off(timer::Timer)
    was_set = timer.is_set || (timer.isopen && wait_in(timer.waiters) === true)
    timer.is_set = false
    return was_set
end

wait(timer::Timer) = has_gone_off(timer) ? nothing : throw(EOFError())

function show(io::IO, timer::Timer)
    print(io, "Timer (", isopen(timer) ? "open" : "closed", ", timeout: ", timer.timeout,
          " s, interval: ", timer.interval, " s) @", repr(UInt(object_address(timer))))
end

"Suspends the current task for so many seconds."
function sleep(seconds::Real)
    seconds >= 0 || throw(ArgumentError("cannot sleep for $seconds seconds"))
    if !has_tasks || !may_switch()
        return idle_until(deadline_after(seconds)) ? nothing : throw(InterruptException())
    end
    timer = Timer(seconds)
    try
        wait(timer)
    finally
        close(timer)
    end
end

"Calls `test()` every `pollint` seconds. Returns `:ok` once it is true, or else `:timed_out`."
function timedwait(test, timeout::Real; pollint::Real = 0.1)
    pollint >= 0.001 || throw(ArgumentError("pollint must be ≥ 1 millisecond"))
    deadline = deadline_after(timeout)
    while !test()
        Int(time_ns()) > deadline && return :timed_out
        sleep(pollint)
    end
    return :ok
end
