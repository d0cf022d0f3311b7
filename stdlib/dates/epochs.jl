# The clock, and other ways of counting time.

export now, today, unix2datetime, datetime2unix, julian2datetime, datetime2julian
export rata2datetime, datetime2rata

const UNIXEPOCH = value(DateTime(1970))
const JULIANEPOCH = value(DateTime(-4713, 11, 24, 12))

"The `DateTime` that is this many seconds after the start of 1970."
unix2datetime(seconds::Real) = DateTime(UTM(UNIXEPOCH + trunc(Int64, Int64(1000) * seconds)))

"The seconds from the start of 1970 to a `DateTime`."
datetime2unix(x::DateTime) = (value(x) - UNIXEPOCH) / 1000

"The `DateTime` of a Julian day number."
julian2datetime(days::Real) = DateTime(UTM(JULIANEPOCH + round(Int64, MILLISECONDS_IN_DAY * days)))

"The Julian day number of a `DateTime`."
datetime2julian(x::DateTime) = (value(x) - JULIANEPOCH) / MILLISECONDS_IN_DAY

"The start of a day, given by its number. Day 1 is 0001-01-01."
rata2datetime(days::Real) = DateTime(Date(UTD(days)))

"The number of a date's day. Day 1 is 0001-01-01."
datetime2rata(x::Dated) = days(x)

date2epochdays(date::Date) = value(date) - ROUNDING_EPOCH
epochdays2date(count::Integer) = Date(UTD(count + ROUNDING_EPOCH))
datetime2epochms(x::DateTime) = value(x) - ROUNDING_EPOCH * MILLISECONDS_IN_DAY
epochms2datetime(count::Integer) = DateTime(UTM(count + ROUNDING_EPOCH * MILLISECONDS_IN_DAY))

# C's `struct tm`.
struct BrokenDownTime
    fields::NTuple{9,Cint}
    seconds_east::Clong
    zone::Ptr{UInt8}
end

"The local date and time, or with `UTC`, the universal one."
now(::Type{UTC}) = unix2datetime(time())

function now()
    seconds, parts = time(), Ref{BrokenDownTime}()
    ccall(:tzset, Cvoid, ())
    result = ccall(:localtime_r, Ptr{Cvoid}, (Ref{Clong}, Ref{BrokenDownTime}),
                   floor(Clong, seconds), parts)
    result == C_NULL && throw(SystemError("localtime_r"))
    return unix2datetime(seconds) + Second(parts[].seconds_east)
end

"The local date."
today() = Date(now())

Base.sleep(period::Period) = sleep(seconds(period))
Base.Timer(delay::Period; interval::Period = Second(0)) =
    Timer(seconds(delay); interval = seconds(interval))
Base.timedwait(test, timeout::Period; pollint::Period = Millisecond(100)) =
    timedwait(test, seconds(timeout); pollint = seconds(pollint))
