# IOStream: files and the three standard streams.

export IOStream, stdin, stdout, stderr, open

"An open file. `runtime/support/stream.c` mirrors its fields."
mutable struct IOStream <: IO
    file::Ptr{Nothing}  # an OpenFile, or null once closed
    name::String
    readable::Bool
    writable::Bool
    standard::Int8      # the descriptor that it had at the start, or -1

    IOStream(name::String, readable::Bool, writable::Bool) =
        new(bitcast(Ptr{Nothing}, 0), name, readable, writable, sext_int(Int8, -1))
end

function standard_stream(name::String, descriptor::Int, is_output::Bool)
    io = IOStream(name, not_int(is_output), is_output)
    ccall(:vitrolib_stream_standard, Nothing, (Any, Int), io, descriptor)
    return io
end

"The standard input."
const stdin = standard_stream("<stdin>", 0, false)
"The standard output, where `print` goes unless told otherwise."
global stdout::IOStream = standard_stream("<stdout>", 1, true)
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
              truncate = nothing, append = nothing)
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

function open(path::AbstractString, mode::AbstractString)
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

function close(io::IOStream)
    ccall(:vitrolib_stream_close, Bool, (Any,), io) || throw(SystemError("closing $(io.name)"))
    return
end

isopen(io::IOStream) = bitcast(Int, io.file) !== 0

function flush(io::IOStream)
    ccall(:vitrolib_stream_flush, Bool, (Any,), io) || throw(SystemError("writing $(io.name)"))
    return
end

@noinline write_failure(io::IOStream) =
    io.writable ? SystemError("writing $(io.name)") :
                  ArgumentError("write failed, IOStream is not writeable")

function unsafe_write(io::IOStream, source::Ptr{UInt8}, count::Int)
    ccall(:vitrolib_stream_write, Bool, (Any, Ptr{UInt8}, Int), io, source, count) ||
        throw(write_failure(io))
    return count
end

# The commonest output of all goes straight to C, so a short script loads little of the library.
function print(io::IOStream, s::String)
    ccall(:vitrolib_stream_write_string, Bool, (Any, Any), io, s) || throw(write_failure(io))
    return
end

function write(io::IOStream, byte::UInt8)
    ccall(:vitrolib_stream_write_byte, Bool, (Any, UInt8), io, byte) || throw(write_failure(io))
    return 1
end

# What a read gives in place of a byte or a count.
const READ_FAILED = -2

@noinline read_failure(io::IOStream) = SystemError("reading $(io.name)")

function next_byte(io::IOStream, consume::Bool)
    byte = ccall(:vitrolib_stream_next_byte, Int, (Any, Bool), io, consume)
    byte === READ_FAILED && throw(read_failure(io))
    return byte
end

# Without `consume`, `limit` is at most MOST_UNREAD of runtime/support/open_file.h.
function read_bytes!(io::IOStream, destination::Ptr{UInt8}, limit::Int, consume::Bool = true)
    count = ccall(:vitrolib_stream_read, Int, (Any, Ptr{UInt8}, Int, Bool),
                  io, destination, limit, consume)
    count === READ_FAILED && throw(read_failure(io))
    return count
end

function read_through(io::IOStream, delimiter::UInt8)
    text = ccall(:vitrolib_stream_read_through, Any, (Any, UInt8), io, delimiter)
    text === nothing && throw(read_failure(io))
    return text::String
end

# A pipe has no seeking back.
function peek(io::IOStream, ::Type{T}) where {T<:Union{Char,PlainNumber}}
    T === UInt8 && return peek(io)
    size = T === Char ? 1 + continuation_count(peek(io)) : type_size(T)
    ahead = string_builder(size)
    count = GC.@preserve ahead read_bytes!(io, buffer_address(ahead, 0), size, false)
    return read(set_size!(ahead, count), T)
end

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
