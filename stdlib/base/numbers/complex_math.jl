# Powers, roots, exponentials and trigonometry on complex numbers.

^(z::Complex{Bool}, n::Integer) = power_by_squaring(Complex{Int}(z), n)
^(z::Complex{<:Union{AbstractFloat,Rational}}, n::Integer) =
    power_by_squaring(n < 0 ? inv(z) : z, magnitude(n))
^(z::Complex, y::Real) = complex_power(float_pair(z, y)...)
^(z::Complex, y::Rational) = complex_power(float_pair(z, y)...)
^(z::Complex, n::Integer) = power_by_squaring(z, n)
^(z::Complex, w::Complex) = complex_power(float_pair(z, w)...)
function ^(x::Real, w::Complex)
    base, power = float_pair(x, w)
    x > 0 && isreal(w) && !is_small_whole(power.re) && return Complex(base.re^power.re, power.im)
    return complex_power(base, power)
end

float_pair(x::Number, y::Number) = map(float, promote(x, y))
is_small_whole(x::AbstractFloat) = isinteger(x) && abs(x) < typemax(Int32)

function complex_power(z::Complex{T}, w::Complex{T}) where {T<:AbstractFloat}
    isreal(w) && is_small_whole(w.re) && return whole_power(z, w.re)
    iszero(z) && return w.re > 0 ? z : Complex{T}(NaN, NaN)
    size = abs(z)^w.re
    if isreal(z) && z.re > 0
        return isreal(w) ? Complex(size, flipsign(z.im, w.re)) : from_polar(size, w.im * log(z.re))
    elseif isreal(w)
        isreal(z) && isfinite(w) && return size * cispi(flipsign(w.re, z.im))
        return from_polar(size, w.re * angle(z))
    end
    return from_polar(size * exp(-w.im * angle(z)), w.re * angle(z) + w.im * log(abs(z)))
end

# A power of a real stays real, even where multiplying out would meet `Inf * 0`.
function whole_power(z::Complex{T}, n::T) where {T<:AbstractFloat}
    iszero(n) && return Complex(one(T), flipsign(n, z.im))
    result = z^trunc(Int, n)
    isreal(z) && !iszero(z) && isnan(result) || return result
    return Complex(z.re^n, flipsign(z.im, z.re < 0 && iseven(n) ? -n : n))
end

from_polar(size::T, angle::T) where {T<:AbstractFloat} =
    isfinite(angle) ? size * cis(angle) : iszero(size) ? zero(Complex{T}) : Complex{T}(NaN, NaN)

export cis, cispi

"`exp(im * x)`."
cis(x::Real) = Complex(cos(x), sin(x))
cis(z::Complex) = exp(-z.im) * cis(z.re)

"`exp(im * π * x)`, without the error of rounding `π * x`."
cispi(x::Real) = Complex(cospi(x), sinpi(x))
cispi(z::Complex) = exp(-(π * z.im)) * cispi(z.re)

const MachineComplex =
    Complex{<:Union{IEEEFloat,Bool,BitInteger,Rational{<:BitInteger},AbstractIrrational}}

# C's `double complex` travels as a struct of two doubles does, and libm knows the branch cuts.
like_float(z::Complex, result::ComplexF64) = convert(typeof(float(z)), result)

log(z::MachineComplex) = like_float(z, ccall(:clog, ComplexF64, (ComplexF64,), z))
sin(z::MachineComplex) = like_float(z, ccall(:csin, ComplexF64, (ComplexF64,), z))
cos(z::MachineComplex) = like_float(z, ccall(:ccos, ComplexF64, (ComplexF64,), z))
asin(z::MachineComplex) = like_float(z, ccall(:casin, ComplexF64, (ComplexF64,), z))
acos(z::MachineComplex) = like_float(z, ccall(:cacos, ComplexF64, (ComplexF64,), z))
sinh(z::MachineComplex) = like_float(z, ccall(:csinh, ComplexF64, (ComplexF64,), z))
tanh(z::MachineComplex) = like_float(z, ccall(:ctanh, ComplexF64, (ComplexF64,), z))
acosh(z::MachineComplex) = like_float(z, ccall(:cacosh, ComplexF64, (ComplexF64,), z))
atanh(z::MachineComplex) = like_float(z, ccall(:catanh, ComplexF64, (ComplexF64,), z))

# `-x` as a float. An exact zero has no sign to change.
negated_float(x::Real) = x isa AbstractFloat ? -x : 0 - float(x)

# `f(im * z) / im`.
function turned(f, z::Complex)
    w = f(Complex(negated_float(z.im), float(z.re)))
    return Complex(w.im, -w.re)
end
cosh(z::Complex) = cos(Complex(float(z.im), negated_float(z.re)))
tan(z::Complex) = turned(tanh, z)
atan(z::Complex) = turned(atanh, z)
asinh(z::Complex) = turned(asin, z)

# These two are common enough to compute inline, leaving libm the extreme cases.
function sqrt(z::MachineComplex)
    w = float(z)
    0x1p-100 < abs2(w) < 0x1p100 ||
        return like_float(z, ccall(:csqrt, ComplexF64, (ComplexF64,), z))
    larger = sqrt((abs(w.re) + sqrt(abs2(w))) / 2)
    smaller = abs(w.im) / larger / 2
    re, im = w.re < 0 ? (smaller, larger) : (larger, smaller)
    return Complex(re, copysign(im, w.im))
end

function exp(z::MachineComplex)
    size = exp(z.re)
    isfinite(z) && (isfinite(size) || !iszero(z.im)) && return size * cis(z.im)
    return like_float(z, ccall(:cexp, ComplexF64, (ComplexF64,), z))
end

log2(z::Complex) = log(z) / log(oftype(float(z.re), 2))
log10(z::Complex) = log(z) / log(oftype(float(z.re), 10))
exp2(z::Complex) = exp2(z.re) * cis(z.im * log(oftype(float(z.re), 2)))
exp10(z::Complex) = exp10(z.re) * cis(z.im * log(oftype(float(z.re), 10)))
function expm1(z::Complex)
    isreal(z) && return Complex(expm1(z.re), float(z.im))
    isfinite(z) || return exp(z) - 1
    return Complex(expm1(z.re) * cos(z.im) - 2 * sin(z.im / 2)^2, exp(z.re) * sin(z.im))
end

# The last factor makes up for what adding 1 rounded away.
function log1p(z::Complex)
    sum = 1 + float(z)
    isone(sum) && return float(z)
    return abs2(z) < 1 && !iszero(sum) ? log(sum) * z / (sum - 1) : log(sum)
end
