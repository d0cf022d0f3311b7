# The calls under way, and the exceptions being handled.
@noinline inner() = stacktrace()
@noinline outer() = (frames = inner(); frames)
frames = outer()
println([f.func for f in frames[1:2]], [f.line for f in frames[1:2]], basename(String(frames[1].file)))
println(frames isa Vector{StackTraces.StackFrame}, isempty(catch_backtrace()), length(current_exceptions()))

@noinline fail(x) = throw(DomainError(x))
try
    fail(1)
catch
    println(any(f -> f.func === :fail && f.line == 8, stacktrace(catch_backtrace())))
    try
        error("second")
    catch e
        println([typeof(entry.exception) for entry in current_exceptions()])
        println(split(sprint(showerror, e, catch_backtrace()), '\n')[1:2])
    end
end
