# Reading strings, numbers, dates and times.

is_triple(reader::Reader, mark::Char) =
    look(reader) === look(reader, 1) === look(reader, 2) === mark

# Between `"` marks a backslash escapes, and between `'` marks it does not.
function read_string!(reader::Reader, may_span_lines::Bool)
    opening, mark = reader.position, look(reader)
    is_long = may_span_lines && is_triple(reader, mark)
    reader.position += is_long ? 3 : 1
    is_long && accept_newline!(reader)
    out = nothing
    while true
        start = skip_while!(c -> is_text(c) && c !== mark && (c !== '\\' || mark === '\''), reader)
        piece = text_from(reader, start)
        if is_long ? is_triple(reader, mark) && look(reader, 3) !== mark : look(reader) === mark
            reader.position += is_long ? 3 : 1
            return out === nothing ? piece : (write(out, piece); take_string!(out))
        end
        out === nothing && (out = string_builder())
        write(out, piece)
        if accept!(reader, mark)
            write(out, mark)
        elseif accept!(reader, '\\')
            read_escape!(out, reader, is_long)
        elseif is_long && accept_newline!(reader)
            write(out, '\n')
        elseif at_end(reader) || look(reader) in ('\r', '\n')
            fail(reader, "this string has no closing quote", opening)
        else
            fail(reader, "a string cannot hold $(found(reader)) unless it is escaped")
        end
    end
end

const ESCAPE_LETTERS = "btnfr\"\\"
const ESCAPED = "\b\t\n\f\r\"\\"

function read_escape!(out::IOBuffer, reader::Reader, is_long::Bool)
    backslash, letter = reader.position - 1, look(reader)
    if letter in ESCAPE_LETTERS
        reader.position += 1
        write(out, ESCAPED[findfirst(letter, ESCAPE_LETTERS)])
    elseif accept!(reader, 'u') || accept!(reader, 'U')
        code = read_digits!(reader, letter === 'u' ? 4 : 8, 16)
        isvalid(Char, code) || fail(reader, "this escape is no Unicode character", backslash)
        write(out, Char(code))
    else
        skip_blanks!(reader)
        is_long && accept_newline!(reader) || fail(reader, "invalid escape", backslash)
        skip_while!(c -> is_blank(c) || c === '\r' || c === '\n', reader)
    end
end

is_digit(c::Char, base::Int) = digit_value(lead_byte(c), base) < base

function read_digits!(reader::Reader, count::Int, base::Int = 10)
    number = 0
    for _ in 1:count
        is_digit(look(reader), base) || fail(reader, "expected a digit, but found $(found(reader))")
        number = number * base + digit_value(lead_byte(look(reader)), base)
        reader.position += 1
    end
    return number
end

# One digit or more, with single underscores between them.
function skip_digits!(reader::Reader, base::Int = 10)
    while true
        read_digits!(reader, 1, base)
        skip_while!(c -> is_digit(c, base), reader)
        accept!(reader, '_') || return
    end
end

function digits_from(reader::Reader, start::Int)
    text = text_from(reader, start)
    return '_' in text ? filter(!=('_'), text) : text
end

function narrowest_integer(::Type{T}, digits::String, base::Int) where {T}
    number = Base.tryparse(T, digits; base)
    return number === nothing ? narrowest_integer(widen(T), digits, base) : number
end

function read_number!(reader::Reader)
    start, prefix = reader.position, look(reader, 1)
    if look(reader) === '0' && (prefix === 'x' || prefix === 'o' || prefix === 'b')
        base = prefix === 'x' ? 16 : prefix === 'o' ? 8 : 2
        reader.position += 2
        skip_digits!(reader, base)
        return narrowest_integer(UInt64, digits_from(reader, start + 2), base)
    end
    accept!(reader, '-') || accept!(reader, '+')
    (accept_word!(reader, "inf") || accept_word!(reader, "nan")) &&
        return Base.parse(Float64, text_from(reader, start))
    look(reader) === '0' && (isdigit(look(reader, 1)) || look(reader, 1) === '_') &&
        fail(reader, "a number cannot start with a zero")
    skip_digits!(reader)
    integer_end = reader.position
    accept!(reader, '.') && skip_digits!(reader)
    if accept!(reader, 'e') || accept!(reader, 'E')
        accept!(reader, '-') || accept!(reader, '+')
        skip_digits!(reader)
    end
    digits = digits_from(reader, start)
    reader.position == integer_end && return narrowest_integer(Int64, digits, 10)
    number = Base.tryparse(Float64, digits)
    return number === nothing ? fail(reader, "$digits is out of range", start) : number
end

function accept_word!(reader::Reader, word::String)
    for i in 1:ncodeunits(word)
        lead_byte(look(reader, i - 1)) == codeunit(word, i) || return false
    end
    reader.position += ncodeunits(word)
    return true
end

starts_date(reader::Reader) = look(reader, 4) === '-' && all(i -> isdigit(look(reader, i)), 0:3)
starts_time(reader::Reader) = look(reader, 2) === ':' && isdigit(look(reader, 1))

read_field!(reader::Reader, separator::Char) = (expect!(reader, separator); read_digits!(reader, 2))

function validated(reader::Reader, start::Int, ::Type{T}, fields::Int...) where {T}
    problem = Dates.validargs(T, fields...)
    return problem === nothing ? T(fields...) : fail(reader, problem.msg, start)
end

# Digits past the millisecond are dropped, as the format allows.
function read_time!(reader::Reader)
    start, milliseconds = reader.position, 0
    clock = (read_digits!(reader, 2), read_field!(reader, ':'), read_field!(reader, ':'))
    if accept!(reader, '.')
        for scale in (100, 10, 1)
            scale == 100 || isdigit(look(reader)) || break
            milliseconds += scale * read_digits!(reader, 1)
        end
        skip_while!(isdigit, reader)
    end
    return validated(reader, start, Dates.Time, clock..., milliseconds, 0, 0)
end

# A time with an offset becomes the same moment in UTC.
function read_date!(reader::Reader)
    date = validated(reader, reader.position, Dates.Date, read_digits!(reader, 4),
                     read_field!(reader, '-'), read_field!(reader, '-'))
    look(reader) in ('T', 't', ' ') && isdigit(look(reader, 1)) || return date
    reader.position += 1
    moment, sign = Dates.DateTime(date, read_time!(reader)), look(reader)
    accept!(reader, '+') || accept!(reader, '-') ||
        (accept!(reader, 'Z') || accept!(reader, 'z'); return moment)
    offset = validated(reader, reader.position, Dates.Time, read_digits!(reader, 2),
                       read_field!(reader, ':'), 0, 0, 0, 0).instant
    return sign === '+' ? moment - offset : moment + offset
end
