# The scheduler. It has no task of its own: one that waits picks the next, and switches to it.
#
# A task that can run is in the queue `ready`, and leaves it once it does run. So if an interrupt
# comes in between, no task is lost.

export schedule, yield, yieldto

struct Scheduler
    main::Task
    ready::WaitQueue{Task}
    timers::Vector{Timer}  # those that are open, the earliest first
end

function new_scheduler()
    main = Task(nothing, C_NULL)
    main.has_started = true
    main.context = ccall(:vitrolib_first_context, Ptr{Cvoid}, (Any,), main)
    return Scheduler(main, WaitQueue{Task}(), Timer[])
end

const SCHEDULER = new_scheduler()

# Whether the program has made a task. Asking this loads nothing else.
global has_tasks::Bool = false

function begin_tasks()
    SCHEDULER.main
    global has_tasks = true
    atexit(yield)  # those that are ready get one last turn
end

# These two call only builtins, so an interrupt cannot leave a queue half linked.
function leave_queue!(task::Task)
    queue = getfield(task, :queue)
    queue === nothing && return
    previous = getfield(task, :previous)
    next = getfield(task, :next)
    previous === nothing ? unsafe_setfield!(queue, :first, next) :
                           unsafe_setfield!(previous, :next, next)
    next === nothing ? unsafe_setfield!(queue, :last, previous) :
                       unsafe_setfield!(next, :previous, previous)
    unsafe_setfield!(task, :queue, nothing)
    unsafe_setfield!(task, :previous, nothing)
    unsafe_setfield!(task, :next, nothing)
    return
end

function link!(queue::WaitQueue{Task}, task::Task, previous::Union{Task,Nothing},
               next::Union{Task,Nothing})
    unsafe_setfield!(task, :queue, queue)
    unsafe_setfield!(task, :previous, previous)
    unsafe_setfield!(task, :next, next)
    previous === nothing ? unsafe_setfield!(queue, :first, task) :
                           unsafe_setfield!(previous, :next, task)
    next === nothing ? unsafe_setfield!(queue, :last, task) :
                       unsafe_setfield!(next, :previous, task)
    return task
end

enqueue!(queue::WaitQueue{Task}, task::Task) =
    (leave_queue!(task); link!(queue, task, queue.last, nothing))
enqueue_first!(queue::WaitQueue{Task}, task::Task) =
    (leave_queue!(task); link!(queue, task, nothing, queue.first))

isempty(queue::WaitQueue) = queue.first === nothing

function length(queue::WaitQueue)
    count, task = 0, queue.first
    while task !== nothing
        count, task = count + 1, task.next
    end
    return count
end

# Makes a task ready. Its `wait` will return `value`, or throw it.
function wake(task::Task, @nospecialize(value), throws::Bool)
    task.result = value
    task.must_throw = throws
    return enqueue!(SCHEDULER.ready, task)
end

# Each returns how many it woke.
function wake_first(queue::WaitQueue{Task}, @nospecialize(value) = nothing, throws::Bool = false)
    task = queue.first
    task === nothing && return 0
    wake(task, value, throws)
    return 1
end

function wake_all(queue::WaitQueue{Task}, @nospecialize(value) = nothing, throws::Bool = false)
    count = 0
    while !isempty(queue)
        count += wake_first(queue, value, throws)
    end
    return count
end

"""
    schedule(task, [value]; error = false)

Puts a task at the back of the queue to run. If it is waiting, its `wait` returns `value`, or with
`error = true` throws it.
"""
function schedule(task::Task)
    task.state === :runnable && task.queue === nothing || error("schedule: Task not runnable")
    return enqueue!(SCHEDULER.ready, task)
end

function schedule(task::Task, @nospecialize(value); error::Bool = false)
    task.state === :runnable && (error || task.queue === nothing) ||
        Base.error("schedule: Task not runnable")
    return wake(task, value, error)
end

function next_task()
    while true
        isempty(SCHEDULER.timers) || fire_due_timers()
        task = SCHEDULER.ready.first
        if task === nothing
            idle()
        elseif task.is_held
            leave_queue!(task)
        elseif task.has_started || ccall(:vitrolib_give_stack, Bool, (Ptr{Cvoid},), task.context)
            return task
        else
            fail_task(task, OutOfMemoryError())
        end
    end
