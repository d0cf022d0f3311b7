# Cutting delimited text into cells. A cell is a range of bytes, so nothing is copied yet.

# The delimiter that stands for any run of spaces and tabs.
const BLANKS = reinterpret(Char, 0xffffffff)

struct Dialect
    delimiter::Char
    end_of_line::Char
    has_quotes::Bool
    skips_blank_lines::Bool
    comment::Union{Char,Nothing}
end

# The bytes from `start` up to `after`, inside any quotes.
struct Cell
    start::Int
    after::Int
end

# Row `i` holds the cells after `row_ends[i]`, up to `row_ends[i+1]`.
struct Table
    text::String
    cells::Vector{Cell}
    row_ends::Vector{Int}
    dialect::Dialect
end

@inline function is_at(text::String, i::Int, c::Char)
    i <= ncodeunits(text) && codeunit(text, i) == lead_byte(c) || return false
    return isascii(c) || (isvalid(text, i) && text[i] === c)
end

@inline is_blank_at(text::String, i::Int) = is_at(text, i, ' ') || is_at(text, i, '\t')

@inline is_delimiter_at(text::String, i::Int, dialect::Dialect) =
    dialect.delimiter === BLANKS ? is_blank_at(text, i) : is_at(text, i, dialect.delimiter)

# The bytes in the line ending at `i`: 0 if there is none. LF stands for CRLF and CR as well.
@inline function ending_length(text::String, i::Int, dialect::Dialect)
    is_at(text, i, dialect.end_of_line) && return ncodeunits(dialect.end_of_line)
    return dialect.end_of_line === '\n' && is_at(text, i, '\r') ? 1 + is_at(text, i + 1, '\n') : 0
end

@inline ends_row(text::String, i::Int, dialect::Dialect) =
    i > ncodeunits(text) || ending_length(text, i, dialect) > 0 ||
    (dialect.comment !== nothing && is_at(text, i, dialect.comment))

function next_line(text::String, i::Int, dialect::Dialect)
    while i <= ncodeunits(text) && ending_length(text, i, dialect) == 0
        i += 1
    end
    return i + ending_length(text, i, dialect)
end

@noinline function fail(table::Table, position::Int, problem::String)
    line, i = 0, 1
    while i <= min(position, ncodeunits(table.text))
        line, i = line + 1, next_line(table.text, i, table.dialect)
    end
    error("line $(max(line, 1)): $problem")
end

function after_blanks(text::String, i::Int)
    while is_blank_at(text, i)
        i += 1
    end
    return i
end

# Each of these adds the cell at `start`, and returns the position after it.
@inline function add_plain_cell!(table::Table, start::Int)
    text, dialect, i = table.text, table.dialect, start
    while !ends_row(text, i, dialect) && !is_delimiter_at(text, i, dialect)
        i += 1
    end
    push!(table.cells, Cell(start, i))
    return i
end

function add_quoted_cell!(table::Table, start::Int)
    text, i = table.text, start + 1
    while !is_at(text, i, '"') || is_at(text, i + 1, '"')
        i > ncodeunits(text) && fail(table, start, "a quoted cell has no closing quote")
        i += 1 + is_at(text, i, '"')
    end
    push!(table.cells, Cell(start + 1, i))
    ends_row(text, i + 1, table.dialect) || is_delimiter_at(text, i + 1, table.dialect) ||
        fail(table, i, "unexpected $(repr(text[i+1])) after a closing quote")
    return i + 1
end

function add_row!(table::Table, i::Int)
    text, dialect = table.text, table.dialect
    while true
        i = dialect.has_quotes && is_at(text, i, '"') ? add_quoted_cell!(table, i) :
                                                        add_plain_cell!(table, i)
        dialect.delimiter === BLANKS && (i = after_blanks(text, i))
        ends_row(text, i, dialect) && break
        dialect.delimiter === BLANKS || (i += ncodeunits(dialect.delimiter))
    end
    push!(table.row_ends, length(table.cells))
    return i
end

function is_blank_line(text::String, i::Int, dialect::Dialect)
    while is_blank_at(text, i) && !is_delimiter_at(text, i, dialect)
        i += 1
    end
    return ends_row(text, i, dialect)
end

function split_table(text::String, dialect::Dialect, lines_to_skip::Integer)
    table = Table(text, Cell[], [0], dialect)
    i = startswith(text, '\ufeff') ? 4 : 1
    for _ in 1:min(lines_to_skip, ncodeunits(text))
        i = next_line(text, i, dialect)
    end
    while i <= ncodeunits(text)
        dialect.delimiter === BLANKS && (i = after_blanks(text, i))
        is_kept = dialect.skips_blank_lines ? !is_blank_line(text, i, dialect) :
                  !ends_row(text, i, dialect) || ending_length(text, i, dialect) > 0
        i = next_line(text, is_kept ? add_row!(table, i) : i, dialect)
    end
    return table
end

function cell_text(table::Table, cell::Cell)
    text = table.text
    part = byte_slice(text, cell.start, cell.after)
    is_quoted = table.dialect.has_quotes && cell.start > 1 && is_at(text, cell.start - 1, '"')
    return is_quoted && '"' in part ? SubString(replace(part, "\"\"" => "\"")) : part
end
