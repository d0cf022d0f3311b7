# The pieces that the report is made of: durations, names that fit, and rows with a bar.

@unobserved

const NARROWEST_REPORT = 60
const WIDEST_REPORT = 120
const BAR_WIDTH = 10

report_width(io::IO) = clamp(displaysize(io)[2], NARROWEST_REPORT, WIDEST_REPORT)

# Three significant digits, in the unit that suits.
function format_seconds(seconds::Float64)
    scale, unit = seconds >= 0.9995 ? (1.0, "s") : seconds >= 0.9995e-3 ? (1e3, "ms") : (1e6, "µs")
    amount = max(seconds, 0.0) * scale
    digits = amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2
    return "$(fixed_point(amount, digits)) $unit"
end

function format_bytes(bytes::Int)
    scale, unit = bytes >= 1 << 30 ? (30, "GiB") : bytes >= 1 << 20 ? (20, "MiB") : (10, "KiB")
    return bytes < 1024 ? "$bytes bytes" : "$(fixed_point(bytes / (1 << scale), 1)) $unit"
end

percent(part::Float64, whole::Float64) = round(Int, 100 * part / whole)

counted(count::Int, noun::String) = count == 1 ? "1 $noun" : "$count $(noun)s"

# A name can hold any character, and must not steer the terminal.
function shorten(text::String, width::Int)
    io = IOBuffer()
    room = textwidth(text) <= width ? width : width - 1
    for char in text
        room -= textwidth(char)
        room < 0 && return string(String(take!(io)), '…')
        print(io, isvalid(char) && !iscntrl(char) ? char : '?')
    end
    return String(take!(io))
end

file_text(row::Any) = shorten(basename(String(row.file)), 40)
place(row::Any) = "$(file_text(row)):$(row.line)"

# Eighths of a cell, so that small shares show.
const PARTIAL_CELLS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")

function bar(share::Float64)
    cells, eighths = divrem(round(Int, 8 * BAR_WIDTH * clamp(share, 0.0, 1.0)), 8)
    return string('█'^cells, PARTIAL_CELLS[eighths + 1], ' '^(BAR_WIDTH - cells - (eighths > 0)))
end

# The figures come first, so that they line up in every table, whatever the names' lengths.
const FIGURES_WIDTH = 16 + BAR_WIDTH + 1

# `rivals` are the labels of the table's other rows.
function print_row(io::IO, seconds::Float64, wall::Float64, label::String, remark::String = "",
                   rivals::Union{Vector{String},Nothing} = nothing)
    share = wall > 0 ? seconds / wall : 0.0
    print(io, '\n', lpad(format_seconds(seconds), 9), lpad(round(Int, 100share), 5), "% ",
          bar(share), ' ')
    fitted(width) = rivals === nothing ? shorten(label, width) : abridge(label, rivals, width)
    room = report_width(io) - FIGURES_WIDTH
    isempty(remark) && return print(io, fitted(room))
    remark = shorten(remark, room - min(textwidth(label) + 2, room ÷ 2))
    room -= textwidth(remark)
    print(io, rpad(fitted(room - 2), room), remark)
end

function print_wrapped(io::IO, first_prefix::String, text::String)
    width = report_width(io)
    indent = textwidth(first_prefix)
    print(io, '\n', first_prefix)
    column = indent
    for word in split(text, ' ')
        if column > indent && column + 1 + textwidth(word) > width
            print(io, '\n', ' '^indent)
            column = indent
        elseif column > indent
            print(io, ' ')
            column += 1
        end
        print(io, word)
        column += textwidth(word)
    end
end
