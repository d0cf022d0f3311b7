# IOStream: files and the three standard streams.

export IOStream, fdio, stdin, stdout, stderr, open

# runtime/natives/stream.c shares these fields.
"An open file."
mutable struct IOStream <: IO
    file::Ptr{Nothing}  # an OpenFile, or null once closed
    name::String
    readable::Bool
    writable::Bool
    is_appending::Bool
    standard::Int8      # the descriptor that it had at the start, or -1
    mark::Int

    IOStream(name::String, readable::Bool, writable::Bool) =
        new(bitcast(Ptr{Nothing}, 0), name, readable, writable, false, sext_int(Int8, -1), -1)
end

function standard_stream(name::String, descriptor::Int, is_output::Bool)
    io = IOStream(name, not_int(is_output), is_output)
    ccall(:vitrolib_stream_standard, Nothing, (Any, Int), io, descriptor)
    return io
end

"The standard input."
global stdin::IOStream = standard_stream("<stdin>", 0, false)
# What `stdout` is until it is redirected.
const CONSOLE = standard_stream("<stdout>", 1, true)
"The standard output, where `print` goes unless told otherwise."
global stdout::IOStream = CONSOLE
"The standard error stream."
global stderr::IOStream = standard_stream("<stderr>", 2, true)

"""
    open(path, mode = "r")
    open(path; read, write, create, truncate, append)
    open(f, path, ...)

Opens a file. The modes are `r`, `w` and `a`, each perhaps with `+`. Given a function, calls it with
the stream and closes the stream afterwards, whatever happens.
"""
function open(path::AbstractString; read = nothing, write = nothing, create = nothing,
              truncate = nothing, append = nothing, lock::Bool = true)
    return open_file(String(path), open_mode(read, write, create, truncate, append)...)
end

# Each keyword that is left out, as `nothing`, follows from the others.
function open_mode(read, write, create, truncate, append)
    replaces = write === true && read !== true && append !== true
    writes = something(write, truncate === true || append === true)
    return (read = something(read, !writes), write = writes,
            create = something(create, replaces || truncate === true || append === true),
            truncate = something(truncate, replaces), append = append === true)
end

function open(path::AbstractString, mode::AbstractString; lock::Bool = true)
    mode in ("r", "r+", "w", "w+", "a", "a+") || throw(ArgumentError("invalid open mode: $mode"))
    kind, both = mode[1], ncodeunits(mode) == 2
    return open_file(String(path), both || kind == 'r', both || kind != 'r', kind != 'r',
                     kind == 'w', kind == 'a')
end

function open(f::Function, args...; keywords...)
    io = open(args...; keywords...)
    try
        return f(io)
    finally
        close(io)
    end
end

function open_file(path::String, read::Bool, write::Bool, create::Bool, truncate::Bool,
                   append::Bool)
    io = IOStream("<file $path>", read, write)
    ccall(:vitrolib_stream_open, Bool, (Any, Cstring, Bool, Bool, Bool),
          io, path, create, truncate, append) || throw(SystemError("opening file $(repr(path))"))
    return io
end

"A stream on the file that a descriptor stands for. If `own`, it takes the descriptor's place."
fdio(descriptor::Integer, own::Bool = false) = fdio("<fd $descriptor>", descriptor, own)

function fdio(name::AbstractString, descriptor::Integer, own::Bool = false)
    io = IOStream(String(name), true, true)
    ccall(:vitrolib_stream_copy_descriptor, Bool, (Any, Int32), io, descriptor) ||
        throw(SystemError("fdio"))
    own && ccall(:close, Int32, (Int32,), descriptor)
    return io
end

function close(io::IOStream)
    ccall(:vitrolib_stream_close, Bool, (Any,), io) || throw(SystemError("closing $(io.name)"))
    return
end

isopen(io::IOStream) = bitcast(Int, io.file) !== 0

function flush(io::IOStream)
    ccall(:vitrolib_stream_flush, Bool, (Any,), io) || throw(SystemError("writing $(io.name)"))
    return
end

# What follows a write that failed. A pipe may only have been full.
@noinline function finish_write(io::IOStream, source::Ptr{UInt8}, count::Int)
    io.writable || throw(ArgumentError("write failed, IOStream is not writeable"))
    is_pipe(io) || throw(SystemError("writing $(io.name)"))
    return write_in_turns(io, source, count)
end

finish_write(io::IOStream, s::String) = GC.@preserve s finish_write(io, pointer(s), ncodeunits(s))

const PIPE_NAME = "<pipe>"
is_pipe(io::IOStream) = io.name === PIPE_NAME

function unsafe_write(io::IOStream, source::Ptr{UInt8}, count::Int)
    ccall(:vitrolib_stream_write, Bool, (Any, Ptr{UInt8}, Int), io, source, count) ||
        finish_write(io, source, count)
    return count
end

# The commonest output of all goes straight to C, so a short script loads little of the library.
function print(io::IOStream, s::String)
    ccall(:vitrolib_stream_write_string, Bool, (Any, Any), io, s) || finish_write(io, s)
    return
end

function write(io::IOStream, byte::UInt8)
    ccall(:vitrolib_stream_write_byte, Bool, (Any, UInt8), io, byte) ||
        finish_write(io, String([byte]))
    return 1
