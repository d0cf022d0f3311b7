# SubString: a part of a String that shares its bytes, and the functions that trim text to one.

export SubString, strip, lstrip, rstrip, chomp, chop, chopprefix, chopsuffix

"""
    SubString(s, i = 1, j = lastindex(s))
    SubString(s, i:j)

Like `s[i:j]`, without copying.
"""
struct SubString{T<:AbstractString} <: AbstractString
    string::T
    offset::Int
    ncodeunits::Int

    SubString{String}(s::AbstractString) = byte_slice(s, 1, ncodeunits(s) + 1)
end

# The bytes from index `start` to just before `stop`, unchecked.
byte_slice(s::String, start::Int, stop::Int) =
    new_struct(SubString{String}, s, sub_int(start, 1), sub_int(stop, start))
byte_slice(s::SubString, start::Int, stop::Int) =
    byte_slice(s.string, s.offset + start, s.offset + stop)

function SubString(s::AbstractString, from::Integer, to::Integer = lastindex(s))
    i, j = Int(from), Int(to)
    i <= j || return byte_slice(s, 1, 1)
    has_byte(s, i) && has_byte(s, j) || throw(BoundsError(s, i:j))
    thisind(s, i) == i || throw(StringIndexError(s, i))
    thisind(s, j) == j || throw(StringIndexError(s, j))
    return byte_slice(s, i, nextind(s, j))
end
SubString(s::AbstractString) = SubString{String}(s)
SubString(s::AbstractString, range::AbstractUnitRange{<:Integer}) =
    SubString(s, first(range), last(range))

view(s::AbstractString, range::AbstractUnitRange{<:Integer}) = SubString(s, range)
convert(::Type{SubString{String}}, s::AbstractString) = SubString(s)

parent(s::SubString) = s.string
ncodeunits(s::SubString) = s.ncodeunits
pointer(s::SubString) = offset_pointer(string_pointer(s.string), s.offset)
byte_at(s::SubString, i::Int) = string_byte(s.string, add_int(s.offset, i))

# What may stand for "any of these characters".
const CharChoice = Union{Char,Tuple{Vararg{Char}},AbstractVector{Char},AbstractSet{Char}}

refuse_two_strings() = throw(ArgumentError(
    "Both arguments are strings. The second argument should be a `Char` or collection of `Char`s"))

"""
    lstrip([strips,] s)
    lstrip(s, chars)

`s` without its leading white space, or the characters that satisfy `strips` or are among `chars`.
"""
function lstrip(strips, s::AbstractString)
    start = 1
    for c in s
        strips(c) || break
        start += ncodeunits(c)
    end
    return byte_slice(s, start, ncodeunits(s) + 1)
end
lstrip(s::AbstractString) = lstrip(isspace, s)
lstrip(s::AbstractString, chars::CharChoice) = lstrip(in(chars), s)
lstrip(::AbstractString, ::AbstractString) = refuse_two_strings()

"Like `lstrip`, at the end of the string."
function rstrip(strips, s::AbstractString)
    stop = ncodeunits(s) + 1
    while stop > 1
        previous = prevind(s, stop)
        strips(s[previous]) || break
        stop = previous
    end
    return byte_slice(s, 1, stop)
end
rstrip(s::AbstractString) = rstrip(isspace, s)
rstrip(s::AbstractString, chars::CharChoice) = rstrip(in(chars), s)
rstrip(::AbstractString, ::AbstractString) = refuse_two_strings()

"Like `lstrip`, at both ends of the string."
strip(strips, s::AbstractString) = lstrip(strips, rstrip(strips, s))
strip(s::AbstractString) = strip(isspace, s)
strip(s::AbstractString, chars::CharChoice) = strip(in(chars), s)
strip(::AbstractString, ::AbstractString) = refuse_two_strings()

"`s` without one final line ending."
function chomp(s::AbstractString)
    n = ncodeunits(s)
    if n > 0 && byte_at(s, n) == 0x0a
        n -= n > 1 && byte_at(s, n - 1) == 0x0d ? 2 : 1
    end
    return byte_slice(s, 1, n + 1)
end

"`s` without its first `head` and last `tail` characters."
function chop(s::AbstractString; head::Integer = 0, tail::Integer = 1)
    isempty(s) && return SubString(s)
    return SubString(s, nextind(s, 1, head), prevind(s, lastindex(s), tail))
end

"`s` without `prefix`, a string or regex, if it starts with that."
chopprefix(s::AbstractString, prefix::AbstractString) =
    byte_slice(s, startswith(s, prefix) ? ncodeunits(prefix) + 1 : 1, ncodeunits(s) + 1)

"`s` without `suffix`, a string or regex, if it ends with that."
chopsuffix(s::AbstractString, suffix::AbstractString) =
    byte_slice(s, 1, ncodeunits(s) + 1 - (endswith(s, suffix) ? ncodeunits(suffix) : 0))

export lpad, rpad

"The text of `x`, with enough of `padding` before it to take `width` columns."
function lpad(x, width::Integer, padding::TextPiece = ' ')
    s = String(string(x))::String
    return padding_for(s, Int(width), padding) * s
end

"The text of `x`, with enough of `padding` after it to take `width` columns."
function rpad(x, width::Integer, padding::TextPiece = ' ')
    s = String(string(x))::String
    return s * padding_for(s, Int(width), padding)
end

function padding_for(s::String, width::Int, padding::TextPiece)
    lacking = width - textwidth(s)
    lacking > 0 || return ""
    unit = textwidth(padding)
    unit > 0 || throw(ArgumentError("$(repr(padding)) has zero textwidth"))
    whole = repeat(padding, div(lacking, unit))
    part = rem(lacking, unit)
    return part == 0 ? whole : whole * first(string(padding), part)
end
