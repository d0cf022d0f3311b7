# Reading from any stream, or from the file at a path. A concrete stream supplies `eof` and:
#
#     next_byte(io, consume)       the next byte as an Int, or -1 at the end
#     read_bytes!(io, p, limit)    copies up to `limit` bytes to `p`; fewer only at the end
#     read_through(io, byte)       a String of the bytes up to and including `byte`, or to the end

export read, read!, peek, eof, readline, readlines, readuntil, readchomp, eachline, countlines

"Whether nothing is left to read from `io`. It waits for input if it must."
function eof end

function required_byte(io::IO, consume::Bool)
    byte = next_byte(io, consume)
    byte >= 0 || throw(EOFError())
    return byte % UInt8
end

"""
    read(source, T)
    read(source, String)
    read(source[, limit])

From a stream or a path, reads one binary value of type `T`, all the text, or a vector of all the
bytes, up to `limit`.
"""
read(io::IO, ::Type{UInt8}) = required_byte(io, true)

read(io::IO, ::Type{Bool}) = read(io, UInt8) != 0x00
read(io::IO, ::Type{T}) where {T<:PlainNumber} = read_number_bits(io, T)

function read_number_bits(io::IO, ::Type{T}) where {T}
    cell = buffer_new(T, 1)
    read_exactly!(io, cell, type_size(T))
    return buffer_get(cell, 1)
end

function read(io::IO, ::Type{Char})
    lead = read(io, UInt8)
    bits = UInt32(lead) << 24
    for k in 1:continuation_count(lead)
        byte = next_byte(io, false)
        (byte >= 0 && is_continuation(byte % UInt8)) || break
        bits |= UInt32(read(io, UInt8)) << (24 - 8k)
    end
    return bitcast(Char, bits)
end

read(io::IO, ::Type{Complex{T}}) where {T} = Complex{T}(read(io, T), read(io, T))
read(io::IO, ::Type{Rational{T}}) where {T} = Rational{T}(read(io, T), read(io, T))
read(io::IO, ::Type{Ptr{T}}) where {T} = Ptr{T}(read(io, UInt))
read(io::IO, ::Type{String}) = take_string!(read_buffered(io, typemax(Int)))
read(io::IO, limit::Integer = typemax(Int)) = take!(read_buffered(io, Int(limit)))
read(path::AbstractString, args...) = open(io -> read(io, args...), path)

function read_exactly!(io::IO, data::Buffer, count::Int)
    filled = GC.@preserve data read_bytes!(io, bitcast(Ptr{UInt8}, data), count)
    filled == count || throw(EOFError())
    return
end

expected_bytes(::IO) = 0

# An IOBuffer holding the next `limit` bytes of `io`, or as many as there are.
function read_buffered(io::IO, limit::Int)
    limit >= 0 || throw(ArgumentError("cannot read a negative number of bytes"))
    out = string_builder(limit <= 1024 ? limit : min(limit, expected_bytes(io) + 1024))
    while true
        room = min(out.capacity, limit) - out.size
        count = GC.@preserve out read_bytes!(io, buffer_address(out, out.size), room)
        set_size!(out, out.size + count)
        (count < room || out.size == limit) && return out
        grow_buffer!(out, out.size + 1)
    end
end

"Fills the array `a` with binary values from a stream or a path."
function read!(io::IO, a::AbstractArray{T}) where {T}
    type_is(T, :bits) || error("`read!` needs an array of plain values, not of ", T)
    a isa Array || return copyto!(a, read!(io, Array{T}(undef, size(a))))
    data, count = a.data, length(a)
    try
        read_exactly!(io, data, count * element_size(T))
    finally
        GC.@preserve data ccall(:vitrolib_mend_bools, Nothing, (Any, Ptr{Nothing}, Int),
                                T, bitcast(Ptr{Nothing}, data), count)
    end
    return a
end

read!(io::IO, cell::RefValue{T}) where {T} = (cell[] = read!(io, Vector{T}(undef, 1))[1]; cell)

function read!(io::IO, bits::BitArray)
    chunks = read!(io, similar(bits.chunks))
    used = length(bits) % 64
    used == 0 || chunks[end] >> used == 0 || throw(DimensionMismatch("too many bits were read"))
    copyto!(bits.chunks, chunks)
    return bits
