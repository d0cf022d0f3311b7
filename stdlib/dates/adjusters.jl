# Moving to a nearby date that meets a rule.

export firstdayofweek, lastdayofweek, firstdayofmonth, lastdayofmonth, firstdayofquarter
export lastdayofquarter, firstdayofyear, lastdayofyear, tonext, toprev, tofirst, tolast

last_day_of(x::Dated, period::DatePeriod) = floored(x, period) + period - Day(1)

"The Monday of a date's week."
firstdayofweek(x::Dated) = floored(x, Week(1))

"The Sunday of a date's week."
lastdayofweek(x::Dated) = last_day_of(x, Week(1))

"The first day of a date's month."
firstdayofmonth(x::Dated) = floored(x, Month(1))

"The last day of a date's month."
lastdayofmonth(x::Dated) = last_day_of(x, Month(1))

"The first day of a date's quarter."
firstdayofquarter(x::Dated) = floored(x, Quarter(1))

"The last day of a date's quarter."
lastdayofquarter(x::Dated) = last_day_of(x, Quarter(1))

"The first day of a date's year."
firstdayofyear(x::Dated) = floored(x, Year(1))

"The last day of a date's year."
lastdayofyear(x::Dated) = last_day_of(x, Year(1))

const ADJUSTMENT_LIMIT = 10_000

"The first of `start`, `start + step` and so on for which `f` is true, within `limit` steps."
function adjust(f::F, start::TimeType; step::Period = Day(1),
                limit::Int = ADJUSTMENT_LIMIT) where {F<:Function}
    x = start
    for _ in 1:limit
        verdict = f(x)
        verdict isa Bool || throw(ArgumentError("an adjuster's function must return a Bool"))
        verdict && return x
        x += step
    end
    throw(ArgumentError("Adjustment limit reached: $limit iterations"))
end

"""
    tonext(date, dayofweek; same = false)
    tonext(f, date; step = Day(1), limit = 10000, same = false)

The next date that falls on a day of the week, or for which `f` is true. With `same`, it may be
`date` itself.
"""
tonext(f::Function, x::TimeType; step::Period = Day(1), limit::Int = ADJUSTMENT_LIMIT,
       same::Bool = false) = adjust(f, same ? x : x + step; step, limit)
tonext(x::Dated, weekday::Integer; same::Bool = false) = tonext(falls_on(weekday), x; same)

"Like `tonext`, backwards."
toprev(f::Function, x::TimeType; step::Period = Day(-1), limit::Int = ADJUSTMENT_LIMIT,
       same::Bool = false) = tonext(f, x; step, limit, same)
toprev(x::Dated, weekday::Integer; same::Bool = false) = toprev(falls_on(weekday), x; same)

function falls_on(weekday::Integer)
    throw_if_any(checked(nothing, "Day of the week", Int64(weekday), Monday, Sunday))
    return x -> dayofweek(x) == weekday
end

"The first such day of the week in a date's month, or with `of = Year`, in its year."
tofirst(x::Dated, weekday::Integer; of::Union{Type{Month},Type{Year}} = Month) =
    tonext(floored(x, of(1)), weekday; same = true)

"The last such day of the week in a date's month, or with `of = Year`, in its year."
tolast(x::Dated, weekday::Integer; of::Union{Type{Month},Type{Year}} = Month) =
    toprev(last_day_of(x, of(1)), weekday; same = true)

# The search goes in the unit after the last field that is given, but in days at the most.
function first_step(::Type{T}, given::Int) where {T<:TimeType}
    unit = units_of(T)[min(given + 1, end)]
    return unit <: DatePeriod || (T === DateTime && given <= 3) ? Day(1) : unit(1)
end

(::Type{T})(f::Function, fields::Real...; step::Period = first_step(T, length(fields)),
            limit::Int = ADJUSTMENT_LIMIT) where {T<:TimeType} =
    adjust(f, T(fields...); step, limit)
