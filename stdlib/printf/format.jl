# The Printf module's macros and format strings. A macro parses its format once, when it expands;
# conversions.jl turns each argument into text.

export @printf, @sprintf

# The flags `-`, `+`, space, `0` and `#`.
struct Flags
    aligns_left::Bool
    shows_plus::Bool
    shows_space::Bool
    fills_with_zeros::Bool
    is_alternate::Bool
end

Flags(text::String) = Flags('-' in text, '+' in text, ' ' in text, '0' in text, '#' in text)

# One `%...` of a format, with the plain text that comes before it. Being mutable, it passes through
# a dynamic call without being copied.
mutable struct Conversion
    const before::String
    const flags::Flags
    const width::Int
    const precision::Int
    const letter::Char
end

# Values of a conversion's width or precision.
const UNSPECIFIED = -1
const FROM_ARGUMENT = -2

"A parsed format string, for `Printf.format`."
struct Format
    conversions::Vector{Conversion}
    ending::String
    argument_count::Int
end

function Format(text::AbstractString)
    conversions = Conversion[]
    plain = ""
    rest = String(text)
    while (percent = findfirst(==('%'), rest)) !== nothing
        plain *= rest[1:prevind(rest, percent)]
        if startswith(rest[percent:end], "%%")
            plain *= "%"
            rest = rest[percent+2:end]
        else
            conversion, rest = read_conversion(plain, rest[percent+1:end], text)
            push!(conversions, conversion)
            plain = ""
        end
    end
    return Format(conversions, plain * rest, sum(argument_count, conversions; init = 0))
end

argument_count(conversion::Conversion) =
    1 + (conversion.width == FROM_ARGUMENT) + (conversion.precision == FROM_ARGUMENT)

# The leading characters of `text` that are in `allowed`, and the rest of it.
function split_leading(text::String, allowed::String)
    i = 1
    while i <= ncodeunits(text) && text[i] in allowed
        i += 1
    end
    return (text[1:i-1], text[i:end])
end

function read_count(text::String, default::Int)
    startswith(text, '*') && return (FROM_ARGUMENT, text[2:end])
    digits, rest = split_leading(text, "0123456789")
    return (isempty(digits) ? default : parse(Int, digits), rest)
end

# Reads what follows a `%`, and also returns what follows that.
function read_conversion(before::String, text::String, whole::AbstractString)
    flags, rest = split_leading(text, "-+ 0#")
    width, rest = read_count(rest, UNSPECIFIED)
    precision, rest = startswith(rest, '.') ? read_count(rest[2:end], 0) : (UNSPECIFIED, rest)
    _, rest = split_leading(rest, "hlLqjzt") # C's sizes, which an argument's type makes needless
    isempty(rest) && throw(ArgumentError("the format $(repr(whole)) ends inside a conversion"))
    rest[1] in "aAp" && unsupported("the conversion %$(rest[1])")
    rest[1] in "diuxXofFeEgGsc" ||
        throw(ArgumentError("$(repr(rest[1])) is not a conversion, in the format $(repr(whole))"))
    return (Conversion(before, Flags(flags), width, precision, rest[1]), rest[2:end])
end

"The arguments laid out by a `Format`: written to `io` if that is given, or else as a string."
format(io::IO, layout::Format, @nospecialize(arguments...)) = print(io, lay_out(layout, arguments))
format(layout::Format, @nospecialize(arguments...)) = lay_out(layout, arguments)

function lay_out(layout::Format, @nospecialize(arguments::Tuple))
    nfields(arguments) == layout.argument_count || throw(ArgumentError(
        "the format takes $(layout.argument_count) arguments but was given $(nfields(arguments))"))
    out = string_builder(64)
    used = 0
    for conversion in layout.conversions
        (; before, flags, width, precision, letter) = conversion
        if argument_count(conversion) > 1
            width == FROM_ARGUMENT && (width = Int(getfield(arguments, used += 1))::Int)
            precision == FROM_ARGUMENT && (precision = Int(getfield(arguments, used += 1))::Int)
            conversion = Conversion(before, flags, width, precision, letter)
        end
        write(out, before)
        write_converted(out, conversion, getfield(arguments, used += 1))
    end
    write(out, layout.ending)
    return take_string!(out)
end

"""
    @printf([io,] "format", arguments...)

Prints the arguments as C's `printf` would, with the conversions `%d %i %u %x %X %o %f %e %E %g %G
%s %c %%`, the flags `- + 0 #` and space, a width and a precision.
"""
macro printf(arguments...)
    skipped = !isempty(arguments) && arguments[1] isa String ? 0 : 1
    length(arguments) > skipped && arguments[skipped+1] isa String ||
        throw(ArgumentError("@printf needs a literal format string, first or after the stream"))
    io = skipped == 0 ? :stdout : esc(arguments[1])
    values = map(esc, arguments[skipped+2:end])
    return Expr(:call, format, io, Format(arguments[skipped+1]), values...)
end

"Like `@printf`, but returns the text."
macro sprintf(text, arguments...)
    text isa String || throw(ArgumentError("@sprintf needs a literal format string"))
    return Expr(:call, format, Format(text), map(esc, arguments)...)
end
