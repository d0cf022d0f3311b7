# Periods: a whole number of one unit. Weeks and all that is shorter have a fixed length. Years,
# quarters and months do not, so they convert only among themselves.

export Period, DatePeriod, TimePeriod, Year, Quarter, Month, Week, Day, Hour, Minute, Second
export Millisecond, Microsecond, Nanosecond

abstract type AbstractTime end

"A span of time in one unit, such as `Day(3)`."
abstract type Period <: AbstractTime end

"The supertype of `Year`, `Quarter`, `Month`, `Week` and `Day`."
abstract type DatePeriod <: Period end

"The supertype of the periods from `Hour` down to `Nanosecond`."
abstract type TimePeriod <: Period end

struct Year <: DatePeriod; value::Int64; Year(count::Number) = new(count); end
struct Quarter <: DatePeriod; value::Int64; Quarter(count::Number) = new(count); end
struct Month <: DatePeriod; value::Int64; Month(count::Number) = new(count); end
struct Week <: DatePeriod; value::Int64; Week(count::Number) = new(count); end
struct Day <: DatePeriod; value::Int64; Day(count::Number) = new(count); end
struct Hour <: TimePeriod; value::Int64; Hour(count::Number) = new(count); end
struct Minute <: TimePeriod; value::Int64; Minute(count::Number) = new(count); end
struct Second <: TimePeriod; value::Int64; Second(count::Number) = new(count); end
struct Millisecond <: TimePeriod; value::Int64; Millisecond(count::Number) = new(count); end
struct Microsecond <: TimePeriod; value::Int64; Microsecond(count::Number) = new(count); end
struct Nanosecond <: TimePeriod; value::Int64; Nanosecond(count::Number) = new(count); end

const FixedPeriod = Union{Week,Day,TimePeriod}
const OtherPeriod = Union{Year,Quarter,Month}

# The length of a unit: in months, or if it is fixed, in nanoseconds.
unit_length(::Type{Year}) = 12
unit_length(::Type{Quarter}) = 3
unit_length(::Type{Month}) = 1
unit_length(::Type{Week}) = 604_800_000_000_000
unit_length(::Type{Day}) = 86_400_000_000_000
unit_length(::Type{Hour}) = 3_600_000_000_000
unit_length(::Type{Minute}) = 60_000_000_000
unit_length(::Type{Second}) = 1_000_000_000
unit_length(::Type{Millisecond}) = 1_000_000
unit_length(::Type{Microsecond}) = 1_000
unit_length(::Type{Nanosecond}) = 1

are_commensurable(::Type{A}, ::Type{B}) where {A,B} = (A <: OtherPeriod) === (B <: OtherPeriod)

"The number of units in a period, or in a date or time since its epoch."
value(period::Period) = period.value

exact_length(period::P) where {P<:Period} = widemul(value(period), unit_length(P))

(::Type{P})(text::AbstractString) where {P<:Period} = P(parse(Int64, text))
(::Type{P})(period::Period) where {P<:Period} = convert(P, period)

function Base.convert(::Type{P}, period::Q) where {P<:Period,Q<:Period}
    period isa P && return period
    isconcretetype(P) && are_commensurable(P, Q) || throw(MethodError(convert, (P, period)))
    from, to = unit_length(Q), unit_length(P)
    from >= to && return P(checked_mul(value(period), from ÷ to))
    count, rest = divrem(value(period), to ÷ from)
    return rest == 0 ? P(count) : throw(InexactError(:convert, P, period))
end

Base.promote_rule(::Type{A}, ::Type{B}) where {A<:Period,B<:Period} =
    isconcretetype(A) && isconcretetype(B) && are_commensurable(A, B) ?
    (unit_length(A) < unit_length(B) ? A : B) : Union{}

# The two in their common unit, for the function `f`.
common(f, a::A, b::B) where {A<:Period,B<:Period} =
    are_commensurable(A, B) ? promote(a, b) : throw(MethodError(f, (a, b)))

Base.zero(::Type{P}) where {P<:Period} = P(0)
Base.zero(::P) where {P<:Period} = P(0)
Base.one(::Type{<:Period}) = 1
Base.one(::Period) = 1
Base.typemin(::Type{P}) where {P<:Period} = P(typemin(Int64))
Base.typemax(::Type{P}) where {P<:Period} = P(typemax(Int64))
Base.isfinite(::AbstractTime) = true
Base.broadcastable(x::AbstractTime) = Ref(x)

"The value that a field has when a constructor is not given it."
default(::Type{P}) where {P<:Period} = P(P <: DatePeriod ? 1 : 0)
default(period::Period) = default(typeof(period))

