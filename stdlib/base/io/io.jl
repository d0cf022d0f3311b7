# Streams of bytes, and writing to them.
#
# A concrete stream supplies `write` of one byte, and for speed `unsafe_write`; for reading, see
# reading.jl. The library's own take an `Int` as the count, and a program's take a `UInt`.

export IO, devnull, write, unsafe_write, flush, close, closewrite, isopen
export isreadable, iswritable, isreadonly

"The supertype of streams of bytes."
abstract type IO end

const LibraryStream = Union{IOStream,IOBuffer,IOContext,VectorStream,DevNull}

"""
    write(io, values...)
    write(path, values...)

Writes text as UTF-8, and numbers and arrays as their bytes in memory. Returns the number of bytes.
"""
write(io::IO, s::AbstractString) =
    s isa Utf8String ? (GC.@preserve s unsafe_write(io, pointer(s), ncodeunits(s))) :
    write(io, String(s))
write(io::IO, ::UInt8) = error(typeof(io), " does not support byte I/O")
write(io::IO, name::Symbol) = write(io, symbol_to_string(name))

@inline write(io::IO, c::Char) =
    ncodeunits(c) === 1 ? write(io, lead_byte(c)) : write_multibyte(io, c)

@noinline function write_multibyte(io::IO, c::Char)
    bits = char_bits(c)
    count = 0
    while true
        count += write(io, (bits >> 24) % UInt8)
        bits <<= 8
        bits === 0x00000000 && return count
    end
end

# The numbers whose bytes in memory say all there is to say.
const PlainNumber = Union{Bool,Int8,Int16,Int32,Int64,Int128,UInt8,UInt16,UInt32,UInt64,UInt128,
                          Float32,Float64}

write(io::IO, x::PlainNumber) = write_number_bits(io, x)

@noinline function write_number_bits(io::IO, x::T) where {T}
    cell = buffer_new(T, 1)
    buffer_set!(cell, 1, x)
    return GC.@preserve cell unsafe_write(io, bitcast(Ptr{UInt8}, cell), type_size(T))
end

function write(io::IO, a::AbstractArray{T}) where {T}
    type_is(T, :bits) || error("`write` needs an array of plain values, not of ", T)
    a isa CodeUnits{UInt8,<:Utf8String} && return write(io, a.s)
    dense = a isa Array ? a : collect_from_one(T, a)
    bytes = length(dense::Array{T}) * element_size(T)
    return GC.@preserve dense unsafe_write(io, bitcast(Ptr{UInt8}, dense.data), bytes)
end

write(io::IO, bits::BitArray) = write(io, bits.chunks)
write(io::IO, z::Complex) = write(io, z.re, z.im)
write(io::IO, x::Rational) = write(io, numerator(x), denominator(x))
write(io::IO, p::Ptr) = write(io, UInt(p))
write(io::IO, cell::RefValue{T}) where {T} = write(io, T[cell[]])

function write(io::IO, source::IO)
    io === source && throw(ArgumentError("cannot write a stream to itself"))
    count = 0
    while !eof(source)
        count += write(io, read(source, 1 << 16))::Int
    end
    return count
end

function write(io::IO, a, b, @nospecialize(others...))
    count = write(io, a)::Int + write(io, b)::Int
    for x in others
        count += write(io, x)::Int
    end
    return count
end

"`unsafe_write(io, p, count)` writes the `count` bytes at the pointer `p`."
function unsafe_write(io::IO, p::Ptr, count::Integer)
    io isa LibraryStream && return unsafe_write(io, Ptr{UInt8}(p), Int(count))
    p isa Ptr{UInt8} && count isa UInt || return Int(unsafe_write(io, Ptr{UInt8}(p), UInt(count)))
    written = 0
    for i in 1:count
        written += write(io, unsafe_load(p, i))
    end
    return written
end

"Passes on whatever `io` has buffered."
flush(io::IO) = nothing

"Flushes `io` and ends its use."
function close end

"Whether `io` has not been closed."
function isopen end

"Ends the writing half of `io`, so that whatever reads from it reaches the end."
closewrite(io::IO) = nothing

"Whether a stream can be read, or the file at a path may be."
isreadable(io::IO) = io isa Union{IOStream,IOBuffer,VectorStream} ? io.readable : isopen(io)

"Whether a stream can be written, or the file at a path may be."
iswritable(io::IO) = io isa Union{IOStream,IOBuffer,VectorStream} ? io.writable : isopen(io)

"Whether `io` can be read but not written."
isreadonly(io::IO) = isreadable(io) && !iswritable(io)

struct DevNull <: IO end

"A stream that discards what is written to it, and holds nothing to read."
const devnull = DevNull()

unsafe_write(::DevNull, ::Ptr{UInt8}, count::Int) = count
write(::DevNull, ::UInt8) = 1
close(::DevNull) = nothing
isopen(::DevNull) = true
eof(::DevNull) = true
isreadable(::DevNull) = false
bytesavailable(::DevNull) = 0
next_byte(::DevNull, consume::Bool) = -1
read_bytes!(::DevNull, ::Ptr{UInt8}, count::Int) = 0
read_through(::DevNull, delimiter::UInt8) = ""
