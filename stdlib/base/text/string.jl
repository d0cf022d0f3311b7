# Strings: making, comparing and joining them.
#
# Every AbstractString is a run of UTF-8 bytes, valid or not, that never changes. Each type supplies
# `ncodeunits`, `pointer` and `byte_at`, and the rest of the library is written on those.

export ncodeunits, codeunit, codeunits, @b_str

"The number of bytes in a string or character."
ncodeunits(s::String) = string_length(s)
sizeof(s::AbstractString) = ncodeunits(s)
sizeof(name::Symbol) = ncodeunits(String(name))

pointer(s::String) = string_pointer(s)
pointer(s::AbstractString, i::Integer) = offset_pointer(pointer(s), Int(i) - 1)

# Byte `i` of `s`, unchecked.
byte_at(s::String, i::Int) = string_byte(s, i)
has_byte(s::AbstractString, i::Int) = ult_int(sub_int(i, 1), ncodeunits(s))

"Byte `i` of the string `s`."
@inline function codeunit(s::AbstractString, i::Integer)
    @boundscheck has_byte(s, Int(i)) || throw(BoundsError(s, i))
    return byte_at(s, Int(i))
end
codeunit(::AbstractString) = UInt8

struct CodeUnits{T,S<:AbstractString} <: DenseArray{T,1}
    s::S
end

"The bytes of `s`, as a vector that cannot be changed."
codeunits(s::AbstractString) = CodeUnits{UInt8,typeof(s)}(s)

size(bytes::CodeUnits) = (ncodeunits(bytes.s),)
sizeof(bytes::CodeUnits) = ncodeunits(bytes.s)
pointer(bytes::CodeUnits, i::Integer = 1) = pointer(bytes.s, i)
unsafe_convert(::Type{Ptr{T}}, bytes::CodeUnits) where {T} = bitcast(Ptr{T}, pointer(bytes))

@inline function getindex(bytes::CodeUnits, i::Int)
    @boundscheck has_byte(bytes.s, i) || throw(BoundsError(bytes, i))
    return byte_at(bytes.s, i)
end

@inline iterate(bytes::CodeUnits, i::Int = 1) =
    has_byte(bytes.s, i) ? (byte_at(bytes.s, i), i + 1) : nothing

"The bytes of a string literal, as `codeunits` gives them."
macro b_str(text)
    return codeunits(unescape_string(text))
end

function Array{UInt8,1}(s::AbstractString)
    bytes = Vector{UInt8}(undef, ncodeunits(s))
    GC.@preserve s move_bytes!(bitcast(Ptr{UInt8}, bytes.data), pointer(s), ncodeunits(s))
    return bytes
end
Array{Char,1}(s::AbstractString) = collect(s)

String(s::String) = s
String(s::AbstractString) = copy_slice(s, 1, ncodeunits(s) + 1)
String(name::Symbol) = symbol_to_string(name)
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

function Symbol(s::String)
    occursin('\0', s) && throw(ArgumentError("Symbol name may not contain \\0"))
    return symbol_from_string(s)
end
Symbol(name::Symbol) = name
Symbol(bytes::Vector{UInt8}) = Symbol(String(copy(bytes)))
Symbol(@nospecialize(parts...)) = Symbol(string(parts...)::String)

isless(a::Symbol, b::Symbol) = isless(String(a), String(b))

# Copies a piece into the new string `s` after `offset` bytes, and returns the offset past it.
function fill_piece!(s::String, offset::Int, piece::AbstractString)
    count = ncodeunits(piece)
    GC.@preserve s piece move_bytes!(offset_pointer(pointer(s), offset), pointer(piece), count)
    return offset + count
end

@inline function fill_piece!(s::String, offset::Int, c::Char)
    GC.@preserve s pointer_store!(pointer(s), offset + 1, lead_byte(c))
    return ncodeunits(c) === 1 ? offset + 1 : fill_continuations!(s, offset, c)
end

@noinline function fill_continuations!(s::String, offset::Int, c::Char)
    count = ncodeunits(c)
    for k in 2:count
        GC.@preserve s pointer_store!(pointer(s), offset + k, (char_bits(c) >> (32 - 8k)) % UInt8)
    end
    return offset + count
end

const TextPiece = Union{AbstractString,Char}

*(a::TextPiece) = string(a)

function *(a::TextPiece, b::TextPiece)
    s = string_new(ncodeunits(a) + ncodeunits(b))
    fill_piece!(s, fill_piece!(s, 0, a), b)
    return s
end

function *(a::TextPiece, b::TextPiece, c::TextPiece)
    s = string_new(ncodeunits(a) + ncodeunits(b) + ncodeunits(c))
    fill_piece!(s, fill_piece!(s, fill_piece!(s, 0, a), b), c)
    return s
end

*(a::TextPiece, b::TextPiece, c::TextPiece, others::Vararg{TextPiece,N}) where {N} =
    joined_pieces((a, b, c, others...))

function joined_pieces(pieces::Tuple)
    s = string_new(fold_tuple(ncodeunits, +, 0, pieces))
    fold_tuple(identity, (offset, piece) -> fill_piece!(s, offset, piece), 0, pieces)
    return s
end

# Pieces of one type need no unrolling, so the interpreter gets there in fewer calls.
function joined_pieces(pieces::Tuple{Vararg{String}})
    total = offset = 0
    for piece in pieces
        total = add_int(total, string_length(piece))
    end
    s = string_new(total)
    for piece in pieces
        offset = fill_piece!(s, offset, piece)
    end
    return s
end

^(piece::TextPiece, count::Integer) = repeat(piece, count)

function repeat(piece::TextPiece, count::Integer)
    count >= 0 || throw(ArgumentError("can't repeat a string $count times"))
    total, overflowed = mul_with_overflow(ncodeunits(piece), Int(count))
    overflowed && throw(OutOfMemoryError())
    total == 0 && return ""
    s = string_new(total)
    filled = fill_piece!(s, 0, piece)
    while filled < total  # what is there already doubles each time
        filled = fill_piece!(s, filled, byte_slice(s, 1, min(filled, total - filled) + 1))
    end
    return s
end

function reverse(s::AbstractString)
    reversed = string_new(ncodeunits(s))
    offset = ncodeunits(s)
    for c in s
        offset -= ncodeunits(c)
        fill_piece!(reversed, offset, c)
    end
    return reversed
end

function map(f, s::AbstractString)
    io = string_builder(ncodeunits(s))
    for c in s
        mapped = f(c)
        mapped isa Char || throw(ArgumentError(
            "map(f, s::AbstractString) requires f to return AbstractChar; " *
            "try map(f, collect(s)) or a comprehension instead"))
        write(io, mapped)
    end
    return take_string!(io)
end

function filter(keeps, s::AbstractString)
    io = string_builder(ncodeunits(s))
    for c in s
        keeps(c) && write(io, c)
    end
    return take_string!(io)
end
