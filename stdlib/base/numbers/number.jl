# What every Number gets from a few operations on its own type: mixed arithmetic, operators of
# several operands, identities, signs and order. Machine numbers have shorter paths of their own.

const BitSigned = Union{Int8,Int16,Int32,Int64,Int128}
const BitUnsigned = Union{UInt8,UInt16,UInt32,UInt64,UInt128}
const BitInteger = Union{BitSigned,BitUnsigned}
const CpuFloat = Union{Float32,Float64}
const IEEEFloat = Union{Float16,CpuFloat}  # Float16 has their layout, but no intrinsics
const HardwareReal = Union{Bool,BitInteger,CpuFloat}
const ExactInteger = Union{Bool,BitInteger,BigInt}
const ExactReal = Union{HardwareReal,BigInt,Rational}

export +, -, *, /, \, inv, muladd

"The sum of the operands, added from the left."
+(x::Number, y::Number) = +(promote_for(+, x, y)...)
+(x::Number) = x
+(a, b, c) = (a + b) + c
+(a, b, c, d) = ((a + b) + c) + d
+(a, b, c, d, e, rest...) = fold_tuple(identity, +, (((a + b) + c) + d) + e, rest)

"The difference of two operands, or the negation of one."
-(x::Number, y::Number) = -(promote_for(-, x, y)...)

"The product of the operands, multiplied from the left. On strings, their concatenation."
*(x::Number, y::Number) = *(promote_for(*, x, y)...)
*(x::Number) = x
*(a, b, c) = (a * b) * c
*(a, b, c, d) = ((a * b) * c) * d
*(a, b, c, d, e, rest...) = fold_tuple(identity, *, (((a * b) * c) * d) * e, rest)

"The quotient of `x` and `y`. Dividing integers gives a float."
/(x::Number, y::Number) = /(promote_for(/, x, y)...)
/(x::T, y::T) where {T<:Integer} = float(x) / float(y)

"`y` divided by `x` from the left, which for numbers is `y / x`."
\(x, y) = adjoint(adjoint(y) / adjoint(x))

"The multiplicative inverse of `x`."
inv(x::Number) = one(x) / x

"`a * b + c`, perhaps rounded only once."
muladd(a, b, c) = a * b + c
muladd(a::HardwareReal, b::HardwareReal, c::HardwareReal) = fused_muladd(promote(a, b, c)...)
fused_muladd(a, b, c) = a * b + c
fused_muladd(a::T, b::T, c::T) where {T<:CpuFloat} = fma_float(a, b, c)

export zero, one, oneunit, iszero, isone, isnan, isinf, isfinite, isinteger, isreal

"The additive identity of a type, or of the type of a value."
zero(x::Number) = convert(typeof(x), 0)
zero(::Type{T}) where {T<:Number} = convert(T, 0)

"The multiplicative identity of a type, or of the type of a value."
one(x::Number) = one(typeof(x))
one(::Type{T}) where {T<:Number} = convert(T, 1)

"`one(x)`, converted to the type of `x`."
oneunit(x::T) where {T} = T(one(x))
oneunit(::Type{T}) where {T} = T(one(T))

"Whether `x == zero(x)`."
iszero(x) = x == zero(x)

"Whether `x == one(x)`."
isone(x) = x == one(x)

"Whether `x` is not a number."
isnan(x::Number) = x != x

"Whether `x` is neither infinite nor NaN."
isfinite(x::Number) = iszero(x - x)
isfinite(::Integer) = true

"Whether `x` is infinite."
isinf(x::Number) = !isnan(x) & !isfinite(x)

"Whether `x` equals some integer."
isinteger(::Integer) = true
isinteger(x::AbstractFloat) = iszero(x - trunc(x))

"Whether `x` equals some real number."
isreal(::Real) = true

export signbit, sign, abs, abs2, flipsign, copysign, real, imag, conj, reim, angle

"Whether the sign of `x` is negative, as that of `-0.0` is."
signbit(x::Real) = x < 0

"Zero if `x` is zero, and otherwise `x / abs(x)`."
sign(x::Real) = x < zero(x) ? oftype(one(x), -1) : x > zero(x) ? one(x) : x
sign(x::Number) = iszero(x) ? x / abs(one(x)) : x / abs(x)

