# The proleptic Gregorian calendar. Day 1 is 0001-01-01, a Monday, and the year before is year 0.
#
# The sums take a year to start in March, so that a leap day comes last. Five months from March on
# then always hold 153 days, and 400 years hold 146,097.

export isleapyear, daysinyear, daysinmonth, dayofyear

const DAYS_IN_ERA = 146_097
const MARCH_OF_YEAR_0 = -305

"Whether a year, or that of a date, has 366 days."
isleapyear(y::Integer) = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)

"The number of days in a year, or in that of a date."
daysinyear(y::Integer) = 365 + isleapyear(y)

"The number of days in the month of a date, or in month `m` of year `y`."
daysinmonth(y::Integer, m::Integer) = m == 2 ? 28 + isleapyear(y) : 30 + (m + m >> 3) & 1

function totaldays(y::Int64, m::Int64, d::Int64)
    years, months = m > 2 ? (y, m - 3) : (y - 1, m + 9)
    centuries = fld(years, 100)
    leap_days = years >> 2 - centuries + centuries >> 2
    return MARCH_OF_YEAR_0 + 365years + leap_days + (153months + 2) ÷ 5 + d - 1
end

@inline function civil_date(number::Int64)
    era = fld(number - MARCH_OF_YEAR_0, DAYS_IN_ERA)
    quarter_days = 4 * ((number - MARCH_OF_YEAR_0 - era * DAYS_IN_ERA) % UInt64) + 3
    century, quarter_days = divrem(quarter_days, UInt64(DAYS_IN_ERA))
    years, quarter_days = divrem(quarter_days | 3, UInt64(1461))
    months, fifths = divrem(5 * (quarter_days >> 2) + 2, UInt64(153))
    y, m, d = 400era + signed(100century + years), signed(months), signed(fifths ÷ 5) + 1
    return m < 10 ? (y, m + 3, d) : (y + 1, m - 9, d)
end

"The day of the year, from 1 to 366, of a date or of `(y, m, d)`."
dayofyear(y::Integer, m::Integer, d::Integer) =
    totaldays(Int64(y), Int64(m), Int64(d)) - totaldays(Int64(y), 1, 0)
