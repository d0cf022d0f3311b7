# Ranges of integers, rationals and characters, which store their exact last element.
#
# Iteration stops on reaching that element rather than on passing it, so a range may end at the
# limit of its type, and a `for` over `a:b` is a counted loop.

export AbstractRange, OrdinalRange, AbstractUnitRange, UnitRange, StepRange, Colon, :, step

"The supertype of evenly spaced vectors that compute their elements on demand."
abstract type AbstractRange{T} <: AbstractArray{T,1} end
abstract type OrdinalRange{T,S} <: AbstractRange{T} end
abstract type AbstractUnitRange{T} <: OrdinalRange{T,T} end

"The type of `:`, which builds ranges, and as an index selects a whole dimension."
struct Colon <: Function end

const (:) = Colon()

show(io::IO, ::Colon) = print(io, "Colon()")

"The range `start:stop`. An empty one has `stop == start - 1`."
struct UnitRange{T<:Real} <: AbstractUnitRange{T}
    start::T
    stop::T

    function UnitRange{T}(start, stop) where {T<:Real}
        from = convert(T, start)
        return new{T}(from, unit_range_last(from, convert(T, stop)))
    end
end

UnitRange(start::Real, stop::Real) =
    UnitRange{promote_type(typeof(start), typeof(stop))}(start, stop)
UnitRange{T}(r::AbstractUnitRange) where {T<:Real} = UnitRange{T}(first(r), last(r))
UnitRange(r::AbstractUnitRange) = UnitRange(first(r), last(r))

unit_range_last(start::Integer, stop::Integer) = stop >= start ? stop : moved_up(start, -1)
unit_range_last(start, stop) = stop >= start ? start + floor(stop - start) : start - one(start)

"The range `1:stop`, known from its type to start at 1."
struct OneTo{T<:Integer} <: AbstractUnitRange{T}
    stop::T

    OneTo{T}(stop) where {T<:Integer} = new{T}(max(zero(T), convert(T, stop)))
end

const IntRange = UnitRange{Int}
const IntOneTo = OneTo{Int}

OneTo(stop::Integer) = OneTo{typeof(stop)}(stop)
OneTo(stop::Int) = new_struct(IntOneTo, select(slt_int(stop, 0), 0, stop))

"The range `start:step:stop`."
struct StepRange{T,S} <: OrdinalRange{T,S}
    start::T
    step::S
    stop::T

    function StepRange{T,S}(start, step, stop) where {T,S}
        from, by = convert(T, start), convert(S, step)
        (from isa AbstractFloat || by isa AbstractFloat) &&
            throw(ArgumentError("StepRange should not be used with floating point"))
        by == zero(by) && throw(ArgumentError("step cannot be zero"))
        return new{T,S}(from, by, step_range_last(from, by, convert(T, stop)))
    end
end

const IntStepRange = StepRange{Int,Int}

StepRange(start::T, step::S, stop::T) where {T,S} = StepRange{T,S}(start, step, stop)
StepRange{T,S}(r::OrdinalRange) where {T,S} = StepRange{T,S}(first(r), step(r), last(r))

# Elements need not be numbers, nor need steps.
function step_range_last(start, step, stop)
    if !(start isa Union{Real,AbstractChar})
        start == stop && return stop
        ascends(step) == (start < stop) || return moved_down(start, step)
        return moved_down(stop, rem(stop - start, step))
    end
    if step > 0
        return stop < start ? moved_up(start, -1) : moved_down(stop, rem(gap(start, stop), step))
    end
    stop > start && return moved_up(start, 1)
    return moved_up(stop, rem(gap(stop, start), magnitude(step)))
end

ascends(step) = step > zero(step)

# Arithmetic that keeps the type of `x`. Machine integers wrap, so a distance that needs the
# unsigned type, or a negative step on an unsigned range, still lands on the right element.
moved_up(x, distance) = convert(typeof(x), x + distance)
moved_up(x::BitInteger, distance::Integer) = x + distance % typeof(x)
moved_down(x, distance) = convert(typeof(x), x - distance)
moved_down(x::BitInteger, distance::Integer) = x - distance % typeof(x)

gap(low, high) = high - low
gap(low::BitInteger, high::BitInteger) = unsigned(high - low)

(::Colon)(start::Int, stop::Int) =
    new_struct(IntRange, start, select(sle_int(start, stop), stop, sub_int(start, 1)))

