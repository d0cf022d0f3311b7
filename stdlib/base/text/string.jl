# Strings: making them from bytes, and comparing them.
#
# The library's own strings are runs of UTF-8 bytes, valid or not, that never change. Each supplies
# `ncodeunits`, `pointer` and `byte_at`, and the rest of the library is written on those. For other
# strings, see other_strings.jl.

export ncodeunits, codeunit

const Utf8String = Union{String,SubString{String}}

"The number of bytes in a string or character."
ncodeunits(s::String) = string_length(s)
sizeof(s::AbstractString) = s isa Utf8String ? ncodeunits(s) : ncodeunits(s) * sizeof(codeunit(s))

pointer(s::String) = string_pointer(s)
pointer(s::AbstractString, i::Integer) = offset_pointer(pointer(s), Int(i) - 1)

# Byte `i` of `s`, unchecked.
byte_at(s::String, i::Int) = string_byte(s, i)
has_byte(s::AbstractString, i::Int) = ult_int(sub_int(i, 1), ncodeunits(s))

"Byte `i` of the string `s`."
@inline function codeunit(s::AbstractString, index::Integer)
    s isa Utf8String || return own_method(codeunit, s, index)
    i = Int(index)
    @boundscheck has_byte(s, i) || throw(BoundsError(s, i))
    return byte_at(s, i)
end
codeunit(::AbstractString) = UInt8

function Array{UInt8,1}(s::AbstractString)
    s isa Utf8String || return Vector{UInt8}(String(s))
    bytes = Vector{UInt8}(undef, ncodeunits(s))
    GC.@preserve s move_bytes!(bitcast(Ptr{UInt8}, bytes.data), pointer(s), ncodeunits(s))
    return bytes
end
Array{Char,1}(s::AbstractString) = collect(s)

String(s::String) = s
String(s::AbstractString) = s isa Utf8String ? copy_slice(s, 1, ncodeunits(s) + 1) : join(s)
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
    !(s isa Utf8String) ? String(byte_slice(s, start, stop)) :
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
==(a::AbstractString, b::AbstractString) =
    !(a isa Utf8String && b isa Utf8String) ? String(a) == String(b) :
    ncodeunits(a) == ncodeunits(b) && has_bytes_at(a, 1, b)

function cmp(a::AbstractString, b::AbstractString)
    a isa Utf8String && b isa Utf8String || return cmp(String(a), String(b))
    m, n = ncodeunits(a), ncodeunits(b)
    order = GC.@preserve a b compare_bytes(pointer(a), pointer(b), min(m, n))
    return sign(order == 0 ? m - n : order)
end

isless(a::AbstractString, b::AbstractString) = cmp(a, b) < 0

function hash(s::AbstractString, h::UInt64)
    s isa Utf8String || return hash(String(s), h)
    word = GC.@preserve s ccall(:vitrolib_hash_bytes, UInt64, (Ptr{UInt8}, Int),
                                pointer(s), ncodeunits(s))
    return hash_mix(word, h)
end