function Base.:(==)(a::A, b::B) where {A<:Period,B<:Period}
    A === B && return value(a) == value(b)
    return exact_length(a) == exact_length(b) && (are_commensurable(A, B) || iszero(a))
end

function Base.isless(a::A, b::B) where {A<:Period,B<:Period}
    A === B && return value(a) < value(b)
    return are_commensurable(A, B) ? exact_length(a) < exact_length(b) :
                                     throw(MethodError(isless, (a, b)))
end

Base.hash(period::Period, h::UInt) = hash(exact_length(period), ~h)

Base.:+(period::Period) = period
Base.:-(period::P) where {P<:Period} = P(-value(period))
Base.abs(period::P) where {P<:Period} = P(abs(value(period)))
Base.sign(period::Period) = sign(value(period))
Base.signbit(period::Period) = signbit(value(period))
Base.:+(a::P, b::P) where {P<:Period} = P(value(a) + value(b))
Base.:-(a::P, b::P) where {P<:Period} = P(value(a) - value(b))
Base.:*(period::P, factor::Real) where {P<:Period} = P(value(period) * factor)
Base.:*(factor::Real, period::Period) = period * factor
Base.:*(factors::AbstractArray, period::Period) = factors .* period
Base.:*(period::Period, factors::AbstractArray) = period .* factors
Base.:/(period::P, divisor::Real) where {P<:Period} = P(value(period) / divisor)
Base.div(period::P, divisor::Real, mode::RoundingMode) where {P<:Period} =
    P(div(value(period), Int64(divisor), mode))
Base.rem(period::P, divisor::Real) where {P<:Period} = P(rem(value(period), Int64(divisor)))
Base.mod(period::P, divisor::Real) where {P<:Period} = P(mod(value(period), Int64(divisor)))

function on_values(f::F, a::Period, b::Period, more...) where {F}
    x, y = common(f, a, b)
    return f(value(x), value(y), more...)
end

in_common_unit(f::F, a::Period, b::Period) where {F} =
    typeof(common(f, a, b)[1])(on_values(f, a, b))

Base.:/(a::Period, b::Period) = on_values(/, a, b)
Base.div(a::Period, b::Period, mode::RoundingMode) = on_values(div, a, b, mode)
Base.rem(a::Period, b::Period) = in_common_unit(rem, a, b)
Base.mod(a::Period, b::Period) = in_common_unit(mod, a, b)
Base.gcd(a::Period, b::Period) = in_common_unit(gcd, a, b)
Base.lcm(a::Period, b::Period) = in_common_unit(lcm, a, b)

Base.:+(::AbstractTime, ::Missing) = missing
Base.:+(::Missing, ::AbstractTime) = missing
Base.:-(::AbstractTime, ::Missing) = missing
Base.:-(::Missing, ::AbstractTime) = missing

# A month is taken to be the average of the Gregorian calendar's.
const DAYS_IN_AVERAGE_MONTH = 30.436875

function in_units(::Type{U}, period::P, mode::RoundingMode) where {U,P<:Period}
    P <: OtherPeriod && return value(period) * unit_length(P) * DAYS_IN_AVERAGE_MONTH *
                               (unit_length(Day) ÷ unit_length(U))
    unit_length(P) >= unit_length(U) && return value(period) * (unit_length(P) ÷ unit_length(U))
    return div(value(period), unit_length(U) ÷ unit_length(P), mode)
end

"A period's length in nanoseconds."
tons(period::Period) = in_units(Nanosecond, period, RoundNearest)

"A period's length in milliseconds."
toms(period::Period) = in_units(Millisecond, period, RoundNearest)

"A period's length in seconds."
seconds(period::P) where {P<:Period} =
    P <: Union{Millisecond,Microsecond,Nanosecond} ?
    value(period) / (unit_length(Second) ÷ unit_length(P)) : in_units(Second, period, RoundNearest)

"The whole days in a period, or the number of a date's day, with 0001-01-01 as day 1."
days(period::Period) = in_units(Day, period, RoundToZero)

function Base.print(io::IO, period::Period)
    unit = lowercase(String(nameof(typeof(period))))
    print(io, value(period), " ", unit, abs(value(period)) == 1 ? "" : "s")
end

Base.show(io::IO, period::Period) = print(io, typeof(period), "(", value(period), ")")
Base.show(io::IO, ::PlainText, x::AbstractTime) = print(io, x)
Base.shows_its_type(::Type{<:Period}) = true
