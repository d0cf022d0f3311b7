# Bool: logic, and an integer that counts as an Int in sums. `false` is a strong zero, which
# annihilates even NaN.

export !

Bool(x::Bool) = x
Bool(x::Real) = x == 0 ? false : x == 1 ? true : throw(InexactError(:Bool, Bool, x))
rem(x::Integer, ::Type{Bool}) = isodd(x)

"Logical negation."
!(x::Bool) = not_int(x)
~(x::Bool) = not_int(x)
(&)(x::Bool, y::Bool) = and_int(x, y)
(|)(x::Bool, y::Bool) = or_int(x, y)
xor(x::Bool, y::Bool) = xor_int(x, y)

==(x::Bool, y::Bool) = x === y
<(x::Bool, y::Bool) = and_int(not_int(x), y)
<=(x::Bool, y::Bool) = or_int(not_int(x), y)

+(x::Bool) = zext_int(Int, x)
-(x::Bool) = neg_int(zext_int(Int, x))
+(x::Bool, y::Bool) = add_int(zext_int(Int, x), zext_int(Int, y))
+(x::Int, y::Bool) = add_int(x, zext_int(Int, y))
+(x::Bool, y::T) where {T<:CpuFloat} = select(x, one(T) + y, y)
+(x::CpuFloat, y::Bool) = y + x
-(x::Bool, y::Bool) = sub_int(zext_int(Int, x), zext_int(Int, y))
*(x::Bool, y::Bool) = and_int(x, y)
*(x::Bool, y::T) where {T<:CpuFloat} = select(x, y, copysign_float(zero(T), y))
*(x::CpuFloat, y::Bool) = y * x

div(x::Bool, y::Bool) = y ? x : throw(DivideError())
rem(::Bool, y::Bool) = y ? false : throw(DivideError())

zero(::Type{Bool}) = false
one(::Type{Bool}) = true
typemin(::Type{Bool}) = false
typemax(::Type{Bool}) = true
signbit(::Bool) = false
sign(x::Bool) = x
abs(x::Bool) = x
isodd(x::Bool) = x
iseven(x::Bool) = not_int(x)
