# Adding periods to dates and times, and ranges of those.

Base.:+(date::Date, period::DatePeriod) = Date(UTD(value(date) + days(period)))
Base.:+(x::DateTime, period::Period) = DateTime(UTM(value(x) + toms(period)))
Base.:+(time::Time, period::TimePeriod) =
    Time(time.instant + Nanosecond(rem(period, convert(typeof(period), Day(1)))))

# A day that the new month lacks becomes its last.
function Base.:+(date::Date, period::OtherPeriod)
    y, m, d = yearmonthday(date)
    years, months = fldmod(m - 1 + value(Month(period)), 12)
    return Date(UTD(totaldays(y + years, months + 1, min(d, daysinmonth(y + years, months + 1)))))
end

Base.:+(x::DateTime, period::OtherPeriod) = DateTime(Date(x) + period, Time(x))

# Several periods are added longest first, in whatever order they are written.
Base.:+(x::TimeType, compound::CompoundPeriod) = foldl(+, compound.periods; init = x)

function Base.:+(x::TimeType, a::Period, b::Period, others::Vararg{Period,N}) where {N}
    given = (a, b, others...)
    moved = add_unit(add_unit(add_unit(x, Year, given), Quarter, given), Month, given)
    return foldl((y, period) -> period isa OtherPeriod ? y : y + period, given; init = moved)
end

function add_unit(x::TimeType, ::Type{P}, given::Tuple) where {P}
    count = sum(period -> period isa P ? value(period) : 0, given)
    return count == 0 ? x : x + P(count)
end

Base.:+(period::AnyPeriod, x::TimeType) = x + period
Base.:-(x::TimeType, period::AnyPeriod) = x + -period

Base.:+(x::TimeType) = x
Base.:+(date::Date, time::Time) = DateTime(date, time)
Base.:+(time::Time, date::Date) = DateTime(date, time)
Base.:-(a::T, b::T) where {T<:TimeType} = last(units_of(T))(value(a) - value(b))

# Ranges. Each element is worked out from the first, since months differ in length.

(::Colon)(start::Date, stop::Date) = StepRange(start, Day(1), stop)
(::Colon)(start::T, stop::T) where {T<:AbstractTime} = throw(MethodError(:, (start, stop)))

# How many whole steps from `start` do not pass `stop`, which lies in their direction.
steps_between(start::TimeType, step::Period, stop::TimeType) = div(stop - start, step)

function steps_between(start::Dated, step::OtherPeriod, stop::Dated)
    (from_year, from_month), (to_year, to_month) = yearmonth(start), yearmonth(stop)
    count = div(Month(12 * (to_year - from_year) + to_month - from_month), step)
    reached = start + count * step
    return count - (ascends(step) ? reached > stop : reached < stop)
end

is_behind(start::TimeType, step::Period, x::TimeType) = ascends(step) ? x < start : x > start

Base.step_range_last(start::TimeType, step::Period, stop::TimeType) =
    is_behind(start, step, stop) ? stop : start + steps_between(start, step, stop) * step

Base.length(r::StepRange{<:TimeType}) = isempty(r) ? 0 : steps_between(r.start, r.step, r.stop) + 1

Base.iterate(r::StepRange{<:TimeType}) = isempty(r) ? nothing : (r.start, (1, length(r)))
Base.iterate(r::StepRange{<:TimeType}, (i, count)::Tuple{Int,Int}) =
    i < count ? (r.start + i * r.step, (i + 1, count)) : nothing

Base.in(x::TimeType, r::StepRange{<:TimeType}) =
    !is_behind(r.start, r.step, x) && !is_behind(x, r.step, r.stop) &&
    x == r.start + steps_between(r.start, r.step, oftype(r.start, x)) * r.step

Base.:+(r::StepRange{<:TimeType}, period::Period) = r.start+period:r.step:r.stop+period
Base.:+(period::Period, r::StepRange{<:TimeType}) = r + period
Base.:-(r::StepRange{<:TimeType}, period::Period) = r + -period

# Ranges of months have uneven steps, so their common elements are found one by one.
const EvenSteps = StepRange{<:Union{TimeType,FixedPeriod},<:FixedPeriod}

Base.intersect(a::EvenSteps, b::EvenSteps) =
    Base.common_range(p -> Int128(value(p)) * tons(oneunit(p)), a, b)
