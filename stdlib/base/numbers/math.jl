# Roots, exponentials, logarithms and trigonometry on reals. The intrinsics check no domain, so each
# function does; any other kind of real is first converted to a float.

# `float(x)`, on behalf of `f`. If that is `x` again, `f` has no method for this kind of float.
function float_for(f, x::Real)
    y = float(x)
    typeof(y) === typeof(x) && throw(MethodError(f, (x,)))
    return y
end

complex_result_error(name::String, x::Real) = DomainError(x,
    "$name was called with a negative real argument but will only return a complex result if " *
    "called with a complex argument. Try $name(Complex(x)).")

domain_error(name::String, x::Real, domain::String) =
    DomainError(x, "$name(x) is only defined for $domain.")

export sqrt, √, cbrt, ∛, fourthroot, ∜, hypot

"The square root of `x`, also written `√x`. A negative real has none."
sqrt(x::T) where {T<:CpuFloat} =
    lt_float(x, sitofp(T, 0)) ? throw(complex_result_error("sqrt", x)) : sqrt_float(x)
sqrt(x::Real) = sqrt(float_for(sqrt, x))
const √ = sqrt

"The real cube root of `x`, also written `∛x`."
function cbrt(x::Float64)
    root = libm_cbrt(x)
    # A step of Newton's method, with the residual computed exactly, makes perfect cubes exact.
    square = root * root
    residual = fma_float(square, root, -x) + fma_float(root, root, -square) * root
    return isfinite(residual) && !iszero(x) ? root - residual / (3 * square) : root
