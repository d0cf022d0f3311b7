# IOBuffer: a stream in memory, and the way that strings are built.

export IOBuffer, PipeBuffer, take!, position, seek, seekstart, seekend, skip, truncate

"""
    IOBuffer(; maxsize, sizehint)
    IOBuffer(text)
    IOBuffer(bytes; read, write, append, truncate, maxsize)

An empty stream to write to and read back, or one that reads the given contents. It takes no more
than `maxsize` bytes; the other keywords are those of `open`. A vector's memory is shared until the
stream outgrows it.
"""
mutable struct IOBuffer <: IO
    data::Buffer{UInt8}
    capacity::Int  # at most `maxsize`
    size::Int      # at most `capacity`
    position::Int  # bytes before the cursor; at most `size`
    const maxsize::Int
    readable::Bool
    writable::Bool
    const append::Bool  # writes go to the end, and leave the cursor alone
    is_borrowed::Bool   # `data` is a vector's
    seekable::Bool      # if not, what has been read may be forgotten
    mark::Int

    IOBuffer(capacity::Int, maxsize::Int, readable::Bool, writable::Bool, append::Bool) =
        new(buffer_new(UInt8, capacity), capacity, 0, 0, maxsize, readable, writable, append, false,
            true, -1)
end

const NO_MAXSIZE = 9223372036854775807  # `typemax(Int)`, with nothing to load

set_position!(io::IOBuffer, position::Int) = (unsafe_setfield!(io, :position, position); io)
set_size!(io::IOBuffer, size::Int) = (unsafe_setfield!(io, :size, size); io)
clear!(io::IOBuffer) = set_position!(set_size!(io, 0), 0)

function set_memory!(io::IOBuffer, data::Buffer{UInt8}, capacity::Int, is_borrowed::Bool)
    io.is_borrowed = is_borrowed
    io.data = data
    io.capacity = capacity
    return io
end

function IOBuffer(; read::Union{Bool,Nothing} = true, write::Union{Bool,Nothing} = true,
                  append::Union{Bool,Nothing} = nothing, truncate::Union{Bool,Nothing} = true,
                  maxsize::Integer = NO_MAXSIZE, sizehint::Union{Integer,Nothing} = nothing)
    most = Int(maxsize)
    most < 0 && throw(ArgumentError("maxsize must not be negative"))
    capacity = min(sizehint === nothing ? 32 : max(Int(sizehint), 0), most)
    return IOBuffer(capacity, most, read === true, write !== false, append === true)
end

function IOBuffer(text::AbstractString)
    io = string_builder(ncodeunits(text))
    write(io, text)
    io.writable = false
    return set_position!(io, 0)
end

function IOBuffer(bytes::AbstractVector{UInt8}; read = nothing, write = nothing, append = nothing,
                  truncate = nothing, maxsize::Integer = NO_MAXSIZE, sizehint = nothing)
    require_one_based_indexing(bytes)
    mode = open_mode(read, write, nothing, truncate, append)
    most, capacity = Int(maxsize), Int(length(bytes))
    most < capacity && throw(ArgumentError("maxsize must not be less than the vector's length"))
    size = mode.truncate ? 0 : capacity
    bytes isa Vector || (bytes isa Union{CodeUnits,Subvector} && !mode.write) ||
        return VectorStream(bytes, size, 0, mode.read, mode.write, mode.append, -1)
    io = IOBuffer(0, most, mode.read, mode.write, mode.append)
    bytes isa Subvector && checkbounds(bytes.parent, bytes.indices[1])  # it may have shrunk
    if capacity > 0  # a pointer into collected memory keeps all of it alive
        GC.@preserve bytes set_memory!(io, bitcast(Buffer{UInt8}, pointer(bytes)), capacity, true)
    end
    return set_size!(io, size)
end

const Subvector = SubArray{UInt8,1,Vector{UInt8},Tuple{UnitRange{Int}}}

"An `IOBuffer` that is a queue: it is written at its end, read from its start, and cannot seek."
function PipeBuffer(bytes::AbstractVector{UInt8} = UInt8[]; maxsize::Integer = NO_MAXSIZE)
    io = IOBuffer(; append = true, maxsize)
    write(io, bytes)
    io.seekable = false
    return io
