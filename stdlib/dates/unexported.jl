# Names that Julia's Dates neither exports nor documents, but on which packages rely. With them a
# package reads a `DateFormat` and parses by it in its own way.

abstract type AbstractDateToken end

# A run of the code `C`.
struct DatePart{C} <: AbstractDateToken
    width::Int
    fixed::Bool
end

# Literal text of `N` characters.
struct Delim{T,N} <: AbstractDateToken
    d::T
end

function token_of(directive::Directive)
    text = directive.text
    directive.code == LITERAL ||
        return DatePart{directive.code}(width(directive), directive.is_fixed)
    return length(text) == 1 ? Delim{Char,1}(text[1]) : Delim{String,length(text)}(text)
end

@inline Base.getproperty(form::DateFormat, name::Symbol) =
    name === :tokens ? Tuple(map(token_of, getfield(form, :directives))) : getfield(form, name)

# Stands for a day's name, which is read but sets no field.
struct DayOfWeekToken end

# The field that each code sets.
const CONVERSION_SPECIFIERS = Dict{Char,Type}(zip(FORMAT_CODES, (Year, Year, Month, Month, Month,
    Day, DayOfWeekToken, DayOfWeekToken, Hour, Hour, Minute, Second, Millisecond, AMPM)))

# The number of a name, in either case, or 0.
function number_among(names::Vector{String}, name::AbstractString)
    return something(findfirst(known -> lowercase(known) == lowercase(name), names), 0)
end
monthname_to_value(name::AbstractString, locale::DateLocale) = number_among(locale.months, name)
monthabbr_to_value(name::AbstractString, locale::DateLocale) =
    number_among(locale.months_abbr, name)
dayname_to_value(name::AbstractString, locale::DateLocale) = number_among(locale.days_of_week, name)
dayabbr_to_value(name::AbstractString, locale::DateLocale) =
    number_among(locale.days_of_week_abbr, name)

adjusthour(h::Int64, half::AMPM) = hour_of_day(h, half)
