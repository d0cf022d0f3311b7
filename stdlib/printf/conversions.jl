# Writing one argument as its `%` conversion asks.

function write_converted(out::IOBuffer, conversion::Conversion, x)
    letter = conversion.letter
    if letter == 's'
        write_text(out, conversion, conversion.flags.is_alternate ? marked_text(x) : string(x))
    elseif letter == 'c'
        write_field(out, conversion, "", string(x isa AbstractString ? first(x) : Char(x)), false)
    elseif 'e' <= lowercase(letter) <= 'g'
        write_float(out, conversion, tofloat(x))
    else
        write_integer(out, conversion, x)
    end
    return
end

# What `%#s` writes.
marked_text(x) = x isa AbstractString ? string('"', x, '"') : x isa Symbol ? repr(x) : string(x)

# A number's sign and base are its `prefix`, and zeros that fill the width go after that. Widths
# count the columns that text takes on a terminal.
function write_field(out::IOBuffer, conversion::Conversion, prefix::String, text::AbstractString,
                     may_fill::Bool)
    (; flags, width) = conversion
    lacking = width > 0 ? width - ncodeunits(prefix) - textwidth(text) : 0
    fills = may_fill && flags.fills_with_zeros && !flags.aligns_left
    fills || flags.aligns_left || write_padding(out, ' ', lacking)
    isempty(prefix) || write(out, prefix)
    fills && write_padding(out, '0', lacking)
    write(out, text)
    flags.aligns_left && write_padding(out, ' ', lacking)
    return
end

@noinline write_padding(out::IOBuffer, c::Char, count::Int) =
    count > 8 ? write(out, c^count) : foreach(_ -> write(out, c), 1:count)

function write_text(out::IOBuffer, conversion::Conversion, text::AbstractString)
    room = conversion.precision
    shown = room < 0 ? String(text) : copy_slice(text, 1, 1 + bytes_in_columns(text, room))
    write_field(out, conversion, "", shown, false)
end

sign_text(flags::Flags, negative::Bool) =
    negative ? "-" : flags.shows_plus ? "+" : flags.shows_space ? " " : ""

function write_integer(out::IOBuffer, conversion::Conversion, n::Integer)
    (; flags, precision, letter) = conversion
    base = letter == 'o' ? 8 : lowercase(letter) == 'x' ? 16 : 10
    digits = string(magnitude(+n); base, pad = max(precision, 1))
    prefix = sign_text(flags, n < 0)
    flags.is_alternate && base != 10 && (prefix *= base == 8 ? "0" : string('0', letter))
    write_field(out, conversion, prefix, letter == 'X' ? uppercase(digits) : digits, precision < 0)
end
write_integer(out::IOBuffer, conversion::Conversion, x::Rational) =
    write_integer(out, conversion, Integer(x))
function write_integer(out::IOBuffer, conversion::Conversion, x::AbstractFloat)
    (; flags, width, precision) = conversion
    write_float(out, Conversion("", flags, width, 0, 'f'), tofloat(x), precision <= 0)
end

# The float to print for `x`. A package may add a method.
tofloat(x) = Float64(x)
tofloat(x::BigFloat) = x

function write_float(out::IOBuffer, conversion::Conversion, x::AbstractFloat, may_fill::Bool = true)
    (; flags, letter) = conversion
    sign = sign_text(flags, signbit(x) && !isnan(x))
    isfinite(x) || return write_field(out, conversion, sign, isnan(x) ? "NaN" : "Inf", false)
    precision = conversion.precision < 0 ? 6 : conversion.precision
    style = lowercase(letter)
    digits = style == 'g' ? general_digits(abs(x), max(precision, 1), flags.is_alternate) :
             rounded_digits(abs(x), style == 'f', precision)
    if flags.is_alternate && !('.' in digits)
        digits = 'e' in digits ? replace(digits, "e" => ".e") : digits * "."
    end
    write_field(out, conversion, sign, letter == style ? digits : uppercase(digits), may_fill)
end

# `%g`: `count` significant digits, with an exponent only if the number is large or small.
function general_digits(x::AbstractFloat, count::Int, keeps_zeros::Bool)
    scientific = rounded_digits(x, false, count)
    power = parse(Int, scientific[count+4:end]) # after "d.", the other digits and "e"
    fixed = -4 <= power < count
    text = rounded_digits(x, fixed, fixed ? count - 1 - power : count - 1)
    (keeps_zeros || !('.' in text)) && return text
    stop = fixed ? ncodeunits(text) : count + 1
    return string(chopsuffix(rstrip(text[1:stop], '0'), "."), text[stop+1:end])
end
