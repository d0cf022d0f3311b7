# The terminal: its size, and whether someone is typing at the prompt.

export isinteractive

mutable struct Interaction
    is_active::Bool
    has_color::Bool

    Interaction() = new(false, false)
end

const INTERACTION = Interaction()

"Whether the program is run from the prompt, or with `-i`."
isinteractive() = getfield(INTERACTION, :is_active)

# Where results go at the prompt: they are cut to fit the terminal.
function prompt_output()
    io = with_property(CONSOLE, :limit, true)
    return getfield(INTERACTION, :has_color) ? with_property(io, :color, true) : io
end

function default_extent(variable::String, usual::Int)
    extent = tryparse(Int, get(ENV, variable, ""))
    return extent === nothing ? usual : extent
end

default_size() = (default_extent("LINES", 24), default_extent("COLUMNS", 80))

terminal_size(::IO) = default_size()

function terminal_size(io::IOStream)
    rows = ccall(:vitrolib_terminal_extent, Int, (Any, Bool), io, false)
    columns = ccall(:vitrolib_terminal_extent, Int, (Any, Bool), io, true)
    return rows === 0 || columns === 0 ? default_size() : (rows, columns)
end