# Distances and steps are read as unsigned, since they may not fit in an `Int`.
@inline function (::Colon)(start::Int, step::Int, stop::Int)
    eq_int(step, 0) && throw(ArgumentError("step cannot be zero"))
    last = if slt_int(0, step)
        slt_int(stop, start) ? sub_int(start, 1) :
        sub_int(stop, urem_int(sub_int(stop, start), step))
    else
        slt_int(start, stop) ? add_int(start, 1) :
        add_int(stop, urem_int(sub_int(start, stop), neg_int(step)))
    end
    return new_struct(IntStepRange, start, step, last)
end

function (::Colon)(start::Real, stop::Real)
    from, to = promote(start, stop)
    return from isa AbstractFloat ? float_range(from, one(from), to) : UnitRange(from, to)
end

function (::Colon)(start::Real, step, stop::Real)
    # The step keeps its type, so that an unsigned range can descend.
    T = promote_type(typeof(start), typeof(step), typeof(stop))
    from, to = convert(T, start), convert(T, stop)
    return T <: AbstractFloat ? float_range(from, convert(T, step), to) : StepRange(from, step, to)
end

(::Colon)(start::T, stop::T) where {T} = start:oneunit(stop - start):stop
(::Colon)(start, step, stop) =
    stop isa typeof(start) ? StepRange(start, step, stop) :
    throw(MethodError(:, (start, step, stop)))

first(r::Union{UnitRange,StepRange}) = getfield(r, :start)
first(::OneTo{T}) where {T} = one(T)
last(r::Union{UnitRange,OneTo,StepRange}) = getfield(r, :stop)

"The distance between neighbouring elements of a range."
step(::AbstractUnitRange{T}) where {T} = one(T)
step(r::StepRange) = getfield(r, :step)

isempty(r::AbstractUnitRange) = first(r) > last(r)
isempty(r::StepRange) = ascends(r.step) ? r.start > r.stop : r.start < r.stop

size(r::AbstractRange) = (length(r),)

length(r::IntRange) = add_int(sub_int(getfield(r, :stop), getfield(r, :start)), 1)
length(r::IntOneTo) = getfield(r, :stop)

function length(r::OrdinalRange{T}) where {T}
    L = length_type(T)
    isempty(r) && return zero(L)
    T <: Union{Real,AbstractChar} || return Int(div(last(r) - first(r), step(r))) + 1
    distance = step(r) > 0 ? gap(first(r), last(r)) : gap(last(r), first(r))
    return moved_up(one(L), div(distance, magnitude(step(r))))
end

length_type(::Type{T}) where {T} = T <: Union{UInt64,Int128,UInt128,BigInt} ? T : Int

@inline function iterate(r::IntRange)
    start = getfield(r, :start)
    return slt_int(getfield(r, :stop), start) ? nothing : (start, start)
end

@inline iterate(r::IntOneTo) = slt_int(getfield(r, :stop), 1) ? nothing : (1, 1)

@inline function iterate(r::Union{IntRange,IntOneTo}, previous::Int)
    eq_int(previous, getfield(r, :stop)) && return nothing
    i = add_int(previous, 1)
    return (i, i)
end

@inline function iterate(r::IntStepRange, previous::Int)
    eq_int(previous, getfield(r, :stop)) && return nothing
    i = add_int(previous, getfield(r, :step))
    return (i, i)
end

@inline iterate(r::OrdinalRange) = isempty(r) ? nothing : (first(r), first(r))

@inline function iterate(r::OrdinalRange, previous)
    previous == last(r) && return nothing
    x = moved_up(previous, step(r))
    return (x, x)
end

@inline function getindex(r::AbstractRange, i::Integer)
    isa(i, Int) || return element_at_any(r, i)
    @boundscheck has_position(r, i) || throw(BoundsError(r, (i,)))
    return element_at(r, i)
end

# A range can be longer than an `Int` can count.
function element_at_any(r::AbstractRange, i::Integer)
    typemin(Int) <= i <= typemax(Int) && return r[to_index(i)]
    has_position(r, i) || throw(BoundsError(r, (i,)))
    return moved_up(first(r), (i - 1) * step(r))
end

has_position(r::AbstractRange, i::Integer) = (1 <= i) & (i <= length(r))

# The length itself may overflow.
has_position(r::IntRange, i::Int) = (1 <= i) & !isempty(r) & ule_int(i - 1, r.stop - r.start)

# Element `i`, extrapolated if it is out of bounds.
element_at(r::AbstractRange, i::Int) = moved_up(first(r), (i - 1) * step(r))
element_at(r::IntRange, i::Int) = add_int(getfield(r, :start), sub_int(i, 1))
element_at(::IntOneTo, i::Int) = i
