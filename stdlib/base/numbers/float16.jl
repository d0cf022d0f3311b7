# Float16, in software. An operation is done in Float32 and then rounded. That has more than twice
# the digits, so for arithmetic and roots the result is the same as if it were rounded once.

export Float16, Inf16, NaN16

"An IEEE half-precision float: a sign, 5 bits of exponent and 10 of fraction."
primitive type Float16 <: AbstractFloat 16 end

const Inf16 = bitcast(Float16, 0x7c00)
const NaN16 = bitcast(Float16, 0x7e00)

float_bits(x::Float16) = bitcast(UInt16, x)

# Conversion

@inline function Float16(x::Float64)
    size = abs(x)
    bits = float_bits(size)
    # A carry out of the fraction goes into the exponent, as it should. Ties go to the even one.
    normal = (bits + (UInt64(1) << 41 - 1) + (bits >> 42) & 1) >> 42 - (1023 - 15) << 10
    subnormal = float_bits(size + 0x1p28)  # whose last bit is worth 2^-24
    beyond = ifelse(isnan(x), UInt64(0x7e00), UInt64(0x7c00))
    rounded = ifelse(size < 0x1p-14, subnormal, ifelse(size < 65520.0, normal, beyond))
    return bitcast(Float16, rounded % UInt16 | (float_bits(x) >> 48) % UInt16 & 0x8000)
end

@inline function Float32(x::Float16)
    size = UInt32(float_bits(x) & 0x7fff)
    normal = size << 13 + ifelse(size < 0x7c00, UInt32(127 - 15), UInt32(255 - 31)) << 23
    subnormal = float_bits(Float32(signed(size)) * Float32(0x1p-24))
    sign = UInt32(float_bits(x) & 0x8000) << 16
    return bitcast(Float32, ifelse(size < 0x0400, subnormal, normal) | sign)
end

Float16(x::Float16) = x
Float16(x::Union{Bool,BitInteger,Float32,BigInt,AbstractIrrational}) = Float16(Float64(x))
Float16(x::Rational) = Float16(Float64(x))
Float64(x::Float16) = Float64(Float32(x))
BigInt(x::Float16) = BigInt(Float32(x))
BigFloat(x::Float16, mode::RoundingMode...; options...) = BigFloat(Float64(x), mode...; options...)
Integer(x::Float16) = Int(x)
Signed(x::Float16) = Int(x)
Unsigned(x::Float16) = UInt(x)
Rational(x::Float16) = Rational{Int}(x)
Rational{T}(x::Float16) where {T<:Integer} = Rational{T}(Float64(x))
unsafe_trunc(::Type{T}, x::Float16) where {T<:BitInteger} = unsafe_trunc(T, Float32(x))

# Rounding twice is safe if an inexact first result is made odd, and so cannot be a tie.
function Float16(x::BigFloat)
    near = Float64(x, RoundToZero)
    return Float16(near == x ? near : bitcast(Float64, float_bits(near) | 1))
end

function (::Type{T})(x::Float16) where {T<:BitInteger}
    isinteger(x) && typemin(T) <= x <= typemax(T) || throw(InexactError(nameof(T), T, x))
    return unsafe_trunc(T, x)
end

widen(::Type{Float16}) = Float32
promote_rule(::Type{Float16}, ::Type{<:Union{Bool,BitInteger}}) = Float16
promote_rule(::Type{Float16}, ::Type{T}) where {T<:CpuFloat} = T
promote_rule(::Type{<:AbstractIrrational}, ::Type{Float16}) = Float16

# Limits and parts

typemin(::Type{Float16}) = -Inf16
typemax(::Type{Float16}) = Inf16
floatmin(::Type{Float16}) = bitcast(Float16, 0x0400)
floatmax(::Type{Float16}) = bitcast(Float16, 0x7bff)
precision(::Type{Float16}) = 11
eps(::Type{Float16}) = Float16(0x1p-10)
largest_exact_integer(::Type{Float16}) = 2048
largest_fraction_term(::Type{Float16}) = 2048

# Arithmetic

-(x::Float16) = bitcast(Float16, float_bits(x) ⊻ 0x8000)
abs(x::Float16) = bitcast(Float16, float_bits(x) & 0x7fff)
signbit(x::Float16) = float_bits(x) >= 0x8000
isnan(x::Float16) = float_bits(abs(x)) > 0x7c00
isinf(x::Float16) = abs(x) === Inf16
isfinite(x::Float16) = float_bits(abs(x)) < 0x7c00

