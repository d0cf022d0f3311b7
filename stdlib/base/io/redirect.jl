# Redirecting the standard output and error. The variable then holds another stream, and the
# descriptor follows it, for the sake of C code. The stream that it held still writes where it did.

export redirect_stdout, redirect_stderr

"""
    redirect_stdout(f, target)
    redirect_stdout(target)

Sends the standard output, that of C code included, to a file's stream or to `devnull`: while `f`
runs, or until the stream that `stdout` held before is made the target.
"""
redirect_stdout(f::Function, target::Union{IOStream,DevNull}) =
    redirected(f, redirect_stdout, stdout, target)

function redirect_stdout(target::Union{IOStream,DevNull})
    global stdout = point_descriptor(1, stdout, target)
    return target
end

"Like `redirect_stdout`, for the standard error stream."
redirect_stderr(f::Function, target::Union{IOStream,DevNull}) =
    redirected(f, redirect_stderr, stderr, target)

function redirect_stderr(target::Union{IOStream,DevNull})
    global stderr = point_descriptor(2, stderr, target)
    return target
end

function point_descriptor(descriptor::Int, current::IOStream, target::IOStream)
    ccall(:vitrolib_stream_redirect, Bool, (Int, Any), descriptor, target) ||
        throw(SystemError("redirecting $(current.name)"))
    return target
end

global null_stream::IOStream = open("/dev/null", "w")

function point_descriptor(descriptor::Int, current::IOStream, ::DevNull)
    isopen(null_stream) || (global null_stream = open("/dev/null", "w"))
    return point_descriptor(descriptor, current, null_stream)
end

# A function that ends the innermost call of `redirected`, or `nothing`. `exit` runs no `finally`,
# but a host goes on after it, and must get its descriptors back.
global end_redirection::Any = nothing

function redirected(f::Function, redirect::Function, previous::IOStream, target::IO)
    outer = end_redirection
    function undo()
        global end_redirection = outer
        redirect(previous)
    end
    try
        global end_redirection = undo
        redirect(target)
        return f()
    finally
        undo()
    end
end