end

# Where an appended byte goes. A queue first forgets what was read, once that is half of it.
@noinline function append_offset(io::IOBuffer)
    if !io.seekable && io.mark < 0 && (2 * io.position >= io.size || io.maxsize < NO_MAXSIZE)
        buffer_move!(io.data, 1, io.data, io.position + 1, io.size - io.position)
        set_position!(set_size!(io, io.size - io.position), 0)
    end
    return io.size
end

function copy(io::IOBuffer)
    twin = IOBuffer(io.size, io.maxsize, io.readable, io.writable, io.append)
    twin.seekable, twin.mark = io.seekable, io.mark
    buffer_move!(twin.data, 1, io.data, 1, io.size)
    return set_position!(set_size!(twin, io.size), io.position)
end

deepcopy_internal(io::IOBuffer, copies::IdDict) = get!(() -> copy(io), copies, io)

# `IOBuffer(sizehint = capacity)`, at less cost to the interpreter and the compiler.
string_builder(capacity::Int = 32) = IOBuffer(capacity, NO_MAXSIZE, true, true, false)

# Makes room for `count` bytes at `offset`, and returns how many of them fit within `maxsize`.
@inline function claim_bytes!(io::IOBuffer, offset::Int, count::Int)
    io.writable || throw(ArgumentError("write failed, IOBuffer is not writeable"))
    stop = offset + count
    if io.capacity < stop
        stop = grow_buffer!(io, stop)
        count = stop - offset
    end
    io.size < stop && unsafe_setfield!(io, :size, stop)
    io.append || unsafe_setfield!(io, :position, stop)
    return count
end

# Returns `needed`, or `maxsize` if that is less.
@noinline function grow_buffer!(io::IOBuffer, needed::Int)
    capacity = min(max(needed, 2 * io.capacity), io.maxsize)
    capacity === io.capacity && return capacity
    data = buffer_new(UInt8, capacity)
    buffer_move!(data, 1, io.data, 1, io.size)
    set_memory!(io, data, capacity, false)
    return min(needed, capacity)
end

buffer_address(io::IOBuffer, offset::Int) = bitcast(Ptr{UInt8}, buffer_offset(io.data, offset))

function unsafe_write(io::IOBuffer, source::Ptr{UInt8}, count::Int)
    offset = io.append ? append_offset(io) : io.position
    claimed = claim_bytes!(io, offset, count)
    move_bytes!(buffer_address(io, offset), source, claimed)
    return claimed
end

function write(io::IOBuffer, x::T) where {T<:PlainNumber}
    offset = io.append ? append_offset(io) : io.position
    io.maxsize - offset < type_size(T) && return write_number_bits(io, x)
    claim_bytes!(io, offset, type_size(T))
    GC.@preserve io pointer_store!(bitcast(Ptr{T}, buffer_address(io, offset)), 1, x)
    return type_size(T)
end

@inline function write(io::IOBuffer, byte::UInt8)
    offset = io.append ? append_offset(io) : io.position
    claim_bytes!(io, offset, 1) === 0 && return 0
    buffer_set!(io.data, offset + 1, byte)
    return 1
end

# Past this many bytes, a stream gives its memory away and does not keep it for more.
const LARGEST_COPIED_OUT = 1 << 16

"Returns the contents of an `IOBuffer` as a vector of bytes, and empties it if it is writable."
function take!(io::IOBuffer)
    io.mark = -1
    io.seekable || return read(io)
    if io.writable && !io.is_borrowed && io.size > max(io.capacity >> 1, LARGEST_COPIED_OUT)
        whole = new_struct(Vector{UInt8}, io.data, (io.size,), io.capacity, 0)
        set_memory!(clear!(io), buffer_new(UInt8, 0), 0, false)
        return whole
    end
    bytes = Vector{UInt8}(undef, io.size)
    buffer_move!(bytes.data, 1, io.data, 1, io.size)
    io.writable || return bytes
    clear!(io)
    io.is_borrowed && set_memory!(io, buffer_new(UInt8, 0), 0, false)
    return bytes
end