+(x::Float16, y::Float16) = Float16(Float32(x) + Float32(y))
-(x::Float16, y::Float16) = Float16(Float32(x) - Float32(y))
*(x::Float16, y::Float16) = Float16(Float32(x) * Float32(y))
/(x::Float16, y::Float16) = Float16(Float32(x) / Float32(y))
^(x::Float16, y::Float16) = Float16(Float32(x) ^ Float32(y))
rem(x::Float16, y::Float16) = Float16(rem(Float32(x), Float32(y)))
min(x::Float16, y::Float16) = Float16(min(Float32(x), Float32(y)))
max(x::Float16, y::Float16) = Float16(max(Float32(x), Float32(y)))
hypot(x::Float16, y::Float16) = Float16(hypot(Float32(x), Float32(y)))
atan(x::Float16, y::Float16) = Float16(atan(Float32(x), Float32(y)))
^(x::Float16, n::Integer) = Float16(Float32(x)^n)
*(x::Bool, y::Float16) = Float16(x * Float32(y))
*(x::Float16, y::Bool) = y * x
fused_muladd(a::Float16, b::Float16, c::Float16) = Float16(fma(Float64(a), Float64(b), Float64(c)))
round_whole(x::Float16, mode::RoundingMode) = Float16(round(Float32(x), mode))
rounded_quotient(x::Float16, y::Float16, mode::RoundingMode) =
    Float16(div(Float32(x), Float32(y), mode))
sine_in_units(name::String, x::Float16, half_turn::Float64, quarters::Int) =
    Float16(sine_in_units(name, Float64(x), half_turn, quarters))

sqrt(x::Float16) = Float16(sqrt(Float32(x)))
cbrt(x::Float16) = Float16(cbrt(Float32(x)))
exp(x::Float16) = Float16(exp(Float32(x)))
exp2(x::Float16) = Float16(exp2(Float32(x)))
exp10(x::Float16) = Float16(exp10(Float32(x)))
expm1(x::Float16) = Float16(expm1(Float32(x)))
log(x::Float16) = Float16(log(Float32(x)))
log2(x::Float16) = Float16(log2(Float32(x)))
log10(x::Float16) = Float16(log10(Float32(x)))
log1p(x::Float16) = Float16(log1p(Float32(x)))
sin(x::Float16) = Float16(sin(Float32(x)))
cos(x::Float16) = Float16(cos(Float32(x)))
tan(x::Float16) = Float16(tan(Float32(x)))
asin(x::Float16) = Float16(asin(Float32(x)))
acos(x::Float16) = Float16(acos(Float32(x)))
atan(x::Float16) = Float16(atan(Float32(x)))
sinh(x::Float16) = Float16(sinh(Float32(x)))
cosh(x::Float16) = Float16(cosh(Float32(x)))
tanh(x::Float16) = Float16(tanh(Float32(x)))
asinh(x::Float16) = Float16(asinh(Float32(x)))
acosh(x::Float16) = Float16(acosh(Float32(x)))
atanh(x::Float16) = Float16(atanh(Float32(x)))

# Comparison, which is exact

const ComparedWidely = Union{BitInteger,Rational,BigInt}

==(x::Float16, y::Float16) = Float32(x) == Float32(y)
==(x::Float16, y::ComparedWidely) = Float32(x) == y
==(x::ComparedWidely, y::Float16) = x == Float32(y)
<(x::Float16, y::Float16) = Float32(x) < Float32(y)
<(x::Float16, y::ComparedWidely) = Float32(x) < y
<(x::ComparedWidely, y::Float16) = x < Float32(y)
<=(x::Float16, y::Float16) = Float32(x) <= Float32(y)
<=(x::Float16, y::ComparedWidely) = Float32(x) <= y
<=(x::ComparedWidely, y::Float16) = x <= Float32(y)
hash(x::Float16, h::UInt64) = hash(Float64(x), h)

# Text

function tryparse(::Type{Float16}, text::AbstractString)
    wide = tryparse(Float64, text)
    return wide === nothing ? nothing : Float16(wide)
end

# The decimal with the fewest digits that rounds to `x`, and of those the nearest.
function shortest_decimal(x::Float16)
    for digits in 1:5
        # At a power of two, the nearest may be too far below while one further above will do.
        for mode in (RoundNearest, RoundFromZero)
            decimal = round(Float64(x), mode; sigdigits = digits)
            Float16(decimal) === x && return decimal
        end
    end
    return Float64(x)
end

function string(x::Float16)
    decimal = shortest_decimal(x)
    isfinite(x) && abs(x) >= 1000 || return string(decimal)
    power = whole_digits(decimal, 10) - 1
    return string(decimal / 10.0^power, 'e', power)
end

print(io::IO, x::Float16) = print(io, string(x))

function show(io::IO, x::Float16)
    (is_compact(io) || announced_type(io) === Float16) && return print(io, x)
    isfinite(x) ? print(io, "Float16(", x, ")") : print(io, x, "16")
end

write(io::IO, x::Float16) = write(io, float_bits(x))
read(io::IO, ::Type{Float16}) = bitcast(Float16, read(io, UInt16))

function Float16(x::BigFloat, mode::RoundingMode)
    near = Float16(x)
    (mode === RoundNearest || near == x || isnan(x)) && return near
    goes_up = mode === RoundUp || (mode !== RoundDown && (mode === RoundFromZero) == (x > 0))
    return goes_up == (near > x) ? near : goes_up ? nextfloat(near) : prevfloat(near)
end
