# Indexing and iterating over strings. An index counts bytes, and is valid where a character starts.
#
# A character is a lead byte with as many of its continuation bytes as are really there. Any other
# byte is a malformed character of its own, so every string can be iterated.

export thisind, nextind, prevind, reverseind

@inline function iterate(s::AbstractString, i::Integer = 1)
    s isa Utf8String && i isa Int || return own_method(iterate, s, i)
    has_byte(s, i) || return nothing
    lead = byte_at(s, i)
    ult_int(lead, 0x80) && return (ascii_char(lead), add_int(i, 1))
    c = multibyte_char(s, i)
    return (c, i + ncodeunits(c))
end

@noinline function multibyte_char(s::AbstractString, i::Int)
    lead = byte_at(s, i)
    bits = UInt32(lead) << 24
    for k in 1:min(continuation_count(lead), ncodeunits(s) - i)
        byte = byte_at(s, i + k)
        is_continuation(byte) || break
        bits |= UInt32(byte) << (24 - 8k)
    end
    return bitcast(Char, bits)
end

eltype(::Type{<:AbstractString}) = Char
isempty(s::AbstractString) = ncodeunits(s) === 0
firstindex(::AbstractString) = 1
lastindex(s::AbstractString) = thisind(s, ncodeunits(s))
first(s::AbstractString) = s[1]

length(s::AbstractString) =
    !(s isa Utf8String) ? count(Returns(true), s) :
    GC.@preserve s ccall(:vitrolib_count_chars, Int, (Ptr{UInt8}, Int), pointer(s), ncodeunits(s))

function length(s::AbstractString, i::Integer, j::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    0 <= j <= ncodeunits(s) || throw(BoundsError(s, j))
    return count(k -> isvalid(s, k), i:j)
end

"The index at which the character holding byte `i` starts. Just outside the string, it is `i`."
@inline function thisind(s::AbstractString, index::Integer)
    i = Int(index)
    !(s isa Utf8String) && has_byte(s, i) && return valid_index_from(s, i, -1)
    has_byte(s, i) && return is_continuation(byte_at(s, i)) ? find_lead_byte(s, i) : i
    i == 0 || i == ncodeunits(s) + 1 || throw(BoundsError(s, i))
    return i
end

@noinline function find_lead_byte(s::AbstractString, i::Int)
    for back in 1:min(3, i - 1)
        byte = byte_at(s, i - back)
        is_continuation(byte) || return continuation_count(byte) >= back ? i - back : i
    end
    return i
end

"The index of the character after the one at `i`, or of the `n`th after it."
@inline function nextind(s::AbstractString, index::Integer)
    i = Int(index)
    i == 0 && return 1
    has_byte(s, i) || throw(BoundsError(s, i))
    s isa Utf8String || return valid_index_from(s, i + 1, 1)
    byte_at(s, i) < 0x80 && return i + 1
    start = thisind(s, i)
    return start + ncodeunits(multibyte_char(s, start))
end

function nextind(s::AbstractString, index::Integer, n::Integer)
    n >= 0 || throw(ArgumentError("n cannot be negative: $n"))
    i, remaining = Int(index), Int(n)
    0 <= i <= ncodeunits(s) || throw(BoundsError(s, i))
    n == 0 && thisind(s, i) != i && throw(StringIndexError(s, i))
    while remaining > 0 && i <= ncodeunits(s)
        i = nextind(s, i)
        remaining -= 1
    end
    return i + remaining
end

"The index of the last character that starts before `i`, or of the `n`th such going back."
@inline function prevind(s::AbstractString, index::Integer)
    i = Int(index)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    return thisind(s, i - 1)
end

function prevind(s::AbstractString, index::Integer, n::Integer)
    n >= 0 || throw(ArgumentError("n cannot be negative: $n"))
    i, remaining = Int(index), Int(n)
    1 <= i <= ncodeunits(s) + 1 || throw(BoundsError(s, i))
    n == 0 && thisind(s, i) != i && throw(StringIndexError(s, i))
    while remaining > 0 && i >= 1
        i = prevind(s, i)
        remaining -= 1
    end
    return i - remaining
end

"The index in `s` of the character that has the index `i` in `reverse(s)`."
reverseind(s::AbstractString, i::Integer) = thisind(s, ncodeunits(s) - i + 1)
reverseind(v::AbstractVector, i::Integer) = lastindex(v) - (i - firstindex(v))

isvalid(s::AbstractString, i::Integer) =
    !(s isa Utf8String) ? own_method(isvalid, s, i) : has_byte(s, Int(i)) && thisind(s, i) == i
isvalid(s::AbstractString) =
    !(s isa Utf8String) ? all(isvalid, s) :
    GC.@preserve s ccall(:vitrolib_is_utf8, Bool, (Ptr{UInt8}, Int), pointer(s), ncodeunits(s))

isvalid(::Type{String}, text::Union{AbstractString,AbstractVector{UInt8}}) =
    isvalid(text isa AbstractString ? text : String(copy(text)))

checkbounds(::Type{Bool}, s::AbstractString, i::Integer) = 1 <= i <= ncodeunits(s)
checkbounds(::Type{Bool}, s::AbstractString, indices::AbstractArray{<:Integer}) =
    all(i -> checkbounds(Bool, s, i), indices)
checkbounds(s::AbstractString, i) = checkbounds(Bool, s, i) ? nothing : throw(BoundsError(s, i))

@inline function getindex(s::AbstractString, index::Integer)
    i = Int(index)
    @boundscheck has_byte(s, i) || throw(BoundsError(s, i))
    s isa Utf8String || return isvalid(s, i) ? iterate(s, i)[1] : throw(StringIndexError(s, i))
    lead = byte_at(s, i)
    return ult_int(lead, 0x80) ? ascii_char(lead) : checked_multibyte_char(s, i)
end

@noinline function checked_multibyte_char(s::AbstractString, i::Int)
    thisind(s, i) == i || throw(StringIndexError(s, i))
    return multibyte_char(s, i)
end

getindex(s::String, range::AbstractUnitRange{<:Integer}) = String(SubString(s, range))
getindex(s::AbstractString, range::AbstractUnitRange{<:Integer}) = SubString(s, range)
getindex(s::AbstractString, ::Colon) = s

function getindex(s::AbstractString, indices::AbstractVector{<:Integer})
    eltype(indices) === Bool && throw(ArgumentError("logical indexing not supported for strings"))
    io = string_builder()
    for i in indices
        write(io, s[i])
    end
    return take_string!(io)
end

get(s::AbstractString, i::Integer, default) = checkbounds(Bool, s, i) ? s[i] : default

first(s::AbstractString, n::Integer) = s[1:min(lastindex(s), nextind(s, 0, n))]
last(s::AbstractString, n::Integer) = s[max(1, prevind(s, ncodeunits(s) + 1, n)):lastindex(s)]

# What `a, rest... = s` leaves in `rest`.
rest(s::AbstractString, i::Int = 1) = SubString(s, i)

struct EachStringIndex{T<:AbstractString}
    s::T
end

keys(s::AbstractString) = EachStringIndex(s)
eachindex(s::AbstractString) = keys(s)

@inline iterate(indices::EachStringIndex, i::Int = 1) =
    has_byte(indices.s, i) ? (i, nextind(indices.s, i)) : nothing

length(indices::EachStringIndex) = length(indices.s)
eltype(::Type{<:EachStringIndex}) = Int
first(::EachStringIndex) = 1
last(indices::EachStringIndex) = lastindex(indices.s)
