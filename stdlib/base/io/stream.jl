# IOStream: files and the three standard streams, on top of C's stdio.

export IOStream, stdin, stdout, stderr, open

"An open file. `runtime/support/stream.c` mirrors its fields."
mutable struct IOStream <: IO
    file::Ptr{Nothing}  # a FILE, or null once closed
    name::String
    readable::Bool
    writable::Bool
    wrote_last::Bool    # stdio needs a seek between writing and reading
    standard::Int8      # the standard stream that writing reaches, as a descriptor; or 0

    IOStream(name::String, readable::Bool, writable::Bool) =
        new(bitcast(Ptr{Nothing}, 0), name, readable, writable, false, sext_int(Int8, 0))
end

function standard_stream(name::String, descriptor::Int, is_output::Bool)
    io = IOStream(name, not_int(is_output), is_output)
    ccall(:vitrolib_stream_standard, Nothing, (Any, Int), io, descriptor)
    return io
end

"The standard input."
const stdin = standard_stream("<stdin>", 0, false)
"The standard output, where `print` goes unless told otherwise."
const stdout = standard_stream("<stdout>", 1, true)
"The standard error stream."
const stderr = standard_stream("<stderr>", 2, true)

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

# Reading reports the end and a failure alike, so whoever meets the end asks which it was.
function check_read(io::IOStream)
    ccall(:vitrolib_stream_failed, Bool, (Any,), io) && throw(SystemError("reading $(io.name)"))
    return
end

function next_byte(io::IOStream, consume::Bool)
    byte = ccall(:vitrolib_stream_next_byte, Int, (Any, Bool), io, consume)
    byte < 0 && check_read(io)
    return byte
end

function read_bytes!(io::IOStream, destination::Ptr{UInt8}, limit::Int)
    count = ccall(:vitrolib_stream_read, Int, (Any, Ptr{UInt8}, Int), io, destination, limit)
    count < limit && check_read(io)
    return count
end

function read_through(io::IOStream, delimiter::UInt8)
    text = ccall(:vitrolib_stream_read_through, Any, (Any, UInt8), io, delimiter)::String
    isempty(text) && check_read(io)
    return text
end

eof(io::IOStream) = next_byte(io, false) < 0

function position(io::IOStream)
    offset = ccall(:vitrolib_stream_position, Int, (Any,), io)
    offset >= 0 || throw(SystemError("position"))
    return offset
end

function seek_stream(io::IOStream, offset::Int, from_end::Bool)
    ccall(:vitrolib_stream_seek, Bool, (Any, Int, Bool), io, offset, from_end) ||
        throw(SystemError("seek"))
    return io
end

seek(io::IOStream, offset::Integer) = seek_stream(io, Int(offset), false)
seekend(io::IOStream) = seek_stream(io, 0, true)

function filesize(io::IOStream)
    here = position(io)
    size = position(seekend(io))
    seek(io, here)
    return size
end

function truncate(io::IOStream, count::Integer)
    ccall(:vitrolib_stream_truncate, Bool, (Any, Int), io, count) || throw(SystemError("truncate"))
    return io
end

# A copy would close the file a second time.
deepcopy_internal(io::IOStream, ::IdDict) = io

show(io::IO, stream::IOStream) = print(io, "IOStream(", stream.name, ")")
