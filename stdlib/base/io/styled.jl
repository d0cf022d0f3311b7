# Coloured text, by the escape codes that terminals understand.

export printstyled

const COLOR_NAMES = (:black, :red, :green, :yellow, :blue, :magenta, :cyan, :white)

# Each style's name, and the codes that turn it on and off.
const TEXT_STYLES = ((:bold, 1, 22), (:italic, 3, 23), (:underline, 4, 24), (:blink, 5, 25),
                     (:reverse, 7, 27), (:hidden, 8, 28))

escape_code(code) = "\e[$(code)m"

# The codes that turn a colour on and off. One that has no such name is the default colour.
function color_codes(color::Union{Symbol,Integer})
    color isa Integer && 0 <= color <= 255 && return (escape_code("38;5;$color"), "\e[39m")
    color === :normal && return ("\e[0m", "")
    color === :nothing && return ("", "")
    for (name, on, off) in TEXT_STYLES
        color === name && return (escape_code(on), escape_code(off))
    end
    for (k, name) in enumerate(COLOR_NAMES)
        color === name && return (escape_code(29 + k), "\e[39m")
        color === Symbol(:light_, name) && return (escape_code(89 + k), "\e[39m")
    end
    return ("\e[39m", "\e[39m")
end

"""
    printstyled([io,] values...; color = :normal, bold, italic, underline, blink, reverse, hidden)

Like `print`, in a colour such as `:red`, `:light_blue` or a number from 0 to 255. The text is plain
unless `io` is a terminal, or has the property `:color`.
"""
printstyled(io::IO, @nospecialize(values...); color::Union{Symbol,Integer} = :normal, style...) =
    with_output_color(print, color, io, values...; style...)

"Calls `f(io, values...)`, and gives what it writes a colour and styles as `printstyled` does."
function with_output_color(@nospecialize(f), color::Union{Symbol,Integer}, io::IO,
                           @nospecialize(values...); bold::Bool = false, italic::Bool = false,
                           underline::Bool = false, blink::Bool = false, reverse::Bool = false,
                           hidden::Bool = false)
    get(io, :color, false) === true || return (f(io, values...); nothing)
    on, off = color_codes(color)
    chosen = (bold, italic, underline, blink, reverse, hidden)
    for (is_chosen, (name, start, stop)) in zip(chosen, TEXT_STYLES)
        is_chosen && color !== name || continue
        on, off = on * escape_code(start), escape_code(stop) * off
    end
    # Each line stands alone, since a pager may show it without the others.
    lines = split(sprint(f, values...; context = io), '\n')
    join(io, (isempty(line) ? "" : on * line * off for line in lines), '\n')
end

printstyled(@nospecialize(values...); style...) = printstyled(stdout, values...; style...)

"The escape code that turns on each colour or style."
const text_colors = Dict{Union{Symbol,Int},String}(
    color => color_codes(color)[1]
    for color in Any[COLOR_NAMES...; Symbol.(:light_, COLOR_NAMES)...; first.(TEXT_STYLES)...;
                     :default; :normal; :nothing; 0:255])
