# Rounding: to whole numbers by a mode, to a number of digits, and into an integer type.

export RoundingMode, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp
export RoundToZero, RoundFromZero, RoundUp, RoundDown
export round, floor, ceil, trunc

"A rule for choosing between the two whole numbers around a value."
struct RoundingMode{Name} end

const RoundNearest = RoundingMode{:Nearest}()
const RoundNearestTiesAway = RoundingMode{:NearestTiesAway}()
const RoundNearestTiesUp = RoundingMode{:NearestTiesUp}()
const RoundToZero = RoundingMode{:ToZero}()
const RoundFromZero = RoundingMode{:FromZero}()
const RoundUp = RoundingMode{:Up}()
const RoundDown = RoundingMode{:Down}()

"""
    round([T,] x, mode = RoundNearest; digits, sigdigits, base = 10)

`x` rounded to a whole number, with ties going to the even one, and converted to `T` if that is
given. `digits` keeps that many digits after the point, and `sigdigits` that many in all.
"""
round(x; options...) = round(x, RoundNearest; options...)
round(::Type{T}, x) where {T} = round(T, x, RoundNearest)
round(::Type{T}, x, mode::RoundingMode) where {T} = convert(T, round_for(T, x, mode))
function round(x::Real, mode::RoundingMode; digits::Union{Nothing,Integer} = nothing,
               sigdigits::Union{Nothing,Integer} = nothing, base::Integer = 10)
    if sigdigits === nothing
        digits === nothing && return round_whole(x, mode)
        return round_digits(float(x), mode, digits, base)
    end
    digits === nothing || throw(ArgumentError("`round` cannot use both `digits` and `sigdigits`"))
    y = float(x)
    return isfinite(y) ? round_digits(y, mode, sigdigits - whole_digits(y, base), base) : y
end

"The largest whole number not above `x`. It takes a type or digits as `round` does."
floor(x; options...) = round(x, RoundDown; options...)
floor(::Type{T}, x) where {T} = round(T, x, RoundDown)

"The smallest whole number not below `x`. It takes a type or digits as `round` does."
ceil(x; options...) = round(x, RoundUp; options...)
ceil(::Type{T}, x) where {T} = round(T, x, RoundUp)

"`x` without its fractional part. It takes a type or digits as `round` does."
trunc(x; options...) = round(x, RoundToZero; options...)
trunc(::Type{T}, x) where {T} = round(T, x, RoundToZero)

# Calls without keywords take these short paths.
round(x::CpuFloat) = rint_float(x)
floor(x::CpuFloat) = floor_float(x)
ceil(x::CpuFloat) = ceil_float(x)
trunc(x::CpuFloat) = trunc_float(x)
round(x::CpuFloat, mode::RoundingMode) = round_whole(x, mode)
round(::Type{Int}, x::Float64) = Int(rint_float(x))
floor(::Type{Int}, x::Float64) = Int(floor_float(x))
ceil(::Type{Int}, x::Float64) = Int(ceil_float(x))
trunc(::Type{Int}, x::Float64) = Int(trunc_float(x))

# `x` rounded, on its way to becoming a `T`.
round_for(::Type, x, mode::RoundingMode) = round(x, mode)
function round_for(::Type{Float32}, x::Union{Float64,BitInteger}, mode::RoundingMode)
    whole = round(x, mode)
    nearest = Float32(whole)
    # Narrowing must not go against a mode that has a direction.
    (mode === RoundDown || mode === RoundToZero && x > 0) && nearest > whole &&
        return prevfloat(nearest)
    (mode === RoundUp || mode === RoundToZero && x < 0) && nearest < whole &&
        return nextfloat(nearest)
    return nearest
end

round_whole(x::Real, mode::RoundingMode) = throw(MethodError(round, (x, mode)))
round_whole(x::Integer, ::RoundingMode) = x
round_whole(x::CpuFloat, ::RoundingMode{:Nearest}) = rint_float(x)
round_whole(x::CpuFloat, ::RoundingMode{:Down}) = floor_float(x)
round_whole(x::CpuFloat, ::RoundingMode{:Up}) = ceil_float(x)
round_whole(x::CpuFloat, ::RoundingMode{:ToZero}) = trunc_float(x)
round_whole(x::CpuFloat, ::RoundingMode{:FromZero}) = signbit(x) ? floor(x) : ceil(x)
round_whole(x::CpuFloat, ::RoundingMode{:NearestTiesAway}) =
    abs(x - trunc(x)) == 0.5 ? round_whole(x, RoundFromZero) : round(x)
round_whole(x::CpuFloat, ::RoundingMode{:NearestTiesUp}) = x - floor(x) == 0.5 ? ceil(x) : round(x)

# The number of digits before the point, which is negative if zeros follow the point.
function whole_digits(x::AbstractFloat, base::Integer)
    iszero(x) && return 0
    base == 2 && return 1 + exponent(x)
    return 1 + floor(Int, base == 10 ? log10(abs(x)) : log(base, abs(x)))
end

const EXACT_POWERS_OF_TEN = (1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12,
                             1e13, 1e14, 1e15)

@inline function round_digits(x::AbstractFloat, mode::RoundingMode, digits::Integer, base::Integer)
    x isa Float64 && base === 10 && 0 <= digits < 16 || return round_by_powers(x, mode, digits, base)
    scale = EXACT_POWERS_OF_TEN[digits+1]
    rounded = round(x * scale, mode) / scale
    return ifelse(isfinite(rounded), rounded, x)
end

function round_by_powers(x::AbstractFloat, mode::RoundingMode, digits::Integer, base::Integer)
    isfinite(x) || return x
    radix = oftype(x, base)
    digits < 0 && return round_to_step(x, mode, radix^-digits)
    scale = radix^digits
    if isfinite(scale)
        rounded = round(x * scale, mode) / scale
    else
        root = radix^oftype(x, digits / 2)
        rounded = round(x * root * root, mode) / root / root
    end
    # If scaling overflowed, `x` has no digits that far down.
    return isfinite(rounded) ? rounded : x
end

function round_to_step(x::AbstractFloat, mode::RoundingMode, step::AbstractFloat)
    rounded = round(x / step, mode) * step
    isfinite(rounded) && return rounded
    outward = !iszero(x) && mode === (x > 0 ? RoundUp : RoundDown)
    return copysign(outward ? oftype(x, Inf) : zero(x), x)
end

# The float next to `x` in a direction: the nearest, or else its neighbour.
function (::Type{T})(x::Real, mode::RoundingMode) where {T<:IEEEFloat}
    mode === RoundToZero && return T(x, x > 0 ? RoundDown : RoundUp)
    mode === RoundFromZero && return T(x, x > 0 ? RoundUp : RoundDown)
    near = T(x)
    mode === RoundUp && return near < x ? nextfloat(near) : near
    mode === RoundDown && return near > x ? prevfloat(near) : near
    return mode === RoundNearest ? near : throw(MethodError(T, (x, mode)))
end
