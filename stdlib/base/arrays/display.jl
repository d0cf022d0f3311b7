# Multi-line printing of arrays, for `display` and the REPL.
#
# Each element has an alignment point, such as a decimal point, and a column is laid out so that
# these line up. With `:limit`, rows and columns in the middle give way to dots until the rest fits.

function show(io::IO, ::PlainText, a::AbstractArray)
    a isa Union{AbstractRange,CartesianIndices} && return display_lazy(io, a)
    isempty(a) && (a isa Vector || get(io, :compact, false) === true) && return show(io, a)
    summary(io, a)
    isempty(a) && return nothing
    print(io, ':')
    show_circular(io, a) && return nothing
    is_limited(io) && displaysize(io)[1] <= RESERVED_ROWS && return print(io, " …")
    println(io)
    inner = with_property(with_property(io, :typeinfo, eltype(a)), :SHOWN_SET, a)
    if size(a, 2) > 1 && !haskey(io, :compact)
        inner = with_property(inner, :compact, true)
    end
    ndims(a) == 0 && return show_element(inner, a, 1)
    return ndims(a) <= 2 ? print_page(inner, from_one(a), 0) : print_pages(inner, a)
end

is_limited(io::IO) = get(io, :limit, false) === true

# The prompt, the header and the lines around them.
const RESERVED_ROWS = 4
const COLUMN_GAP = "  "
const ROW_DOTS = "  …  "
const CORNER_DOTS = "  ⋱  "
const DOTS_PERIOD = 5

function display_lazy(io::IO, @nospecialize(a))
    a isa LinRange && !isempty(a) || return show(io, a)
    summary(io, a)
    inner = with_property(with_property(io, :compact, true), :typeinfo, eltype(a))
    text(i) = sprint(show, a[i]; context = inner)
    n, room = length(a), displaysize(io)[2] - 1
    width(positions) = sum(i -> textwidth(text(i)) + 2, positions; init = 0)
    print(io, ":\n ")
    n < room && width(1:n) < room && return join(io, map(text, 1:n), ", ")
    kept = 1
    while 2 * (kept + 1) < n && width(1:kept+1) + width(n-kept:n) + 3 < room
        kept += 1
    end
    join(io, [map(text, 1:kept); "…"; map(text, n-kept+1:n)], ", ")
end

function print_pages(io::IO, @nospecialize(a))
    outer = size(a)[3:end]
    page_length = size(a, 1) * size(a, 2)
    hidden(d, k) = is_limited(io) && outer[d] > MOST_PAGES_SHOWN && is_elided(k, outer[d], 3)
    for page in 1:element_count(outer)
        subscripts = subscripts_of(outer, page)
        d = findlast(d -> hidden(d, subscripts[d]), 1:length(outer))
        if d === nothing
            page > 1 && print(io, "\n\n")
            print(io, "[:, :, ", join(subscripts .+ axis_shifts(a)[3:end], ", "), "] =\n")
            print_page(io, a, (page - 1) * page_length)
        elseif subscripts[d] == 4 && all(==(1), subscripts[1:d-1])
            print(io, "\n\n", repeat(";", d + 2), " … ")
        end
    end
    return nothing
end

# An element's text, and its width on each side of its alignment point.
struct Cell
    text::String
    left::Int
    right::Int
end

function cell_at(io::IO, @nospecialize(a), i::Int)
    isassigned_for_show(a, i) || return Cell(UNDEFINED_TEXT, 3, 3)
    x = a[i]
    plain = sprint(show, x; context = io)
    rich = x isa Union{BitInteger,Float64} ? plain : sprint(show, PlainText(), x; context = io)
    left = width_before_alignment(io, x, plain)
    text, rows = '\n' in rich ? plain : rich, size(a, 1)
    a isa Array || ndims(a) > 2 ||
        (text = replace_in_print_matrix(a, mod1(i, rows), cld(i, rows), text))
    return Cell(text, left, textwidth(plain) - left)
end

function width_before_alignment(io::IO, @nospecialize(x), text::String)
    x isa Pair && return pair_alignment(io, x, text)
    x isa Number || return 0
    characters = collect(text)
    count = length(characters)
    if x isa Rational
        count = something(findfirst(==('/'), characters), count)
    elseif x isa Complex
        is_sign(k) = characters[k] in "+-" && !(characters[k-1] in "ef")
        count = something(findlast(is_sign, 2:count), count - 1) + 1
    elseif x isa Real && !(x isa Integer)
        count = something(findfirst(in(".eEfF"), characters), count + 1) - 1
    end
    return textwidth(first(text, count))