end

read!(path::AbstractString, a::Union{AbstractArray,RefValue}) = open(io -> read!(io, a), path)

write(path::AbstractString, x, others...) = open(io -> write(io, x, others...), path, "w")

"The next byte of `io`, or the next value of type `T`, which stays unread."
peek(io::IO) = required_byte(io, false)

function peek(io::IO, ::Type{T}) where {T}
    start = position(io)
    try
        return read(io, T)
    finally
        seek(io, start)
    end
end

"Reads a line from a stream, a path or `stdin`. Its ending is dropped unless `keep` is true."
function readline(io::IO = stdin; keep::Bool = false)
    line = read_through(io, 0x0a)
    return keep ? line : String(chomp(line))
end
readline(path::AbstractString; keep::Bool = false) = open(io -> readline(io; keep), path)

"Reads up to and past `delimiter`, and returns what came before it, with it if `keep` is true."
function readuntil(io::IO, delimiter::Union{Char,AbstractString}; keep::Bool = false)
    # The bytes of a malformed character may also be part of another.
    delimiter isa Char && !isvalid(delimiter) && return String(readuntil(io, [delimiter]; keep))
    ending = string(delimiter)
    isempty(ending) && return ""
    size = ncodeunits(ending)
    out = string_builder()
    while write(out, read_through(io, codeunit(ending, size))) > 0
        out.size >= size || continue
        start = buffer_address(out, out.size - size)
        if GC.@preserve ending compare_bytes(start, pointer(ending), size) == 0
            keep || set_size!(out, out.size - size)
            break
        end
    end
    return take_string!(out)
end

function readuntil(io::IO, delimiter::UInt8; keep::Bool = false)
    bytes = Vector{UInt8}(read_through(io, delimiter))
    keep || isempty(bytes) || bytes[end] != delimiter || pop!(bytes)
    return bytes
end

function readuntil(io::IO, delimiter::AbstractVector{T}; keep::Bool = false) where {T}
    items = T[]
    size = length(delimiter)
    while size > 0 && !eof(io)
        push!(items, read(io, T))
        count = length(items)
        count >= size && view(items, count-size+1:count) == delimiter &&
            return keep ? items : resize!(items, count - size)
    end
    return items
end

readuntil(path::AbstractString, delimiter; keep::Bool = false) =
    open(io -> readuntil(io, delimiter; keep), path)

"All the text of a stream or a path, without its last line ending."
readchomp(source) = chomp(read(source, String))

struct EachLine{T<:IO}
    stream::T
    keep::Bool
    owns_stream::Bool  # and so closes it at the end
end

"Iterates over the lines of a stream, a path or `stdin`, as `readline` gives them."
eachline(io::IO = stdin; keep::Bool = false) = EachLine(io, keep, false)
eachline(path::AbstractString; keep::Bool = false) = EachLine(open(path), keep, true)

function iterate(lines::EachLine, ::Nothing = nothing)
    eof(lines.stream) || return (readline(lines.stream; lines.keep), nothing)
    lines.owns_stream && close(lines.stream)
    return nothing
end

eltype(::Type{<:EachLine}) = String
IteratorSize(::Type{<:EachLine}) = SizeUnknown()
last(lines::EachLine) = last(collect(lines))
last(lines::EachLine, n::Integer) = last(collect(lines), n)
isdone(lines::EachLine) = eof(lines.stream)
isempty(lines::EachLine) = eof(lines.stream)

"A vector of all the lines of a stream, a path or `stdin`."
readlines(source = stdin; keep::Bool = false) = collect(eachline(source; keep))

"The number of lines in a stream or a path, each ended by `eol` or by the end."
function countlines(io::IO; eol::AbstractChar = '\n')
    isascii(eol) || throw(ArgumentError("a line must end in an ASCII character"))
    count = 0
    while !isempty(read_through(io, UInt8(eol)))
        count += 1
    end
    return count
end
countlines(path::AbstractString; eol::AbstractChar = '\n') = open(io -> countlines(io; eol), path)
