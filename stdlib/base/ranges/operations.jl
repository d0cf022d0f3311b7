# What can be said of a range without visiting its elements.

copy(r::AbstractRange) = r
collect(r::AbstractRange{T}) where {T} = copy_columns!(allocate(T, (Int(length(r)),)), r)

function show(io::IO, r::AbstractRange)
    r isa OneTo && return print(io, "Base.OneTo(", last(r), ")")
    if r isa LinRange
        print(io, "LinRange{", eltype(r), "}(")
        inner = with_property(io, :typeinfo, eltype(r))
        show(inner, first(r))
        print(io, ", ")
        show(inner, last(r))
        return print(io, ", ", length(r), ")")
    end
    step(r) == 0 &&
        return print(io, "StepRangeLen(", repr(first(r)), ", ", repr(step(r)), ", ", length(r), ")")
    print(io, repr(first(r)), ':')
    r isa UnitRange || print(io, repr(step(r)), ':')
    print(io, repr(last(r)))
end

function ==(a::OrdinalRange, b::OrdinalRange)
    (isempty(a) || isempty(b)) && return isempty(a) == isempty(b)
    return first(a) == first(b) && last(a) == last(b) && (first(a) == last(a) || step(a) == step(b))
end

convert(::Type{R}, r::AbstractRange) where {R<:OrdinalRange} = r isa R ? r : R(r)

function OneTo{T}(r::AbstractRange) where {T<:Integer}
    first(r) == 1 && step(r) == 1 || throw(ArgumentError("$r does not count up from 1"))
    return OneTo{T}(last(r))
end
OneTo(r::AbstractRange{T}) where {T<:Integer} = OneTo{T}(r)

AbstractUnitRange{T}(r::AbstractUnitRange) where {T} =
    r isa AbstractUnitRange{T} ? r : r isa OneTo ? OneTo{T}(r) : UnitRange{T}(r)
OrdinalRange{T,S}(r::OrdinalRange) where {T,S} =
    r isa OrdinalRange{T,S} ? r :
    r isa AbstractUnitRange && T === S ? AbstractUnitRange{T}(r) : StepRange{T,S}(r)
StepRange(r::OrdinalRange{T,S}) where {T,S} = StepRange{T,S}(r)

convert(::Type{LinRange{T,L}}, r::AbstractRange) where {T,L} =
    LinRange{T}(first(r), last(r), length(r))

function convert(::Type{StepRangeLen{T,R,S,L}}, r::AbstractRange) where {T,R,S,L}
    r isa StepRangeLen{T,R,S,L} && return r
    R === Twice || return StepRangeLen{T,R,S,L}(first(r), step(r), length(r), 1)
    return float_range_with_length(T(first(r)), T(step(r)), Int(length(r)))
end

promote_rule(::Type{UnitRange{A}}, ::Type{<:AbstractUnitRange{B}}) where {A,B} =
    UnitRange{promote_type(A, B)}
promote_rule(::Type{StepRange{A,S}}, ::Type{<:OrdinalRange{B,T}}) where {A<:Real,S,B<:Real,T} =
    StepRange{promote_type(A, B),promote_type(S, T)}
promote_rule(::Type{StepRangeLen{T,R,S,L}},
             ::Type{<:Union{OrdinalRange{<:Real},LinRange{<:Real}}}) where {T<:Number,R,S,L} =
    StepRangeLen{T,R,S,L}
promote_rule(::Type{StepRangeLen{Float64,Twice,Twice,Int}}, ::Type{<:StepRangeLen{Float32}}) =
    StepRangeLen{Float64,Twice,Twice,Int}
promote_rule(::Type{LinRange{A,L}},
             ::Type{<:Union{OrdinalRange{B},LinRange{B}}}) where {A,L,B<:Real} =
    LinRange{promote_type(A, B),L}

# A range indexed by a range is a range.
@inline function get_at(r::AbstractRange, indices::Tuple{AbstractRange{Int}})
    is_one_based(indices[1]) || return select_with_axes(r, indices[1])
    positions = is_one_based(r) ? indices[1] : shifted(indices[1], -index_shift(r))
    isempty(positions) || (has_position(r, first(positions)) & has_position(r, last(positions))) ||
        throw(BoundsError(r, indices))
    return subrange(r, positions)
end

# Where both ranges hold their own indices, so does the result.
function select_with_axes(r::AbstractRange, positions::AbstractRange)
    checkbounds(r, positions)
    r isa Union{OneTo,IdentityUnitRange,Slice} && positions isa Union{IdentityUnitRange,Slice} &&
        return positions
    return with_axes(r, r[collect(positions)], axes(positions))
