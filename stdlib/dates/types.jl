# `Date`, `DateTime` and `Time`. Each holds one count: of days, of milliseconds, or of nanoseconds
# since midnight. None has a time zone or leap seconds.

export TimeType, Date, DateTime, Time, TimeZone, UTC

abstract type Instant <: AbstractTime end

"A moment, as the period since the start of 0000-12-31."
struct UTInstant{P<:Period} <: Instant
    periods::P
end

Base.show(io::IO, instant::UTInstant) = print(io, typeof(instant), "(", repr(instant.periods), ")")

UTD(count) = UTInstant(Day(count))
UTM(count) = UTInstant(Millisecond(count))

abstract type TimeZone end

"Stands for Coordinated Universal Time, in `now(UTC)`."
struct UTC <: TimeZone end

"The supertype of `Date`, `DateTime` and `Time`."
abstract type TimeType <: AbstractTime end
abstract type AbstractDateTime <: TimeType end

"""
    Date(y, [m, d])
    Date(periods...)
    Date(text, [format])

A day of the Gregorian calendar.
"""
struct Date <: TimeType
    instant::UTInstant{Day}

    Date(instant::UTInstant{Day}) = new(instant)
end

"""
    DateTime(y, [m, d, h, mi, s, ms])
    DateTime(periods...)
    DateTime(date, [time])
    DateTime(text, [format])

A date with a time of day, to the millisecond.
"""
struct DateTime <: AbstractDateTime
    instant::UTInstant{Millisecond}

    DateTime(instant::UTInstant{Millisecond}) = new(instant)
end

"""
    Time(h, [mi, s, ms, us, ns])
    Time(periods...)
    Time(text, [format])

A time of day, to the nanosecond. Arithmetic wraps round at midnight.
"""
struct Time <: TimeType
    instant::Nanosecond

    Time(instant::Nanosecond) = new(Nanosecond(mod(value(instant), unit_length(Day))))
end

const Dated = Union{Date,DateTime}
const MILLISECONDS_IN_DAY = 86_400_000

value(x::Dated) = x.instant.periods.value
value(time::Time) = time.instant.value
days(date::Date) = value(date)
days(x::DateTime) = fld(value(x), MILLISECONDS_IN_DAY)

"Which half of the day an hour is in: `AM`, `PM` or `TWENTYFOURHOUR`."
struct AMPM
    name::Symbol
end

const AM = AMPM(:AM)
const PM = AMPM(:PM)
const TWENTYFOURHOUR = AMPM(:TWENTYFOURHOUR)

Base.show(io::IO, half::AMPM) = print(io, half.name)

hour_of_day(h::Int64, half::AMPM) = half === TWENTYFOURHOUR ? h : h % 12 + (half === PM ? 12 : 0)

# Checking fields

@noinline range_error(field::String, x::Int64, low::Int, high::Int) =
    ArgumentError("$field: $x out of range ($low:$high)")

# The error of an earlier field, or else of this one, or else nothing.
@inline checked(earlier, field::String, x::Int64, low::Int, high::Int) =
    earlier !== nothing || low <= x <= high ? earlier : range_error(field, x, low, high)

"The `ArgumentError` that these fields would give a constructor, or `nothing` if they are valid."
validargs(::Type{Date}, y::Int64, m::Int64, d::Int64) =
    checked(checked(nothing, "Month", m, 1, 12), "Day", d, 1, daysinmonth(y, m))

@inline function check_clock(problem, h::Int64, mi::Int64, s::Int64, ms::Int64, half::AMPM)
    problem = half === TWENTYFOURHOUR ? checked(problem, "Hour", h, 0, 23) :
                                        checked(problem, "Hour", h, 1, 12)
    problem = checked(checked(problem, "Minute", mi, 0, 59), "Second", s, 0, 59)
    return checked(problem, "Millisecond", ms, 0, 999)
end

function validargs(::Type{DateTime}, y::Int64, m::Int64, d::Int64, h::Int64, mi::Int64, s::Int64,
                   ms::Int64, half::AMPM = TWENTYFOURHOUR)
    ends_day = h == 24 && mi == s == ms == 0 && half === TWENTYFOURHOUR
    return check_clock(validargs(Date, y, m, d), ends_day ? 0 : h, mi, s, ms, half)
end

function validargs(::Type{Time}, h::Int64, mi::Int64, s::Int64, ms::Int64, us::Int64, ns::Int64,
                   half::AMPM = TWENTYFOURHOUR)
    problem = checked(check_clock(nothing, h, mi, s, ms, half), "Microsecond", us, 0, 999)
    return checked(problem, "Nanosecond", ns, 0, 999)
end

throw_if_any(problem::Union{ArgumentError,Nothing}) = problem === nothing || throw(problem)

# From numbers

function Date(y::Int64, m::Int64, d::Int64)
    throw_if_any(validargs(Date, y, m, d))
    return Date(UTD(totaldays(y, m, d)))
