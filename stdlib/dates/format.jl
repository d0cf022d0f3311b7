# Date formats, and writing dates and times as text.

export DateFormat, @dateformat_str, ISODateFormat, ISODateTimeFormat, ISOTimeFormat, RFC1123Format

const FORMAT_CODES = "yYmuUdeEHIMSsp"
const LITERAL = '\0'

# A run of one code, such as `yyyy`, or of literal text. A field that another follows at once has a
# fixed width, since nothing else would show where it ends.
struct Directive
    code::Char
    text::String
    is_fixed::Bool
end

width(directive::Directive) = ncodeunits(directive.text)

"""
    DateFormat(pattern, [locale])

How to read and write dates. Repeating a code pads its field, and `\\` makes a code literal.

| Code | Field | Code | Field |
|---|---|---|---|
| `y`, `Y` | year; `y` keeps only its last digits | `H`, `I` | hour of 24, of 12 |
| `m`, `u`, `U` | month: 1, Jan, January | `M`, `S` | minute, second |
| `d` | day of the month | `s` | fraction of a second |
| `e`, `E` | day of the week: Tue, Tuesday | `p` | AM or PM |
"""
struct DateFormat{Pattern,Tokens<:Tuple}  # packages read these; the library does not
    directives::Vector{Directive}
    locale::DateLocale

    function DateFormat(pattern::AbstractString, locale = ENGLISH)
        directives = directives_of(String(pattern))
        Tokens = NTuple{length(directives),AbstractDateToken}
        return new{Symbol(pattern),Tokens}(directives, locale_of(locale))
    end
end

function directives_of(pattern::String)
    directives, is_escaped = Directive[], false
    for c in pattern
        !is_escaped && c == '\\' && (is_escaped = true; continue)
        code, is_escaped = !is_escaped && c in FORMAT_CODES ? c : LITERAL, false
        if !isempty(directives) && directives[end].code == code
            directives[end] = Directive(code, directives[end].text * c, false)
            continue
        elseif !isempty(directives) && code != LITERAL
            directives[end] = Directive(directives[end].code, directives[end].text, true)
        end
        push!(directives, Directive(code, string(c), false))
    end
    return directives
end

"`dateformat\"yyyy-mm-dd\"` is a `DateFormat` that is made only once."
macro dateformat_str(pattern)
    return DateFormat(pattern)
end

Base.broadcastable(form::DateFormat) = Ref(form)

function Base.show(io::IO, form::DateFormat)
    print(io, "dateformat\"")
    for directive in form.directives, c in directive.text
        print(io, directive.code == LITERAL && (c in FORMAT_CODES || c == 'T') ? "\\" : "", c)
    end
    print(io, '"')
end

const ISODateFormat = DateFormat("yyyy-mm-dd")
const ISODateTimeFormat = DateFormat("yyyy-mm-ddTHH:MM:SS.s")
const ISOTimeFormat = DateFormat("HH:MM:SS.s")
const RFC1123Format = DateFormat("e, dd u yyyy HH:MM:SS")

default_format(::Type{Date}) = ISODateFormat
default_format(::Type{DateTime}) = ISODateTimeFormat
default_format(::Type{Time}) = ISOTimeFormat

function write_padded(io::IO, number::Int64, width::Int)
    number < 0 && return (write(io, 0x2d); write_padded(io, -number, width))
    rest, digit = divrem(number, 10)
    (rest > 0 || width > 1) && write_padded(io, rest, width - 1)
    write(io, 0x30 + digit % UInt8)
    return nothing
end

# `count` parts in 10^`digits`, with no zeros at the end beyond `width`.
function write_fraction(io::IO, count::Int64, digits::Int, width::Int)
    while digits > width && count % 10 == 0
        count, digits = count ÷ 10, digits - 1
    end
    write_padded(io, count, digits)
    width > digits && write_padded(io, 0, width - digits)
    return nothing
end

function write_date_field(io::IO, x::Dated, code::Char, width::Int, locale::DateLocale)
    code == 'y' ? write_padded(io, abs(year(x)) % 10^min(width, 18), width) :
    code == 'Y' ? write_padded(io, year(x), width) :
    code == 'm' ? write_padded(io, month(x), width) :
    code == 'd' ? write_padded(io, day(x), width) :
    code == 'u' ? print(io, locale.months_abbr[month(x)]) :
    code == 'U' ? print(io, locale.months[month(x)]) :
    print(io, (code == 'e' ? locale.days_of_week_abbr : locale.days_of_week)[dayofweek(x)])
end

function write_time_field(io::IO, x::Timed, code::Char, width::Int)
    code == 'H' ? write_padded(io, hour(x), width) :
    code == 'I' ? write_padded(io, mod1(hour(x), 12), width) :
    code == 'M' ? write_padded(io, minute(x), width) :
    code == 'S' ? write_padded(io, second(x), width) :
    code == 's' ? write_fraction(io, millisecond(x), 3, width) :
    print(io, hour(x) < 12 ? "AM" : "PM")
end

is_time_code(code::Char) =
    code == 'H' || code == 'I' || code == 'M' || code == 'S' || code == 's' || code == 'p'

"""
    format([io], x, pattern; locale = "english")

A date or time as text, laid out by a `DateFormat` or by a string that describes one.
"""
format(io::IO, x::TimeType, form::DateFormat) =
    write_directives(io, x, form.directives, form.locale)

function write_directives(io::IO, x::TimeType, directives::Vector{Directive}, locale::DateLocale)
    for directive in directives
        code = directive.code
        if code == LITERAL
            write(io, directive.text)
        elseif is_time_code(code)
            x isa Date && throw(MethodError(hour, (x,)))
            write_time_field(io, x, code, width(directive))
        else
            x isa Time && throw(MethodError(yearmonthday, (x,)))
            write_date_field(io, x, code, width(directive), locale)
        end
    end
end

function format(x::TimeType, form::DateFormat)
    io = string_builder(24)
    format(io, x, form)
    return take_string!(io)
end

format(x::TimeType, pattern::AbstractString; locale = ENGLISH) =
    format(x, DateFormat(pattern, locale))::String

function write_fields(io::IO, (a, b, c)::NTuple{3,Int64}, first_width::Int, separator::Char)
    write_padded(io, a, first_width)
    write(io, separator)
    write_padded(io, b, 2)
    write(io, separator)
    write_padded(io, c, 2)
end

Base.print(io::IO, date::Date) = write_fields(io, yearmonthday(date), 4, '-')

function write_clock(io::IO, time::Time, fraction_width::Int)
    write_fields(io, (hour(time), minute(time), second(time)), 2, ':')
    fraction = value(time) % unit_length(Second)
    fraction == 0 || (write(io, '.'); write_fraction(io, fraction, 9, fraction_width))
    return nothing
end

Base.print(io::IO, time::Time) = write_clock(io, time, 1)
Base.print(io::IO, x::DateTime) = (print(io, Date(x)); write(io, 'T'); write_clock(io, Time(x), 3))

Base.show(io::IO, x::TimeType) = print(io, typeof(x), "(\"", x, "\")")

Base.shows_its_type(::Type{T}) where {T<:TimeType} = T !== Time

function Base.show(io::IO, time::Time)
    fields = Int64[value(unit(time)) for unit in units_of(Time)]
    print(io, Time, "(", join(fields[1:something(findlast(!iszero, fields), 1)], ", "), ")")
end
