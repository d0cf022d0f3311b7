# The fields of a date or time, and what follows from them.

export year, month, week, day, hour, minute, second, millisecond, microsecond, nanosecond
export yearmonthday, yearmonth, monthday, dayofmonth, dayofweek, dayofquarter, quarterofyear
export dayofweekofmonth, daysofweekinmonth

"The year, month and day of a date."
yearmonthday(x::Dated) = civil_date(days(x))

"The year and month of a date."
yearmonth(x::Dated) = front(yearmonthday(x))

"The month and day of a date."
monthday(x::Dated) = tail(yearmonthday(x))

"The year of a date."
year(x::Dated) = yearmonthday(x)[1]

"The quarter of a date, from 1 to 4."
quarterofyear(x::Dated) = (month(x) + 2) ÷ 3
quarter(x::Dated) = quarterofyear(x)

"The month of a date, from 1 to 12."
month(x::Dated) = yearmonthday(x)[2]

"The ISO week of a date, from 1 to 53. A week belongs to the year that its Thursday is in."
week(x::Dated) = (dayofyear(Date(x) + Day(Thursday - dayofweek(x))) + 6) ÷ 7

"The day of the month of a date."
day(x::Dated) = yearmonthday(x)[3]

"The day of the month of a date."
dayofmonth(x::Dated) = day(x)

"The day of the week, from 1 for Monday to 7 for Sunday."
dayofweek(x::Dated) = mod1(days(x), 7)

"The day of a date's quarter, from 1."
dayofquarter(x::Dated) = days(x) - days(firstdayofquarter(x)) + 1

"Which of its month's Mondays, or Tuesdays and so on, a date is."
dayofweekofmonth(x::Dated) = (day(x) + 6) ÷ 7

"How many days of a date's month fall on the same day of the week."
daysofweekinmonth(x::Dated) = dayofweekofmonth(x) + (daysinmonth(x) - day(x)) ÷ 7

dayofyear(x::Dated) = dayofyear(yearmonthday(x)...)
daysinmonth(x::Dated) = daysinmonth(yearmonth(x)...)
daysinyear(x::Dated) = daysinyear(year(x))
isleapyear(x::Dated) = isleapyear(year(x))

ismonday(x::Dated) = dayofweek(x) == Monday
istuesday(x::Dated) = dayofweek(x) == Tuesday
iswednesday(x::Dated) = dayofweek(x) == Wednesday
isthursday(x::Dated) = dayofweek(x) == Thursday
isfriday(x::Dated) = dayofweek(x) == Friday
issaturday(x::Dated) = dayofweek(x) == Saturday
issunday(x::Dated) = dayofweek(x) == Sunday

const Timed = Union{DateTime,Time}

clock_field(x::Timed, ::Type{P}, count::Int) where {P} = value(Time(x)) ÷ unit_length(P) % count

"The hour of a time, from 0 to 23."
hour(x::Timed) = clock_field(x, Hour, 24)

"The minute of a time."
minute(x::Timed) = clock_field(x, Minute, 60)

"The second of a time."
second(x::Timed) = clock_field(x, Second, 60)

"The millisecond of a time."
millisecond(x::Timed) = clock_field(x, Millisecond, 1000)

"The microsecond of a `Time`, from 0 to 999."
microsecond(time::Time) = clock_field(time, Microsecond, 1000)

"The nanosecond of a `Time`, from 0 to 999."
nanosecond(time::Time) = clock_field(time, Nanosecond, 1000)

Year(x::Dated) = Year(year(x))
Quarter(x::Dated) = Quarter(quarter(x))
Month(x::Dated) = Month(month(x))
Week(x::Dated) = Week(week(x))
Day(x::Dated) = Day(day(x))
Hour(x::Timed) = Hour(hour(x))
Minute(x::Timed) = Minute(minute(x))
Second(x::Timed) = Second(second(x))
Millisecond(x::Timed) = Millisecond(millisecond(x))
Microsecond(time::Time) = Microsecond(microsecond(time))
Nanosecond(time::Time) = Nanosecond(nanosecond(time))
