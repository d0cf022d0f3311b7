# Tasks: calls that can be suspended. Each has a stack of its own, and all take turns on one thread.

export Task, @task, current_task, istaskdone, istaskfailed, istaskstarted, fetch, wait
export task_local_storage, errormonitor, waitany, waitall

# A doubly linked list, through the tasks themselves. So a task is in at most one.
mutable struct WaitQueue{T}
    first::Union{T,Nothing}
    last::Union{T,Nothing}
    WaitQueue{T}() where {T} = new{T}(nothing, nothing)
end

"`Task(f)` is a call of `f()` that starts when it is scheduled, and can wait while others run."
mutable struct Task
    code::Any
    state::Symbol  # :runnable, :done or :failed
    result::Any  # until it ends, what its `wait` is to return or throw
    must_throw::Bool
    exception::Any
    backtrace::Any
    storage::Any
    scope::Union{Scope,Nothing}  # where it was made
    sticky::Bool
    has_started::Bool
    is_held::Bool  # the scheduler passes it over: only the host resumes it, or it was cut off
    locks_held::Int
    context::Ptr{Cvoid}  # its Coroutine; see runtime/object/coroutine.h
    waiters::WaitQueue{Task}
    queue::Union{WaitQueue{Task},Nothing}
    previous::Union{Task,Nothing}
    next::Union{Task,Nothing}
    Task(@nospecialize(code), context::Ptr{Cvoid}) =
        new(code, :runnable, nothing, false, nothing, nothing, nothing, current_scope, true, false,
            false, 0, context, WaitQueue{Task}(), nothing, nothing, nothing)
end

function Task(@nospecialize(code), reserved_stack::Int = 0)
    has_tasks || begin_tasks()
    task = Task(code, C_NULL)
    task.context = ccall(:vitrolib_new_context, Ptr{Cvoid}, (Any,), task)
    return task
end

"A task that will evaluate `ex` once it is scheduled."
macro task(ex)
    return :(Task($(esc(thunk_of(ex, __source__)))))
end

thunk_of(@nospecialize(ex), source::LineNumberNode) = Expr(:->, :(), Expr(:block, source, ex))

"The task that is running."
function current_task()
    task = ccall(:vitrolib_current_task, Any, ())
    return task isa Task ? task : SCHEDULER.main
end

"Whether a task has returned or failed."
istaskdone(task::Task) = task.state !== :runnable

"Whether a task has ended by throwing."
istaskfailed(task::Task) = task.state === :failed

"Whether a task has begun to run."
istaskstarted(task::Task) = task.has_started

show(io::IO, task::Task) =
    print(io, "Task (", task.state, ") @", repr(UInt(object_address(task))))

setproperty!(task::Task, name::Symbol, value) =
    name === :sticky || name === :storage ? set_own_property!(task, name, value) :
                                            error("a task's `$name` cannot be set")

# Suspends the current task until `task` has ended.
function await(task::Task)
    istaskdone(task) && return
    task === current_task() &&
        throw(ConcurrencyViolationError("deadlock detected: cannot wait on current task"))
    while !istaskdone(task)
        wait_in(task.waiters)
    end
end

# Has `f()` run in a new task when this one has ended.
function when_done(@nospecialize(f), task::Task)
    follower = Task(f)
    enqueue!(istaskdone(task) ? SCHEDULER.ready : task.waiters, follower)
    return follower
end

"Waits until a task has ended. If it failed, throws a `TaskFailedException`."
function wait(task::Task; throw::Bool = true)
    await(task)
    throw && istaskfailed(task) && Core.throw(TaskFailedException(task))
    return nothing
end

"Waits for a task and returns its result. Anything else is its own result."
function fetch(task::Task)
    await(task)
    istaskfailed(task) && throw(TaskFailedException(task))
    return task.result
end
fetch(@nospecialize(x)) = x

"Waits until one of the tasks has ended. Returns those that have, and the others."
waitany(tasks; throw::Bool = true) = wait_for_tasks(!isempty, tasks, throw)

"Waits until all the tasks have ended, or one has failed. Returns those that have, and the others."
function waitall(tasks; failfast::Bool = true, throw::Bool = true)
    return wait_for_tasks(done -> failfast && any(istaskfailed, done), tasks, throw)
end

function wait_for_tasks(is_enough, tasks, throws::Bool)
    all = collect(Task, tasks)
    changed = WaitQueue{Task}()
    done = filter(istaskdone, all)
    watchers = [when_done(() -> (push!(done, task); wake_all(changed)), task)
                for task in all if !istaskdone(task)]
    try
        while length(done) < length(all) && !is_enough(done)
            wait_in(changed)
        end
    finally
        foreach(leave_queue!, watchers)
    end
    throws && throw_failures(all)
    return filter(istaskdone, all), filter(!istaskdone, all)
end

"Has the task's error printed on `stderr` if it fails. Returns the task."
function errormonitor(task::Task)
    when_done(task) do
        istaskfailed(task) || return
        report_failure("UNHANDLED TASK ERROR: ", task.exception, task.backtrace)
    end
    return task
end

"""
    task_local_storage([key, [value]])
    task_local_storage(f, key, value)

The current task's own dictionary, or reads or sets an entry of it; with `f`, only while that runs.
"""
function task_local_storage()
    task = current_task()
    task.storage === nothing && (task.storage = IdDict{Any,Any}())
    return task.storage::IdDict{Any,Any}
end
task_local_storage(key) = task_local_storage()[key]
task_local_storage(key, value) = task_local_storage()[key] = value

function task_local_storage(f::Function, key, value)
    storage = task_local_storage()
    had_key, old = haskey(storage, key), get(storage, key, nothing)
    storage[key] = value
    try
        return f()
    finally
        had_key ? (storage[key] = old) : delete!(storage, key)
    end
end
