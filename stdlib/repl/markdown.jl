# Docstrings on a terminal. Prose is refilled to the terminal's width; code and tables keep their
# lines. With colour, code is cyan and loses its backquotes.

const MARGIN = "  "
const WIDEST_PROSE = 96

function print_markdown(io::IO, text::String)
    paragraph = String[]
    is_fenced = false
    for line in eachsplit(chomp(text), '\n')
        is_fence = startswith(line, "```")
        is_code = is_fenced || (isempty(paragraph) && startswith(line, "    "))
        is_prose = !(is_fence || is_code || is_blank(line) || startswith(line, r"[|#]"))
        if !is_prose || startswith(line, r" *([-*]|\d+\.) ")
            print_paragraph(io, paragraph)
            empty!(paragraph)
        end
        if is_fence
            is_fenced = !is_fenced
        elseif is_prose
            append!(paragraph, eachsplit(line))
        elseif is_blank(line)
            println(io)
        elseif is_code
            println(io, is_fenced ? MARGIN^2 : "", as_code(io, line))
        else
            println(io, MARGIN, with_code_spans(io, line))
        end
    end
    print_paragraph(io, paragraph)
end

function print_paragraph(io::IO, words::Vector{String})
    isempty(words) && return
    width = min(displaysize(io)[2] - 1, WIDEST_PROSE)
    hanging = words[1] in ("-", "*") ? MARGIN * "  " : MARGIN
    filled = IOBuffer()
    print(filled, MARGIN, words[1])
    column = length(MARGIN) + shown_width(io, words[1])
    for word in words[2:end]
        fits = column + 1 + shown_width(io, word) <= width
        print(filled, fits ? " " : "\n" * hanging, word)
        column = (fits ? column + 1 : length(hanging)) + shown_width(io, word)
    end
    println(io, with_code_spans(io, String(take!(filled))))
end

shown_width(io::IO, word::String) =
    textwidth(get(io, :color, false) ? replace(word, '`' => "") : word)

as_code(io::IO, text::AbstractString) = get(io, :color, false) ? "\e[36m$text\e[39m" : text

function with_code_spans(io::IO, text::AbstractString)
    get(io, :color, false) || return text
    return replace(text, r"`[^`]+`" => span -> as_code(io, strip(span, '`')))
end
