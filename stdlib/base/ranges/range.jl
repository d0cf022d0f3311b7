# The `range` function: any three of start, stop, step and length determine the fourth.

export range

"""
    range(start, stop, length)
    range(start, stop; length, step)
    range(start; stop, length, step)

Evenly spaced values. The step is 1 unless the other arguments decide it.
"""
range(; start = nothing, stop = nothing, length = nothing, step = nothing) =
    range_from(start, step, stop, length)
range(start; stop = nothing, length = nothing, step = nothing) =
    range_from(start, step, stop, length)
range(start, stop; length = nothing, step = nothing) = range_from(start, step, stop, length)
range(start, stop, length::Integer) = range_between(start, stop, Int(length))

function range_from(start, step, stop, len::Union{Integer,Nothing})
    if start !== nothing && stop !== nothing
        len === nothing && return step === nothing ? (start:stop) : (start:step:stop)
        step === nothing && return range_between(start, stop, Int(len))
        throw(ArgumentError("too many arguments: give three of start, stop, step and length"))
    elseif len !== nothing
        start === nothing || return range_with_length(start, step, Int(len))
        stop === nothing || return range_ending_at(stop, step, Int(len))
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

range_with_length(start::Integer, ::Nothing, len::Int) = start:moved_up(start + zero(len), len - 1)
range_with_length(start, ::Nothing, len::Int) = StepRangeLen(start, one(start - start), len)
range_with_length(start, step, len::Int) = StepRangeLen(start, step, len)

function range_with_length(start::Real, step::Real, len::Int)
    from, by = promote(start, step)
    from isa AbstractFloat && return float_range_with_length(from, by, len)
    from isa Integer || return StepRangeLen(start, step, len)
    stop = start + step * (len - 1)
    return StepRange(oftype(stop, start), step, stop)
end

range_ending_at(stop, ::Nothing, len::Int) = range_with_length(stop - (len - 1), nothing, len)
range_ending_at(stop, step, len::Int) = reverse(range_with_length(stop, -step, len))
