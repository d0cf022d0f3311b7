# Tab completion of names, fields, macros, paths and symbols such as \alpha. It runs none of the
# entry: a field's owner must be a chain of names and literal indices, like `a[1].b.`.

export complete

const KEYWORDS = """abstract baremodule begin break catch const continue do else elseif end export
    false finally for function global if import let local macro module mutable quote return struct
    true try using where while"""

# What Tab does after the text `before`: how many characters to take back, the text to put in their
# place, and the choices to list, in columns that fit `width`, if that settles nothing. With no
# width, there is one choice to a line, and nothing is listed that could not be inserted.
function complete(before::String, width::Int)
    startswith(before, ';') && return complete_in_shell(before[2:end], width)
    escape = symbol_name_before(before)
    if escape !== nothing
        symbol = symbol_named(escape)
        symbol === nothing || return (length(escape), symbol, "")
        choices = symbol_names_starting(escape)
        isempty(choices) || return choose(escape, choices, width)
    end
    bracket = open_bracket(before)
    keys = key_choices(bracket)
    isempty(keys) || return choose(bracket.items[end], keys, width)
    path = open_string(before)
    path === nothing || return complete_in_string(path, width)
    word = word_before(before)
    before == "?$word" && return choose(word, [name_choices("", word); help_choices(word)], width)
    keywords = keyword_choices(bracket, word)
    !isempty(keywords) && bracket.has_semicolon && return choose(word, keywords, width)
    isempty(word) && width > 0 && !endswith(before, '.') && return (0, "", method_lines(bracket))
    return choose(word, append!(name_choices(chopsuffix(before, word), word), keywords), width)
end

function choose(typed::AbstractString, choices::Vector{String}, width::Int)
    isempty(choices) && return (0, "", "")
    shared = reduce(common_prefix, choices)
    shared == typed || return (length(typed), shared, "")
    choices = unique!(sort!(choices))
    return (0, "", length(choices) == 1 ? "" : in_columns(choices, width))
end

function common_prefix(a::String, b::String)
    while !startswith(b, a)
        a = String(chop(a))
    end
    return a
end

const MOST_CHOICES = 200

function in_columns(choices::Vector{String}, width::Int)
    shown = width > 0 ? first(choices, MOST_CHOICES) : choices
    step = maximum(textwidth, shown) + 2
    rows = cld(length(shown), max(1, width ÷ step))
    io = IOBuffer()
    for row in 1:rows
        for i in row:rows:length(shown)
            print(io, i + rows > length(shown) ? shown[i] : rpad(shown[i], step))
        end
        println(io)
    end
    length(shown) < length(choices) && println(io, "and ", length(choices) - length(shown), " more")
    return String(take!(io))
end

# Names

is_name_part(c::Char) = Base.isidentifier(Symbol("a", c))

function word_before(text::AbstractString)
    word = chopprefix(text, rstrip(is_name_part, text))
    word = lstrip(c -> c == '!' || isdigit(c), word)  # as in `!done` and `2x`
    return endswith(chopsuffix(text, word), '@') ? "@" * word : String(word)
end

function name_choices(context::AbstractString, word::String)
    if endswith(context, '.')
        owner = value_before(chop(context))
        return owner === nothing ? String[] : member_names(something(owner), word)
    end
    source = match(r"\b(?:using|import) +\.*([\w.]+) *:[\w!@, ]*\z", context)
    source === nothing || return name_choices(source[1] * ".", word)
    isempty(word) && return String[]
    if endswith(context, "using ") || endswith(context, "import ")
        return starting(word, String[entry.first for entry in OPTIONAL_MODULES])
    end
    built_in = starting(word, split(KEYWORDS))
    return append!(member_names(Main, word), built_in)
end

# The words that have help, though they may not be defined.
help_choices(word::String) = isempty(word) ? String[] :
    starting(word, (name for (names, _) in all_topics() for name in split(names)))

starting(prefix::AbstractString, names) = String[name for name in names if startswith(name, prefix)]

member_names(owner::Module, prefix::String) =
    collect(String, ccall(:vitrolib_names_starting, Any, (Any, Any), owner, prefix)::Vector{Any})
