# Reading from any stream, or from the file at a path. Each of the library's supplies `eof` and:
#
#     next_byte(io, consume)       the next byte as an Int, or -1 at the end
#     read_bytes!(io, p, limit)    copies up to `limit` bytes to `p`; fewer only at the end
#     read_through(io, byte)       a String of the bytes up to and including `byte`, or to the end
#
# For a program's own stream, these follow from `eof`, `peek` and `read` of one byte.

export read, read!, peek, eof, readline, readlines, readuntil, readchomp, eachline, countlines
export unsafe_read, readbytes!, readavailable, bytesavailable, readeach, skipchars
export copyline, copyuntil

"Whether nothing is left to read from `io`. It waits for input if it must."
function eof end

next_byte(io::IO, consume::Bool) = eof(io) ? -1 : Int(consume ? read(io, UInt8) : peek(io))

function read_bytes!(io::IO, destination::Ptr{UInt8}, limit::Int)
    for i in 1:limit
        byte = next_byte(io, true)
        byte < 0 && return i - 1
        unsafe_store!(destination, byte % UInt8, i)
    end
    return limit
end

function read_through(io::IO, delimiter::UInt8)
    out = string_builder()
    while (byte = next_byte(io, true)) >= 0
        write(out, byte % UInt8)
        byte == delimiter && break
    end
    return take_string!(out)
end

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
read(io::IO, ::Type{UInt8}) =
    io isa LibraryStream ? required_byte(io, true) : error(typeof(io), " does not support byte I/O")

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

read_exactly!(io::IO, data::Buffer, count::Int) =
    GC.@preserve data unsafe_read(io, bitcast(Ptr{UInt8}, data), UInt(count))

"Reads exactly `count` bytes to the pointer `p`, or throws an `EOFError`."
function unsafe_read(io::IO, p::Ptr, count::Integer)
    p isa Ptr{UInt8} && count isa UInt || return unsafe_read(io, Ptr{UInt8}(p), UInt(count))
    read_bytes!(io, p, Int(count)) == count || throw(EOFError())
    return
end

"Reads up to `limit` bytes into the start of `bytes`, which grows if it must. Returns their count."
function readbytes!(io::IO, bytes::AbstractArray{UInt8}, limit::Integer = length(bytes);
                    all::Bool = true)
    arrived = all ? take!(read_buffered(io, Int(limit))) : read(io, limit; all)
    length(arrived) > length(bytes) && resize!(bytes, length(arrived))
    copyto!(bytes, arrived)
    return length(arrived)
end

"How many bytes can be read from `io` without waiting."
function bytesavailable end

"The bytes that `io` has ready. It waits for at least one, unless it is at its end."
readavailable(io::IO) =
    io isa IOStream ? read(io, 1 << 16; all = false) :
    eof(io) ? UInt8[] : read(io, bytesavailable(io))

struct ReadEachIterator{T,S<:IO}
    stream::S
end

"Iterates over `read(io, T)` until the end of `io`."
readeach(io::IO, ::Type{T}) where {T} = ReadEachIterator{T,typeof(io)}(io)
iterate(each::ReadEachIterator{T}, ::Nothing = nothing) where {T} =
    eof(each.stream) ? nothing : (read(each.stream, T), nothing)
eltype(::Type{<:ReadEachIterator{T}}) where {T} = T
IteratorSize(::Type{<:ReadEachIterator}) = SizeUnknown()
isdone(each::ReadEachIterator) = eof(each.stream)

"Reads past the characters that satisfy `skips`, and any line's rest after `linecomment`."
function skipchars(skips, io::IO; linecomment::Union{AbstractChar,Nothing} = nothing)
    while !eof(io)
        c = peek(io, Char)
        c === linecomment ? readline(io) : skips(c) ? read(io, Char) : break
    end
    return io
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
peek(io::IO) = io isa LibraryStream ? required_byte(io, false) : peek(io, UInt8)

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
    lines.owns_stream && finish_reading(lines.stream)
    return nothing
end

finish_reading(io::IO) = close(io)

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

"Writes to `out` what `readline` would give, and returns `out`."
copyline(out::IO, source; keep::Bool = false) = (write(out, readline(source; keep)); out)

"Writes to `out` what `readuntil` would give, and returns `out`."
copyuntil(out::IO, source, delimiter; keep::Bool = false) =
    (write(out, readuntil(source, delimiter; keep)); out)