end

# Between the `=` and the `>` of the outermost arrow.
function pair_alignment(io::IO, @nospecialize(x::Pair), text::String)
    startswith(text, "Pair{") && return 0
    stated = get(io, :typeinfo, Any)
    known = stated isa DataType && stated <: Pair ? fieldtype(stated, 1) : Any
    key = sprint(show, x.first; context = with_property(io, :typeinfo, known))
    parentheses = startswith(text, "($key)") ? 2 : 0
    return textwidth(key) + parentheses + (get(io, :compact, false) === true ? 1 : 2)
end

struct TextColumn
    number::Int
    cells::Vector{Cell}
    left::Int
    right::Int
end

column_width(column::TextColumn) = column.left + column.right
spaced_width(columns::Vector{TextColumn}) =
    sum(column_width, columns; init = 0) + length(COLUMN_GAP) * length(columns)

# As many of the columns `numbers` as are narrower than `room`, and at least one.
function fitting_columns(io::IO, @nospecialize(a), start::Int, rows::Vector, numbers, room::Int)
    columns = TextColumn[]
    used = 0
    for j in numbers
        cells = Cell[cell_at(io, a, start + i + (j - 1) * size(a, 1)) for i in rows]
        column = TextColumn(j, cells, maximum(c -> c.left, cells), maximum(c -> c.right, cells))
        used += column_width(column) + length(COLUMN_GAP)
        used >= room && !isempty(columns) && break
        push!(columns, column)
    end
    return columns
end

# Prints the matrix whose elements follow the linear index `start`.
function print_page(io::IO, @nospecialize(a), start::Int)
    m, n = size(a, 1), size(a, 2)
    height, width = is_limited(io) ? displaysize(io) : (typemax(Int), typemax(Int))
    height, width = height - RESERVED_ROWS, width - 1
    height == 1 && m > 1 && return print(io, n > 1 ? " ⋮    " * CORNER_DOTS : " ⋮")
    above = m > height ? div(height, 2) : m
    rows = m > height ? [1:above; m-div(height - 1, 2)+1:m] : collect(1:m)
    left = fitting_columns(io, a, start, rows, 1:n, width)
    right = TextColumn[]
    if length(left) < n
        half = div(width - length(ROW_DOTS) + 1, 2) + 1
        right = reverse!(fitting_columns(io, a, start, rows, n:-1:1, half))
        room = width - spaced_width(right) + length(COLUMN_GAP) - length(ROW_DOTS)
        left = fitting_columns(io, a, start, rows, 1:n, room)
    end
    for (k, i) in enumerate(rows)
        k > 1 && println(io)
        print(io, ' ')
        print_cells(io, left, k, n)
        if !isempty(right)
            print(io, (i - 1) % DOTS_PERIOD == 0 ? ROW_DOTS : repeat(" ", length(ROW_DOTS)))
            print_cells(io, right, k, n)
        end
        k == above && m > height && print_dots_row(io, left, right)
    end
    return nothing
end

function print_cells(io::IO, columns::Vector{TextColumn}, row::Int, last_number::Int)
    for (k, column) in enumerate(columns)
        cell = column.cells[row]
        k > 1 && print(io, COLUMN_GAP)
        print(io, repeat(" ", column.left - cell.left), cell.text)
        column.number == last_number || print(io, repeat(" ", column.right - cell.right))
    end
    return nothing
end

function print_dots_row(io::IO, left::Vector{TextColumn}, right::Vector{TextColumn})
    print(io, "\n ")
    print_dots(io, left, !isempty(right))
    isempty(right) && return nothing
    print(io, CORNER_DOTS)
    print_dots(io, right, false)
end

function print_dots(io::IO, columns::Vector{TextColumn}, pad_last::Bool)
    for (k, column) in enumerate(columns)
        k > 1 && print(io, COLUMN_GAP)
        is_padded = pad_last || k < length(columns)
        if (column.number - 1) % DOTS_PERIOD == 0
            indent = max(column.left - 1, 0)
            print(io, repeat(" ", indent), '⋮')
            is_padded && print(io, repeat(" ", max(column_width(column) - indent - 1, 0)))
        elseif is_padded
            print(io, repeat(" ", column_width(column)))
        end
    end
    return nothing
end
