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

# What `--color` chose, or `nothing` to leave it to the terminal.
global color_choice::Any = nothing

choose_color(is_wanted::Bool) = (global color_choice = is_wanted)

# The property `:color` of a bare stream.
function has_color(io::IO)
    io isa IOStream && io.standard > 0 || return false
    color_choice === nothing || return color_choice::Bool
    return ccall(:isatty, Int32, (Int32,), fd(io)) != 0 && isempty(get(ENV, "NO_COLOR", "")) &&
           get(ENV, "TERM", "") != "dumb"
end
