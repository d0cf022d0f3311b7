# Integers as rows of bits: logic, shifts, counts, and reading one type's bits as another's.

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
<<(x::Integer, n::Integer) = x << shift_count(<<, x, n)

"`x` shifted right by `n` bits, keeping its sign, or left if `n` is negative."
>>(x::BitSigned, n::Int) =
    sle_int(0, n) ? ashr_int(x, bitcast(UInt, n)) : shl_int(x, bitcast(UInt, neg_int(n)))
>>(x::BitUnsigned, n::Int) =
    sle_int(0, n) ? lshr_int(x, bitcast(UInt, n)) : shl_int(x, bitcast(UInt, neg_int(n)))
>>(x::Bool, n::Int) = Int(x) >> n
>>(x::Integer, n::Integer) = x >> shift_count(>>, x, n)

"`x` shifted right by `n` bits, filling with zeros, or left if `n` is negative."
>>>(x::BitInteger, n::Int) =
    sle_int(0, n) ? lshr_int(x, bitcast(UInt, n)) : shl_int(x, bitcast(UInt, neg_int(n)))
>>>(x::Bool, n::Int) = Int(x) >>> n
>>>(x::Integer, n::Integer) = x >>> shift_count(>>>, x, n)

# Any count as an Int that shifts as far. Given an Int already, the type of `x` has no such shift.
shift_count(op, x::Integer, n::Integer) = clamp(n, Int)
shift_count(op, x::Integer, n::Union{Int8,Int16,Int32,UInt8,UInt16,UInt32}) = Int(n)
shift_count(op, x::Integer, n::Int) = throw(MethodError(op, (x, n)))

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

export bitrotate, bswap, bitreverse, bitstring, reinterpret

"`x` rotated left by `k` bits, or right if `k` is negative."
function bitrotate(x::T, k::Integer) where {T<:BitInteger}
    mask = bit_width(T) - 1
    count = rem(k, Int)
    return (x << (count & mask)) | (x >>> (-count & mask))
end

"`x` with its bytes in the opposite order."
bswap(x::BitInteger) = bswap_int(x)
bswap(x::Union{Int8,UInt8}) = x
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
bitstring(x::Bool) = bitstring(UInt8(x))
bitstring(x::IEEEFloat) = bitstring(float_bits(x))
bitstring(x::Char) = bitstring(bitcast(UInt32, x))

const Primitive = Union{HardwareReal,Char,Ptr,Enum}

"The value of the primitive type `T` that has the same bits as `x`."
function reinterpret(::Type{T}, x::Primitive) where {T}
    T <: Primitive && isconcretetype(T) || unsupported("reinterpreting a number as a $T")
    type_size(T) === type_size(typeof(x)) ||
        throw(ErrorException("cannot reinterpret $(typeof(x)) as $T: their sizes differ"))
    return bitcast(T, x)
end
reinterpret(::Type, ::AbstractArray) = unsupported("reinterpreting an array")
