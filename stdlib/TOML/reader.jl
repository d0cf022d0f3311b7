# The text of a TOML 1.0 document, a place in it, and the error that names that place.

"A mistake in a TOML document. It has the `line` and `column`, and `filepath` if there is one."
struct ParserError <: Exception
    msg::String
    filepath::Union{String,Nothing}
    line::Int
    column::Int
    line_text::String
end

function Base.showerror(io::IO, problem::ParserError)
    Base.print(io, "TOML Parser error:\n", something(problem.filepath, "none"), ":", problem.line,
               ":", problem.column, " error: ", problem.msg, "\n  ", problem.line_text, "\n  ",
               " "^textwidth(first(problem.line_text, problem.column - 1)), "^")
end

const Table = Dict{String,Any}

mutable struct Reader
    const text::String
    const filepath::Union{String,Nothing}
    position::Int
    # How each table or array of tables came to be, which decides what may add to it later. A table
    # that a longer header only implied has no entry, nor has an array that was written as a value.
    const origins::IdDict{Any,Symbol}
end

@noinline function fail(reader::Reader, message::String, position::Int = reader.position)
    text = reader.text
    lines = split(copy_slice(text, 1, position), '\n')
    rest = first(eachsplit(copy_slice(text, position, ncodeunits(text) + 1), '\n'))
    throw(ParserError(message, reader.filepath, length(lines), length(lines[end]) + 1,
                      rstrip(lines[end] * rest, '\r')))
end

at_end(reader::Reader) = reader.position > ncodeunits(reader.text)

# The byte that is `ahead` of the place, as a character; NUL past the end.
@inline function look(reader::Reader, ahead::Int = 0)
    i = reader.position + ahead
    return ascii_char(i <= ncodeunits(reader.text) ? codeunit(reader.text, i) : 0x00)
end

@inline accept!(reader::Reader, c::Char) = look(reader) === c && (reader.position += 1; true)

found(reader::Reader) =
    at_end(reader) ? "the end of the text" :
    look(reader) in ('\r', '\n') ? "the end of the line" : repr(reader.text[reader.position])

expect!(reader::Reader, c::Char) =
    accept!(reader, c) || fail(reader, "expected $(repr(c)), but found $(found(reader))")

# Passes the characters that `is_wanted`, and returns where they began.
@inline function skip_while!(is_wanted::F, reader::Reader) where {F}
    start = reader.position
    while is_wanted(look(reader))
        reader.position += 1
    end
    return start
end

text_from(reader::Reader, start::Int) = copy_slice(reader.text, start, reader.position)

is_blank(c::Char) = c === ' ' || c === '\t'
is_text(c::Char) = (c >= ' ' && c !== '\x7f') || c === '\t'

skip_blanks!(reader::Reader) = skip_while!(is_blank, reader)

function accept_newline!(reader::Reader)
    look(reader) === '\r' && look(reader, 1) === '\n' && (reader.position += 1)
    return accept!(reader, '\n')
end

function skip_to_line_end!(reader::Reader)
    skip_blanks!(reader)
    accept!(reader, '#') && skip_while!(is_text, reader)
end

function skip_blank_lines!(reader::Reader)
    skip_to_line_end!(reader)
    while accept_newline!(reader)
        skip_to_line_end!(reader)
    end
end
