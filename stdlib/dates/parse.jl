# Reading dates and times. The text may end after any field, and the rest then take their defaults.
#
# Each reader takes a position, and gives a value and the position after it: 0 if nothing fits.

const Text = Union{String,SubString{String}}
const NO_MATCH = (0, 0)
const MOST_DIGITS = 18

@inline function read_number(text::Text, start::Int, fewest::Int, most::Int)
    number, at, stop = 0, start, min(ncodeunits(text), start + most - 1)
    while at <= stop
        digit = codeunit(text, at) - 0x30
        digit < 10 || break
        number, at = 10number + digit, at + 1
    end
    return at - start < fewest ? NO_MATCH : (number, at)
end

@inline read_number(text::Text, start::Int, directive::Directive) =
    directive.is_fixed ? read_number(text, start, width(directive), width(directive)) :
                         read_number(text, start, 1, MOST_DIGITS)

function read_year(text::Text, start::Int, directive::Directive)
    sign = Char(codeunit(text, start))
    number, at = read_number(text, start + (sign == '-' || sign == '+'), directive)
    return (sign == '-' ? -number : number, at)
end

# Digits past the third must be zeros.
function read_milliseconds(text::Text, start::Int, directive::Directive)
    number, at = read_number(text, start, directive)
    digits = at - start
    at == 0 || digits > 3 || return (number * 10^(3 - digits), at)
    return at == 0 || number % 10^(digits - 3) != 0 ? NO_MATCH : (number ÷ 10^(digits - 3), at)
end

# The longest of the names that is there, in either case, by its number.
function read_name(text::Text, start::Int, names::Vector{String})
    best = NO_MATCH
    for (number, name) in enumerate(names)
        at = after_name(text, start, name)
        at > max(best[2], start) && (best = (number, at))
    end
    return best
end

@inline function after_name(text::Text, at::Int, name::String)
    for c in name
        next = iterate(text, at)
        next !== nothing && is_same_letter(next[1], c) || return 0
        at = next[2]
    end
    return at
end

@inline is_same_letter(a::Char, b::Char) =
    isascii(a) && isascii(b) ? lead_byte(a) | 0x20 == lead_byte(b) | 0x20 :
                               isvalid(a) && lowercase(a) == lowercase(b)

@inline function read_literal(text::Text, start::Int, literal::String)
    after = start + ncodeunits(literal)
    after - 1 <= ncodeunits(text) || return NO_MATCH
    for i in 1:ncodeunits(literal)
        codeunit(text, start + i - 1) == codeunit(literal, i) || return NO_MATCH
    end
    return (0, after)
end

const HALF_NAMES = ["AM", "PM"]

names_for(code::Char, locale::DateLocale) =
    code == 'u' ? locale.months_abbr : code == 'U' ? locale.months :
    code == 'e' ? locale.days_of_week_abbr : code == 'E' ? locale.days_of_week : HALF_NAMES

# Year, month, day, hour, minute, second, millisecond, and 1 for AM or 2 for PM.
const Fields = NTuple{8,Int64}

# What stopped the reading: a directive that does not fit, or with none, text that is left over.
struct Mismatch
    directive::Int
    position::Int
end

function read_fields(text::Text, directives::Vector{Directive}, locale::DateLocale)
    y, m, d, h, mi, s, ms, half, at = 1, 1, 1, 0, 0, 0, 0, 0, 1
    for (i, directive) in enumerate(directives)
        at > ncodeunits(text) && break
        code, start = directive.code, at
        code == LITERAL ? ((_, at) = read_literal(text, at, directive.text)) :
        code == 'y' || code == 'Y' ? ((y, at) = read_year(text, at, directive)) :
        code == 'm' ? ((m, at) = read_number(text, at, directive)) :
        code == 'd' ? ((d, at) = read_number(text, at, directive)) :
        code == 'H' || code == 'I' ? ((h, at) = read_number(text, at, directive)) :
        code == 'M' ? ((mi, at) = read_number(text, at, directive)) :
        code == 'S' ? ((s, at) = read_number(text, at, directive)) :
        code == 's' ? ((ms, at) = read_milliseconds(text, at, directive)) : begin
            number, at = read_name(text, at, names_for(code, locale))
            code == 'p' ? (half = number) : (code == 'u' || code == 'U') && (m = number)
        end
        at == 0 && return Mismatch(i, start)
    end
    return at > ncodeunits(text) > 0 ? (y, m, d, h, mi, s, ms, half) : Mismatch(0, at)
end

read_fields(text::AbstractString, form::DateFormat) =
    read_fields(text isa Text ? text : String(text), form.directives, form.locale)

function arguments_for(::Type{T}, (y, m, d, h, mi, s, ms, half)::Fields) where {T}
    which = half == 0 ? TWENTYFOURHOUR : half == 1 ? AM : PM
    return T === Date ? (y, m, d) : T === Time ? (h, mi, s, ms, 0, 0, which) :
                                                 (y, m, d, h, mi, s, ms, which)
end

@noinline function parse_error(text::AbstractString, form::DateFormat, mismatch::Mismatch)
    isempty(text) && return ArgumentError("Cannot parse an empty string as a Date or Time")
    form === ISODateTimeFormat && return ArgumentError("Invalid DateTime string")
    mismatch.directive == 0 &&
        return ArgumentError("Found extra characters at the end of date time string")
    directive = form.directives[mismatch.directive]
    kind = directive.code == LITERAL ? "Delim" : "DatePart"
    return ArgumentError("Unable to parse date time. Expected directive $kind($(directive.text)) " *
                         "at char $(mismatch.position)")
end

function Base.parse(::Type{T}, text::AbstractString,
                    form::DateFormat = default_format(T)) where {T<:TimeType}
    fields = read_fields(text, form)
    fields isa Mismatch && throw(parse_error(text, form, fields))
    return T(arguments_for(T, fields)...)
end

function Base.tryparse(::Type{T}, text::AbstractString,
                       form::DateFormat = default_format(T)) where {T<:TimeType}
    fields = read_fields(text, form)
    fields isa Mismatch && return nothing
    arguments = arguments_for(T, fields)
    return validargs(T, arguments...) === nothing ? T(arguments...) : nothing
end

(::Type{T})(text::AbstractString, form::DateFormat = default_format(T)) where {T<:TimeType} =
    parse(T, text, form)
(::Type{T})(text::AbstractString, pattern::AbstractString; locale = ENGLISH) where {T<:TimeType} =
    parse(T, text, DateFormat(pattern, locale))::T