# `String(take!(io))`, with one copy.
function take_string!(io::IOBuffer)
    text = GC.@preserve io unsafe_string(buffer_address(io, 0), io.size)
    clear!(io)
    return text
end

function unread_count(io::IOBuffer)
    io.readable || throw(ArgumentError("read failed, IOBuffer is not readable"))
    return io.size - io.position
end

eof(io::IOBuffer) = io.position >= io.size
bytesavailable(io::IOBuffer) = io.size - io.position
closewrite(io::IOBuffer) = (io.writable = false; nothing)

function next_byte(io::IOBuffer, consume::Bool)
    unread_count(io) > 0 || return -1
    byte = buffer_get(io.data, io.position + 1)
    consume && set_position!(io, io.position + 1)
    return Int(byte)
end

@inline function read_number_bits(io::IOBuffer, ::Type{T}) where {T}
    unread_count(io) >= type_size(T) || throw(EOFError())
    source = bitcast(Ptr{T}, buffer_address(io, io.position))
    set_position!(io, io.position + type_size(T))
    return GC.@preserve io pointer_load(source, 1)
end

function read_bytes!(io::IOBuffer, destination::Ptr{UInt8}, limit::Int)
    count = min(limit, unread_count(io))
    move_bytes!(destination, buffer_address(io, io.position), count)
    set_position!(io, io.position + count)
    return count
end

function read_through(io::IOBuffer, delimiter::UInt8)
    eof(io) && return ""
    available = unread_count(io)
    start = buffer_address(io, io.position)
    found = find_byte(start, available, delimiter)
    count = found < 0 ? available : found + 1
    text = GC.@preserve io unsafe_string(start, count)
    set_position!(io, io.position + count)
    return text
end

"The number of bytes before the cursor of `io`."
position(io::IOBuffer) = io.position

"Moves the cursor of `io` to `offset` bytes from the start, and returns `io`."
function seek(io::IOBuffer, offset::Integer)
    isopen(io) || throw(ArgumentError("seek failed, IOBuffer is closed"))
    io.seekable || offset == io.mark ||
        throw(ArgumentError("seek failed, IOBuffer is not seekable and is not marked there"))
    return set_position!(io, clamp(clamp(offset, Int)::Int, 0, io.size))
end

"Moves the cursor of `io` to the start."
seekstart(io::IO) = seek(io, 0)

"Moves the cursor of `io` to the end."
seekend(io::IOBuffer) = set_position!(io, io.size)

"Moves the cursor of `io` by `offset` bytes."
skip(io::IO, offset::Integer) = seek(io, position(io) + min(offset, typemax(Int) - position(io)))

skip(io::IOBuffer, offset::Integer) =
    offset < 0 ? seek(io, io.position + offset) :
    set_position!(io, io.position + Int(min(offset, bytesavailable(io))))

function peek(io::IOBuffer, ::Type{T}) where {T}
    start = io.position
    try
        return read(io, T)
    finally
        set_position!(io, start)
    end
end

"Cuts a stream to `count` bytes, or extends it with zeros."
function truncate(io::IOBuffer, count::Integer)
    io.writable || throw(ArgumentError("truncate failed, IOBuffer is not writeable"))
    size = Int(count)
    size >= 0 || throw(ArgumentError("truncate failed, the size $size is negative"))
    size <= io.capacity || grow_buffer!(io, size) == size ||
        throw(ArgumentError("truncate failed, the size $size is more than maxsize"))
    size > io.size && buffer_clear!(io.data, io.size + 1, size - io.size)
    return set_position!(set_size!(io, size), min(io.position, size))
end

function close(io::IOBuffer)
    io.readable = false
    io.writable = false
    clear!(io)
    return
end

filesize(io::IOBuffer) = io.size
isopen(io::IOBuffer) = io.readable || io.writable

show(io::IO, b::IOBuffer) =
    print(io, "IOBuffer(data=UInt8[...], readable=", b.readable, ", writable=", b.writable,
          ", seekable=", b.seekable && isopen(b), ", append=", b.append,
          ", size=", b.size, ", maxsize=", b.maxsize === NO_MAXSIZE ? "Inf" : b.maxsize,
          ", ptr=", b.position + 1, ", mark=", b.mark, ")")
