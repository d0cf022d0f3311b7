# SubString: a part of a string that shares its bytes.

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

    SubString{T}(s::AbstractString) where {T<:AbstractString} =
        SubString(s isa SubString{T} ? s : convert(T, s))
end

# The bytes from index `start` to just before `stop`, unchecked.
byte_slice(s::AbstractString, start::Int, stop::Int) =
    new_struct(SubString{typeof(s)}, s, sub_int(start, 1), sub_int(stop, start))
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
SubString(s::AbstractString) = byte_slice(s, 1, ncodeunits(s) + 1)
SubString{T}(s::AbstractString, from::Integer, to::Integer) where {T<:AbstractString} =
    SubString{T}(SubString(s, from, to))
SubString(s::AbstractString, range::AbstractUnitRange{<:Integer}) =
    SubString(s, first(range), last(range))

view(s::AbstractString, range::AbstractUnitRange{<:Integer}) = SubString(s, range)
dotview(s::AbstractString, range::AbstractUnitRange{<:Integer}) = SubString(s, range) # for @views
convert(::Type{SubString{T}}, s::AbstractString) where {T<:AbstractString} = SubString{T}(s)

parent(s::SubString) = s.string
ncodeunits(s::SubString) = s.ncodeunits
codeunit(s::SubString) = codeunit(s.string)
pointer(s::SubString{String}) = offset_pointer(string_pointer(s.string), s.offset)
byte_at(s::SubString{String}, i::Int) = string_byte(s.string, add_int(s.offset, i))
