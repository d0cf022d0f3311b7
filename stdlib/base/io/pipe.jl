# Pipes: streams that are read at one end and written at the other.

export Pipe

"The supertype of streams made of two others, which `pipe_reader` and `pipe_writer` give."
abstract type AbstractPipe <: IO end

"The stream from which an `AbstractPipe` reads."
function pipe_reader end
"The stream to which an `AbstractPipe` writes."
function pipe_writer end

write(io::AbstractPipe, byte::UInt8) = write(pipe_writer(io), byte)
unsafe_write(io::AbstractPipe, p::Ptr{UInt8}, count::UInt) = unsafe_write(pipe_writer(io), p, count)
flush(io::AbstractPipe) = flush(pipe_writer(io))
closewrite(io::AbstractPipe) = close(pipe_writer(io))
iswritable(io::AbstractPipe) = isopen(pipe_writer(io)) && iswritable(pipe_writer(io))

eof(io::AbstractPipe) = eof(pipe_reader(io))
read(io::AbstractPipe, ::Type{UInt8}) = read(pipe_reader(io), UInt8)
peek(io::AbstractPipe, ::Type{T}) where {T} = peek(pipe_reader(io), T)
next_byte(io::AbstractPipe, consume::Bool) = next_byte(pipe_reader(io), consume)
read_bytes!(io::AbstractPipe, to::Ptr{UInt8}, limit::Int) = read_bytes!(pipe_reader(io), to, limit)
read_through(io::AbstractPipe, delimiter::UInt8) = read_through(pipe_reader(io), delimiter)
readavailable(io::AbstractPipe) = readavailable(pipe_reader(io))
bytesavailable(io::AbstractPipe) = bytesavailable(pipe_reader(io))
isreadable(io::AbstractPipe) = isopen(pipe_reader(io)) && isreadable(pipe_reader(io))

isopen(io::AbstractPipe) = isopen(pipe_writer(io)) || isopen(pipe_reader(io))
close(io::AbstractPipe) = (close(pipe_writer(io)); close(pipe_reader(io)))

"A pipe of the system's, written at `in` and read at `out`. A command or a redirection opens it."
mutable struct Pipe <: AbstractPipe
    const in::IOStream
    const out::IOStream
    is_linked::Bool

    Pipe() = new(IOStream(PIPE_NAME, false, true), IOStream(PIPE_NAME, true, false), false)
end

pipe_reader(pipe::Pipe) = pipe.out
pipe_writer(pipe::Pipe) = pipe.in

# As in `reader, writer = redirect_stdout()`.
iterate(pipe::Pipe, i::Int = 1) = i > 2 ? nothing : (i == 1 ? pipe.out : pipe.in, i + 1)

"Opens both ends of a `Pipe`, unless that has been done, and returns it."
function link_pipe!(pipe::Pipe; reader_supports_async::Bool = true,
                    writer_supports_async::Bool = true)
    pipe.is_linked || ccall(:vitrolib_stream_pipe, Bool, (Any, Any), pipe.out, pipe.in) ||
        throw(system_failure(last_error(), "pipe"))
    pipe.is_linked = true
    return pipe
end

# The scheduler does not watch descriptors, so among tasks, waiting for a pipe is polling.
function await_pipe(io::IOStream)
    has_yielded = false
    while !ccall(:vitrolib_stream_is_ready, Bool, (Any, Bool), io, !has_tasks)
        has_tasks || continue
        # Every `print` leads here, so inference must not follow into the scheduler.
        has_yielded ? invokelatest(sleep, 0.001) : invokelatest(yield)
        has_yielded = true
    end
end

function read_in_turns!(io::IOStream, destination::Ptr{UInt8}, limit::Int)
    total = 0
    while (count = read_bytes!(io, destination + total, limit - total, false)) > 0
        total += count
    end
    return total
end

const PIPE_BUF = 4096

function write_in_turns(io::IOStream, source::Ptr{UInt8}, count::Int)
    while count > 0
        await_pipe(io)
        part = min(count, PIPE_BUF)
        if ccall(:vitrolib_stream_write, Bool, (Any, Ptr{UInt8}, Int), io, source, part)
            source, count = source + part, count - part
        elseif last_error() != Libc.EAGAIN
            throw(system_failure(last_error(), "write"))
        end
    end
end
