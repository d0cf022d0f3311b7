# `writedlm`: a matrix, or any rows, as delimited text.

export writedlm

write_cell(io::IO, value, delimiter::String, quotes::Bool) = print(io, value)

function write_cell(io::IO, text::AbstractString, delimiter::String, quotes::Bool)
    needs_quotes = occursin(delimiter, text) || any(c -> c == '"' || c == '\n' || c == '\r', text)
    return quotes && needs_quotes ? print(io, '"', replace(text, '"' => "\"\""), '"') :
                                    print(io, text)
end

function write_row(io::IO, row, delimiter::String, quotes::Bool)
    is_first = true
    for value in (row isa AbstractString || !applicable(iterate, row) ? (row,) : row)
        is_first || write(io, delimiter)
        write_cell(io, value, delimiter, quotes)
        is_first = false
    end
    write(io, '\n')
end

"""
    writedlm(target, table, delimiter = '\\t'; quotes = true)

Writes a matrix, a vector or a collection of rows to a file or stream, one row to a line.
"""
function writedlm(io::IO, table, delimiter = '\t'; quotes::Bool = true)
    separator = string(delimiter)
    for row in (table isa AbstractMatrix ? eachrow(table) : table)
        write_row(io, row, separator, quotes)
    end
end

writedlm(path::AbstractString, table, delimiter = '\t'; options...) =
    open(io -> writedlm(io, table, delimiter; options...), path, "w")
