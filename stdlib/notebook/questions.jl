# What a front end asks about code that has not run. A cursor counts the characters before it.

export completions, inspect, completeness

function split_at(code::String, cursor::Int)
    before = String(first(code, max(cursor, 0)))
    return before, code[ncodeunits(before) + 1:end]
end

# The `choices` for the characters from `start` to `stop`.
function completions(code::String, cursor::Int)
    before, _ = split_at(code, cursor)
    stop = length(before)
    replaced, text, listed = Repl.complete(before, 0)
    if replaced > 0 || !isempty(text)  # the prompt lists choices only at a second Tab
        listed = Repl.complete(chop(before; tail = replaced) * text, 0)[3]
        choices = filter(startswith(text), split(listed, '\n'))
        return (; start = stop - replaced, stop, choices = isempty(choices) ? [text] : choices)
    end
    choices = split(listed, '\n'; keepempty = false)
    isempty(choices) && return (; start = stop, stop, choices)
    is_typed(count::Int) = all(startswith(last(before, count)), choices)
    typed = findlast(is_typed, 1:min(stop, length(choices[1])))
    return (; start = stop - something(typed, 0), stop, choices)
end

help_bundle(query::String) = Any["text/plain" => written(io -> Repl.help(query, io))]

const NAME_AT_END = r"(?:[\w!]+\.)*@?[\w!]+\z"

# The name that the cursor touches, or else the function whose arguments it is among; or `nothing`.
function name_at(code::String, cursor::Int)
    before, after = split_at(code, cursor)
    touched = match(NAME_AT_END, before * match(r"\A@?[\w!]*", after).match)
    touched !== nothing && is_known(touched.match) && return touched.match
    depth = 0
    for i in reverse(collect(eachindex(before)))
        depth += (before[i] == ')') - (before[i] == '(')
        depth < 0 || continue
        called = match(NAME_AT_END, chopsuffix(before[1:prevind(before, i)], "."))
        called !== nothing && is_known(called.match) && return called.match
        depth = 0
    end
    return nothing
end

is_known(name::AbstractString) =
    Repl.value_before(name) !== nothing || name in split(Repl.KEYWORDS)

# A bundle of help, which is empty if there is none.
function inspect(code::String, cursor::Int)
    name = name_at(code, cursor)
    return name === nothing ? Any[] : help_bundle(String(lstrip(name, '!')))
end

# Whether Enter should run the code, in a console.
function completeness(code::String)
    startswith(code, ('?', ';', ']')) && return "complete"
    Repl.is_unfinished(code) && return "incomplete"
    has_mistake = any(statement -> Meta.isexpr(statement, :error), Meta.parseall(code).args)
    return has_mistake ? "invalid" : "complete"
end
