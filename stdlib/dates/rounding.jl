# Rounding to a multiple of a period. Multiples count from the start of year 0, and weeks from its
# first Monday.

const ROUNDING_EPOCH = -365

round_down(x::Int64, multiple::Int64, epoch::Int64 = 0) = x - mod(x - epoch, multiple)

floored(date::Date, period::Day) = Date(UTD(round_down(value(date), value(period), ROUNDING_EPOCH)))
floored(date::Date, period::Week) =
    Date(UTD(round_down(value(date), days(period), ROUNDING_EPOCH + 2)))

function floored(date::Date, period::OtherPeriod)
    y, m = yearmonth(date)
    years, months = fldmod(round_down(12y + m - 1, value(Month(period))), 12)
    return Date(years, months + 1)
end

floored(x::DateTime, period::DatePeriod) = DateTime(floored(Date(x), period))
floored(x::DateTime, period::TimePeriod) =
    DateTime(UTM(round_down(value(x), value(Millisecond(period)),
                            ROUNDING_EPOCH * MILLISECONDS_IN_DAY)))
floored(time::Time, period::TimePeriod) = Time(Nanosecond(round_down(value(time), tons(period))))
floored(x::FixedPeriod, period::FixedPeriod) = fld(x, period) * period

function Base.floor(x::AbstractTime, period::Period)
    value(period) > 0 || throw(DomainError(period, "the period to round to must be positive"))
    return floored(x, period)
end

function Base.ceil(x::AbstractTime, period::Period)
    below = floor(x, period)
    return below == x ? below : below + period
end

"The `floor` and the `ceil` of a date, time or period."
floorceil(x::AbstractTime, period::Period) = (floor(x, period), ceil(x, period))

function is_nearer_below(x::AbstractTime, below::AbstractTime, above::AbstractTime)
    x isa Period && return 2exact_length(x) < exact_length(below) + exact_length(above)
    return x - below < (x isa Time ? Time(above - x).instant : above - x)
end

function Base.round(x::AbstractTime, period::Period, mode::RoundingMode = RoundNearestTiesUp)
    below, above = floorceil(x, period)
    mode === RoundDown && return below
    mode === RoundUp && return above
    mode === RoundNearestTiesUp || throw(DomainError(mode, "times round up, down, or ties up"))
    return is_nearer_below(x, below, above) ? below : above
end

Base.floor(x::AbstractTime, ::Type{P}) where {P<:Period} = floor(x, P(1))
Base.ceil(x::AbstractTime, ::Type{P}) where {P<:Period} = ceil(x, P(1))
Base.round(x::AbstractTime, ::Type{P}, mode::RoundingMode = RoundNearestTiesUp) where {P<:Period} =
    round(x, P(1), mode)
Base.trunc(x::TimeType, ::Type{P}) where {P<:Period} = floor(x, P(1))