end

milliseconds_in(h::Int64, mi::Int64, s::Int64, ms::Int64) = ((60h + mi) * 60 + s) * 1000 + ms

function DateTime(y::Int64, m::Int64, d::Int64, h::Int64, mi::Int64, s::Int64, ms::Int64,
                  half::AMPM)
    throw_if_any(validargs(DateTime, y, m, d, h, mi, s, ms, half))
    clock = milliseconds_in(hour_of_day(h, half), mi, s, ms)
    return DateTime(UTM(totaldays(y, m, d) * MILLISECONDS_IN_DAY + clock))
end

function Time(h::Int64, mi::Int64, s::Int64, ms::Int64, us::Int64, ns::Int64, half::AMPM)
    throw_if_any(validargs(Time, h, mi, s, ms, us, ns, half))
    return Time(Nanosecond(milliseconds_in(hour_of_day(h, half), mi, s, ms) * 10^6 + 1000us + ns))
end

Date(y::Real, m::Real = 1, d::Real = 1) = Date(Int64(y), Int64(m), Int64(d))
DateTime(y::Real, m::Real = 1, d::Real = 1, h::Real = 0, mi::Real = 0, s::Real = 0, ms::Real = 0,
         half::AMPM = TWENTYFOURHOUR) =
    DateTime(Int64(y), Int64(m), Int64(d), Int64(h), Int64(mi), Int64(s), Int64(ms), half)
Time(h::Real, mi::Real = 0, s::Real = 0, ms::Real = 0, us::Real = 0, ns::Real = 0,
     half::AMPM = TWENTYFOURHOUR) =
    Time(Int64(h), Int64(mi), Int64(s), Int64(ms), Int64(us), Int64(ns), half)

# From periods, in any order

units_of(::Type{Date}) = (Year, Month, Day)
units_of(::Type{DateTime}) = (Year, Month, Day, Hour, Minute, Second, Millisecond)
units_of(::Type{Time}) = (Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)

function (::Type{T})(first::Period, others::Period...) where {T<:TimeType}
    given = (first, others...)
    for period in given
        typeof(period) in units_of(T) || throw(ArgumentError("a $T has no field for $period"))
    end
    field(unit) = value(foldl((found, p) -> p isa unit ? p : found, given; init = default(unit)))
    return T(map(field, units_of(T))...)::T
end

# From each other

Date(x::Dated) = Date(UTD(days(x)))
DateTime(x::DateTime) = x
DateTime(date::Date) = DateTime(UTM(value(date) * MILLISECONDS_IN_DAY))
DateTime(date::Date, time::Time) = DateTime(date) + Millisecond(time.instant)
Time(time::Time) = time
Time(x::DateTime) = Time(Nanosecond(mod(value(x), MILLISECONDS_IN_DAY) * 10^6))

Base.convert(::Type{Date}, x::DateTime) = Date(x)
Base.convert(::Type{DateTime}, date::Date) = DateTime(date)
Base.convert(::Type{Time}, x::DateTime) = Time(x)
Base.convert(::Type{Day}, date::Date) = Day(value(date))
Base.convert(::Type{Date}, count::Day) = Date(UTInstant(count))
Base.convert(::Type{Millisecond}, x::DateTime) = Millisecond(value(x))
Base.convert(::Type{DateTime}, count::Millisecond) = DateTime(UTInstant(count))
Base.promote_rule(::Type{Date}, ::Type{DateTime}) = DateTime

Base.isless(a::T, b::T) where {T<:TimeType} = value(a) < value(b)
Base.isless(a::TimeType, b::TimeType) = isless(promote(a, b)...)
Base.:(==)(a::Date, b::DateTime) = DateTime(a) === b
Base.:(==)(a::DateTime, b::Date) = b == a
Base.hash(date::Date, h::UInt) = hash(DateTime(date), h)
Base.hash(x::DateTime, h::UInt) = hash(value(x), ~h)

Base.eps(::Type{T}) where {T<:TimeType} = last(units_of(T))(1)
Base.eps(x::TimeType) = eps(typeof(x))
Base.zero(::Type{T}) where {T<:TimeType} = zero(eps(T))
Base.zero(x::TimeType) = zero(typeof(x))
Base.typemin(::Type{Date}) = Date(-252522163911150, 1, 1)
Base.typemax(::Type{Date}) = Date(252522163911149, 12, 31)
Base.typemin(::Type{DateTime}) = DateTime(-146138511, 1, 1)
Base.typemax(::Type{DateTime}) = DateTime(146138512, 12, 31, 23, 59, 59)
Base.typemin(::Type{Time}) = Time(0)
Base.typemax(::Type{Time}) = Time(Nanosecond(-1))
Base.typemin(x::AbstractTime) = typemin(typeof(x))
Base.typemax(x::AbstractTime) = typemax(typeof(x))