end
cbrt(x::Float32) = Float32(cbrt(Float64(x)))
cbrt(x::AbstractFloat) = flipsign(abs(x)^(1 // 3), x)
cbrt(x::Real) = cbrt(float_for(cbrt, x))
const ∛ = cbrt

"The fourth root of `x`, also written `∜x`."
fourthroot(x::Number) = sqrt(sqrt(x))
const ∜ = fourthroot

"The square root of the sum of the squared magnitudes, without needless overflow."
@inline function hypot(x::Float64, y::Float64)
    squares = fma_float(x, x, y * y)
    0x1p-900 < squares < 0x1p900 || return libm_hypot(x, y)
    # A step of Newton's method, with the residual computed exactly, puts the last bit right.
    root = sqrt_float(squares)
    large, small = abs(x) < abs(y) ? (y, x) : (x, y)
    root_squared, large_squared = root * root, large * large
    residual = fma_float(-small, small, root_squared - large_squared) +
               (fma_float(root, root, -root_squared) - fma_float(large, large, -large_squared))
    return root - residual / (2 * root)
end
hypot(x::Float32, y::Float32) = Float32(hypot(Float64(x), Float64(y)))
hypot(x::Number) = abs(float(x))
function hypot(x::Number, y::Number)
    a, b = map(size -> abs(float(size)), promote(x, y))
    return a isa IEEEFloat ? hypot(a, b) : sqrt(a * a + b * b)
end
function hypot(x::Number, y::Number, z::Number, rest::Number...)
    sizes = map(hypot, promote(x, y, z, rest...))
    any(isinf, sizes) && return oftype(sizes[1], Inf)
    largest = maximum(sizes)
    (iszero(largest) || isnan(largest)) && return largest
    return largest * sqrt(sum(size -> abs2(size / largest), sizes))
end

export exp, exp2, exp10, expm1, log, log2, log10, log1p

"`ℯ^x`."
exp(x::CpuFloat) = libm_exp(x)
exp(x::Real) = exp(float_for(exp, x))

"`2^x`."
exp2(x::CpuFloat) = libm_exp2(x)
exp2(x::AbstractFloat) = 2^x
exp2(x::Real) = exp2(float_for(exp2, x))

"`10^x`."
exp10(x::T) where {T<:CpuFloat} = libm_pow(T(10), x) # libm's exp10 misses exact powers
exp10(x::AbstractFloat) = 10^x
exp10(x::Real) = exp10(float_for(exp10, x))

"`exp(x) - 1`, accurate near zero."
expm1(x::CpuFloat) = libm_expm1(x)
expm1(x::Real) = expm1(float_for(expm1, x))

"`log(x)` is the natural logarithm of `x`, and `log(base, x)` its logarithm in that base."
log(x::CpuFloat) = x < zero(x) ? throw(complex_result_error("log", x)) : libm_log(x)
log(x::Real) = log(float_for(log, x))
log(base::Number, x::Number) = log(promote(base, x)...)
log(base::T, x::T) where {T<:Number} = log(x) / log(base)

"The logarithm of `x` in base 2."
log2(x::CpuFloat) = x < zero(x) ? throw(complex_result_error("log2", x)) : libm_log2(x)
log2(x::Real) = log2(float_for(log2, x))

"The logarithm of `x` in base 10."
log10(x::CpuFloat) = x < zero(x) ? throw(complex_result_error("log10", x)) : libm_log10(x)
log10(x::Real) = log10(float_for(log10, x))

"`log(1 + x)`, accurate near zero."
log1p(x::CpuFloat) = x < -one(x) ? throw(domain_error("log1p", x, "x ≥ -1")) : libm_log1p(x)
log1p(x::Real) = log1p(float_for(log1p, x))

export sin, cos, tan, sincos, sec, csc, cot, asin, acos, atan

"The sine of `x` radians."
sin(x::CpuFloat) = isinf(x) ? throw(domain_error("sin", x, "finite x")) : libm_sin(x)
sin(x::Real) = sin(float_for(sin, x))

"The cosine of `x` radians."
cos(x::CpuFloat) = isinf(x) ? throw(domain_error("cos", x, "finite x")) : libm_cos(x)
cos(x::Real) = cos(float_for(cos, x))

"The tangent of `x` radians."
tan(x::CpuFloat) = isinf(x) ? throw(domain_error("tan", x, "finite x")) : libm_tan(x)
tan(x::Real) = tan(float_for(tan, x))

"`(sin(x), cos(x))`."
sincos(x) = (sin(x), cos(x))

"The secant, `1 / cos(x)`."
sec(x::Number) = inv(cos(x))

"The cosecant, `1 / sin(x)`."
csc(x::Number) = inv(sin(x))

"The cotangent, `1 / tan(x)`."
cot(x::Number) = inv(tan(x))

"The angle in radians whose sine is `x`."
asin(x::CpuFloat) = abs(x) > one(x) ? throw(domain_error("asin", x, "|x| ≤ 1")) : libm_asin(x)
asin(x::Real) = asin(float_for(asin, x))

"The angle in radians whose cosine is `x`."
acos(x::CpuFloat) = abs(x) > one(x) ? throw(domain_error("acos", x, "|x| ≤ 1")) : libm_acos(x)
acos(x::Real) = acos(float_for(acos, x))

"The angle in radians whose tangent is `x`. `atan(y, x)` is the angle of the point `(x, y)`."
atan(x::CpuFloat) = libm_atan(x)
atan(x::Real) = atan(float_for(atan, x))
atan(y::T, x::T) where {T<:CpuFloat} = libm_atan2(y, x)
atan(y::T, x::T) where {T<:Real} = atan(float_for(atan, y), float_for(atan, x))
atan(y::Real, x::Real) = atan(promote(float(y), float(x))...)

export sinh, cosh, tanh, sech, csch, coth, asinh, acosh, atanh

"The hyperbolic sine of `x`."
sinh(x::CpuFloat) = libm_sinh(x)
sinh(x::Real) = sinh(float_for(sinh, x))

"The hyperbolic cosine of `x`."
cosh(x::CpuFloat) = libm_cosh(x)
cosh(x::Real) = cosh(float_for(cosh, x))

"The hyperbolic tangent of `x`."
tanh(x::CpuFloat) = libm_tanh(x)
tanh(x::Real) = tanh(float_for(tanh, x))

"`1 / cosh(x)`."
sech(x::Number) = inv(cosh(x))

"`1 / sinh(x)`."
csch(x::Number) = inv(sinh(x))

"`1 / tanh(x)`."
coth(x::Number) = inv(tanh(x))

"The inverse of `sinh`."
asinh(x::CpuFloat) = libm_asinh(x)
asinh(x::Real) = asinh(float_for(asinh, x))

"The inverse of `cosh`."
acosh(x::CpuFloat) = x < one(x) ? throw(domain_error("acosh", x, "x ≥ 1")) : libm_acosh(x)
acosh(x::Real) = acosh(float_for(acosh, x))

"The inverse of `tanh`."
atanh(x::CpuFloat) = abs(x) > one(x) ? throw(domain_error("atanh", x, "|x| ≤ 1")) : libm_atanh(x)
atanh(x::Real) = atanh(float_for(atanh, x))
