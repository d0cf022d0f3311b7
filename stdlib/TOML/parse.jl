# Reading a document: its keys, tables and arrays.

is_bare(c::Char) = 'a' <= c <= 'z' || 'A' <= c <= 'Z' || isdigit(c) || c === '_' || c === '-'

function read_key!(reader::Reader)
    skip_blanks!(reader)
    if look(reader) === '"' || look(reader) === '\''
        key = read_string!(reader, false)
    else
        key = text_from(reader, skip_while!(is_bare, reader))
        isempty(key) && fail(reader, "expected a key, but found $(found(reader))")
    end
    skip_blanks!(reader)
    return key
end

function read_value!(reader::Reader)
    c = look(reader)
    (c === '"' || c === '\'') && return read_string!(reader, true)
    accept!(reader, '[') && return read_array!(reader)
    accept!(reader, '{') && return read_inline_table!(reader)
    accept_word!(reader, "true") && return true
    accept_word!(reader, "false") && return false
    starts_date(reader) && return read_date!(reader)
    starts_time(reader) && return read_time!(reader)
    isdigit(c) || c === '+' || c === '-' || (c, look(reader, 2)) in (('i', 'f'), ('n', 'n')) ||
        fail(reader, "expected a value, but found $(found(reader))" *
                     (isletter(c) ? "; a string needs quotes" : ""))
    return read_number!(reader)
end

function read_array!(reader::Reader)
    items = Any[]
    skip_blank_lines!(reader)
    while !accept!(reader, ']')
        push!(items, read_value!(reader))
        skip_blank_lines!(reader)
        accept!(reader, ',') || look(reader) === ']' ||
            fail(reader, "expected ',' or ']', but found $(found(reader))")
        skip_blank_lines!(reader)
    end
    T = isempty(items) ? Any : typeof(items[1])
    is_uniform = T <: Union{String,Int64,UInt64,Float64,Bool} && all(item -> item isa T, items)
    return is_uniform ? Vector{T}(items) : items
end

function read_inline_table!(reader::Reader)
    table = Table()
    skip_blanks!(reader)
    while !accept!(reader, '}')
        isempty(table) || accept!(reader, ',') ||
            fail(reader, "expected ',' or '}', but found $(found(reader))")
        read_entry!(reader, table)
        skip_blanks!(reader)
    end
    reader.origins[table] = :inline
    return table
end

origin_of(reader::Reader, @nospecialize(value)) =
    get(reader.origins, value, value isa Table ? :implied : :value)

already_defined(reader::Reader, key::String, start::Int) =
    fail(reader, "$(repr(key)) is already defined", start)

# key.key = value
function read_entry!(reader::Reader, table::Table)
    start, key = reader.position, read_key!(reader)
    while accept!(reader, '.')
        inner = get!(Table, table, key)
        origin_of(reader, inner) in (:implied, :dotted) || already_defined(reader, key, start)
        reader.origins[inner] = :dotted
        table, key = inner::Table, read_key!(reader)
    end
    haskey(table, key) && already_defined(reader, key, start)
    expect!(reader, '=')
    skip_blanks!(reader)
    table[key] = read_value!(reader)
    return
end

# [key.key] or [[key.key]], after the first bracket. Returns the table that it opens.
function read_header!(reader::Reader, table::Table)
    is_array = accept!(reader, '[')
    start, key = reader.position, read_key!(reader)
    while accept!(reader, '.')
        inner = get!(Table, table, key)
        origin = origin_of(reader, inner)
        (origin === :value || origin === :inline) && already_defined(reader, key, start)
        table, key = (origin === :array ? inner[end] : inner)::Table, read_key!(reader)
    end
    expect!(reader, ']')
    is_array && expect!(reader, ']')
    haskey(table, key) && origin_of(reader, table[key]) !== (is_array ? :array : :implied) &&
        already_defined(reader, key, start)
    entry = get!(is_array ? Vector{Any} : Table, table, key)
    reader.origins[entry] = is_array ? :array : :header
    return (is_array ? push!(entry, Table())[end] : entry)::Table
end

function read_document(text::String, filepath::Union{String,Nothing})
    lines = '\n' in text ? text : replace(text, '\r' => '\n')  # as old Macs end them
    reader = Reader(chopprefix(lines, "\ufeff"), filepath, 1, IdDict{Any,Symbol}())
    isvalid(text) || fail(reader, "the text is not UTF-8", findfirst(!isvalid, reader.text))
    root = table = Table()
    while (skip_blank_lines!(reader); !at_end(reader))
        accept!(reader, '[') ? (table = read_header!(reader, root)) : read_entry!(reader, table)
        skip_to_line_end!(reader)
        at_end(reader) || accept_newline!(reader) ||
            fail(reader, "expected the end of the line, but found $(found(reader))")
    end
    return root
end

"A parser may come first in each of the parsing functions. It holds nothing, and changes nothing."
struct Parser end

"The table that a string or stream of TOML describes, as a `Dict{String,Any}`."
parse(text::AbstractString) = read_document(String(text), nothing)
parse(io::IO) = parse(read(io, String))
parse(::Parser, source) = parse(source)

"The table that a TOML file describes."
parsefile(path::AbstractString) =
    isfile(path) ? read_document(read(path, String), abspath(path)) :
                   error(repr(path), ": No such file")
parsefile(::Parser, path) = parsefile(path)

function table_or_error(parser::Function, arguments::Tuple)
    try
        return parser(arguments...)
    catch problem
        return problem isa ParserError ? problem : rethrow()
    end
end

"Like `TOML.parse`, but returns a `ParserError` rather than throwing it."
tryparse(arguments...) = table_or_error(parse, arguments)

"Like `TOML.parsefile`, but returns a `ParserError` rather than throwing it."
tryparsefile(arguments...) = table_or_error(parsefile, arguments)