end

getindex(r::AbstractRange, ::Colon) = copy(r)

# Positions that an `Int` may not hold.
function getindex(r::Union{UnitRange,StepRange},
                  positions::UnitRange{<:Union{UInt64,Int128,UInt128,BigInt}})
    isempty(positions) && return r[1:0]
    start, stop = r[first(positions)], r[last(positions)]
    return r isa UnitRange ? (start:stop) : (start:step(r):stop)
end

subrange(r::AbstractRange, positions::AbstractRange) =
    eltype(r)[r[i+index_shift(r)] for i in positions]
subrange(r::OneTo{T}, positions::OneTo) where {T} = OneTo{T}(last(positions))
subrange(r::AbstractUnitRange{T}, positions::AbstractUnitRange) where {T} =
    UnitRange{T}(element_at(r, first(positions)), element_at(r, last(positions)))
function subrange(r::AbstractUnitRange, positions::AbstractRange)
    start = first(r) + first(positions) - 1
    start isa AbstractFloat && return range_with_length(start, step(positions), length(positions))
    return StepRange(start, step(positions), first(r) + last(positions) - 1)
end

function subrange(r::OrdinalRange, positions::AbstractRange)
    start, by = element_at(r, first(positions)), step(r) * step(positions)
    stop = !isempty(positions) ? element_at(r, last(positions)) :
           by isa Real ? moved_up(start, by > 0 ? -1 : 1) : moved_down(start, by)
    return start isa Integer ? (start + zero(by):by:stop) : StepRange(start, by, stop)
end

function subrange(r::StepRangeLen{T}, positions::AbstractRange) where {T}
    len, stride = length(positions), step(positions)
    offset = nearest_position((r.offset - first(positions)) / stride, len)
    shift = element_at(positions, offset) - r.offset
    ref = shift == 0 ? r.ref : plus(r.ref, times(r.step, shift))
    by = stride == 1 ? r.step : times(r.step, stride)
    by isa Twice && stride != 1 && (by = shortened(by, reach_from(offset, len)))
    return StepRangeLen{T}(oftype(plus(r.ref, r.step), ref), by, len, offset)
end

subrange(r::LinRange{T}, positions::AbstractRange) where {T} =
    LinRange{T}(element_at(r, first(positions)), element_at(r, last(positions)), length(positions))

function reverse(r::Union{OrdinalRange,LinRange,StepRangeLen}; dims = Colon())
    dims isa Colon || all(==(1), dims) || throw(ArgumentError("invalid dimension $dims in reverse"))
    return reversed_range(r)
end

reversed_range(r::OrdinalRange) = StepRange(last(r), opposite_step(step(r)), first(r))
reversed_range(r::LinRange{T}) where {T} = LinRange{T}(r.stop, r.start, r.len)
reversed_range(r::StepRangeLen{T}) where {T} =
    StepRangeLen{T}(r.ref, opposite_step(r.step), r.len, r.len == 0 ? 1 : r.len - r.offset + 1)

opposite_step(step) = negated(step)
opposite_step(step::Unsigned) = -signed(step)

issorted(r::AbstractRange) = length(r) <= 1 || step(r) >= zero(step(r))
sort(r::AbstractUnitRange) = r
sort!(r::AbstractUnitRange) = r
sortperm(r::AbstractUnitRange) = OneTo(length(r))
sortperm(r::AbstractRange{<:Real}) = issorted(r) ? (1:1:length(r)) : (length(r):-1:1)
sort(r::AbstractRange) = issorted(r) ? r : reverse(r)

function extrema(r::AbstractRange{<:Union{Real,AbstractChar}})
    isempty(r) && throw(ArgumentError("range must be non-empty"))
    return minmax(first(r), last(r))
end

minimum(r::AbstractRange{<:Union{Real,AbstractChar}}) = extrema(r)[1]
maximum(r::AbstractRange{<:Union{Real,AbstractChar}}) = extrema(r)[2]

argmax(r::AbstractRange{<:Real}) = maximum(r) == first(r) ? firstindex(r) : lastindex(r)
argmin(r::AbstractRange{<:Real}) = minimum(r) == first(r) ? firstindex(r) : lastindex(r)

function findfirst(f::Fix2{<:Union{typeof(==),typeof(isequal)},<:Integer},
                   r::Union{UnitRange{<:Integer},StepRange{<:Integer}})
    return f.x in r ? Int(length(first(r):step(r):convert(eltype(r), f.x))) : nothing
end

# n(n - 1)/2, halving first so that it wraps no sooner than the sum does.
triangle(n::Integer) = iseven(n) ? (n >> 1) * (n - 1) : n * ((n - 1) >> 1)

