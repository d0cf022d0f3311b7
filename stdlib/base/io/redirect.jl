# Redirecting the standard output and error. The variable then holds another stream, and the
# descriptor follows it, for the sake of C code. The stream that it held still writes where it did.

export redirect_stdout, redirect_stderr, redirect_stdin, redirect_stdio

const Redirection = Union{IOStream,DevNull,Pipe}

"""
    redirect_stdout(f, target)
    redirect_stdout(target)

Sends the standard output, that of C code included, to a file's stream, a `Pipe` or `devnull`:
while `f` runs, or until the stream that `stdout` held before is made the target. With no target, it
makes a `Pipe` and returns that.
"""
redirect_stdout(f::Function, target::Redirection) =
    redirected(f, redirect_stdout, stdout, target)

function redirect_stdout(target::Redirection = Pipe())
    global stdout = point_descriptor(1, stdout, target)
    return target
end

"Like `redirect_stdout`, for the standard error stream."
redirect_stderr(f::Function, target::Redirection) =
    redirected(f, redirect_stderr, stderr, target)

function redirect_stderr(target::Redirection = Pipe())
    global stderr = point_descriptor(2, stderr, target)
    return target
end

"Like `redirect_stdout`, for what `stdin` reads. C code goes on reading the original."
redirect_stdin(f::Function, source::Redirection) = redirected(f, redirect_stdin, stdin, source)

function redirect_stdin(source::Redirection = Pipe())
    global stdin = source isa Pipe ? link_pipe!(source).out :
                   source isa DevNull ? open("/dev/null") : source
    return source
end

"""
    redirect_stdio([f]; stdin, stdout, stderr)

Redirects several of the standard streams. With `f`, each may also be given as a path.
"""
function redirect_stdio(; stdin = nothing, stdout = nothing, stderr = nothing)
    stdin === nothing || redirect_stdin(stdin)
    stderr === nothing || redirect_stderr(stderr)
    stdout === nothing || redirect_stdout(stdout)
    return
end

function redirect_stdio(f::Function; stdin = nothing, stdout = nothing, stderr = nothing)
    if stdin isa AbstractString
        return open(io -> redirect_stdio(f; stdin = io, stdout, stderr), stdin)
    elseif stdout isa AbstractString
        is_shared = stderr isa AbstractString && abspath(stderr) == abspath(stdout)
        return open(io -> redirect_stdio(f; stdin, stdout = io, stderr = is_shared ? io : stderr),
                    stdout, "w")
    elseif stderr isa AbstractString
        return open(io -> redirect_stdio(f; stdin, stdout, stderr = io), stderr, "w")
    end
    stdin === nothing || return redirect_stdin(() -> redirect_stdio(f; stdout, stderr), stdin)
    stderr === nothing || return redirect_stderr(() -> redirect_stdio(f; stdout), stderr)
    return stdout === nothing ? f() : redirect_stdout(f, stdout)
end

point_descriptor(descriptor::Int, current::IOStream, pipe::Pipe) =
    point_descriptor(descriptor, current, link_pipe!(pipe).in)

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
