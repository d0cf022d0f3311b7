# Asking which calls are under way, and which exceptions are being handled.

export StackTraces, stacktrace, backtrace, catch_backtrace, current_exceptions

"The calls that are under way, innermost first, for `stacktrace` or `showerror`."
@noinline function backtrace()
    calls = ccall(:vitrolib_backtrace, Any, ())::Vector{Any}
    own = something(findfirst(c -> !c.is_library, calls), length(calls) + 1)
    return StackTraces.frames_from(calls[own:end])
end

"`stacktrace([trace])` is a vector of `StackFrame`s: those of a backtrace, or of the calls now."
stacktrace(trace::AbstractVector = backtrace(), c_funcs::Bool = false) =
    StackTraces.StackTrace(trace)
stacktrace(c_funcs::Bool) = backtrace()

caught_exceptions() = ccall(:vitrolib_current_exceptions, Any, ())::Vector{Any}

"Inside `catch`, the backtrace of the place where the exception was thrown."
function catch_backtrace()
    caught = caught_exceptions()
    return StackTraces.frames_from(isempty(caught) ? [] : caught[1].frames)
end

struct ExceptionStack <: AbstractArray{NamedTuple{(:exception, :backtrace)},1}
    stack::Vector{Any}
end

size(caught::ExceptionStack) = size(caught.stack)
getindex(caught::ExceptionStack, i::Int) = caught.stack[i]

"The `(exception, backtrace)` of each exception whose `catch` is running, the oldest first."
current_exceptions(; backtrace::Bool = true) = ExceptionStack(Any[
    (exception = c.exception, backtrace = backtrace ? StackTraces.frames_from(c.frames) : nothing)
    for c in reverse(caught_exceptions())])

"Prints the calls of a backtrace, a line to each, after the message of an error."
function show_backtrace(io::IO, trace::AbstractVector)
    isempty(trace) || print(io, "\nStacktrace:")
    for (number, frame) in enumerate(trace)
        print(io, "\n [", number, "] ", frame)
    end
    return
end
