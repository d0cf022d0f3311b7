# Printing: `print` gives a value's plain text, and everything here is built on it.
#
# The variadic methods are compiled once for each kind of stream and dispatch on each argument as
# they reach it. That costs nanoseconds, where compiling for each mix of types costs milliseconds.
# Gathering the arguments in a tuple would double that cost, so the first few have names.

export print, println, string, sprint, repr, join

"""
    print([io,] values...)

Writes the plain text of each value to `io`, or to `stdout`. By default, it is what `show` gives.
"""
print(io::IO, @nospecialize(x)) = (show(io, x); nothing)
print(io::IO, text::Union{AbstractString,Char,Symbol}) = (write(io, text); nothing)
print(::IO) = nothing

@noinline function print(io::IO, a, b, c = OMITTED, d = OMITTED, e = OMITTED, others...)
    @nospecialize a b c d e others
    print_pieces(io, a, b, c, d, e, others)
end

@noinline print(@nospecialize(values...)) = print_each(stdout, values)

"""
    println([io,] values...)

Like `print`, with a newline at the end.
"""
@noinline function println(io::IO, a = "", b = OMITTED, c = OMITTED, d = OMITTED, e = OMITTED,
                           others...)
    @nospecialize a b c d e others
    print_pieces(io, a, b, c, d, e, others)
    print(io, "\n")
end

@noinline println(@nospecialize(values...)) = (print_each(stdout, values); print(stdout, "\n"))

struct Omitted end
const OMITTED = new_struct(Omitted)

@inline function print_pieces(io::IO, a, b, c, d, e, others::Tuple)
    @nospecialize a b c d e others
    print_piece(io, a)
    b === OMITTED && return
    print_piece(io, b)
    c === OMITTED && return
    print_piece(io, c)
    d === OMITTED && return
    print_piece(io, d)
    e === OMITTED && return
    print_piece(io, e)
    others === () || print_each(io, others)
    return
end

# Written with builtins, so that a program's first `print` loads no arithmetic or iteration.
@noinline function print_each(io::IO, @nospecialize(values::Tuple))
    i = 0
    count = nfields(values)
    while slt_int(i, count)
        i = add_int(i, 1)
        print_piece(io, getfield(values, i))
    end
    return
end

# In compiled code, the first two calls are direct. That leaves dispatch to the rarer types.
@inline print_piece(io::IO, @nospecialize(x)) =
    x isa String ? print(io, x) : x isa Union{Int,Char} ? print(io, x) : print(io, x)

"`string(values...)` is the text that `print` gives for the values."
@noinline function string(a, b = OMITTED, c = OMITTED, d = OMITTED, e = OMITTED, others...)
    @nospecialize a b c d e others
    io = string_builder()
    print_pieces(io, a, b, c, d, e, others)
    return take_string!(io)
end
string() = ""
string(text::Union{AbstractString,Symbol}) = String(text)
string(c::Char) = (s = string_new(ncodeunits(c)); fill_piece!(s, 0, c); s)

# Text alone needs no stream: its size is known beforehand.
string(a::TextPiece, b::TextPiece) = a * b
string(a::TextPiece, b::TextPiece, c::TextPiece) = *(a, b, c)
string(a::TextPiece, b::TextPiece, c::TextPiece, d::TextPiece) = joined_pieces((a, b, c, d))
string(a::TextPiece, b::TextPiece, c::TextPiece, d::TextPiece, e::TextPiece,
       others::Vararg{TextPiece,N}) where {N} = joined_pieces((a, b, c, d, e, others...))

"""
    sprint(f, args...; context = nothing)

What `f(io, args...)` writes, as a string. `context` gives `io` its properties: it is a pair, a
tuple of pairs, or a stream to copy them from.
"""
function sprint(f, args...; context = nothing, sizehint::Integer = 0)
    io = string_builder()
    if context === nothing
        f(io, args...)
    else
        f(context isa Tuple ? IOContext(io, context...) : IOContext(io, context), args...)
    end
    return take_string!(io)
end

"""
    repr(x; context = nothing)
    repr(mime, x; context = nothing)

What `show` writes for `x`, as a string; or as bytes, for a MIME type that is not text.
"""
@noinline repr(@nospecialize(x); context = nothing) = sprint(show, x; context)::String

"""
    join([io,] items[, delimiter[, last]])

Prints the items with `delimiter` between them, or `last` between the last two. Without `io`,
returns the text.
"""
function join(io::IO, items, delimiter = "")
    is_first = true
    for item in items
        is_first || print(io, delimiter)
        print(io, item)
        is_first = false
    end
    return
end

function join(io::IO, items, delimiter, last)
    next = iterate(items)
    is_first = true
    while next !== nothing
        item, state = next
        next = iterate(items, state)
        is_first || print(io, next === nothing ? last : delimiter)
        print(io, item)
        is_first = false
    end
    return
end

function join(items, delimiter = "")
    io = string_builder()
    join(io, items, delimiter)
    return take_string!(io)
end

function join(pieces::Vector{<:Union{String,SubString{String},Char}}, delimiter::TextPiece = "")
    isempty(pieces) && return ""
    delimiter isa Utf8Piece || return join(pieces, String(delimiter))
    total = (length(pieces) - 1) * ncodeunits(delimiter)
    for piece in pieces
        total += ncodeunits(piece)
    end
    s = string_new(total)
    offset = fill_piece!(s, 0, pieces[1])
    for i in 2:length(pieces)
        ncodeunits(delimiter) > 0 && (offset = fill_piece!(s, offset, delimiter))
        offset = fill_piece!(s, offset, pieces[i])
    end
    return s
end

join(items, delimiter, last) = sprint(join, items, delimiter, last)
