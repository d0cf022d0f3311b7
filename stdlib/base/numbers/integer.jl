# Machine integers: conversion, wrapping arithmetic and exact comparison.
#
# Each operator has a method for two operands of one type, which is an intrinsic, and one for mixed
# types, which wraps both into the wider.

export signed, unsigned, typemin, typemax, iseven, isodd

(::Type{T})(x::T) where {T<:BitInteger} = x
(::Type{T})(x::Bool) where {T<:BitInteger} = zext_int(T, x)
function (::Type{T})(x::S) where {T<:BitInteger,S<:BitInteger}
    y = rem(x, T)
    exact = and_int(eq_int(rem(y, S), x), signbit(y) === signbit(x))
    exact || throw(InexactError(type_size(T) < type_size(S) ? :trunc : :convert, T, x))
    return y
end
Int64(x::Union{Int8,Int16,Int32}) = sext_int(Int64, x)
Int64(x::Union{UInt8,UInt16,UInt32}) = zext_int(Int64, x)

Signed(x::BitUnsigned) = signed(typeof(x))(x)
Signed(x::Union{Bool,CpuFloat}) = Int(x)
Unsigned(x::BitSigned) = unsigned(typeof(x))(x)
Unsigned(x::Union{Bool,CpuFloat}) = UInt(x)
Integer(x::CpuFloat) = Int(x)

# `x % T` keeps the low bits of `x`.
rem(x::BitSigned, ::Type{T}) where {T<:BitInteger} = sext_int(T, x)
rem(x::Union{Bool,BitUnsigned}, ::Type{T}) where {T<:BitInteger} = zext_int(T, x)
rem(x::Integer, ::Type{T}) where {T<:Integer} = convert(T, x)
rem(x::Integer, ::Type{Signed}) = signed(x)
rem(x::Integer, ::Type{Unsigned}) = unsigned(x)
mod(x::Integer, ::Type{T}) where {T<:Integer} = rem(x, T)

"The signed integer with the same bits as `x`, or the signed type as wide as `T`."
signed(x::BitUnsigned) = bitcast(signed(typeof(x)), x)
signed(x::Signed) = x
signed(x::Bool) = Int(x)
signed(::Type{T}) where {T<:Signed} = T
signed(::Type{Bool}) = Int
signed(::Type{T}) where {T<:BitUnsigned} =
    T === UInt64 ? Int64 : T === UInt32 ? Int32 : T === UInt16 ? Int16 : T === UInt8 ? Int8 : Int128

"The unsigned integer with the same bits as `x`, or the unsigned type as wide as `T`."
unsigned(x::Int) = bitcast(UInt, x)
unsigned(x::BitSigned) = bitcast(unsigned(typeof(x)), x)
unsigned(x::Unsigned) = x
unsigned(x::Bool) = UInt(x)
unsigned(::Type{T}) where {T<:Unsigned} = T
unsigned(::Type{Bool}) = UInt
unsigned(::Type{T}) where {T<:BitSigned} =
    T === Int64 ? UInt64 : T === Int32 ? UInt32 : T === Int16 ? UInt16 :
    T === Int8 ? UInt8 : UInt128

widen(::Type{T}) where {T<:BitSigned} =
    T === Int64 ? Int128 : T === Int32 ? Int64 : T === Int16 ? Int32 : T === Int8 ? Int16 : BigInt
widen(::Type{T}) where {T<:BitUnsigned} = T === UInt128 ? BigInt : unsigned(widen(signed(T)))
widemul(x::Bool, y::Number) = x * y
widemul(x::Number, y::Bool) = x * y
widemul(x::Bool, y::Bool) = x * y
widemul(x::Signed, y::Unsigned) = widen(x) * signed(widen(y))
widemul(x::Unsigned, y::Signed) = widemul(y, x)

bit_width(::Type{T}) where {T} = mul_int(8, type_size(T))

zero(::T) where {T<:BitInteger} = sext_int(T, 0)
zero(::Type{T}) where {T<:BitInteger} = type_is(T, :concrete) ? sext_int(T, 0) : convert(T, 0)
one(::T) where {T<:BitInteger} = sext_int(T, 1)
one(::Type{T}) where {T<:BitInteger} = type_is(T, :concrete) ? sext_int(T, 1) : convert(T, 1)

