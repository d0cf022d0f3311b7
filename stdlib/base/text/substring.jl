# SubString: a part of a String that shares its bytes.

export SubString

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
SubString{String}(s::AbstractString, from::Integer, to::Integer) = SubString(s, from, to)
SubString(s::AbstractString, range::AbstractUnitRange{<:Integer}) =
    SubString(s, first(range), last(range))

view(s::AbstractString, range::AbstractUnitRange{<:Integer}) = SubString(s, range)
dotview(s::AbstractString, range::AbstractUnitRange{<:Integer}) = SubString(s, range) # for @views
convert(::Type{SubString{String}}, s::AbstractString) = SubString(s)

parent(s::SubString) = s.string
ncodeunits(s::SubString) = s.ncodeunits
pointer(s::SubString) = offset_pointer(string_pointer(s.string), s.offset)
byte_at(s::SubString, i::Int) = string_byte(s.string, add_int(s.offset, i))
