# Redirecting the standard output and error, by pointing their descriptors somewhere else.

export redirect_stdout, redirect_stderr

"""
    redirect_stdout(f, target)
    redirect_stdout(target)

Sends the standard output, that of C code included, to a file's stream or to `devnull`: while `f`
runs, or until `redirect_stdout(stdout)`.
"""
redirect_stdout(f::Function, target::Union{IOStream,DevNull}) = redirected(f, stdout, target)
redirect_stdout(target::Union{IOStream,DevNull}) = redirect!(stdout, ORIGINAL_STDOUT, target)

"Like `redirect_stdout`, for the standard error stream."
redirect_stderr(f::Function, target::Union{IOStream,DevNull}) = redirected(f, stderr, target)
redirect_stderr(target::Union{IOStream,DevNull}) = redirect!(stderr, ORIGINAL_STDERR, target)

# Like every constant, these are evaluated at their first use: before any lasting redirection.
const ORIGINAL_STDOUT = duplicate_stream(stdout)
const ORIGINAL_STDERR = duplicate_stream(stderr)

# A second stream that keeps writing to where `io` writes now.
function duplicate_stream(io::IOStream)
    twin = IOStream(io.name, false, true)
    ccall(:vitrolib_stream_duplicate, Bool, (Any, Any), twin, io) ||
        throw(SystemError("redirecting $(io.name)"))
    return twin
end

function point_stream!(io::IOStream, target::IOStream)
    ccall(:vitrolib_stream_redirect, Bool, (Any, Any), io, target) ||
        throw(SystemError("redirecting $(io.name)"))
    return
end
point_stream!(io::IOStream, ::DevNull) = open(null -> point_stream!(io, null), "/dev/null", "w")

function redirect!(io::IOStream, original::IOStream, target::IO)
    point_stream!(io, target === io ? original : target)
    return target
end

function redirected(f::Function, io::IOStream, target::IO)
    previous = duplicate_stream(io)
    try
        point_stream!(io, target)
        return f()
    finally
        point_stream!(io, previous)
        close(previous)
    end
end
