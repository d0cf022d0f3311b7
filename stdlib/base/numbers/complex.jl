# Complex numbers: a pair of reals of one type. `im` has Bool parts, so that it takes the type of
# whatever multiplies it.

export Complex, ComplexF64, ComplexF16, ComplexF32, complex, im

"The number `re + im * im`, whose parts are reals of type `T`."
struct Complex{T<:Real} <: Number
    re::T
    im::T
end

const ComplexF64 = Complex{Float64}
const ComplexF32 = Complex{Float32}
const ComplexF16 = Complex{Float16}

"The imaginary unit."
const im = Complex(false, true)

Complex(x::Real, y::Real) = Complex(promote(x, y)...)
Complex(x::Real) = Complex(x, zero(x))
Complex(z::Complex) = z
Complex{T}(x::Real) where {T<:Real} = Complex{T}(x, 0)
Complex{T}(z::Complex) where {T<:Real} = Complex{T}(z.re, z.im)
Complex{T}(z::Complex{T}) where {T<:Real} = z
(::Type{T})(z::Complex) where {T<:Real} =
    isreal(z) ? T(z.re)::T : throw(InexactError(nameof(T), T, z))

"The complex number with the given parts, or the complex type with parts of type `T`."
complex(x::Real, y::Real) = Complex(x, y)
complex(x::Union{Real,Complex}) = Complex(x)
complex(::Type{T}) where {T<:Real} = Complex{T}
complex(::Type{Complex{T}}) where {T<:Real} = Complex{T}

promote_rule(::Type{Complex{T}}, ::Type{S}) where {T<:Real,S<:Real} = Complex{promote_type(T, S)}
promote_rule(::Type{Complex{T}}, ::Type{Complex{S}}) where {T<:Real,S<:Real} =
    Complex{promote_type(T, S)}

real(z::Complex) = z.re
real(::Type{Complex{T}}) where {T<:Real} = T
real(::Type{T}) where {T<:Complex} = fieldtype(T, :re)
imag(z::Complex) = z.im
conj(z::Complex) = Complex(z.re, -z.im)
float(z::Complex) = Complex(float(z.re), float(z.im))
widen(::Type{Complex{T}}) where {T<:Real} = Complex{widen(T)}
flipsign(z::Complex, y::Real) = signbit(y) ? -z : z
bswap(z::Complex) = Complex(bswap(z.re), bswap(z.im))

isreal(z::Complex) = iszero(z.im)
isinteger(z::Complex) = isreal(z) && isinteger(z.re)
iseven(z::Complex) = isreal(z) && iseven(z.re)
isodd(z::Complex) = isreal(z) && isodd(z.re)
ispow2(z::Complex) = isreal(z) && ispow2(z.re)
isnan(z::Complex) = isnan(z.re) | isnan(z.im)
isinf(z::Complex) = isinf(z.re) | isinf(z.im)
isfinite(z::Complex) = isfinite(z.re) & isfinite(z.im)

==(z::Complex, w::Complex) = (z.re == w.re) & (z.im == w.im)
==(z::Complex, x::Real) = isreal(z) && z.re == x
==(x::Real, z::Complex) = z == x
isequal(z::Complex, w::Complex) = isequal(z.re, w.re) & isequal(z.im, w.im)
isequal(z::Complex, x::Real) = isequal(z.re, x) & isequal(z.im, 0)
isequal(x::Real, z::Complex) = isequal(z, x)
hash(z::Complex, h::UInt64) = hash(z.re, isequal(z.im, 0) ? h : hash(z.im, h))

abs(z::Complex) = hypot(z.re, z.im)
abs2(z::Complex) = z.re * z.re + z.im * z.im
angle(z::Complex) = atan(z.im, z.re)

+(z::Complex) = Complex(+z.re, +z.im)
-(z::Complex) = Complex(-z.re, -z.im)
+(z::Complex, w::Complex) = Complex(z.re + w.re, z.im + w.im)
-(z::Complex, w::Complex) = Complex(z.re - w.re, z.im - w.im)
*(z::Complex, w::Complex) = Complex(z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re)

# A real operand is not given a zero imaginary part, which would upset signed zeros and infinities.
+(z::Complex, x::Real) = Complex(z.re + x, z.im)
+(x::Real, z::Complex) = Complex(x + z.re, z.im)
-(z::Complex, x::Real) = Complex(z.re - x, z.im)
-(x::Real, z::Complex) = (re = x - z.re; Complex(re, -oftype(re, z.im)))
*(z::Complex, x::Real) = Complex(z.re * x, z.im * x)
*(x::Real, z::Complex) = Complex(x * z.re, x * z.im)
/(z::Complex, x::Real) = Complex(z.re / x, z.im / x)
/(x::Real, z::Complex) = x * inv(convert(Complex{promote_typeof(x, z.re)}, z))
/(z::Complex, w::Complex) = complex_quotient(promote(z, w)...)

