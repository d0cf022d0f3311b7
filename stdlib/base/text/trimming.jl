# Trimming the ends of a string. The result is a SubString, so nothing is copied.

export strip, lstrip, rstrip, chomp, chop, chopprefix, chopsuffix

# What may stand for "any of these characters".
const CharChoice = Union{AbstractChar,Tuple{Vararg{AbstractChar}},AbstractVector{<:AbstractChar},
                         AbstractSet{<:AbstractChar}}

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
        start = s isa Utf8String ? start + ncodeunits(c) : nextind(s, start)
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

"""
    strip(s[, characters])
    strip(f, s)

`s` without white space at either end; or without the given characters, or those that satisfy `f`.
"""
strip(strips, s::AbstractString) = lstrip(strips, rstrip(strips, s))
strip(s::AbstractString) = strip(isspace, s)
strip(s::AbstractString, chars::CharChoice) = strip(in(chars), s)
strip(::AbstractString, ::AbstractString) = refuse_two_strings()

"`s` without one final line ending."
function chomp(s::AbstractString)
    s isa Utf8String || return own_piece(s, chomp(String(s)))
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
    !(s isa Utf8String) ? own_piece(s, chopprefix(String(s), prefix)) :
    !(prefix isa Utf8String) ? chopprefix(s, String(prefix)) :
    byte_slice(s, startswith(s, prefix) ? ncodeunits(prefix) + 1 : 1, ncodeunits(s) + 1)

"`s` without `suffix`, a string or regex, if it ends with that."
chopsuffix(s::AbstractString, suffix::AbstractString) =
    !(s isa Utf8String) ? own_piece(s, chopsuffix(String(s), suffix)) :
    !(suffix isa Utf8String) ? chopsuffix(s, String(suffix)) :
    byte_slice(s, 1, ncodeunits(s) + 1 - (endswith(s, suffix) ? ncodeunits(suffix) : 0))
