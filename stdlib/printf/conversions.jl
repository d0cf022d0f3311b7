# One argument as the text that its `%` conversion asks for.

function converted(conversion::Conversion, x)
    letter = conversion.letter
    letter == 's' && return text_field(conversion, '#' in conversion.flags ? repr(x) : string(x))
    letter == 'c' && return padded(conversion, string(x isa AbstractString ? first(x) : Char(x)))
    letter in "fFeEgG" && return float_field(conversion, Float64(x))
    return integer_field(conversion, x)
end

# Widths count the columns that text takes on a terminal.
function padded(conversion::Conversion, text::String)
    missing_width = conversion.width > 0 ? conversion.width - textwidth(text) : 0
    missing_width > 0 || return text
    return '-' in conversion.flags ? text * " "^missing_width : " "^missing_width * text
end

function text_field(conversion::Conversion, text::String)
    conversion.precision < 0 && return padded(conversion, text)
    room = conversion.precision
    for (i, c) in pairs(text)
        room -= textwidth(c)
        room < 0 && return padded(conversion, text[1:prevind(text, i)])
    end
    return padded(conversion, text)
end

sign_text(conversion::Conversion, negative::Bool) =
    negative ? "-" : '+' in conversion.flags ? "+" : ' ' in conversion.flags ? " " : ""

# A number's sign and base prefix, then its digits; zeros that fill the width go between them.
function number_field(conversion::Conversion, prefix::String, digits::String, may_fill::Bool)
    fills = may_fill && '0' in conversion.flags && !('-' in conversion.flags)
    count = fills ? max(conversion.width - ncodeunits(prefix) - ncodeunits(digits), 0) : 0
    return padded(conversion, string(prefix, "0"^count, digits))
end

function integer_field(conversion::Conversion, n::Integer)
    letter = conversion.letter
    base = letter == 'o' ? 8 : letter in "xX" ? 16 : 10
    digits = string(magnitude(+n); base, pad = max(conversion.precision, 1))
    marker = base == 10 || !('#' in conversion.flags) ? "" : base == 8 ? "0" : string('0', letter)
    return number_field(conversion, sign_text(conversion, n < 0) * marker,
                        letter == 'X' ? uppercase(digits) : digits, conversion.precision < 0)
end
integer_field(conversion::Conversion, x::Rational) = integer_field(conversion, Integer(x))
integer_field(conversion::Conversion, x::AbstractFloat) =
    float_field(Conversion("", conversion.flags, conversion.width, 0, 'f'), Float64(x))

function float_field(conversion::Conversion, x::Float64)
    sign = sign_text(conversion, signbit(x) && !isnan(x))
    isfinite(x) || return number_field(conversion, sign, isnan(x) ? "NaN" : "Inf", false)
    letter = conversion.letter
    precision = conversion.precision < 0 ? 6 : conversion.precision
    keeps_point = '#' in conversion.flags
    digits = letter in "gG" ? general_digits(abs(x), max(precision, 1), keeps_point) :
             rounded_digits(abs(x), letter in "fF", precision)
    if keeps_point && !('.' in digits)
        digits = 'e' in digits ? replace(digits, "e" => ".e") : digits * "."
    end
    return number_field(conversion, sign, letter in "EG" ? uppercase(digits) : digits, true)
end

rounded_digits(x::Float64, fixed::Bool, precision::Int) =
    ccall(:vitrolib_float_with_precision, String, (Float64, Bool, Int32), x, fixed, precision)

# `%g`: `count` significant digits, with an exponent only if the number is large or small.
function general_digits(x::Float64, count::Int, keeps_zeros::Bool)
    scientific = rounded_digits(x, false, count)
    power = parse(Int, scientific[count+4:end]) # after "d.", the other digits and "e"
    fixed = -4 <= power < count
    text = rounded_digits(x, fixed, fixed ? count - 1 - power : count - 1)
    (keeps_zeros || !('.' in text)) && return text
    stop = fixed ? ncodeunits(text) : count + 1
    return string(chopsuffix(rstrip(text[1:stop], '0'), "."), text[stop+1:end])
end
