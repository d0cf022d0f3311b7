# Undocumented names for making ranges, and the arithmetic of `TwicePrecision`. With these a package
# gives a range of floats a unit, and keeps its precision.

range_start_step_length(start, step, len::Integer) = range_with_length(start, step, len)
range_step_stop_length(step, stop, len::Integer) = range_ending_at(stop, step, len)
range_error(start, step, stop, len) =
    throw(ArgumentError("no range has start $start, step $step, stop $stop and length $len"))

# `len` floats from `start / divisor` to `stop / divisor`.
_linspace(::Type{T}, start::Integer, stop::Integer, len::Integer, divisor::Integer) where {T} =
    range_between(T(start / divisor), T(stop / divisor), Int(len))

# The range of floats whose element `offset` is `ref`.
function steprangelen_hp(::Type{T}, ref::Real, step::Real, ::Integer, len::Integer,
                         offset::Integer) where {T<:IEEEFloat}
    by = shortened(to_twice(step), reach_from(Int(offset), Int(len)))
    return precise_range(T, to_twice(ref), by, Int(len), Int(offset))
end

TwicePrecision(x::Number) = TwicePrecision{typeof(float(x))}(x)
TwicePrecision{T}(x::TwicePrecision) where {T} = TwicePrecision{T}(x.hi, x.lo)
function TwicePrecision{T}(x::Number) where {T}
    hi = convert(T, x)
    return TwicePrecision{T}(hi, x isa Integer ? big(x) - big(hi) : x - hi)
end

(::Type{T})(x::TwicePrecision) where {T<:Number} = T(T(x.hi) + T(x.lo))
convert(::Type{T}, x::TwicePrecision) where {T<:Number} = T(x)
convert(::Type{TwicePrecision{T}}, x::Union{Number,TwicePrecision}) where {T} = TwicePrecision{T}(x)
eltype(::Type{TwicePrecision{T}}) where {T} = T
zero(x::TwicePrecision) = TwicePrecision(zero(x.hi), zero(x.lo))

# `big + small`, with all that fits in `hi`.
settled(big, small) = isfinite(big) ? exact_sum(promote(big, small)...) : TwicePrecision(big, big)

function +(x::TwicePrecision, y::TwicePrecision)
    total = exact_sum(promote(x.hi, y.hi)...)
    return settled(total.hi, total.lo + (x.lo + y.lo))
end
+(x::TwicePrecision, y::Number) = x + TwicePrecision(y)
+(x::Number, y::TwicePrecision) = y + x
-(x::TwicePrecision) = TwicePrecision(-x.hi, -x.lo)
-(x::TwicePrecision, y::Union{Number,TwicePrecision}) = x + -y
-(x::Number, y::TwicePrecision) = x + -y

function *(x::TwicePrecision, y::Number)
    product = x.hi * y
    return settled(product, fma(x.hi, y, -product) + x.lo * y)
end
*(x::Number, y::TwicePrecision) = y * x
*(x::TwicePrecision, y::TwicePrecision) = x * y.hi + x * y.lo

function /(x::TwicePrecision, y::TwicePrecision)
    quotient = x.hi / y.hi
    return settled(quotient, rounded(x - y * quotient) / y.hi)
end
/(x::TwicePrecision, y::Number) = x / TwicePrecision(y)
