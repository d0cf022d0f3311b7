# Ranges defined by a length, which is how floats make ranges.
#
# `0.1:0.1:0.5` should hold the decimals that were written. So the ends and step are first read as
# the simplest fractions that round to them, and the range is computed from those, in higher
# precision. It is anchored at the element nearest zero, where cancellation would cost the most.

export StepRangeLen, LinRange

"A range of `len` elements, `step` apart, in which element `offset` is `ref`."
struct StepRangeLen{T,R,S,L<:Integer} <: AbstractRange{T}
    ref::R
    step::S
    len::L
    offset::L
end

function StepRangeLen{T}(ref, step, len::Integer, offset::Integer = 1) where {T}
    len >= 0 || throw(ArgumentError("length cannot be negative, got $len"))
    return StepRangeLen{T,typeof(ref),typeof(step),Int}(ref, step, len, offset)
end

StepRangeLen{T,R,S}(ref, step, len::Integer, offset::Integer = 1) where {T,R,S} =
    StepRangeLen{T}(convert(R, ref), convert(S, step), len, offset)
StepRangeLen(ref, step, len::Integer) = anchored_range(ref, step, Int(len), 1)
StepRangeLen(r::AbstractRange) = range(first(r); step = step(r), length = length(r))

anchored_range(ref, step, len::Int, offset::Int) =
    StepRangeLen{typeof(rounded(ref) + zero(rounded(step)))}(ref, step, len, offset)

length(r::StepRangeLen) = r.len
first(r::StepRangeLen) = element_at(r, 1)
last(r::StepRangeLen) = element_at(r, r.len)
step(r::StepRangeLen{T}) where {T} = T <: AbstractFloat ? T(rounded(r.step)) : rounded(r.step)

element_at(r::StepRangeLen{T}, i::Int) where {T} =
    convert(T, rounded(r.ref + (i - r.offset) * r.step))

@inline function element_at(r::StepRangeLen{T,Twice,Twice}, i::Int) where {T}
    k = Float64(i - r.offset)
    coarse = exact_sum(r.ref.hi, k * r.step.hi)
    return T(coarse.hi + (coarse.lo + (k * r.step.lo + r.ref.lo)))
end

@inline iterate(r::Union{StepRangeLen,LinRange}, previous::Int = 0) =
    previous < length(r) ? (element_at(r, previous + 1), previous + 1) : nothing

# A `Float32` range has all the precision it needs in `Float64`.
precise_range(::Type{Float64}, ref::Twice, step::Twice, len::Int, offset::Int) =
    StepRangeLen{Float64}(ref, step, len, offset)
precise_range(::Type{T}, ref::Twice, step::Twice, len::Int,
              offset::Int) where {T<:Union{Float16,Float32}} =
    StepRangeLen{T}(rounded(ref), rounded(step), len, offset)

reach_from(offset::Int, len::Int) = len < 2 ? 0 : max(offset - 1, len - offset)

largest_exact_integer(::Type{Float64}) = 9007199254740992
largest_exact_integer(::Type{Float32}) = 16777216
largest_fraction_term(::Type{Float64}) = 16777216
largest_fraction_term(::Type{Float32}) = 2048

# The first convergent of the continued fraction of `x` that rounds to `x`, as (numerator,
# denominator). The denominator is 0 if no fraction with small terms does.
function simple_fraction(x::T) where {T<:AbstractFloat}
    limit = largest_fraction_term(T)
    top, bottom, previous_top, previous_bottom = 1, 0, 0, 1
    rest = x
    while abs(rest) <= limit
        term = trunc(Int, rest)
        top, previous_top = term * top + previous_top, top
        bottom, previous_bottom = term * bottom + previous_bottom, bottom
        max(abs(top), abs(bottom)) <= limit || break
        T(top) / T(bottom) == x && return bottom < 0 ? (-top, -bottom) : (top, bottom)
        rest = inv(rest - term)
    end
    return (0, 0)
end

# `x` and `y` as (numerator, numerator, common denominator), or with denominator 0.
function common_fractions(x::T, y::T) where {T<:AbstractFloat}
    x_top, x_bottom = simple_fraction(x)
    y_top, y_bottom = simple_fraction(y)
    (x_bottom == 0 || y_bottom == 0) && return (0, 0, 0)
    bottom = lcm(x_bottom, y_bottom)
    max(abs(x), abs(y)) * bottom <= largest_exact_integer(T) || return (0, 0, 0)
    return (x_top * div(bottom, x_bottom), y_top * div(bottom, y_bottom), bottom)
end

# The position in `1:len` nearest to where the elements cross zero, `steps` from the first.
nearest_position(steps::Float64, len::Int) =
    !(steps > 0) ? 1 : steps >= len - 1 ? max(len, 1) : round(Int, steps + 1)

# The range with elements `(start + k * step) / bottom`.
function fraction_range(::Type{T}, start::Int, step::Int, bottom::Int, len::Int) where {T}
    offset = step == 0 ? 1 : nearest_position(-start / step, len)
    ref = over(to_twice(start + (offset - 1) * step), bottom)
    by = shortened(over(to_twice(step), bottom), reach_from(offset, len))
    return precise_range(T, ref, by, len, offset)
end