member_names(@nospecialize(owner), prefix::String) =
    starting(prefix, String[String(name) for name in propertynames(owner) if name isa Symbol])

# `Some` value of the chain of names that ends `text`, or `nothing`.
function value_before(text::AbstractString)
    endswith(text, ']') && return element_before(text)
    word = word_before(text)
    context = chopsuffix(text, word)
    owner = endswith(context, '.') ? value_before(chop(context)) : Some(Main)
    owner !== nothing && isdefined(something(owner), Symbol(word)) || return nothing
    return Some{Any}(getfield(something(owner), Symbol(word)))
end

# Likewise for `name[literal]`. Only for the library's collections, whose indexing has no effects.
function element_before(text::AbstractString)
    indexed = match(r"\[(\d{1,18}|:\w+|\"[^\"\\$]*\")\]\z", text)
    owner = indexed === nothing ? nothing : value_before(chopsuffix(text, indexed.match))
    owner === nothing && return nothing
    items, key = something(owner), Meta.parse(indexed[1])
    key isa QuoteNode && (key = key.value)
    has_key = items isa Dict ? haskey(items, key) :
              key isa Int && (items isa Array ? isassigned(items, key) :
                              items isa Tuple && key in eachindex(items))
    return has_key ? Some{Any}(items[key]) : nothing
end

# Paths

# What follows the opening quote, if the last line of `text` ends inside a string.
function open_string(text::String)
    start = nothing
    previous = ' '
    for (i, c) in pairs(text)
        if c == '\n'
            start = nothing
        elseif c == '"' && previous != '\\' && (previous != '\'' || start !== nothing)
            start = start === nothing ? i + 1 : nothing
        end
        previous = previous == '\\' ? ' ' : c
    end
    start === nothing && return nothing
    content = text[start:end]
    return endswith(chopsuffix(content, word_before(content)), r"(?<!\\)\$\(?") ? nothing : content
end

# `spelled` gives a name as it must be typed, and `expanded` what a folder's name stands for.
function path_choices(path::String, spelled::Function, expanded::Function)
    directory = isempty(dirname(path)) ? "." : expanded(as_value(dirname(path)))
    choices = String[]
    isdir(directory) || return choices
    typed = basename(path)
    for name in readdir(directory)
        startswith(spelled(name), typed) && (name[1] != '.' || !isempty(typed)) || continue
        push!(choices, spelled(name) * (isdir(joinpath(directory, name)) ? "/" : ""))
    end
    return choices
end

# The only file that fits also closes the string.
function complete_in_string(path::String, width::Int)
    # To a function, `~` would be only a name.
    startswith(path, "~/") && return (length(path), as_literal(homedir()) * path[2:end], "")
    choices = path_choices(path, as_literal, identity)
    length(choices) == 1 && !endswith(choices[1], '/') && (choices[1] *= "\"")
    return choose(basename(path), choices, width)
end

function programs_starting(prefix::AbstractString)
    folders = filter(isdir, split(get(ENV, "PATH", ""), ':'))
    return String[name for folder in folders if isreadable(folder)
                  for name in starting(prefix, readdir(folder))
                  if Sys.isexecutable(joinpath(folder, name))]
end

# A command starts with a program. Any other word is a path, in which a backslash protects what the
# shell would act on.
function complete_in_shell(before::String, width::Int)
    program = match(r"(?:^|(?<!\\)[|;&]) *([\w+-][\w.+-]*)\z", before)
    programs = program === nothing ? String[] : programs_starting(program[1])
    isempty(programs) || return choose(program[1], programs, width)
    path = match(r"(?:\\.|[^\s\\<>|;&=])*\z", before)
    path === nothing && return (0, "", "")
    escaped(name) = replace(name, r"[^\w.,+@%/-]" => s"\\\0")
    choices = path_choices(String(path.match), escaped, expanduser)
    return choose(basename(path.match), choices, width)
end

as_literal(name::String) = String(chop(repr(name); head = 1, tail = 1))
as_value(literal::String) = replace(literal, r"\\(.)" => s"\1")