"The lowest value of a type, or of the type of a value."
typemin(x::Real) = typemin(typeof(x))
typemin(::Type{T}) where {T<:BitSigned} = not_int(typemax(T))
typemin(::Type{T}) where {T<:BitUnsigned} = sext_int(T, 0)

"The highest value of a type, or of the type of a value."
typemax(x::Real) = typemax(typeof(x))
typemax(::Type{T}) where {T<:BitSigned} = lshr_int(sext_int(T, -1), 0x0000000000000001)
typemax(::Type{T}) where {T<:BitUnsigned} = sext_int(T, -1)

# Two machine integers, wrapped into the type that they promote to.
function wrap_both(x::A, y::B) where {A<:BitInteger,B<:BitInteger}
    T = wider_integer(A, B)
    return (rem(x, T), rem(y, T))
end

-(x::BitInteger) = neg_int(x)
+(x::T, y::T) where {T<:BitInteger} = add_int(x, y)
-(x::T, y::T) where {T<:BitInteger} = sub_int(x, y)
*(x::T, y::T) where {T<:BitInteger} = mul_int(x, y)
+(x::BitInteger, y::BitInteger) = +(wrap_both(x, y)...)
-(x::BitInteger, y::BitInteger) = -(wrap_both(x, y)...)
*(x::BitInteger, y::BitInteger) = *(wrap_both(x, y)...)
+(a::Int, b::Int, c::Int) = add_int(add_int(a, b), c)
*(a::Int, b::Int, c::Int) = mul_int(mul_int(a, b), c)
/(x::Int, y::Int) = div_float(sitofp(Float64, x), sitofp(Float64, y))
/(x::BitInteger, y::BitInteger) = float(x) / float(y)
/(x::T, y::T) where {T<:BitInteger} = float(x) / float(y)

==(x::T, y::T) where {T<:BitInteger} = eq_int(x, y)
!=(x::T, y::T) where {T<:BitInteger} = not_int(eq_int(x, y))
<(x::T, y::T) where {T<:BitSigned} = slt_int(x, y)
<(x::T, y::T) where {T<:BitUnsigned} = ult_int(x, y)
<=(x::T, y::T) where {T<:BitSigned} = sle_int(x, y)
<=(x::T, y::T) where {T<:BitUnsigned} = ule_int(x, y)
>(x::Int, y::Int) = slt_int(y, x)
>=(x::Int, y::Int) = sle_int(y, x)
isless(x::Int, y::Int) = slt_int(x, y)
isequal(x::Int, y::Int) = eq_int(x, y)
min(x::Int, y::Int) = select(slt_int(y, x), y, x)
max(x::Int, y::Int) = select(slt_int(y, x), x, y)

# Wrapping changes a value only when a negative one becomes unsigned, and then signs decide.
function ==(x::BitInteger, y::BitInteger)
    both = wrap_both(x, y)
    return getfield(both, 1) isa Signed ? ==(both...) : ==(both...) & !(signbit(x) | signbit(y))
end
function <(x::BitInteger, y::BitInteger)
    both = wrap_both(x, y)
    return getfield(both, 1) isa Signed ? <(both...) : (signbit(x) | <(both...)) & !signbit(y)
end
<=(x::BitInteger, y::BitInteger) = !(y < x)

signbit(x::T) where {T<:BitSigned} = slt_int(x, sext_int(T, 0))
signbit(::Unsigned) = false
abs(x::T) where {T<:BitSigned} = select(slt_int(x, sext_int(T, 0)), neg_int(x), x)
abs(x::Unsigned) = x

# The absolute value as an unsigned number, in which even that of `typemin` fits.
magnitude(x::BitInteger) = unsigned(abs(x))
magnitude(x) = abs(x)

"Whether `x` is an odd integer."
isodd(x::BitInteger) = and_int(zext_int(UInt8, x), 0x01) === 0x01
isodd(x::Real) = isinteger(x) && !iszero(rem(x, 2))

"Whether `x` is an even integer."
iseven(x::BitInteger) = and_int(zext_int(UInt8, x), 0x01) === 0x00
iseven(x::Real) = isinteger(x) && iszero(rem(x, 2))