end

# Whether other tasks must be able to run while a read waits.
takes_turns(io::IOStream) = has_tasks && is_pipe(io)

# What a read gives in place of a byte or a count.
const READ_FAILED = -2

@noinline read_failure(io::IOStream) = SystemError("reading $(io.name)")

function next_byte(io::IOStream, consume::Bool)
    takes_turns(io) && await_pipe(io)
    byte = ccall(:vitrolib_stream_next_byte, Int, (Any, Bool), io, consume)
    byte === READ_FAILED && throw(read_failure(io))
    return byte
end

# Unless `is_whole`, it waits only for the first byte.
function read_bytes!(io::IOStream, destination::Ptr{UInt8}, limit::Int, is_whole::Bool = true)
    if takes_turns(io) && limit > 0
        is_whole && return read_in_turns!(io, destination, limit)
        await_pipe(io)
    end
    count = ccall(:vitrolib_stream_read, Int, (Any, Ptr{UInt8}, Int, Bool),
                  io, destination, limit, is_whole)
    count === READ_FAILED && throw(read_failure(io))
    return count
end

"With `all = false`, `read(io, limit)` returns as soon as there is anything to return."
function read(io::IOStream, limit::Integer; all::Bool = true)
    all && return take!(read_buffered(io, Int(limit)))
    bytes = Vector{UInt8}(undef, min(limit, 1 << 20))
    return resize!(bytes, GC.@preserve bytes read_bytes!(io, pointer(bytes), length(bytes), false))
end

# Puts back what was just read, which is no more than a number has. A pipe has no seeking back.
unread_bytes!(io::IOStream, data::Buffer, count::Int) =
    GC.@preserve data ccall(:vitrolib_stream_unread, Nothing, (Any, Ptr{UInt8}, Int),
                            io, bitcast(Ptr{UInt8}, data), count)

function read_number_bits(io::IOStream, ::Type{T}) where {T}
    cell = buffer_new(T, 1)
    count = GC.@preserve cell read_bytes!(io, bitcast(Ptr{UInt8}, cell), type_size(T))
    count == type_size(T) && return buffer_get(cell, 1)
    unread_bytes!(io, cell, count)
    throw(EOFError())
end

function read_through(io::IOStream, delimiter::UInt8, drops_ending::Bool = false)
    if takes_turns(io)
        line = invoke(read_through, Tuple{IO,UInt8}, io, delimiter)::String
        return drops_ending ? String(chomp(line)) : line
    end
    text = ccall(:vitrolib_stream_read_through, Any, (Any, UInt8, Bool),
                 io, delimiter, drops_ending)
    text === nothing && throw(read_failure(io))
    return text::String
end

readline(io::IOStream; keep::Bool = false) = read_through(io, 0x0a, !keep)

expected_bytes(io::IOStream) = ccall(:vitrolib_stream_remaining, Int, (Any,), io)

# A file's size is only a guess at how much there will be to read.
function read(io::IOStream, ::Type{String})
    text = string_new(expected_bytes(io))
    count = GC.@preserve text read_bytes!(io, pointer(text), ncodeunits(text))
    count < ncodeunits(text) && return copy_slice(text, 1, count + 1)
    rest = take_string!(read_buffered(io, typemax(Int)))
    return isempty(rest) ? text : count === 0 ? rest : text * rest
end

function peek(io::IOStream, ::Type{T}) where {T<:Union{Char,PlainNumber}}
    T === UInt8 && return peek(io)
    size = T === Char ? 1 + continuation_count(peek(io)) : type_size(T)
    ahead = read_buffered(io, size)
    unread_bytes!(io, ahead.data, ahead.size)
    return read(ahead, T)
end

bytesavailable(io::IOStream) = ccall(:vitrolib_stream_buffered, Int, (Any,), io)
fd(io::IOStream) = RawFD(ccall(:vitrolib_stream_descriptor, Int32, (Any,), io))
eof(io::IOStream) = next_byte(io, false) < 0

function position(io::IOStream)
    offset = ccall(:vitrolib_stream_position, Int, (Any,), io)
    offset >= 0 || throw(SystemError("position"))
    return offset
end

# `whence` is that of C's `lseek`.
function seek_stream(io::IOStream, offset::Int, whence::Int)
    ccall(:vitrolib_stream_seek, Bool, (Any, Int, Int), io, offset, whence) ||
        throw(SystemError("seek"))
    return io
end

seek(io::IOStream, offset::Integer) = seek_stream(io, Int(offset), 0)
skip(io::IOStream, offset::Integer) = seek_stream(io, Int(offset), 1)
seekend(io::IOStream) = seek_stream(io, 0, 2)

function filesize(io::IOStream)
    size = ccall(:vitrolib_stream_size, Int, (Any,), io)
    size >= 0 || throw(SystemError("filesize"))
    return size
end

function truncate(io::IOStream, count::Integer)
    ccall(:vitrolib_stream_truncate, Bool, (Any, Int), io, count) || throw(SystemError("truncate"))
    return io
end

# A copy would close the file a second time.
deepcopy_internal(io::IOStream, ::IdDict) = io

show(io::IO, stream::IOStream) = print(io, "IOStream(", stream.name, ")")
