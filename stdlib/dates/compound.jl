# Sums of periods in different units.

export canonicalize

const UNITS = (Year, Quarter, Month, Week, Day, Hour, Minute, Second, Millisecond, Microsecond,
               Nanosecond)

"A sum of periods, such as `Day(1) + Hour(2)`. It holds one for each unit, the longest first."
struct CompoundPeriod <: AbstractTime
    periods::Vector{Period}

    function CompoundPeriod(periods::AbstractVector{<:Period})
        counts = zeros(Int64, length(UNITS))
        for period in periods
            counts[findfirst(unit -> period isa unit, UNITS)] += value(period)
        end
        return new(Period[UNITS[i](counts[i]) for i in eachindex(counts) if counts[i] != 0])
    end
end

CompoundPeriod(periods::Period...) = CompoundPeriod(Period[periods...])

"The periods that make up a `CompoundPeriod`."
periods(sum::CompoundPeriod) = sum.periods
periods(period::Period) = Period[period]

Base.convert(::Type{CompoundPeriod}, period::Period) = CompoundPeriod(period)
Base.convert(::Type{P}, compound::CompoundPeriod) where {P<:Period} =
    isconcretetype(P) ? sum(P, compound.periods; init = P(0)) :
                        throw(MethodError(convert, (P, compound)))
Base.promote_rule(::Type{CompoundPeriod}, ::Type{<:Period}) = CompoundPeriod
Base.zero(::Type{CompoundPeriod}) = CompoundPeriod()
Base.zero(::CompoundPeriod) = CompoundPeriod()

const AnyPeriod = Union{Period,CompoundPeriod}

Base.:+(a::Period, b::AnyPeriod) = CompoundPeriod([periods(a); periods(b)])
Base.:+(a::CompoundPeriod, b::AnyPeriod) = CompoundPeriod([periods(a); periods(b)])
Base.:-(compound::CompoundPeriod) = CompoundPeriod(Period[-period for period in compound.periods])
Base.:-(a::Period, b::AnyPeriod) = a + -b
Base.:-(a::CompoundPeriod, b::AnyPeriod) = a + -b

total_length(x::AnyPeriod, kind::Type) =
    sum(period -> period isa kind ? exact_length(period) : Int128(0), periods(x); init = Int128(0))

# Its months and its nanoseconds.
exact_lengths(x::AnyPeriod) = (total_length(x, OtherPeriod), total_length(x, FixedPeriod))

tons(compound::CompoundPeriod) = sum(float ∘ tons, compound.periods; init = 0.0)
toms(compound::CompoundPeriod) = sum(float ∘ toms, compound.periods; init = 0.0)
seconds(compound::CompoundPeriod) = sum(float ∘ seconds, compound.periods; init = 0.0)

function is_shorter(a::AnyPeriod, b::AnyPeriod)
    months, nanoseconds = exact_lengths(a - b + CompoundPeriod())
    return nanoseconds + months * DAYS_IN_AVERAGE_MONTH * unit_length(Day) < 0
end

Base.:(==)(a::CompoundPeriod, b::AnyPeriod) = exact_lengths(a) == exact_lengths(b)
Base.:(==)(a::Period, b::CompoundPeriod) = b == a
Base.isless(a::CompoundPeriod, b::AnyPeriod) = is_shorter(a, b)
Base.isless(a::Period, b::CompoundPeriod) = is_shorter(a, b)
Base.hash(compound::CompoundPeriod, h::UInt) = hash(sum(exact_lengths(compound)), ~h)

function split_into!(parts::Vector{Period}, total::Int128, units::Tuple)
    for unit in units
        count, total = divrem(total, unit_length(unit))
        push!(parts, unit(count))
    end
end

"The same span in the largest units that fit: 90 minutes becomes 1 hour and 30 minutes."
function canonicalize(x::AnyPeriod)
    parts = filter(period -> period isa Quarter, periods(x))
    split_into!(parts, total_length(x, Union{Year,Month}), (Year, Month))
    split_into!(parts, total_length(x, FixedPeriod), UNITS[4:end])
    return CompoundPeriod(parts)
end

Base.show(io::IO, compound::CompoundPeriod) =
    isempty(compound.periods) ? print(io, "empty period") : join(io, compound.periods, ", ")
