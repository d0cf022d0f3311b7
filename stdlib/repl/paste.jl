# Pasted text, divided into the entries that someone would have typed.

export next_pasted, without_prompts

const PROMPTS = ("vitro> ", "julia> ", "help?> ", "shell> ")
const PROMPT_WIDTH = 7

is_blank(text::AbstractString) = all(isspace, text)
has_prompt(line::AbstractString) = any(prompt -> startswith(lstrip(line), prompt), PROMPTS)

# The length in bytes of the first entry of `text`: a statement, with the comments before it. Zero
# if no newline ends it, which leaves it open for editing.
function next_pasted(text::String)
    if startswith(text, ('?', ';', ']'))
        return something(findfirst('\n', text), 0)
    end
    stop = Meta.statement_end(text, 0)
    return stop > 0 && codeunit(text, stop) == UInt8('\n') ? stop : 0
end

# The code in a transcript, without its prompts and output. Other text comes back as it is.
function without_prompts(text::String)
    lines = split(text, '\n')
    first_code = findfirst(line -> !is_blank(line) && !startswith(lstrip(line), '#'), lines)
    first_code !== nothing && has_prompt(lines[first_code]) || return text
    code = IOBuffer()
    i = 1
    while i <= length(lines)
        if has_prompt(lines[i])
            entry, i = transcript_entry(lines, i)
            # A blank line keeps a string from becoming the next entry's docstring.
            print(code, entry, i < length(lines) ? "\n\n" : "")
        end
        i += 1
    end
    return String(take!(code))
end

# The entry whose prompt is on line `i`, and its last line.
function transcript_entry(lines::Vector, i::Int)
    line = lstrip(lines[i])
    margin = " "^(ncodeunits(lines[i]) - ncodeunits(line) + PROMPT_WIDTH)
    entry = String(line[PROMPT_WIDTH + 1:end])
    startswith(line, "help?") && return "?" * entry, i
    startswith(line, "shell>") && return ";" * entry, i
    while i < length(lines) && !has_prompt(lines[i + 1])
        is_documented = endswith(entry, '"') && startswith(lines[i + 1], margin)
        is_documented || is_unfinished(entry) || break
        i += 1
        entry *= "\n" * chopprefix(lines[i], margin)
    end
    return entry, i
end
