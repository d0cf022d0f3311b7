# What `IOBuffer` gives for a vector whose memory it cannot simply take over, such as a view. Every
# byte goes through the vector's own indexing.

mutable struct VectorStream{V<:AbstractVector{UInt8}} <: IO
    const bytes::V
    size::Int
    position::Int
    readable::Bool
    writable::Bool
    const append::Bool
    mark::Int
end

function write(io::VectorStream, byte::UInt8)
    io.writable || throw(ArgumentError("write failed, IOBuffer is not writeable"))
    stop = (io.append ? io.size : io.position) + 1
    stop <= length(io.bytes) || throw(ArgumentError("write failed, the vector cannot grow"))
    io.bytes[stop] = byte
    io.size = max(io.size, stop)
    io.append || (io.position = stop)
    return 1
end

function unsafe_write(io::VectorStream, source::Ptr{UInt8}, count::Int)
    foreach(i -> write(io, unsafe_load(source, i)), 1:count)
    return count
end

bytesavailable(io::VectorStream) = io.size - io.position
eof(io::VectorStream) = io.position >= io.size

function next_byte(io::VectorStream, consume::Bool)
    io.readable || throw(ArgumentError("read failed, IOBuffer is not readable"))
    eof(io) && return -1
    byte = io.bytes[io.position+1]::UInt8
    io.position += consume
    return Int(byte)
end

position(io::VectorStream) = io.position
seek(io::VectorStream, offset::Integer) = (io.position = clamp(offset, 0, io.size); io)
seekend(io::VectorStream) = seek(io, io.size)

function truncate(io::VectorStream, count::Integer)
    size = Int(count)
    io.writable && 0 <= size <= length(io.bytes) ||
        throw(ArgumentError("truncate failed, this IOBuffer cannot have $size bytes"))
    io.bytes[io.size+1:size] .= 0x00
    io.size = size
    return seek(io, io.position)
end

function take!(io::VectorStream)
    bytes = UInt8[io.bytes[i] for i in 1:io.size]
    io.writable && truncate(io, 0)
    return bytes
end

isopen(io::VectorStream) = io.readable || io.writable

function close(io::VectorStream)
    io.readable = io.writable = false
    io.size = io.position = 0
    return
end
