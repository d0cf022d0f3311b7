# The errors of tasks.

export TaskFailedException, CompositeException, CapturedException, InvalidStateException
export ConcurrencyViolationError

"The task that was waited for has failed. Its own error is `task.exception`."
struct TaskFailedException <: Exception
    task::Task
end

"Several errors at once, as from the tasks of a `@sync`."
struct CompositeException <: Exception
    exceptions::Vector{Any}
end
CompositeException() = CompositeException(Any[])

length(e::CompositeException) = length(e.exceptions)
isempty(e::CompositeException) = isempty(e.exceptions)
iterate(e::CompositeException, state...) = iterate(e.exceptions, state...)
push!(e::CompositeException, @nospecialize(other)) = push!(e.exceptions, other)
pushfirst!(e::CompositeException, @nospecialize(other)) = pushfirst!(e.exceptions, other)

"The error `ex`, kept with its backtrace to be thrown elsewhere."
struct CapturedException <: Exception
    ex::Any
    processed_bt::Vector{Any}
end

"Something is used in a `state` that does not allow it, as a closed channel is."
struct InvalidStateException <: Exception
    msg::String
    state::Symbol
end

"Tasks or locks are used in a way that cannot work."
struct ConcurrencyViolationError <: Exception
    msg::AbstractString
end

showerror(io::IO, e::InvalidStateException) = print(io, "InvalidStateException: ", e.msg)
showerror(io::IO, e::ConcurrencyViolationError) = print(io, "ConcurrencyViolationError: ", e.msg)
showerror(io::IO, e::CapturedException) = show_with_trace(io, e.ex, e.processed_bt)

function showerror(io::IO, e::TaskFailedException)
    nested = sprint(show_with_trace, e.task.exception, e.task.backtrace; context = io)
    print(io, "TaskFailedException\n\n    nested task error: ", replace(nested, "\n" => "\n    "))
end

function showerror(io::IO, e::CompositeException)
    isempty(e) && return print(io, "CompositeException()\n")
    showerror(io, e.exceptions[1])
    others = length(e) - 1
    others > 0 && print(io, "\n\n...and $others more exception", others > 1 ? "s" : "", ".\n")
    return
end

function current_exceptions(task::Task; backtrace::Bool = true)
    task === current_task() && return current_exceptions(; backtrace)
    failure = (exception = task.exception, backtrace = backtrace ? task.backtrace : nothing)
    return ExceptionStack(istaskfailed(task) ? Any[failure] : Any[])
end

function show(io::IO, ::PlainText, task::Task)
    show(io, task)
    istaskfailed(task) && (println(io); show_with_trace(io, task.exception, task.backtrace))
    return
end

function show_with_trace(io::IO, @nospecialize(problem), @nospecialize(trace))
    showerror(io, problem)
    trace === nothing || show_backtrace(io, trace)
    return
end

# For an error that no one is waiting for.
function report_failure(heading::String, @nospecialize(problem), @nospecialize(trace))
    println(stderr, heading, invokelatest(sprint, show_with_trace, problem, trace))
end

function throw_failures(tasks::Vector{Task})
    failures = Any[]
    for task in tasks
        istaskfailed(task) && push!(failures, TaskFailedException(task))
    end
    isempty(failures) || throw(CompositeException(failures))
    return
end