"The absolute value of `x`. That of a signed type's `typemin` wraps around to itself."
abs(x::Real) = signbit(x) ? -x : x

"The square of the absolute value of `x`."
abs2(x::Real) = x * x
abs2(x::Number) = abs(x)^2

"`x`, negated if `y` is negative."
flipsign(x::Real, y::Real) = signbit(y) ? -x : +x

"The magnitude of `x` with the sign of `y`."
copysign(x::Real, y::Real) = signbit(x) == signbit(y) ? +x : -x

"The real part of a number, or its type."
real(x::Real) = x
real(::Type{T}) where {T<:Real} = T
real(::Type{T}) where {T<:Number} = typeof(real(zero(T)))

"The imaginary part of a number."
imag(x::Real) = zero(x)

"The complex conjugate of a number."
conj(x::Real) = x

"The real and imaginary parts, as a tuple."
reim(z) = (real(z), imag(z))

"The phase of a number, in radians."
angle(x::Real) = atan(zero(x), x)

export float, widen, widemul

"The nearest floating-point number, or the type that it would have."
float(x) = AbstractFloat(x)
float(::Type{T}) where {T<:Number} = typeof(float(zero(T)))
float(::Type{T}) where {T<:AbstractFloat} = T

"A type in which sums of values of type `T` cannot overflow, or a value converted to it."
widen(x::Number) = convert(widen(typeof(x)), x)

"The product of `x` and `y` in a wider type."
widemul(x::Number, y::Number) = widen(x) * widen(y)

export clamp, clamp!, isapprox, ≈, ≉

==(x::Number, y::Number) = ==(promote(x, y)...)
==(x::T, y::T) where {T<:Number} = x === y
<(x::Real, y::Real) = <(promote_for(<, x, y)...)
<=(x::Real, y::Real) = <=(promote(x, y)...)
<=(x::T, y::T) where {T<:Real} = (x < y) | (x == y)
isless(x::Real, y::Real) = x < y

min(x::Real, y::Real) = min(promote(x, y)...)
min(x::T, y::T) where {T<:Real} = select(y < x, y, x)
max(x::Real, y::Real) = max(promote(x, y)...)
max(x::T, y::T) where {T<:Real} = select(y < x, x, y)
minmax(x::Real, y::Real) = (min(x, y), max(x, y))

"`x`, or the nearer bound if it lies outside them. The bounds may be a range or an integer type."
function clamp(x, low, high)
    T = promote_typeof(x, low, high)
    return x > high ? convert(T, high) : x < low ? convert(T, low) : convert(T, x)
end
function clamp(x, ::Type{T}) where {T<:Integer}
    T === BigInt && return convert(T, x)
    return x > typemax(T) ? typemax(T) : x < typemin(T) ? typemin(T) : convert(T, x)
end

"Clamps each element of an array in place."
clamp!(items::AbstractArray, low, high) = map!(x -> clamp(x, low, high), items, items)

"Whether `x` and `y` differ by at most `atol`, or by `rtol` times the larger of them."
function isapprox(x::Number, y::Number; atol::Real = 0, rtol::Real = rtoldefault(x, y, atol),
                  nans::Bool = false, norm = abs)
    x == y && return true
    (isfinite(x) && isfinite(y)) || return nans && isnan(x) && isnan(y)
    return norm(distance(x, y)) <= max(atol, rtol * max(norm(x), norm(y)))
end
isapprox(y; options...) = x -> isapprox(x, y; options...)
const ≈ = isapprox

"The opposite of `≈`."
≉(x, y; options...) = !isapprox(x, y; options...)

# Unsigned integers would wrap around if the larger were subtracted.
distance(x::Number, y::Number) = x - y
distance(x::Integer, y::Integer) = x < y ? y - x : x - y

rtoldefault(::Type{T}) where {T<:AbstractFloat} = sqrt(eps(T))
rtoldefault(::Type{<:Real}) = 0
function rtoldefault(::Union{A,Type{A}}, ::Union{B,Type{B}}, atol::Real) where {A<:Number,B<:Number}
    tolerance = max(rtoldefault(real(A)), rtoldefault(real(B)))
    return atol > 0 ? zero(tolerance) : tolerance
end
