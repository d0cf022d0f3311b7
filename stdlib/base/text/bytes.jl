# Bulk work on raw bytes, each a single call into C. Callers keep the memory alive and in bounds.

move_bytes!(to::Ptr{UInt8}, from::Ptr{UInt8}, count::Int) =
    buffer_move!(bitcast(Buffer{UInt8}, to), 1, bitcast(Buffer{UInt8}, from), 1, count)

# Negative, zero or positive, as `a` sorts before `b`, with it, or after it.
compare_bytes(a::Ptr{UInt8}, b::Ptr{UInt8}, count::Int) =
    sext_int(Int, ccall(:memcmp, Int32, (Ptr{UInt8}, Ptr{UInt8}, Int), a, b, count))

# The offset of the first `byte` among the `count` at `p`, or -1.
find_byte(p::Ptr{UInt8}, count::Int, byte::UInt8) =
    ccall(:vitrolib_find_byte, Int, (Ptr{UInt8}, Int, UInt8), p, count, byte)

offset_pointer(p::Ptr{UInt8}, offset::Int) = bitcast(Ptr{UInt8}, add_int(bitcast(Int, p), offset))

export unsafe_string

"Copies `count` bytes at the pointer `p` into a string; or without a count, those before a NUL."
function unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}}, count::Integer)
    bitcast(Int, p) === 0 && throw(ArgumentError("cannot convert NULL to string"))
    count < 0 && throw(ArgumentError("a string cannot have $count bytes"))
    s = string_new(Int(count))
    move_bytes!(string_pointer(s), bitcast(Ptr{UInt8}, p), string_length(s))
    return s
end

function unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}})
    bytes = bitcast(Ptr{UInt8}, p)
    bitcast(Int, bytes) === 0 && throw(ArgumentError("cannot convert NULL to string"))
    return unsafe_string(bytes, ccall(:strlen, Int, (Ptr{UInt8},), bytes))
end
