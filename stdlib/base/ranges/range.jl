# The `range` function: any three of start, stop, step and length determine the fourth.

export range

"""
    range(start, stop, length)
    range(start, stop; length, step)
    range(start; stop, length, step)

Evenly spaced values. The step is 1 unless the other arguments decide it.
"""
range(; start = nothing, stop = nothing, length = nothing, step = nothing) =
    _range(start, step, stop, length)
range(start; stop = nothing, length = nothing, step = nothing) =
    _range(start, step, stop, length)
range(start, stop; length = nothing, step = nothing) = _range(start, step, stop, length)
range(start, stop, length::Integer) = _range(start, nothing, stop, length)

# What is not given is `nothing`. Packages add methods to this, by this name.
function _range(start, step, stop, len::Union{Integer,Nothing})
    if start !== nothing && stop !== nothing
        len === nothing && return step === nothing ? (start:stop) : (start:step:stop)
        step === nothing && return range_between(start, stop, Int(len))
        throw(ArgumentError("too many arguments: give three of start, stop, step and length"))
    elseif len !== nothing
        count = something(start, stop, 0) isa Integer && step isa Union{Integer,Nothing} ? len :
                Int(len)
        start === nothing || return range_with_length(start, step, count)
        stop === nothing || return range_ending_at(stop, step, count)
        step === nothing && return OneTo(len)
    elseif stop !== nothing && step === nothing
        return stop isa Integer ? OneTo(stop) : (one(stop):stop)
    end
    throw(ArgumentError("too few arguments: a range needs a start and a stop, or a length"))
end

function range_between(start, stop, len::Int)
    from, to = promote(start, stop)
    from isa Union{Integer,AbstractFloat} || return LinRange(from, to, len)
    return float_range_between(float(from), float(to), len)
end

range_with_length(start, ::Nothing, len::Integer) = StepRangeLen(start, oneunit(start - start), len)
range_with_length(start, step, len::Integer) = StepRangeLen(start, step, len)

# An unsigned range may wrap round, so its ends do not tell its length.
function range_with_length(start::Integer, ::Nothing, len::Integer)
    stop = start + (len - one(len))
    stop isa Unsigned && return StepRangeLen{typeof(stop)}(start, one(start), len)
    return oftype(stop, start):stop
end

function range_with_length(start::Real, step::Real, len::Integer)
    T = promote_type(typeof(start), typeof(step))
    T <: AbstractFloat && return float_range_with_length(promote(start, step)..., Int(len))
    T <: Integer || return StepRangeLen(start, step, len)
    stop = start + step * (len - one(len))
    stop isa Unsigned && return StepRangeLen{typeof(stop)}(start, step, len)
    return StepRange(oftype(stop, start), step, stop)
end

range_ending_at(stop, ::Nothing, len::Integer) =
    range_with_length(stop - (len - one(len)), nothing, len)

function range_ending_at(stop, step, len::Integer)
    stop isa AbstractFloat || step isa AbstractFloat ||
        return range_with_length(stop - step * (len - one(len)), step, len)
    return reverse(range_with_length(stop, opposite_step(step), len))
end
