# Arithmetic and functions of BigFloats, each correctly rounded by MPFR.

-(x::BigFloat) = by_mpfr(Val(:mpfr_neg), x)
+(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_add), x, y)
-(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_sub), x, y)
*(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_mul), x, y)
/(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_div), x, y)
^(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_pow), x, y)
fused_muladd(a::BigFloat, b::BigFloat, c::BigFloat) = by_mpfr(Val(:mpfr_fma), a, b, c)

# These operands take part exactly, where promotion would round them first.
+(x::BigFloat, n::Int) = by_mpfr(Val(:mpfr_add_si), x, n)
-(x::BigFloat, n::Int) = by_mpfr(Val(:mpfr_sub_si), x, n)
*(x::BigFloat, n::Int) = by_mpfr(Val(:mpfr_mul_si), x, n)
/(x::BigFloat, n::Int) = by_mpfr(Val(:mpfr_div_si), x, n)
^(x::BigFloat, n::Int) = by_mpfr(Val(:mpfr_pow_si), x, n)
+(n::Int, x::BigFloat) = x + n
-(n::Int, x::BigFloat) = by_mpfr(Val(:mpfr_si_sub), n, x)
*(n::Int, x::BigFloat) = x * n
/(n::Int, x::BigFloat) = by_mpfr(Val(:mpfr_si_div), n, x)
+(x::BigFloat, y::Union{BigInt,Float64}) = x + exact_float(y)
-(x::BigFloat, y::Union{BigInt,Float64}) = x - exact_float(y)
*(x::BigFloat, y::Union{BigInt,Float64}) = x * exact_float(y)
/(x::BigFloat, y::Union{BigInt,Float64}) = x / exact_float(y)
+(x::Union{BigInt,Float64}, y::BigFloat) = exact_float(x) + y
-(x::Union{BigInt,Float64}, y::BigFloat) = exact_float(x) - y
*(x::Union{BigInt,Float64}, y::BigFloat) = exact_float(x) * y
/(x::Union{BigInt,Float64}, y::BigFloat) = exact_float(x) / y
^(x::BigFloat, n::Integer) = by_mpfr(Val(:mpfr_pow_z), x, big(n))
literal_pow(::typeof(^), x::BigFloat, ::Val{N}) where {N} = x^N

rem(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_fmod), x, y)
nearest_remainder(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_remainder), x, y)

# Parts and neighbours

typemin(::Type{BigFloat}) = BigFloat(-Inf)
typemax(::Type{BigFloat}) = BigFloat(Inf)
floatmin(::Type{BigFloat}) = nextfloat(zero(BigFloat))
floatmax(::Type{BigFloat}) = prevfloat(typemax(BigFloat))
maxintfloat(::Type{BigFloat}) = ldexp(one(BigFloat), big_precision)
maxintfloat(x::BigFloat) = ldexp(one(x), x.prec)
eps(::Type{BigFloat}) = ldexp(one(BigFloat), 1 - big_precision)
eps(x::BigFloat) = !isfinite(x) ? BigFloat(NaN) :
    iszero(x) ? floatmin(x) : max(ldexp(one(x), x.exp - big_precision), floatmin(x))

function nextfloat(x::BigFloat, steps::Integer = 1)
    z = duplicate(x)
    for _ in 1:abs(steps)
        steps > 0 ? ccall((:mpfr_nextabove, :libmpfr), Nothing, (Mpfr,), z) :
                    ccall((:mpfr_nextbelow, :libmpfr), Nothing, (Mpfr,), z)
    end
    return z
end
prevfloat(x::BigFloat, steps::Integer = 1) = nextfloat(x, -signed(steps))

exponent(x::BigFloat) = isfinite(x) && !iszero(x) ? x.exp - 1 :
    throw(DomainError(x, "`x` must be non-zero and finite."))
ldexp(x::BigFloat, n::Integer) = by_mpfr(Val(:mpfr_mul_2si), x, clamp(n, Int))
significand(x::BigFloat) = isfinite(x) && !iszero(x) ? ldexp(x, 1 - x.exp) : x
frexp(x::BigFloat) = isfinite(x) && !iszero(x) ? (ldexp(x, -x.exp), x.exp) : (x, 0)
modf(x::BigFloat) = (by_mpfr(Val(:mpfr_frac), x), trunc(x))

round_whole(x::BigFloat, mode::RoundingMode) = rounded_to_whole(x, mode, big_precision)
round_for(::Type{<:Integer}, x::BigFloat, mode::RoundingMode) = rounded_to_whole(x, mode, x.prec)

