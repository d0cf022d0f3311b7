# Float32 and Float64: conversion, IEEE arithmetic, and exact comparison with integers.

export Inf, NaN, Inf32, NaN32, Inf64, NaN64, fma, unsafe_trunc

const Inf = bitcast(Float64, 0x7ff0000000000000)
const NaN = bitcast(Float64, 0x7ff8000000000000)
const Inf32 = bitcast(Float32, 0x7f800000)
const NaN32 = bitcast(Float32, 0x7fc00000)
const Inf64 = Inf
const NaN64 = NaN

(::Type{T})(x::T) where {T<:CpuFloat} = x
(::Type{T})(x::BitSigned) where {T<:CpuFloat} = sitofp(T, x)
(::Type{T})(x::BitUnsigned) where {T<:CpuFloat} = uitofp(T, x)
(::Type{T})(x::Bool) where {T<:CpuFloat} = sitofp(T, zext_int(Int, x))
Float64(x::Float32) = fpconvert(Float64, x)
Float32(x::Float64) = fpconvert(Float32, x)
AbstractFloat(x::Union{Bool,BitInteger}) = Float64(x)
float(x::BitSigned) = sitofp(Float64, x)
float(x::AbstractFloat) = x
widen(::Type{Float32}) = Float64
widen(::Type{Float64}) = BigFloat

function (::Type{T})(x::F) where {T<:BitInteger,F<:CpuFloat}
    y = unsafe_trunc(T, x)
    # The power of two just past `typemax` saturates, and would convert back unchanged.
    exact = and_int(eq_float(F(y), x), lt_float(x, add_float(F(typemax(T)), sitofp(F, 1))))
    exact || throw(InexactError(nameof(T), T, x))
    return y
end

function Int64(x::Float64)
    y = fptosi(Int64, x)
    and_int(eq_float(sitofp(Float64, y), x), lt_float(x, 0x1p63)) ||
        throw(InexactError(:Int64, Int64, x))
    return y
end

"`x` truncated to the integer type `T`, with no check that it fits."
unsafe_trunc(::Type{T}, x::CpuFloat) where {T<:BitSigned} = fptosi(T, x)
unsafe_trunc(::Type{T}, x::CpuFloat) where {T<:BitUnsigned} = fptoui(T, x)
unsafe_trunc(::Type{T}, x::Integer) where {T<:Integer} = rem(x, T)

zero(::T) where {T<:CpuFloat} = sitofp(T, 0)
one(::T) where {T<:CpuFloat} = sitofp(T, 1)
typemin(::Type{T}) where {T<:CpuFloat} = T(-Inf)
typemax(::Type{T}) where {T<:CpuFloat} = T(Inf)

-(x::CpuFloat) = neg_float(x)
+(x::T, y::T) where {T<:CpuFloat} = add_float(x, y)
-(x::T, y::T) where {T<:CpuFloat} = sub_float(x, y)
*(x::T, y::T) where {T<:CpuFloat} = mul_float(x, y)
/(x::T, y::T) where {T<:CpuFloat} = div_float(x, y)

# Promotion would give the same, in more steps.
+(x::Float64, y::Int) = add_float(x, sitofp(Float64, y))
+(x::Int, y::Float64) = add_float(sitofp(Float64, x), y)
-(x::Float64, y::Int) = sub_float(x, sitofp(Float64, y))
-(x::Int, y::Float64) = sub_float(sitofp(Float64, x), y)
*(x::Float64, y::Int) = mul_float(x, sitofp(Float64, y))
*(x::Int, y::Float64) = mul_float(sitofp(Float64, x), y)
/(x::Float64, y::Int) = div_float(x, sitofp(Float64, y))
/(x::Int, y::Float64) = div_float(sitofp(Float64, x), y)

+(a::Float64, b::Float64, c::Float64) = add_float(add_float(a, b), c)
*(a::Float64, b::Float64, c::Float64) = mul_float(mul_float(a, b), c)

"`a * b + c`, rounded only once."
fma(a::Real, b::Real, c::Real) = fused_muladd(promote(a, b, c)...)
function fma(a::Number, b::Number, c::Number)
    x, y, z = promote(a, b, c)
    typeof((x, y, z)) === typeof((a, b, c)) && throw(MethodError(fma, (a, b, c)))
    return fma(x, y, z)
end