end

# Nothing can run. A deadlock or an interrupt is news for the main task, which must be waiting.
@noinline function idle()
    if isempty(SCHEDULER.timers)
        message = "deadlock: every task is waiting, and nothing is left that could wake one"
        wake(SCHEDULER.main, ConcurrencyViolationError(message), true)
    elseif !idle_until(SCHEDULER.timers[1].deadline)
        wake(SCHEDULER.main, InterruptException(), true)
    end
    return
end

idle_until(deadline::Int) = ccall(:vitrolib_idle_until, Bool, (Int,), deadline)

may_switch() = ccall(:vitrolib_may_switch, Bool, ())

@noinline refuse_switch() =
    throw(ConcurrencyViolationError("a task cannot wait inside a call from C, a macro or a " *
                                    "generated function"))

"Suspends the current task until it is scheduled, and returns the value given then."
function wait()
    task, scope = current_task(), current_scope
    is_normal = try
        may_switch() || refuse_switch()
        ccall(:vitrolib_switch, Bool, (Ptr{Cvoid},), next_task().context)
    finally
        global current_scope = scope
        leave_queue!(task)
    end
    value, throws = task.result, task.must_throw
    task.result, task.must_throw = nothing, false
    is_normal || ccall(:vitrolib_throw_escaped, Nothing, ())
    throws && throw(value)
    return value
end

wait_in(queue::WaitQueue{Task}) = (enqueue!(queue, current_task()); wait())

"`yield()` lets the tasks that are ready run first. `yield(task, [value])` runs that one at once."
yield() = may_switch() ? wait_in(SCHEDULER.ready) : nothing

function yield(task::Task, @nospecialize(value) = nothing)
    enqueue_first!(SCHEDULER.ready, schedule(task, value))
    return yield()
end

"Switches to `task`, whose `wait` or `yieldto` returns `value`, and leaves this one unscheduled."
yieldto(task::Task, @nospecialize(value) = nothing) = switch_with(task, value, false)

"Like `yieldto`, but `exception` is thrown in the task."
throwto(task::Task, @nospecialize(exception)) = switch_with(task, exception, true)

function switch_with(task::Task, @nospecialize(value), throws::Bool)
    istaskfailed(task) && throw(task.exception)
    istaskdone(task) && return task.result
    enqueue_first!(SCHEDULER.ready, wake(task, value, throws))
    return wait()
end

# For `vitro_resume`. Returns whether the task has ended.
resume_for_host(@nospecialize(other)) = throw(TypeError(:vitro_resume, "", Task, other))

function resume_for_host(task::Task)
    may_switch() || refuse_switch()
    task === SCHEDULER.main && throw(ArgumentError("the main task is the one that resumes others"))
    isempty(SCHEDULER.timers) || fire_due_timers()
    if !istaskdone(task)
        task.is_held = false
        is_waiting = task.queue !== nothing && task.queue !== SCHEDULER.ready
        is_waiting || enqueue_first!(SCHEDULER.ready, task)
        try
            yield()
        finally
            task.is_held = true
        end
    end
    istaskfailed(task) || return istaskdone(task)
    task.code === nothing || fail_task(task, ErrorException("a halt or an exit cut the task off"))
    throw(TaskFailedException(task))
end

interruptions() = ccall(:vitrolib_interruptions, Int, ())

# The runtime calls this on a task's own stack, and then switches to the context that it returns.
# Whatever it throws is thrown again in the main task.
function run_task(task::Task)
    leave_queue!(task)
    task.has_started = true
    global current_scope = task.scope
    interruptions_before = interruptions()
    try
        task.must_throw && throw(task.result)
        task.result = nothing
        finish_task(task, :done, task.code())
    catch problem
        fail_task(task, problem)
        task.backtrace = catch_backtrace()
        # Ctrl-C is meant for the program, whichever task it finds running.
        problem isa InterruptException && interruptions() != interruptions_before && rethrow()
    end
    return next_task().context
end

function finish_task(task::Task, state::Symbol, @nospecialize(result))
    leave_queue!(task)
    task.state, task.result, task.code = state, result, nothing
    wake_all(task.waiters)
    return
end

function fail_task(task::Task, @nospecialize(problem))
    task.exception = problem
    finish_task(task, :failed, problem)
end