function rounded_to_whole(x::BigFloat, mode::RoundingMode, bits::Int)
    z = new_big_float(bits)
    mode === RoundNearestTiesAway && return mpfr!(Val(:mpfr_rint_round), z, big_rounding, x)
    mode === RoundNearestTiesUp || return mpfr!(Val(:mpfr_rint), z, mpfr_code(mode), x)
    is_tie = !isinteger(x) && isinteger(mpfr!(Val(:mpfr_mul_2si), duplicate(x), big_rounding, x, 1))
    return rounded_to_whole(x, is_tie ? RoundUp : RoundNearest, bits)
end

# Functions

# MPFR gives NaN where there is no real result.
function in_domain(name::Val, x::BigFloat)
    z = by_mpfr(name, x)
    isnan(z) && !isnan(x) && throw(DomainError(x, "NaN result for non-NaN input."))
    return z
end

logarithm(name::Val, f::String, x::BigFloat) =
    x < 0 ? throw(complex_result_error(f, x)) : by_mpfr(name, x)

# Reducing an angle takes as many bits of π as the angle has before its point.
reducible(x::BigFloat) = (check_big_room(x.exp); x)

sqrt(x::BigFloat) = in_domain(Val(:mpfr_sqrt), x)
cbrt(x::BigFloat) = by_mpfr(Val(:mpfr_cbrt), x)
hypot(x::BigFloat, y::BigFloat) = by_mpfr(Val(:mpfr_hypot), x, y)
exp(x::BigFloat) = by_mpfr(Val(:mpfr_exp), x)
exp2(x::BigFloat) = by_mpfr(Val(:mpfr_exp2), x)
exp10(x::BigFloat) = by_mpfr(Val(:mpfr_exp10), x)
expm1(x::BigFloat) = by_mpfr(Val(:mpfr_expm1), x)
log(x::BigFloat) = logarithm(Val(:mpfr_log), "log", x)
log2(x::BigFloat) = logarithm(Val(:mpfr_log2), "log2", x)
log10(x::BigFloat) = logarithm(Val(:mpfr_log10), "log10", x)
log1p(x::BigFloat) = in_domain(Val(:mpfr_log1p), x)
sin(x::BigFloat) = in_domain(Val(:mpfr_sin), reducible(x))
cos(x::BigFloat) = in_domain(Val(:mpfr_cos), reducible(x))
tan(x::BigFloat) = in_domain(Val(:mpfr_tan), reducible(x))
sec(x::BigFloat) = in_domain(Val(:mpfr_sec), reducible(x))
csc(x::BigFloat) = in_domain(Val(:mpfr_csc), reducible(x))
cot(x::BigFloat) = in_domain(Val(:mpfr_cot), reducible(x))
asin(x::BigFloat) = in_domain(Val(:mpfr_asin), x)
acos(x::BigFloat) = in_domain(Val(:mpfr_acos), x)
atan(x::BigFloat) = by_mpfr(Val(:mpfr_atan), x)
atan(y::BigFloat, x::BigFloat) = by_mpfr(Val(:mpfr_atan2), y, x)
sinh(x::BigFloat) = by_mpfr(Val(:mpfr_sinh), x)
cosh(x::BigFloat) = by_mpfr(Val(:mpfr_cosh), x)
tanh(x::BigFloat) = by_mpfr(Val(:mpfr_tanh), x)
sech(x::BigFloat) = by_mpfr(Val(:mpfr_sech), x)
csch(x::BigFloat) = by_mpfr(Val(:mpfr_csch), x)
coth(x::BigFloat) = by_mpfr(Val(:mpfr_coth), x)
asinh(x::BigFloat) = by_mpfr(Val(:mpfr_asinh), x)
acosh(x::BigFloat) = in_domain(Val(:mpfr_acosh), x)
atanh(x::BigFloat) = in_domain(Val(:mpfr_atanh), x)
mod2pi(x::BigFloat) = mod(x, 2 * BigFloat(π))

function sine_in_units(name::String, x::BigFloat, half_turn::Float64, quarters::Int)
    isinf(x) && throw(domain_error(name, x, "finite x"))
    size, turn = abs(x), 2 * Int(half_turn)
    quarters == 0 && return by_mpfr(Val(:mpfr_sinu), size, turn)
    return by_mpfr(Val(:mpfr_cosu), size, turn)
end

function factorial(x::BigFloat)
    x >= 0 && isinteger(x) || throw(DomainError(x, "Must be a non-negative integer."))
    return by_mpfr(Val(:mpfr_fac_ui), UInt64(x))
end
