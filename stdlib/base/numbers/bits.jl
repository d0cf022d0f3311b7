# Integers as rows of bits: logic, shifts and counts.

export ~, &, |, xor, ⊻, nand, ⊼, nor, ⊽, <<, >>, >>>

"Bitwise not."
~(x::BitInteger) = not_int(x)

"Bitwise and."
(&)(x::T, y::T) where {T<:BitInteger} = and_int(x, y)
(&)(x::BitInteger, y::BitInteger) = (&)(wrap_both(x, y)...)
(&)(x::Integer, y::Integer) = (&)(promote_for(&, x, y)...)
(&)(x::Integer) = x
(&)(a, b, c, rest...) = fold_tuple(identity, &, (a & b) & c, rest)

"Bitwise or."
(|)(x::T, y::T) where {T<:BitInteger} = or_int(x, y)
(|)(x::BitInteger, y::BitInteger) = (|)(wrap_both(x, y)...)
(|)(x::Integer, y::Integer) = (|)(promote_for(|, x, y)...)
(|)(x::Integer) = x
(|)(a, b, c, rest...) = fold_tuple(identity, |, (a | b) | c, rest)

"Bitwise exclusive or, also written `⊻`."
xor(x::T, y::T) where {T<:BitInteger} = xor_int(x, y)
xor(x::BitInteger, y::BitInteger) = xor(wrap_both(x, y)...)
xor(x::Integer, y::Integer) = xor(promote_for(xor, x, y)...)
xor(x::Integer) = x
xor(a, b, c, rest...) = fold_tuple(identity, xor, xor(xor(a, b), c), rest)
const ⊻ = xor

"Bitwise not of `x & y`."
nand(x, y) = ~(x & y)
const ⊼ = nand

"Bitwise not of `x | y`."
nor(x, y) = ~(x | y)
const ⊽ = nor

"`x` shifted left by `n` bits, or right if `n` is negative."
<<(x::BitSigned, n::Int) =
    sle_int(0, n) ? shl_int(x, bitcast(UInt, n)) : ashr_int(x, bitcast(UInt, neg_int(n)))
<<(x::BitUnsigned, n::Int) =
    sle_int(0, n) ? shl_int(x, bitcast(UInt, n)) : lshr_int(x, bitcast(UInt, neg_int(n)))
<<(x::Bool, n::Int) = Int(x) << n
<<(x::Integer, n::Integer) = shift(<<, >>, x, n)

"`x` shifted right by `n` bits, keeping its sign, or left if `n` is negative."
>>(x::BitSigned, n::Int) =
    sle_int(0, n) ? ashr_int(x, bitcast(UInt, n)) : shl_int(x, bitcast(UInt, neg_int(n)))
>>(x::BitUnsigned, n::Int) =
    sle_int(0, n) ? lshr_int(x, bitcast(UInt, n)) : shl_int(x, bitcast(UInt, neg_int(n)))
>>(x::Bool, n::Int) = Int(x) >> n
>>(x::Integer, n::Integer) = shift(>>, <<, x, n)

"`x` shifted right by `n` bits, filling with zeros, or left if `n` is negative."
>>>(x::BitInteger, n::Int) =
    sle_int(0, n) ? lshr_int(x, bitcast(UInt, n)) : shl_int(x, bitcast(UInt, neg_int(n)))
>>>(x::Bool, n::Int) = Int(x) >>> n
>>>(x::Integer, n::Integer) = shift(>>>, <<, x, n)

# The library's integers shift by an Int. One's own may shift by a UInt instead.
@inline shift(op::F, opposite, x::ExactInteger, n::Integer) where {F} = op(x, shift_count(n))
function shift(op, opposite, x::Integer, n::Integer)
    n isa UInt && throw(MethodError(op, (x, n)))
    n isa Unsigned && return op(x, clamp(n, UInt))
    n isa Int || return op(x, shift_count(n))
    return n < 0 ? opposite(x, magnitude(n)) : op(x, unsigned(n))
end

# Any count as an Int that shifts as far.
shift_count(n::Integer) = clamp(n, Int)
shift_count(n::Union{Int8,Int16,Int32,UInt8,UInt16,UInt32}) = Int(n)

export count_ones, count_zeros, leading_zeros, leading_ones, trailing_zeros, trailing_ones

"The number of one bits in `x`."
count_ones(x::BitInteger) = zext_int(Int, ctpop_int(x))

"The number of zero bits in `x`."
count_zeros(x::Integer) = count_ones(~x)

"The number of zero bits above the highest one bit."
leading_zeros(x::BitInteger) = zext_int(Int, ctlz_int(x))

"The number of one bits above the highest zero bit."
leading_ones(x::Integer) = leading_zeros(~x)

"The number of zero bits below the lowest one bit."
trailing_zeros(x::BitInteger) = zext_int(Int, cttz_int(x))

"The number of one bits below the lowest zero bit."
trailing_ones(x::Integer) = trailing_zeros(~x)

# The number of bits that `x`, which is not negative, needs.
top_set_bit(x::BitInteger) = bit_width(typeof(x)) - leading_zeros(x)

export bitrotate, bswap, bitreverse, bitstring

"`x` rotated left by `k` bits, or right if `k` is negative."
function bitrotate(x::T, k::Integer) where {T<:BitInteger}
    mask = bit_width(T) - 1
    count = rem(k, Int)
    return (x << (count & mask)) | (x >>> (-count & mask))
end

"`x` with its bytes in the opposite order."
bswap(x::BitInteger) = bswap_int(x)
bswap(x::Union{Int8,UInt8}) = x
bswap(x::Bool) = x
bswap(x::T) where {T<:IEEEFloat} = bitcast(T, bswap_int(float_bits(x)))

"`x` with its bits in the opposite order."
function bitreverse(x::T) where {T<:BitInteger}
    reversed = zero(T)
    for position in 0:bit_width(T)-1
        reversed = (reversed << 1) | ((x >>> position) & one(T))
    end
    return reversed
end

"The bits of `x` as a string, the highest first."
bitstring(x::BitInteger) = string(unsigned(x); base = 2, pad = bit_width(typeof(x)))
function bitstring(x::T) where {T}
    type_is(T, :primitive) || throw(ArgumentError("$T not a primitive type"))
    return join(bitstring(byte) for byte in reverse!(primitive_bytes(x)))
end
