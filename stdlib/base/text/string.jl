# Strings: making them from bytes, and comparing them.
#
# Every AbstractString is a run of UTF-8 bytes, valid or not, that never changes. Each type supplies
# `ncodeunits`, `pointer` and `byte_at`, and the rest of the library is written on those.

export ncodeunits, codeunit

"The number of bytes in a string or character."
ncodeunits(s::String) = string_length(s)
sizeof(s::AbstractString) = ncodeunits(s)

pointer(s::String) = string_pointer(s)
pointer(s::AbstractString, i::Integer) = offset_pointer(pointer(s), Int(i) - 1)

# Byte `i` of `s`, unchecked.
byte_at(s::String, i::Int) = string_byte(s, i)
has_byte(s::AbstractString, i::Int) = ult_int(sub_int(i, 1), ncodeunits(s))

"Byte `i` of the string `s`."
@inline function codeunit(s::AbstractString, index::Integer)
    i = Int(index)
    @boundscheck has_byte(s, i) || throw(BoundsError(s, i))
    return byte_at(s, i)
end
codeunit(::AbstractString) = UInt8

function Array{UInt8,1}(s::AbstractString)
    bytes = Vector{UInt8}(undef, ncodeunits(s))
    GC.@preserve s move_bytes!(bitcast(Ptr{UInt8}, bytes.data), pointer(s), ncodeunits(s))
    return bytes
end
Array{Char,1}(s::AbstractString) = collect(s)

String(s::String) = s
String(s::AbstractString) = copy_slice(s, 1, ncodeunits(s) + 1)
String(chars::AbstractVector{<:AbstractChar}) = join(chars)
String(bytes::AbstractVector{UInt8}) = String(copyto!(Vector{UInt8}(undef, length(bytes)), bytes))

# As in Julia, the string takes the bytes away from the vector.
function String(bytes::Vector{UInt8})
    s = GC.@preserve bytes unsafe_string(bitcast(Ptr{UInt8}, bytes.data), length(bytes))
    empty!(bytes)
    return s
end

convert(::Type{String}, s::AbstractString) = String(s)
one(::Union{AbstractString,Type{<:AbstractString}}) = ""
typemin(::Union{String,Type{String}}) = ""

# A new String of the bytes from index `start` to just before `stop`, unchecked.
copy_slice(s::AbstractString, start::Int, stop::Int) =
    GC.@preserve s unsafe_string(pointer(s, start), stop - start)

write_slice(io::IO, s::AbstractString, start::Int, stop::Int) =
    GC.@preserve s unsafe_write(io, pointer(s, start), stop - start)

# Whether the bytes of `part` stand in `s` from index `start` on.
function has_bytes_at(s::AbstractString, start::Int, part::AbstractString)
    count = ncodeunits(part)
    (start >= 1 && start - 1 + count <= ncodeunits(s)) || return false
    return GC.@preserve s part compare_bytes(pointer(s, start), pointer(part), count) == 0
end

==(a::String, b::String) = a === b
==(a::AbstractString, b::AbstractString) = ncodeunits(a) == ncodeunits(b) && has_bytes_at(a, 1, b)

function cmp(a::AbstractString, b::AbstractString)
    m, n = ncodeunits(a), ncodeunits(b)
    order = GC.@preserve a b compare_bytes(pointer(a), pointer(b), min(m, n))
    return sign(order == 0 ? m - n : order)
end

isless(a::AbstractString, b::AbstractString) = cmp(a, b) < 0

function hash(s::AbstractString, h::UInt64)
    word = GC.@preserve s ccall(:vitrolib_hash_bytes, UInt64, (Ptr{UInt8}, Int),
                                pointer(s), ncodeunits(s))
    return hash_mix(word, h)
end
