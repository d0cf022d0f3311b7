# Padding text to a width, counted in the columns that it takes on a terminal.

export lpad, rpad

"The text of `x`, with enough of `padding` before it to take `width` columns."
function lpad(x, width::Integer, padding::TextPiece = ' ')
    s = String(string(x))::String
    return padding_for(s, Int(width), padding) * s
end

"The text of `x`, with enough of `padding` after it to take `width` columns."
function rpad(x, width::Integer, padding::TextPiece = ' ')
    s = String(string(x))::String
    return s * padding_for(s, Int(width), padding)
end

function padding_for(s::String, width::Int, padding::TextPiece)
    lacking = width - textwidth(s)
    lacking > 0 || return ""
    unit = textwidth(padding)
    unit > 0 || throw(ArgumentError("$(repr(padding)) has zero textwidth"))
    whole = repeat(padding, div(lacking, unit))
    part = rem(lacking, unit)
    return part == 0 ? whole : whole * first(string(padding), part)
end
