# Undocumented names that packages use on numbers.

const BitSigned64 = Union{Int8,Int16,Int32,Int64}
const BitUnsigned64 = Union{UInt8,UInt16,UInt32,UInt64}
const BitInteger64 = Union{BitSigned64,BitUnsigned64}

# The numbers that the processor works on directly.
const HWReal = Union{BitInteger64,Float32,Float64}
const HWNumber = Union{HWReal,Complex{<:HWReal},Rational{<:HWReal}}

# `abs`, in a type that holds that of `typemin` too.
uabs(x::Integer) = x isa BitSigned ? unsigned(abs(x)) : abs(x)

hastypemax(::Type{T}) where {T} = T <: Union{BitInteger,Bool} || applicable(typemax, T)

# The least power of two that is at least `x`, for a positive `x`.
_nextpow2(x::Integer) = x <= 0 ? zero(x) : one(x) << top_set_bit(x - one(x))
