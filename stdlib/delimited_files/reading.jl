# `readdlm`: from the cells of a table to a matrix.

export readdlm

# The value of a cell as a `T`, or nothing.
cell_value(::Type{T}, text::SubString{String}) where {T<:Number} = tryparse(T, text)
cell_value(::Type{T}, text::SubString{String}) where {T<:AbstractString} = convert(T, text)
cell_value(::Type{T}, text::SubString{String}) where {T<:AbstractChar} =
    length(text) == 1 ? T(text[1]) : nothing

function cell_value(::Type{Any}, text::SubString{String})
    integer = tryparse(Int, text)
    integer === nothing || return integer
    real = tryparse(Float64, text)
    return real === nothing ? something(tryparse(Bool, text), text) : real
end

# A row that is shorter than the longest ends in empty cells.
function cell_at(table::Table, row::Int, column::Int)
    position, last = table.row_ends[row] + column, table.row_ends[row+1]
    return position <= last ? table.cells[position] :
                              Cell(table.cells[last].after, table.cells[last].after)
end

# The matrix of these rows, or else the row and column of the first cell that is no `T`.
function converted(::Type{T}, table::Table, rows::UnitRange{Int}, width::Int) where {T}
    matrix = Matrix{T}(undef, length(rows), width)
    for (i, row) in enumerate(rows), column in 1:width
        value = cell_value(T, cell_text(table, cell_at(table, row, column)))
        value === nothing && return (row, column)
        matrix[i, column] = value
    end
    return matrix
end

function matrix_of(T::Union{Type,Nothing}, table::Table, rows::UnitRange{Int}, width::Int)
    result = converted(something(T, Float64), table, rows, width)
    result isa Matrix && return result
    T === nothing && return converted(Any, table, rows, width)
    row, column = result
    cell = cell_at(table, row, column)
    column > table.row_ends[row+1] - table.row_ends[row] &&
        fail(table, cell.start, "expected $width columns, but found $(column - 1)")
    fail(table, cell.start, "cannot read $(repr(cell_text(table, cell))) in column $column as $T")
end

text_of(io::IO) = read(io, String)
text_of(bytes::AbstractVector{UInt8}) = String(collect(bytes))
text_of(path::AbstractString) =
    ispath(path) ? read(path, String) : throw(ArgumentError("Cannot open '$path': not a file"))

function read_table(source, delimiter::AbstractChar, T::Union{Type,Nothing}, eol::AbstractChar;
                    header::Bool = false, skipstart::Integer = 0, skipblanks::Bool = true,
                    quotes::Bool = true, comments::Bool = false, comment_char::AbstractChar = '#',
                    dims = nothing, use_mmap::Bool = false)
    text = text_of(source)
    (startswith(text, "\xff\xfe") || startswith(text, "\xfe\xff")) &&
        error("line 1: the text is UTF-16; save it as UTF-8")
    dialect = Dialect(delimiter, eol, quotes, skipblanks, comments ? comment_char : nothing)
    table = split_table(text, dialect, skipstart)
    height = length(table.row_ends) - 1
    height > 0 || fail(table, ncodeunits(text), "the text ends before any row")
    width = maximum(row -> table.row_ends[row+1] - table.row_ends[row], 1:height)
    data = matrix_of(T, table, 1+header:height, width)
    return header ? (data, matrix_of(AbstractString, table, 1:1, width)) : data
end

"""
    readdlm(source, [delimiter], [T], [eol]; header = false, skipstart = 0, skipblanks = true,
            quotes = true, comments = false, comment_char = '#')

Reads a matrix from a file, a stream or bytes. By default, spaces and tabs part the cells. Without a
type, it holds `Float64` if all cells are numbers, and otherwise numbers and strings. With `header`,
the result is the data and the first row.
"""
readdlm(source, delimiter::AbstractChar = BLANKS, eol::AbstractChar = '\n'; options...) =
    read_table(source, delimiter, nothing, eol; options...)
readdlm(source, T::Type; options...) = read_table(source, BLANKS, T, '\n'; options...)
readdlm(source, delimiter::AbstractChar, T::Type, eol::AbstractChar = '\n'; options...) =
    read_table(source, delimiter, T, eol; options...)
