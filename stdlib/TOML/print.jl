# Writing a table as a document.

mutable struct Writer
    const io::IO
    const to_toml::Any # turns other values into those that TOML has, or is nothing
    const sort_key::Any # nothing keeps each table's own order
    const inline_tables::Any
    has_written::Bool
end

function write_string(io::IO, text::AbstractString, mark::String = "\"")
    isvalid(text) || error("TOML cannot hold the invalid text $(repr(text))")
    write(io, mark)
    for c in text
        c in ESCAPED ? write(io, '\\', ESCAPE_LETTERS[findfirst(c, ESCAPED)]) :
        iscntrl(c) ? write(io, "\\u", string(codepoint(c); base = 16, pad = 4)) : write(io, c)
    end
    write(io, mark)
end

function write_keys(io::IO, keys::Vector{String})
    for (i, key) in enumerate(keys)
        i > 1 && write(io, '.')
        !isempty(key) && all(is_bare, key) ? write(io, key) : write_string(io, key)
    end
end

is_writable(@nospecialize(value)) =
    value isa Union{AbstractString,Integer,AbstractFloat,AbstractDict,AbstractVector} ||
    value isa Dates.TimeType

function writable(writer::Writer, @nospecialize(value))
    is_writable(value) && return value
    converted = writer.to_toml === nothing ? value : writer.to_toml(value)
    is_writable(converted) && return converted
    error("type `$(typeof(converted))` is not a valid TOML type",
          writer.to_toml === nothing ? ", pass a conversion function to `TOML.print`" : "")
end

# The entries of a table in the order for writing, with values that TOML has.
function entries_of(writer::Writer, table::AbstractDict)
    names = collect(Any, keys(table))
    writer.sort_key === nothing || sort!(names; by = writer.sort_key)
    item_of(value) = value isa AbstractVector ? Any[writable(writer, x) for x in value] : value
    return Pair{String,Any}[String(key) => item_of(writable(writer, table[key])) for key in names]
end

scalar_text(x::Integer) = string(x)
scalar_text(x::Unsigned) = "0x" * string(x; base = 16, pad = 2 * ndigits(x; base = 256))
scalar_text(x::AbstractFloat) = isfinite(x) ? string(Float64(x)) : lowercase(string(Float64(x)))
scalar_text(date::Dates.Date) = string(date)
scalar_text(time::Dates.Time) = Dates.format(time, "HH:MM:SS.sss")
scalar_text(moment::Dates.DateTime) = Dates.format(moment, "YYYY-mm-ddTHH:MM:SS.sssZ")

function write_value(writer::Writer, @nospecialize(value))
    io = writer.io
    value isa AbstractString && return write_string(io, value, '\n' in value ? "\"\"\"" : "\"")
    value isa Union{AbstractDict,AbstractVector} || return write(io, scalar_text(value))
    is_table = value isa AbstractDict
    write(io, is_table ? '{' : '[')
    for (i, item) in enumerate(is_table ? entries_of(writer, value) : value)
        i > 1 && write(io, ", ")
        is_table ? write_entry(writer, item) : write_value(writer, writable(writer, item))
    end
    write(io, is_table ? '}' : ']')
end

function write_entry(writer::Writer, (key, value)::Pair{String,Any})
    write_keys(writer.io, [key])
    write(writer.io, " = ")
    write_value(writer, value)
end

# Whether a value goes under a header of its own.
function is_section(writer::Writer, @nospecialize(value))
    value isa AbstractDict && return !(value in writer.inline_tables)
    return value isa AbstractVector && !isempty(value) &&
           all(item -> item isa AbstractDict && is_section(writer, item), value)
end

function write_header(writer::Writer, path::Vector{String}, depth::Int, brackets::Int,
                      is_apart::Bool)
    write(writer.io, is_apart && writer.has_written ? "\n" : "", "    "^depth, "["^brackets)
    write_keys(writer.io, path)
    write(writer.io, "]"^brackets, '\n')
    writer.has_written = true
end

function write_table(writer::Writer, entries::Vector{Pair{String,Any}}, path::Vector{String},
                     depth::Int)
    for entry in entries
        is_section(writer, entry.second) && continue
        write(writer.io, "    "^max(depth - 1, 0))
        write_entry(writer, entry)
        write(writer.io, '\n')
        writer.has_written = true
    end
    for (key, value) in entries
        is_section(writer, value) || continue
        is_array, inner_path = value isa AbstractVector, [path; key]
        for (i, table) in enumerate(is_array ? value : (value,))
            inner = entries_of(writer, table)
            # A table that holds only tables is implied by their headers.
            has_header = is_array || isempty(inner) ||
                         !all(e -> is_section(writer, e.second), inner)
            has_header && write_header(writer, inner_path, depth, 1 + is_array, i == 1)
            write_table(writer, inner, inner_path, depth + has_header)
        end
    end
end

"""
    TOML.print([to_toml], [io], table; sorted = false, by = identity, inline_tables = ())

Writes a dictionary as TOML. `to_toml(value)` converts each value of a type that TOML lacks.
"""
function print(to_toml::Union{Function,Nothing}, io::IO, table::AbstractDict; sorted::Bool = false,
               by = identity, inline_tables = ())
    # A value that cannot be written must not leave half a document behind.
    writer = Writer(string_builder(), to_toml, sorted ? by : nothing, inline_tables, false)
    write_table(writer, entries_of(writer, table), String[], 0)
    Base.print(io, take_string!(writer.io))
end

print(to_toml::Function, table::AbstractDict; options...) =
    print(to_toml, stdout, table; options...)
print(io::IO, table::AbstractDict; options...) = print(nothing, io, table; options...)
print(table::AbstractDict; options...) = print(nothing, stdout, table; options...)
