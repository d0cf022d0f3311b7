# Shifting, scaling and adding ranges gives ranges. Broadcasting and array arithmetic come here.

shifted(r::AbstractUnitRange, x::Real) = range_with_length(first(r) + x, nothing, Int(length(r)))
shifted(r::OrdinalRange, x::Integer) = StepRange(first(r) + x, step(r), last(r) + x)
shifted(r::AbstractUnitRange, x::Integer) = first(r)+x:last(r)+x
shifted(r::AbstractRange, x::Number) = range_with_length(first(r) + x, step(r), Int(length(r)))
shifted(r::StepRangeLen, x::Number) =
    rebuilt(r, first(r) + x, plus(field_for(r.ref, x), x), r.step)
shifted(r::LinRange, x::Number) = LinRange(r.start + x, r.stop + x, r.len)

# Negating an unsigned number would wrap in its own type, which may be narrower than the result's.
lowered(r::AbstractRange, x::Number) =
    shifted(r, x isa Union{Unsigned,Bool} ? -oftype(step(r) + x, x) : -x)

# `x .- r`
subtracted(x::Number, r::AbstractRange) = shifted(opposite(r), x)

subtracted(x::Real, r::OrdinalRange{<:Signed}) =
    range_with_length(x - first(r), -step(r), length(r))

function subtracted(x::Number, r::OrdinalRange{<:Unsigned})
    start, by = x - first(r), opposite_step(step(r))
    x isa Integer || return range_with_length(start, by, Int(length(r)))
    return StepRange(start, start isa Signed ? oftype(start, by) : by, x - last(r))
end

opposite(r::AbstractRange) = range_with_length(-first(r), -step(r), length(r))
opposite(r::OrdinalRange) = StepRange(-first(r), opposite_step(step(r)), -last(r))
opposite(r::OrdinalRange{<:Union{SmallSigned,SmallUnsigned,UInt64}}) =
    range_with_length(-first(r), opposite_step(step(r)), length(r))
opposite(r::StepRangeLen{T}) where {T} =
    StepRangeLen{T}(negated(r.ref), negated(r.step), r.len, r.offset)
opposite(r::LinRange) = LinRange(-r.start, -r.stop, r.len)

# `op` is `times` or `over`.
function scaled(op, r::AbstractRange, x::Number)
    start, by = op(first(r), x), op(step(r), x)
    start isa AbstractFloat && return range_with_length(start, by, Int(length(r)))
    start isa BigInt && length(r) > typemax(Int) && return start:op(big(step(r)), x):op(last(r), x)
    return StepRangeLen(start, by, length(r))
end

scaled(op, r::StepRangeLen, x::Number) =
    rebuilt(r, op(first(r), x), op(field_for(r.ref, x), x), op(field_for(r.step, x), x))
scaled(op, r::LinRange, x::Number) = LinRange(op(r.start, x), op(r.stop, x), r.len)

# `r * x` and `r / x` also keep multiples of the new step exact. In Julia, the dotted forms do not.
tidied(r) = r
tidied(r::StepRangeLen{T,Twice,Twice}) where {T} =
    StepRangeLen{T}(r.ref, shortened(r.step, reach_from(r.offset, r.len)), r.len, r.offset)

# Twice precision combines only with real numbers.
field_for(field, x::Number) = x isa Real ? field : rounded(field)

rebuilt(r::StepRangeLen, ::T, ref, step) where {T} =
    StepRangeLen{T}(ref, ref isa Twice ? step : rounded(step), r.len, r.offset)

# `op` is `+` or `-`.
function summed(op, a::AbstractRange, b::AbstractRange)
    check_same_size(a, b)
    start = op(first(a), first(b))
    start isa Integer && return StepRangeLen(start, op(step(a), step(b)), length(a))
    if a isa Union{LinRange,OrdinalRange} && b isa Union{LinRange,OrdinalRange} &&
       (a isa LinRange || b isa LinRange)
        return LinRange(start, op(last(a), last(b)), length(a))
    end
    op === (+) && return added(a, b)
    eltype(b) <: Unsigned || return added(a, opposite(b))
    negative(x) = -oftype(start, x)
    return added(a, range_with_length(negative(first(b)), negative(step(b)), Int(length(b))))
end

function added(a::AbstractRange, b::AbstractRange)
    start, by = first(a) + first(b), step(a) + step(b)
    start isa AbstractFloat || return StepRangeLen(start, by, length(a))
    offset = a isa StepRangeLen ? a.offset : 1
    ref = plus(precise_element(a, offset), precise_element(b, offset))
    by_precise = shortened(plus(precise_step(a), precise_step(b)), reach_from(offset, length(a)))
    return precise_range(typeof(start), ref, by_precise, length(a), offset)
end

precise_step(r::AbstractRange) = to_twice(r isa StepRangeLen ? r.step : step(r))
precise_element(r::AbstractRange, i::Int) = to_twice(element_at(r, i))
precise_element(r::StepRangeLen, i::Int) =
    plus(to_twice(r.ref), times(precise_step(r), i - r.offset))