abs(x::CpuFloat) = abs_float(x)
signbit(x::CpuFloat) = signbit(signed(float_bits(x)))
copysign(x::T, y::T) where {T<:CpuFloat} = copysign_float(x, y)
isnan(x::CpuFloat) = not_int(eq_float(x, x))
isfinite(x::T) where {T<:CpuFloat} = lt_float(abs_float(x), T(Inf))
isinf(x::T) where {T<:CpuFloat} = eq_float(abs_float(x), T(Inf))

==(x::T, y::T) where {T<:CpuFloat} = eq_float(x, y)
!=(x::T, y::T) where {T<:CpuFloat} = not_int(eq_float(x, y))
<(x::T, y::T) where {T<:CpuFloat} = lt_float(x, y)
<=(x::T, y::T) where {T<:CpuFloat} = le_float(x, y)
>(x::Float64, y::Float64) = lt_float(y, x)
>=(x::Float64, y::Float64) = le_float(y, x)

# A float compares with an integer `n` as it does with `f`, the float nearest to `n`, unless it is
# `f`. Then what matters is which way `n` was rounded.
function ==(x::T, n::BitInteger) where {T<:CpuFloat}
    f = T(n)
    return eq_float(x, f) && !(rounded_up(n, f) | rounded_down(n, f))
end
function <(x::T, n::BitInteger) where {T<:CpuFloat}
    f = T(n)
    return eq_float(x, f) ? rounded_down(n, f) : lt_float(x, f)
end
function <=(x::T, n::BitInteger) where {T<:CpuFloat}
    f = T(n)
    return eq_float(x, f) ? !rounded_up(n, f) : le_float(x, f)
end
==(n::BitInteger, x::CpuFloat) = x == n
function <(n::BitInteger, x::T) where {T<:CpuFloat}
    f = T(n)
    return eq_float(f, x) ? rounded_up(n, f) : lt_float(f, x)
end
function <=(n::BitInteger, x::T) where {T<:CpuFloat}
    f = T(n)
    return eq_float(f, x) ? !rounded_down(n, f) : le_float(f, x)
end

# The commonest pair, in fewer steps. `fptosi` saturates, so 2^63 would pass for `typemax(Int)`.
==(x::Float64, n::Int) = and_int(and_int(eq_float(x, sitofp(Float64, n)), lt_float(x, 0x1p63)),
                                 eq_int(fptosi(Int, x), n))
==(n::Int, x::Float64) = x == n

rounded_down(n::T, f::CpuFloat) where {T<:BitInteger} = unsafe_trunc(T, f) < n
# Truncation saturates, which hides the rounding of a `typemax` that has too many bits for a float.
rounded_up(n::T, f::F) where {T<:BitInteger,F<:CpuFloat} =
    (n < unsafe_trunc(T, f)) | ((n === typemax(T)) & (type_size(T) >= type_size(F)))

# Sorting and hashing need a total order: -0.0 comes before 0.0, and NaN equals itself and is last.
isequal(x::T, y::T) where {T<:CpuFloat} = (x === y) | (isnan(x) & isnan(y))
isequal(x::AbstractFloat, y::AbstractFloat) = totally_equal(x, y)
isequal(x::AbstractFloat, y::Real) = totally_equal(x, y)
isequal(x::Real, y::AbstractFloat) = totally_equal(x, y)
totally_equal(x::Real, y::Real) = x == y ? signbit(x) == signbit(y) : isnan(x) & isnan(y)

isless(x::T, y::T) where {T<:CpuFloat} = isnan(x) | isnan(y) ? !isnan(x) : rank(x) < rank(y)
isless(x::AbstractFloat, y::AbstractFloat) = totally_less(x, y)
isless(x::AbstractFloat, y::Real) = totally_less(x, y)
isless(x::Real, y::AbstractFloat) = totally_less(x, y)
totally_less(x::Real, y::Real) = (x < y) | (!isnan(x) & (isnan(y) | (signbit(x) & !signbit(y))))

min(x::T, y::T) where {T<:CpuFloat} = min_float(x, y)
max(x::T, y::T) where {T<:CpuFloat} = max_float(x, y)

float_bits(x::Float64) = bitcast(UInt64, x)
float_bits(x::Float32) = bitcast(UInt32, x)

# An integer that counts the floats in order: 0 for 0.0, and -1 for -0.0.
rank(x::IEEEFloat) = reverse_negatives(signed(float_bits(x)))
reverse_negatives(n::T) where {T<:BitSigned} = select(signbit(n), xor_int(n, typemax(T)), n)
function rank(x::Float64)
    n = bitcast(Int, x)
    return select(slt_int(n, 0), xor_int(n, 9223372036854775807), n)
end
