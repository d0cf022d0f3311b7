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

export rtruncate, ltruncate, ctruncate

"`s`, with `mark` in place of its end if it takes more than `width` columns."
rtruncate(s::AbstractString, width::Integer, mark::TextPiece = '…') =
    cut_to_width(String(s), width, mark, (_, _) -> true)

"Like `rtruncate`, at the start of `s`."
ltruncate(s::AbstractString, width::Integer, mark::TextPiece = '…') =
    cut_to_width(String(s), width, mark, (_, _) -> false)

"Like `rtruncate`, in the middle of `s`."
ctruncate(s::AbstractString, width::Integer, mark::TextPiece = '…'; prefer_left::Bool = true) =
    cut_to_width(String(s), width, mark, prefer_left ? (<=) : (<))

# Keeps a character at a time: from the start if `takes_left`, given the columns kept at each end.
function cut_to_width(s::String, width::Integer, mark::TextPiece, takes_left::F) where {F}
    width >= 0 || throw(ArgumentError("maxwidth $width should be non-negative"))
    textwidth(s) <= width && return s
    room, left, right = width - textwidth(mark), 0, 0
    stop, start = 1, ncodeunits(s) + 1
    while true
        is_left = takes_left(left, right)
        c = s[is_left ? stop : prevind(s, start)]
        left + right + textwidth(c) <= room || break
        is_left ? (left += textwidth(c); stop += ncodeunits(c)) :
                  (right += textwidth(c); start -= ncodeunits(c))
    end
    return byte_slice(s, 1, stop) * mark * byte_slice(s, start, ncodeunits(s) + 1)
end