//(z::Complex, x::Union{Integer,Rational}) = Complex(z.re // x, z.im // x)
//(x::Union{Integer,Rational,Complex}, w::Complex) = (x * conj(w)) // abs2(w)
numerator(z::Complex{<:Integer}) = z
numerator(z::Complex{<:Rational}) = Complex(map(numerator, reim(z * denominator(z)))...)
denominator(z::Complex{<:Integer}) = one(z)
denominator(z::Complex{<:Rational}) = lcm(z.re.den, z.im.den)

# Smith's method divides through by the larger part of `w`, so that nothing is squared.
function complex_quotient(z::Complex{T}, w::Complex{T}) where {T<:Real}
    a, b, c, d = z.re, z.im, w.re, w.im
    if abs(d) < abs(c)
        ratio = d / c
        size = c + ratio * d
        return Complex((a + b * ratio) / size, (b - a * ratio) / size)
    end
    ratio = c / d
    size = d + ratio * c
    return Complex((a * ratio + b) / size, (b * ratio - a) / size)
end

# Squares of Float32s cannot overflow a Float64.
function complex_quotient(z::ComplexF32, w::ComplexF32)
    a, b = ComplexF64(z), ComplexF64(w)
    return ComplexF32(isinf(b) ? a / b : a * conj(b) * inv(abs2(b)))
end

function complex_quotient(z::ComplexF64, w::ComplexF64)
    isinf(w) && isfinite(z) && return Complex(0.0 * sign(z.re) * sign(w.re),
                                              -0.0 * sign(z.im) * sign(w.im))
    z_scale, w_scale = moderating_scale(z), moderating_scale(w)
    a, b = reim(z * z_scale)
    c, d = reim(w * w_scale)
    quotient = abs(d) <= abs(c) ? smith_step(a, b, c, d) : conj(smith_step(b, a, d, c))
    return quotient * (w_scale / z_scale)
end

# A power of two that brings `z` away from the ends of the range of floats.
function moderating_scale(z::ComplexF64)
    size = max(abs(z.re), abs(z.im))
    return size >= 0x1p1022 ? 0.25 : size <= 0x1p-969 ? 0x1p105 : 1.0
end

# `(a + b*im) / (c + d*im)` where `abs(d) <= abs(c)`, even if their ratio underflows.
function smith_step(a::Float64, b::Float64, c::Float64, d::Float64)
    ratio = d / c
    scale = 1 / (c + d * ratio)
    iszero(ratio) && return Complex((a + d * (b / c)) * scale, (b - d * (a / c)) * scale)
    part(x, y) = iszero(y * ratio) ? x * scale + y * scale * ratio : (x + y * ratio) * scale
    return Complex(part(a, b), part(b, -a))
end

inv(z::Complex) = isinf(z) ? zero(z) : conj(z) / abs2(z)
inv(z::Complex{<:Integer}) = inv(float(z))
inv(z::ComplexF32) = ComplexF32(inv(ComplexF64(z)))
function inv(z::ComplexF64)
    isinf(z) && return Complex(copysign(0.0, z.re), flipsign(-0.0, z.im))
    small, large = minmax(abs(z.re), abs(z.im))
    0x1p-510 < large < 0x1p510 && return conj(z) / fma_float(large, large, small * small)
    quotient = one(z) / z
    return Complex(copysign(quotient.re, z.re), copysign(quotient.im, -z.im))
end

round(z::Complex, mode::RoundingMode, imaginary_mode::RoundingMode = mode; options...) =
    Complex(round(z.re, mode; options...), round(z.im, imaginary_mode; options...))

show(io::IO, z::Complex{Bool}) = z == im ? print(io, "im") : print(io, "Complex($(z.re),$(z.im))")

function show(io::IO, z::Complex)
    negative = signbit(z.im) && !isnan(z.im)
    sign = negative ? "-" : "+"
    show(io, z.re)
    is_compact(io) ? print(io, sign) : print(io, " ", sign, " ")
    show(io, !negative ? z.im : z.im isa BitSigned ? -widen(z.im) : -z.im)
    juxtaposes = z.im isa Union{Signed,Unsigned} || (z.im isa AbstractFloat && isfinite(z.im))
    print(io, juxtaposes ? "im" : "*im")
end

# Reads "1", "2im" or "1 + 2im"; the unit may also be written i or j.
function read_number(::Type{Complex{T}}, text::AbstractString, ::Nothing) where {T<:Real}
    read_part(part) = read_number(T, strip(part), T <: Integer ? 10 : nothing)
    parts = match(r"^(?:(.*?[^\seE+-])\s*([+-]))?(.+?)(?:im|i|j)$"s, strip(text))
    re = read_part(parts === nothing ? text : something(parts[1], "0"))
    im = parts === nothing ? zero(T) : read_part(parts[3])
    (re === nothing || im === nothing) && return nothing
    return Complex{T}(re, parts !== nothing && parts[2] == "-" ? -im : im)
end
