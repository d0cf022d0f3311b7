# Command literals. Their text is split into words as a shell would split it, before any value is
# put in. So a value stays one argument, whatever it holds.

export @cmd

"The `Cmd` that backticks make. `\$x` puts in a value; a collection gives a word for each item."
macro cmd(text)
    words = shell_words(text, true)
    code = (Expr(:tuple, (part isa Some ? esc(part.value) : part for part in word)...)
            for word in words)
    return :(command_of($(code...)))
end

const SHELL_SPECIAL = "#{}()[]<>|&*?~;"

# A vector of words, each a vector of parts: text, or in a literal also `Some(code)`.
function shell_words(text::String, is_literal::Bool)
    words, word, quote_mark, i = Vector{Any}[], Any[], nothing, 1
    add!(piece) = !isempty(word) && word[end] isa String ? word[end] *= piece :
                  push!(word, string(piece))
    while i <= ncodeunits(text)
        c, i = iterate(text, i)
        if c === quote_mark
            quote_mark = nothing
        elseif quote_mark === '\''
            add!(c)
        elseif c === '$' && is_literal
            code, i = interpolated_code(text, i)
            push!(word, Some(code))
        elseif c === '\\'
            i <= ncodeunits(text) || throw(ParseError("dangling backslash"))
            escaped, i = iterate(text, i)
            if escaped === '\n'
                i = something(findnext(!in(" \t"), text, i), ncodeunits(text) + 1)
            else
                add!(quote_mark === nothing || escaped in "\"\$\\" ? escaped : c * escaped)
            end
        elseif quote_mark !== nothing
            add!(c)
        elseif c === '\'' || c === '"'
            quote_mark = c
            add!("")
        elseif isspace(c)
            isempty(word) || push!(words, splice!(word, 1:length(word)))
        elseif is_literal && c in SHELL_SPECIAL
            throw(ParseError("parsing command `$text`: special characters \"$SHELL_SPECIAL\" " *
                             "must be quoted in commands"))
        else
            add!(c)
        end
    end
    quote_mark === nothing ||
        throw(ParseError("unterminated $(quote_mark === '"' ? "double" : "single") quote"))
    return isempty(word) ? words : push!(words, word)
end

# A command that comes first, as a word of its own, passes its settings on.
function command_of(@nospecialize(words::Tuple...))
    model = !isempty(words) && words[1] isa Tuple{Cmd} ? words[1][1] : Cmd(String[])
    exec = copy(model.exec)
    for word in words[(isempty(words) || !(words[1] isa Tuple{Cmd}) ? 1 : 2):end]
        expanded = [""]
        for part in word
            expanded = String[start * rest for start in expanded for rest in arguments_of(part)]
        end
        append!(exec, expanded)
    end
    return Cmd(exec, model.ignorestatus, model.detach, model.env, model.dir)
end

function arguments_of(@nospecialize(value))
    value === nothing && throw(ArgumentError("`nothing` can not be interpolated into commands"))
    value isa Cmd && has_settings(value) && throw(ArgumentError(
        "Non-default environment behavior is only permitted for the first interpolant."))
    is_collection = !(value isa AbstractString) && applicable(iterate, value)
    return is_collection ? vec(String[string(item) for item in value]) : String[string(value)]
end

"The words into which a shell would split `text`, with no expansion."
shell_split(text::AbstractString) = String[join(word) for word in shell_words(String(text), false)]

"The words, quoted so that `shell_split` gives them back. Characters in `special` are quoted too."
shell_escape(words::AbstractString...; special::AbstractString = "") =
    join((quoted_word(word, special) for word in words), ' ')
shell_escape(command::Cmd; special::AbstractString = "") = shell_escape(command.exec...; special)

function quoted_word(word::AbstractString, special::AbstractString)
    isempty(word) || any(c -> isspace(c) || c in "\\'\"\$" || c in special, word) || return word
    '\'' in word || return "'$word'"
    return '"' * replace(word, in("\"\$\\") => c -> '\\' * c) * '"'
end

"The words, quoted so that a POSIX shell reads them as they are."
shell_escape_posixly(words::AbstractString...) = join(map(posix_word, words), ' ')
shell_escape_posixly(command::Cmd) = shell_escape_posixly(command.exec...)

posix_word(word::AbstractString) =
    occursin(r"\A[A-Za-z0-9_./+-]+\z", word) ? word : "'" * replace(word, "'" => "'\\''") * "'"