sum(r::AbstractRange{<:Real}) = length(r) * first(r) + triangle(length(r)) * step(r)

function sum(r::StepRangeLen{T,Twice,Twice}) where {T}
    steps = triangle(Int128(r.len - r.offset + 1)) - triangle(Int128(r.offset))
    return T(rounded(plus(times(r.ref, r.len), times(r.step, steps))))
end

in(x::Integer, r::AbstractUnitRange{<:Integer}) = (first(r) <= x) & (x <= last(r))
in(x::Integer, r::OrdinalRange{<:Integer}) = is_on_grid(x, r)
in(x::AbstractChar, r::OrdinalRange{<:AbstractChar}) = is_on_grid(x, r)

function is_on_grid(x, r::OrdinalRange{T}) where {T}
    low, high = step(r) > 0 ? (first(r), last(r)) : (last(r), first(r))
    return low <= x <= high && rem(gap(low, convert(T, x)), magnitude(step(r))) == 0
end

function in(x::Real, r::AbstractRange{<:Real})
    (isempty(r) || !isfinite(x)) && return false
    step(r) == 0 && return x == first(r)
    if r isa OrdinalRange{<:Integer}
        return minimum(r) <= x <= maximum(r) && isinteger(x) && convert(eltype(r), x) in r
    end
    steps = (Float64(x) - first(r)) / step(r)
    return -1 < steps < length(r) && has_position(r, round(Int, steps) + 1) &&
           element_at(r, round(Int, steps) + 1) == x
end

mod(i::Integer, r::AbstractUnitRange{<:Integer}) = mod(i - first(r), length(r)) + first(r)
clamp(i::Integer, r::AbstractUnitRange{<:Integer}) = clamp(i, first(r), last(r))

issubset(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer}) =
    isempty(a) || (first(a) >= first(b) && last(a) <= last(b))

intersect(r::AbstractUnitRange{<:Integer}, i::Integer) = intersect(r, i:i)
intersect(i::Integer, r::AbstractUnitRange{<:Integer}) = intersect(r, i:i)
intersect(a::OneTo, b::OneTo) = OneTo(min(last(a), last(b)))
intersect(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer}) =
    max(first(a), first(b)):min(last(a), last(b))

# The common elements are `lcm` of the steps apart, and run in the direction of `a`.
function intersect(a::Union{AbstractUnitRange{<:Integer},StepRange{<:Integer}},
                   b::Union{AbstractUnitRange{<:Integer},StepRange{<:Integer}})
    T = promote_type(eltype(a), eltype(b))
    wide(x) = T <: Union{Int128,UInt128,BigInt} ? big(x) : Int128(x)
    ascending(r) = step(r) > 0 ? map(wide, (first(r), step(r), last(r))) :
                   (wide(last(r)), -wide(step(r)), wide(first(r)))
    (p_low, p_step, p_high), (q_low, q_step, q_high) = ascending(a), ascending(b)
    period = lcm(p_step, q_step)
    divisor, multiple, _ = gcdx(p_step, q_step)
    turns, mismatch = divrem(q_low - p_low, divisor)
    low, high = max(p_low, q_low), min(p_high, q_high)
    meeting = p_low + mod(turns * multiple, div(q_step, divisor)) * p_step
    start = low + mod(meeting - low, period)
    by = convert(promote_type(typeof(step(a) + step(b)), Int), period)
    is_empty = mismatch != 0 || start > high
    fits = T === BigInt || typemin(T) < start <= typemax(T)
    from = convert(T, fits || !is_empty ? start : 1)
    common = StepRange(from, by, is_empty ? moved_up(from, -1) : convert(T, high))
    return step(a) < 0 ? reverse(common) : common
end

intersect(a::StepRange{<:AbstractChar}, b::StepRange{<:AbstractChar}) = common_range(Int, a, b)

# The same for other elements, whose steps and differences `measure` turns into integers.
function common_range(measure::F, a::StepRange, b::StepRange) where {F}
    offsets(r) = range(measure(first(r) - first(a)); step = measure(step(r)), length = length(r))
    common, unit = intersect(offsets(a), offsets(b)), measure(step(a))
    isempty(common) && return a[1:0]
    start, by, stop = map(n -> Int(n ÷ unit) * step(a), (first(common), step(common), last(common)))
    return StepRange(first(a) + start, by, first(a) + stop)
end

float(r::AbstractRange{<:AbstractFloat}) = r
float(r::AbstractRange{<:Real}) =
    with_axes(r, range_with_length(float(first(r)), float(step(r)), Int(length(r))), axes(r))