# `start:step:stop`
function float_range(start::T, step::T, stop::T) where {T<:IEEEFloat}
    step == 0 && throw(ArgumentError("range step cannot be zero"))
    from, by, bottom = common_fractions(start, step)
    to, to_bottom = simple_fraction(stop)
    if bottom != 0 && to_bottom != 0
        distance = Int128(to) * bottom - Int128(from) * to_bottom
        len = Int(max(0, fld(distance, Int128(by) * to_bottom) + 1))
        # The fractions are only a guess at what was meant, so the floats must agree with them.
        lies_between(start, start + (len - 1) * step, stop + step / 2) &&
            !lies_between(start, start + len * step, stop) &&
            return fraction_range(T, from, by, bottom, len)
    end
    return precise_range(T, to_twice(start), to_twice(step), literal_length(start, step, stop), 1)
end

lies_between(a, x, b) = a <= x <= b || b <= x <= a

function literal_length(start, step, stop)
    steps = (stop - start) / step
    steps < 0 && return 0
    steps == 0 && return 1
    whole = round(Int, steps)
    reached = start + whole * step
    overshoots = step > 0 ? reached > stop : reached < stop
    return overshoots ? whole : whole + 1
end

function float_range_with_length(start::T, step::T, len::Int) where {T<:IEEEFloat}
    from, by, bottom = common_fractions(start, step)
    bottom == 0 && return precise_range(T, to_twice(start), to_twice(step), len, 1)
    return fraction_range(T, from, by, bottom, len)
end

function check_ends(start, stop, len::Integer)
    len >= 0 || throw(ArgumentError("range($start, stop=$stop, length=$len): negative length"))
    len == 1 && start != stop &&
        throw(ArgumentError("range($start, stop=$stop, length=$len): endpoints differ"))
    return nothing
end

# `len` points on the line from `start` to `stop`, both included.
function float_range_between(start::T, stop::T, len::Int) where {T<:IEEEFloat}
    check_ends(start, stop, len)
    if len < 2 || start == stop
        return precise_range(T, to_twice(start), plus(to_twice(start), -stop), len, 1)
    end
    isfinite(start) && isfinite(stop) ||
        throw(ArgumentError("start and stop must be finite, got $start and $stop"))
    from, to, bottom = common_fractions(start, stop)
    bottom == 0 && return fitted_range(start, stop, len)
    offset = nearest_position(-from / (Float64(to) - from) * (len - 1), len)
    divisor = to_twice(Int128(len - 1) * bottom)
    ref = over(to_twice(Int128(len - offset) * from + Int128(offset - 1) * to), divisor)
    by = shortened(over(to_twice(Int128(to) - from), divisor), reach_from(offset, len))
    return precise_range(T, ref, by, len, offset)
end

# For ends that are no simple fractions: draws a line in ordinary precision, sees by how much it
# misses each end, and puts the line through those two errors in the low halves.
function fitted_range(start::T, stop::T, len::Int) where {T<:AbstractFloat}
    if !isfinite(stop - start)
        len == 2 || return scaled(times, fitted_range(start / 4, stop / 4, len), 4)
        return precise_range(T, to_twice(start), Twice(-Float64(start), Float64(stop)), len, 1)
    end
    offset = nearest_position(Float64(-(start / (stop - start)) * (len - 1)), len)
    before, after = offset - 1, len - offset
    t = before / (len - 1)
    ref = before == 0 ? start : after == 0 ? stop : T((1 - t) * start + t * stop)
    slope = before == 0 || after == 0 ? (stop - start) / (len - 1) :
            before < after ? (ref - start) / before : (stop - ref) / after
    step = leading_part(slope, reach_from(offset, len))
    miss(target, reached) = (target - reached.hi) - reached.lo
    start_miss = miss(start, exact_sum(-before * step, ref))
    step_miss = (miss(stop, exact_sum(after * step, ref)) - start_miss) / (len - 1)
    ref_miss = start_miss + before * step_miss
    return precise_range(T, Twice(ref, ref_miss), Twice(step, step_miss), len, offset)
end

# Any other float, such as a `BigFloat`, goes without these corrections.
function float_range(start::T, step::T, stop::T) where {T<:AbstractFloat}
    iszero(step) && throw(ArgumentError("range step cannot be zero"))
    return StepRangeLen(start, step, literal_length(start, step, stop))
end
float_range_with_length(start::T, step::T, len::Int) where {T<:AbstractFloat} =
    StepRangeLen(start, step, len)
float_range_between(start::T, stop::T, len::Int) where {T<:AbstractFloat} =
    LinRange(start, stop, len)

"`LinRange(start, stop, len)` interpolates between its ends, with no correction for rounding."
struct LinRange{T,L<:Integer} <: AbstractRange{T}
    start::T
    stop::T
    len::L
    lendiv::L
end

function LinRange{T}(start, stop, len::Integer) where {T}
    check_ends(start, stop, len)
    return LinRange{T,Int}(start, stop, len, max(len - 1, 1))
end

LinRange(start, stop, len::Integer) = LinRange{typeof((stop - start) / len)}(start, stop, len)
LinRange(r::AbstractRange) = LinRange(first(r), last(r), length(r))

length(r::LinRange) = r.len
first(r::LinRange) = r.start
last(r::LinRange) = r.stop
step(r::LinRange) = (r.stop - r.start) / r.lendiv

function element_at(r::LinRange{T}, i::Int) where {T}
    t = T <: Rational ? (i - 1) // r.lendiv : (i - 1) / r.lendiv
    return convert(T, (1 - t) * r.start + t * r.stop)
end
