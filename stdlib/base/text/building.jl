# Making strings from other text. Where the size is known beforehand, the new string is filled in
# place; otherwise it is written to an IOBuffer.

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

const TextPiece = Union{AbstractString,AbstractChar}

const Utf8Piece = Union{Utf8String,AbstractChar}

*(a::TextPiece) = string(a)

function *(a::TextPiece, b::TextPiece)
    a isa Utf8Piece && b isa Utf8Piece || return string(a) * string(b)
    s = string_new(ncodeunits(a) + ncodeunits(b))
    fill_piece!(s, fill_piece!(s, 0, a), b)
    return s
end

function *(a::TextPiece, b::TextPiece, c::TextPiece)
    a isa Utf8Piece && b isa Utf8Piece && c isa Utf8Piece || return (a * b) * c
    s = string_new(ncodeunits(a) + ncodeunits(b) + ncodeunits(c))
    fill_piece!(s, fill_piece!(s, fill_piece!(s, 0, a), b), c)
    return s
end

*(a::TextPiece, b::TextPiece, c::TextPiece, others::Vararg{TextPiece,N}) where {N} =
    joined_pieces((a, b, c, others...))

function joined_pieces(pieces::Tuple)
    pieces isa Tuple{Vararg{Utf8Piece}} || return join(pieces)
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
    piece isa Utf8Piece || return repeat(String(piece), count)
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
    s isa Utf8String || return reverse(String(s))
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
        mapped isa AbstractChar || throw(ArgumentError(
            "map(f, s::AbstractString) requires f to return AbstractChar; " *
            "try map(f, collect(s)) or a comprehension instead"))
        write(io, Char(mapped))
    end
    return take_string!(io)
end

function filter(keeps::F, s::AbstractString) where {F}
    s isa Utf8String || return filter(keeps, String(s))
    kept, filled = string_new(ncodeunits(s)), 0
    for c in s
        stop = fill_piece!(kept, filled, c)
        filled = ifelse(keeps(c), stop, filled)
    end
    return copy_slice(kept, 1, filled + 1)
end
