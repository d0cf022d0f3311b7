# Powers, roots, exponentials and trigonometry on complex numbers.

^(z::Complex{Bool}, n::Integer) = power_by_squaring(Complex{Int}(z), n)
^(z::Complex{<:Union{AbstractFloat,Rational}}, n::Integer) =
    power_by_squaring(n < 0 ? inv(z) : z, magnitude(n))
^(z::Complex, y::Union{AbstractFloat,Rational,Irrational,Complex}) =
    complex_power(promote(float(z), y)...)
^(x::Union{HardwareReal,Rational}, w::Complex) = complex_power(promote(x, float(w))...)

function complex_power(z::Complex{T}, w::Complex{T}) where {T<:AbstractFloat}
    if isreal(w)
        isinteger(w.re) && abs(w.re) < typemax(Int32) && return z^Int(w.re)
        iszero(z) && return w.re > 0 ? zero(z) : Complex{T}(NaN, NaN)
        size = abs(z)^w.re
        isreal(z) && z.re < 0 && return size * cispi(flipsign(w.re, z.im))
        return size * cis(w.re * angle(z))
    end
    iszero(z) && return w.re > 0 ? zero(z) : Complex{T}(NaN, NaN)
    return abs(z)^w.re * exp(-w.im * angle(z)) * cis(w.re * angle(z) + w.im * log(abs(z)))
end

export cis, cispi

"`exp(im * x)`."
cis(x::Real) = Complex(cos(x), sin(x))
cis(z::Complex) = exp(-z.im) * cis(z.re)

"`exp(im * π * x)`, without the error of rounding `π * x`."
cispi(x::Real) = Complex(cospi(x), sinpi(x))
cispi(z::Complex) = exp(-(π * z.im)) * cispi(z.re)

# C's `double complex` travels as a struct of two doubles does, and libm knows the branch cuts.
like_float(z::Complex, result::ComplexF64) = convert(typeof(float(z)), result)

log(z::Complex) = like_float(z, ccall(:clog, ComplexF64, (ComplexF64,), z))
sin(z::Complex) = like_float(z, ccall(:csin, ComplexF64, (ComplexF64,), z))
cos(z::Complex) = like_float(z, ccall(:ccos, ComplexF64, (ComplexF64,), z))
tan(z::Complex) = like_float(z, ccall(:ctan, ComplexF64, (ComplexF64,), z))
asin(z::Complex) = like_float(z, ccall(:casin, ComplexF64, (ComplexF64,), z))
acos(z::Complex) = like_float(z, ccall(:cacos, ComplexF64, (ComplexF64,), z))
atan(z::Complex) = like_float(z, ccall(:catan, ComplexF64, (ComplexF64,), z))
sinh(z::Complex) = like_float(z, ccall(:csinh, ComplexF64, (ComplexF64,), z))
cosh(z::Complex) = like_float(z, ccall(:ccosh, ComplexF64, (ComplexF64,), z))
tanh(z::Complex) = like_float(z, ccall(:ctanh, ComplexF64, (ComplexF64,), z))
asinh(z::Complex) = like_float(z, ccall(:casinh, ComplexF64, (ComplexF64,), z))
acosh(z::Complex) = like_float(z, ccall(:cacosh, ComplexF64, (ComplexF64,), z))
atanh(z::Complex) = like_float(z, ccall(:catanh, ComplexF64, (ComplexF64,), z))

# These two are common enough to compute inline, leaving libm the extreme cases.
function sqrt(z::Complex)
    w = float(z)
    0x1p-100 < abs2(w) < 0x1p100 ||
        return like_float(z, ccall(:csqrt, ComplexF64, (ComplexF64,), z))
    larger = sqrt((abs(w.re) + sqrt(abs2(w))) / 2)
    smaller = abs(w.im) / larger / 2
    re, im = w.re < 0 ? (smaller, larger) : (larger, smaller)
    return Complex(re, copysign(im, w.im))
end

function exp(z::Complex)
    size = exp(z.re)
    isfinite(z) && (isfinite(size) || !iszero(z.im)) && return size * cis(z.im)
    return like_float(z, ccall(:cexp, ComplexF64, (ComplexF64,), z))
end

log2(z::Complex) = log(z) / log(oftype(float(z.re), 2))
log10(z::Complex) = log(z) / log(oftype(float(z.re), 10))
exp2(z::Complex) = exp2(z.re) * cis(z.im * log(oftype(float(z.re), 2)))
exp10(z::Complex) = exp10(z.re) * cis(z.im * log(oftype(float(z.re), 10)))
expm1(z::Complex) =
    Complex(expm1(z.re) * cos(z.im) - 2 * sin(z.im / 2)^2, exp(z.re) * sin(z.im))

# The last factor makes up for what adding 1 rounded away.
function log1p(z::Complex)
    sum = 1 + float(z)
    isone(sum) && return float(z)
    return isfinite(sum) && !iszero(sum) ? log(sum) * z / (sum - 1) : log(sum)
end
