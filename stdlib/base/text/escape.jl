# Escape sequences: how `show` writes strings and characters, and how to read them back.

export escape_string, unescape_string

# The control characters that have a letter, and their letters.
const NAMED_CONTROLS = "\a\b\t\n\v\f\r\e"
const CONTROL_LETTERS = "abtnvfre"

# Whether `s` is all printable ASCII, with nothing that a string literal must escape.
is_plain_text(s::AbstractString) =
    s isa Utf8String &&
    GC.@preserve s ccall(:vitrolib_is_plain_text, Bool, (Ptr{UInt8}, Int),
                         pointer(s), ncodeunits(s))

function show(io::IO, s::AbstractString)
    write(io, 0x22)
    is_plain_text(s) ? write(io, s) : escape_string(io, s, "\"\$")
    write(io, 0x22)
    return
end

# Under `:limit`, a long string loses its middle, to fit seven lines, or one inside a container.
function show(io::IO, ::PlainText, s::AbstractString)
    get(io, :limit, false) === true || return show(io, s)
    s isa Utf8String || return show(io, PlainText(), String(s))
    columns = max(20, displaysize(io)[2]) * (haskey(io, :typeinfo) ? 1 : 7)
    textwidth(s) + 2 > columns || return show(io, s)
    room = max(0, columns - textwidth("\"\" ⋯  bytes ⋯ \"\"") - ndigits(ncodeunits(s)))
    stop = 1 + bytes_in_columns(s, cld(room, 2))
    start = ncodeunits(s) + 1 - bytes_in_columns(reverse(s), fld(room, 2))
    show(io, byte_slice(s, 1, stop))
    print(io, " ⋯ ", start - stop, " bytes ⋯ ")
    show(io, byte_slice(s, start, ncodeunits(s) + 1))
end

# How many of the first bytes of `s` fit in so many columns.
function bytes_in_columns(s::AbstractString, columns::Int)
    count = 0
    for c in s
        (columns -= textwidth(c)) >= 0 || break
        count += ncodeunits(c)
    end
    return count
end

function show(io::IO, c::Char)
    write(io, 0x27)
    c === '\'' ? write(io, "\\'") : write_escaped(io, c, ' ')
    write(io, 0x27)
    return
end

"""
    escape_string([io,] s[, esc]; keep = ())

Escapes backslashes, unprintable characters and those in `esc`, except for those in `keep`. Without
`io`, returns the result, and `esc` is a double quote unless given.
"""
function escape_string(io::IO, s::AbstractString, esc = ""; keep = ())
    s isa Utf8String || return escape_string(io, String(s), esc; keep)
    i = 1
    for c in s
        i += ncodeunits(c)
        if c in esc
            write(io, '\\', c)
        elseif c in keep
            write(io, c)
        else
            write_escaped(io, c, has_byte(s, i) ? s[i] : ' ')
        end
    end
    return
end
escape_string(s::AbstractString, esc = "\""; keep = ()) =
    sprint(io -> escape_string(io, s, esc; keep))

# A numeric escape is padded to its full length if the character `following` would extend it.
function write_escaped(io::IO, c::Char, following::Char)
    c === '\\' && return print(io, "\\\\")
    (' ' <= c <= '~' && ncodeunits(c) == 1 || isprint(c)) && return print(io, c)
    c === '\0' && !('0' <= following <= '7') && return print(io, "\\0")
    named = findfirst(c, NAMED_CONTROLS)
    named === nothing || return print(io, '\\', CONTROL_LETTERS[named])
    code = code_or_negative(c)
    if code < 0x80  # ASCII, or malformed
        for byte in codeunits(string(c))
            print(io, "\\x", string(byte; base = 16, pad = 2))
        end
    else
        prefix, digits = code <= 0xffff ? ("\\u", 4) : ("\\U", 8)
        print(io, prefix, string(code; base = 16, pad = isxdigit(following) ? digits : 1))
    end
    return
end

# `prefix"text"`. Such a literal doubles backslashes only before a quote, its last one included.
function raw_literal(prefix::AbstractString, text::AbstractString)
    io = string_builder()
    print(io, prefix, '"')
    backslashes = 0
    for c in text
        c === '"' && print(io, '\\'^(backslashes + 1))
        print(io, c)
        backslashes = c === '\\' ? backslashes + 1 : 0
    end
    print(io, '\\'^backslashes, '"')
    return take_string!(io)
end

"Replaces the escapes in `s` by what they stand for, except those of characters in `keep`."
unescape_string(s::AbstractString, keep = ()) = sprint(unescape_string, s, keep)

function unescape_string(io::IO, s::AbstractString, keep = ())
    s isa Utf8String || return unescape_string(io, String(s), keep)
    i = 1
    while has_byte(s, i)
        c, i = iterate(s, i)
        if c !== '\\' || !has_byte(s, i)
            write(io, c)
        elseif s[i] in keep
            write(io, c, s[i])
            i = nextind(s, i)
        else
            i = write_unescaped(io, s, i)
        end
    end
    return
end

# Writes what the escape at `i`, just after its backslash, stands for. Returns the index past it.
function write_unescaped(io::IO, s::AbstractString, i::Int)
    c = s[i]
    if c === 'x' || c === 'u' || c === 'U'
        code, stop = read_escape_digits(s, i + 1, 16, c === 'x' ? 2 : c === 'u' ? 4 : 8)
        stop > i + 1 && code <= 0x10ffff || throw(ArgumentError("invalid \\$c escape sequence"))
        c === 'x' ? write(io, UInt8(code)) : write(io, Char(code))
        return stop
    elseif '0' <= c <= '7'
        code, stop = read_escape_digits(s, i, 8, 3)
        code <= 0xff || throw(ArgumentError("octal escape sequence out of range"))
        write(io, UInt8(code))
        return stop
    end
    named = findfirst(c, CONTROL_LETTERS)
    named !== nothing || c in "\\\"" || throw(ArgumentError("invalid escape sequence \\$c"))
    write(io, named === nothing ? c : NAMED_CONTROLS[named])
    return i + 1
end

function read_escape_digits(s::AbstractString, start::Int, base::Int, most::Int)
    code, i = 0, start
    while i < start + most && has_byte(s, i) && (base == 16 ? isxdigit(s[i]) : '0' <= s[i] <= '7')
        code = code * base + parse(Int, s[i]; base)
        i += 1
    end
    return (code, i)
end
