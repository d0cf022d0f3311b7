# Characters. A Char holds its UTF-8 bytes, the first one uppermost, so strings are decoded without
# computing code points, malformed bytes survive a round trip, and the bits sort in Unicode's order.

export codepoint, isvalid

char_bits(c::Char) = bitcast(UInt32, c)
ascii_char(byte::UInt8) = bitcast(Char, shl_int(zext_int(UInt32, byte), 0x0000000000000018))
lead_byte(c::Char) = zext_int(UInt8, lshr_int(char_bits(c), 0x0000000000000018))

is_continuation(byte::UInt8) = and_int(byte, 0xc0) === 0x80

# How many continuation bytes a character that starts with `lead` should have.
continuation_count(lead::UInt8) =
    lead < 0xc0 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : lead < 0xf8 ? 3 : 0

function ncodeunits(c::Char)
    unused_bits = zext_int(Int, cttz_int(or_int(char_bits(c), 0x01000000)))
    return sub_int(4, lshr_int(unused_bits, 0x0000000000000003))
end

# The code point of `c`, or -1 if its bytes are not the shortest encoding of one.
function code_or_negative(c::Char)
    bits = char_bits(c)
    bits & 0x80ffffff == 0 && return Int(bits >> 24)
    return ccall(:vitrolib_decode_char, Int, (UInt32,), bits)
end

"The Unicode code point of `c`, as a `UInt32`."
function codepoint(c::Char)
    code = code_or_negative(c)
    code >= 0 || throw(InvalidCharError(c))
    return code % UInt32
end

function Char(code::UInt32)
    code < 0x80 && return ascii_char(code % UInt8)
    code < 0x00200000 || throw(CodePointError(code))
    return bitcast(Char, ccall(:vitrolib_encode_char, UInt32, (UInt32,), code))
end
Char(c::Char) = c
AbstractChar(number::Number) = Char(number)

(::Type{T})(number::Number) where {T<:AbstractChar} =
    number isa UInt32 ? throw(MethodError(T, (number,))) : T(UInt32(number))
(::Type{T})(c::AbstractChar) where {T<:Union{Number,AbstractChar}} = c isa T ? c : T(codepoint(c))
convert(::Type{T}, number::Number) where {T<:AbstractChar} = T(number)::T
convert(::Type{T}, c::AbstractChar) where {T<:Union{Number,AbstractChar}} = T(c)::T
rem(c::AbstractChar, ::Type{T}) where {T<:Number} = codepoint(c) % T
widen(::Type{T}) where {T<:AbstractChar} = T
widen(c::AbstractChar) = c

"""
    isvalid(char_or_string)
    isvalid(s, i)

Whether text is well-formed Unicode, or whether a character of `s` starts at index `i`.
"""
isvalid(c::Char) = isvalid(Char, code_or_negative(c))
isvalid(::Type{Char}, c::AbstractChar) = isvalid(c)
isvalid(::Type{Char}, code::Integer) = 0 <= code < 0xd800 || 0xe000 <= code <= 0x10ffff

==(a::Char, b::Char) = a === b
isless(a::Char, b::Char) = ult_int(char_bits(a), char_bits(b))
<=(a::Char, b::Char) = ule_int(char_bits(a), char_bits(b))
hash(c::Char, h::UInt64) = hash_mix(zext_int(UInt64, char_bits(c)), not_int(h))

-(a::AbstractChar, b::AbstractChar) = Int(a) - Int(b)
-(c::T, n::Integer) where {T<:AbstractChar} = T(UInt32(Int(c) - Int(n)))
+(c::T, n::Integer) where {T<:AbstractChar} = T(UInt32(Int(c) + Int(n)))
+(n::Integer, c::AbstractChar) = c + n

typemin(::Type{Char}) = '\0'
typemax(::Type{Char}) = bitcast(Char, 0xffffffff)

# Like a number, a character is a collection of one item: itself.
iterate(c::AbstractChar, done::Bool = false) = done ? nothing : (c, true)
length(::AbstractChar) = 1
isempty(::AbstractChar) = false
size(::AbstractChar) = ()
ndims(::AbstractChar) = 0
eltype(::Type{T}) where {T<:AbstractChar} = T
firstindex(::AbstractChar) = 1
lastindex(::AbstractChar) = 1
getindex(c::AbstractChar) = c
getindex(c::AbstractChar, i::Integer) = i == 1 ? c : throw(BoundsError())
in(a::AbstractChar, b::AbstractChar) = a == b
