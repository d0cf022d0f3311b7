# A character type of one's own supplies `codepoint` and a constructor from a `UInt32`. For all else
# it stands for the Char with that code point.

==(a::AbstractChar, b::AbstractChar) = Char(a) == Char(b)
isless(a::AbstractChar, b::AbstractChar) = isless(Char(a), Char(b))
hash(c::AbstractChar, h::UInt64) = hash(Char(c), h)

print(io::IO, c::AbstractChar) = print(io, Char(c))
show(io::IO, c::AbstractChar) = show(io, Char(c))

ncodeunits(c::AbstractChar) = ncodeunits(Char(c))
textwidth(c::AbstractChar) = textwidth(Char(c))
isvalid(c::AbstractChar) = isvalid(Char(c))
isascii(c::AbstractChar) = isascii(Char(c))
isdigit(c::AbstractChar) = isdigit(Char(c))
isxdigit(c::AbstractChar) = isxdigit(Char(c))
isletter(c::AbstractChar) = isletter(Char(c))
isnumeric(c::AbstractChar) = isnumeric(Char(c))
isspace(c::AbstractChar) = isspace(Char(c))
ispunct(c::AbstractChar) = ispunct(Char(c))
iscntrl(c::AbstractChar) = iscntrl(Char(c))
isprint(c::AbstractChar) = isprint(Char(c))
isuppercase(c::AbstractChar) = isuppercase(Char(c))
islowercase(c::AbstractChar) = islowercase(Char(c))

uppercase(c::T) where {T<:AbstractChar} = T(uppercase(Char(c)))
lowercase(c::T) where {T<:AbstractChar} = T(lowercase(Char(c)))
titlecase(c::T) where {T<:AbstractChar} = T(titlecase(Char(c)))

fill_piece!(s::String, offset::Int, c::AbstractChar) = fill_piece!(s, offset, Char(c))
