# Tab inside brackets: a call's methods and keywords, and a dictionary's keys.

# The innermost open bracket: the text before it, and its items, of which the last is unfinished.
struct OpenBracket
    kind::Char
    before::String
    items::Vector{String}
    has_semicolon::Bool
end

const BRACKET_TOKENS = r"""\"(?:\\.|[^\"\\])*\"?|'(?:\\.[^']*|[^'\\])'|#.*|[][(){},;]"""

function open_bracket(text::String)
    open = Vector{Int}[]  # for each bracket, its index and those of its commas
    for token in eachmatch(BRACKET_TOKENS, text)
        c = token.match[1]
        c in "([{" && push!(open, [token.offset])
        isempty(open) && continue
        c in ",;" && push!(open[end], token.offset)
        c in ")]}" && pop!(open)
    end
    isempty(open) && return nothing
    marks = open[end]
    stops = [marks[2:end]; ncodeunits(text) + 1]
    items = String[lstrip(text[mark + 1:prevind(text, stop)]) for (mark, stop) in zip(marks, stops)]
    return OpenBracket(text[marks[1]], text[1:prevind(text, marks[1])], items,
                       any(mark -> text[mark] == ';', marks))
end

# `Some` function or collection that the bracket is applied to, if it is of this kind; or `nothing`.
subject_of(bracket::Union{OpenBracket,Nothing}, kind::Char) =
    bracket === nothing || bracket.kind != kind ? nothing :
    value_before(kind == '(' ? chopsuffix(bracket.before, ".") : bracket.before)

# Only literals and names have a type that is known without running anything.
function type_of_argument(text::String)
    code = Meta.parse(text; raise = false)
    code isa Union{Number,String,Char} && return typeof(code)
    code isa QuoteNode && return typeof(code.value)
    value = occursin(r"^[\w.!]+\s*$", text) ? value_before(rstrip(text)) : nothing
    return value === nothing ? Any : Typeof(something(value))
end

# The types of the positional arguments so far, and then of any more.
function argument_types(bracket::OpenBracket)
    given = filter(!contains(r"^([\w!]+\s*=[^=>]|$)"), bracket.items[1:end - 1])
    known = Iterators.takewhile(item -> !endswith(rstrip(item), "..."), given)
    return Any[Any[type_of_argument(item) for item in known]; Vararg{Any}]
end

keywords_of(sorter::Method) =
    filter(isidentifier, ccall(:vitrolib_keyword_names, Any, (MethodHandle,), sorter.handle))

keyword_sorters(@nospecialize(f), types::Vector{Any}) =
    methods(Core.kwcall, Any[NamedTuple; Typeof(f); types])

function keyword_choices(bracket::Union{OpenBracket,Nothing}, word::String)
    f = subject_of(bracket, '(')
    f !== nothing && bracket.items[end] == word || return String[]
    sorters = keyword_sorters(something(f), argument_types(bracket))
    return starting(word, ["$name=" for sorter in sorters for name in keywords_of(sorter)])
end

# A line for each method that the arguments so far allow, or "".
function method_lines(bracket::Union{OpenBracket,Nothing})
    f = subject_of(bracket, '(')
    f !== nothing && isempty(bracket.items[end]) || return ""
    types = argument_types(bracket)
    found = methods(something(f), types)
    sorters = keyword_sorters(something(f), types)
    lines = String[with_keywords(method, sorters) for method in first(found, MOST_METHODS)]
    length(found) > MOST_METHODS && push!(lines, "and $(length(found) - MOST_METHODS) more")
    return join(line * "\n" for line in lines)
end

const MOST_METHODS = 40

function with_keywords(method::Method, sorters::MethodList)
    types = type_parameters(unwrap_unionall(method.sig))
    signature = rewrap_unionall(Tuple{typeof(Core.kwcall),NamedTuple,types...}, method.sig)
    same = filter(sorter -> sorter.sig == signature, sorters)
    keywords = unique(name for sorter in same for name in keywords_of(sorter))
    isempty(keywords) && return string(method)
    closing = r"\)(?=( where .*)? @ )"
    return replace(string(method), closing => "; $(join(keywords, ", ")))"; count = 1)
end

# The keys of the dictionary that the bracket indexes, each with the closing bracket.
function key_choices(bracket::Union{OpenBracket,Nothing})
    dictionary = subject_of(bracket, '[')
    dictionary !== nothing && something(dictionary) isa AbstractDict || return String[]
    typed = bracket.items[end]
    return starting(typed, Iterators.map(key -> repr(key) * "]", keys(something(dictionary))))
end
