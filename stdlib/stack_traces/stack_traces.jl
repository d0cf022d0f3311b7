# The module StackTraces: the calls that are under way, as values.

export StackFrame, StackTrace, stacktrace

"One call: of the function named `func`, which has reached `line` of `file`."
struct StackFrame
    func::Symbol
    file::Symbol
    line::Int
    from_c::Bool  # never, since C's calls are left out
    inlined::Bool
end

"A vector of calls, innermost first."
const StackTrace = Vector{StackFrame}

# From what runtime/natives/traces.c gives.
frames_from(calls::AbstractVector) =
    StackFrame[StackFrame(c.name, c.file, c.line, false, c.is_inlined) for c in calls]

function Base.show(io::IO, frame::StackFrame)
    print(io, frame.func, " at ", basename(String(frame.file)), ':', frame.line)
    frame.inlined && print(io, " [inlined]")
    return
end

"The calls that a point of a backtrace stands for."
lookup(frame::StackFrame) = [frame]
