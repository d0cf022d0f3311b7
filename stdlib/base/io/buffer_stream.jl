# A pipe between tasks, in memory.

"A stream from which one task reads what another has written, waiting for it if need be."
mutable struct BufferStream <: IO
    const bytes::Vector{UInt8}  # written, and not yet read
    const arrival::Condition
    is_open::Bool

    BufferStream() = new(UInt8[], Condition(), true)
end

write(io::BufferStream, byte::UInt8) = write(io, [byte])

function unsafe_write(io::BufferStream, source::Ptr{UInt8}, count::UInt)
    io.is_open || throw(IOError("stream is closed or unusable", 0))
    append!(io.bytes, unsafe_wrap(Array, source, Int(count)))
    notify(io.arrival)
    return Int(count)
end

function eof(io::BufferStream)
    while isempty(io.bytes) && io.is_open
        wait(io.arrival)
    end
    return isempty(io.bytes)
end

next_byte(io::BufferStream, consume::Bool) =
    eof(io) ? -1 : Int(consume ? popfirst!(io.bytes) : io.bytes[1])
read(io::BufferStream, ::Type{UInt8}) = required_byte(io, true)
peek(io::BufferStream, ::Type{UInt8}) = required_byte(io, false)
bytesavailable(io::BufferStream) = length(io.bytes)

isopen(io::BufferStream) = io.is_open
isreadable(io::BufferStream) = io.is_open || !isempty(io.bytes)
iswritable(io::BufferStream) = io.is_open
closewrite(io::BufferStream) = close(io)

function close(io::BufferStream)
    io.is_open = false
    notify(io.arrival)
    return
end

show(io::IO, stream::BufferStream) =
    print(io, "BufferStream(bytes waiting=", length(stream.bytes), ", isopen=", stream.is_open, ")")
