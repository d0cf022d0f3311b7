# What `IOBuffer` gives for a vector whose memory it cannot simply take over, such as a view. Every
# byte goes through the vector's own indexing.

mutable struct VectorStream{V<:AbstractVector{UInt8}} <: IO
    const bytes::V
    size::Int
    position::Int
    readable::Bool
    writable::Bool
    const append::Bool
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
    for i in 1:count
        write(io, unsafe_load(source, i))
    end
    return count
end

eof(io::VectorStream) = io.position >= io.size

function next_byte(io::VectorStream, consume::Bool)
    io.readable || throw(ArgumentError("read failed, IOBuffer is not readable"))
    eof(io) && return -1
    byte = io.bytes[io.position+1]::UInt8
    io.position += consume
    return Int(byte)
end

function read_bytes!(io::VectorStream, destination::Ptr{UInt8}, limit::Int)
    for i in 1:limit
        byte = next_byte(io, true)
        byte < 0 && return i - 1
        unsafe_store!(destination, byte % UInt8, i)
    end
    return limit
end

function read_through(io::VectorStream, delimiter::UInt8)
    out = string_builder()
    while (byte = next_byte(io, true)) >= 0
        write(out, byte % UInt8)
        byte == delimiter && break
    end
    return take_string!(out)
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
