# `?name`: the docstrings of a name, or else what can be seen of its value.

export help

function help(query::String, io::IO = prompt_output())
    has_tracked_files && reload_changed_files()
    name = chopsuffix(replace(strip(query), r"^\?(?=[\w@])" => ""), "()")  # Julia's `??` too
    isempty(name) && return print_markdown(io, INTRODUCTION)
    searched = match(r"^(r?)\"([^\"].*?)\"?$", name)
    if searched !== nothing
        return apropos(io, isempty(searched[1]) ? searched[2] : Regex(searched[2]))
    end
    spelling = name_of_symbol(name)
    spelling === nothing || print_markdown(io, "`$name` is typed as `$spelling` and Tab.\n\n")
    texts = documentation(name)
    for (i, text) in enumerate(texts)
        i > 1 && println(io, "\n  ", "─"^min(40, displaysize(io)[2] - 4), "\n")
        print_markdown(io, string(text))
    end
    return
end

# The module that a query such as `Base.Iterators.take` looks in, and the name that it looks for.
function owner_and_name(query::AbstractString)
    parts = match(r"^(\w[\w.]*)\.:?\(?(.+?)\)?$", query)
    owner = parts === nothing ? nothing : value_before(parts[1])
    owner !== nothing && something(owner) isa Module || return Main, Symbol(query)
    return something(owner), Symbol(parts[2])
end

function docstrings(owner::Module, name::Symbol)
    found = ccall(:vitrolib_docstrings, Any, (Any, Any), owner, name)::Vector{Any}
    return Any[with_signature(found[i], found[i + 1]) for i in 1:2:length(found)]
end

# A library docstring that does not show how to call its function gets the definition's first line.
function with_signature(@nospecialize(text), @nospecialize(definition))
    while Meta.isexpr(definition, :macrocall)
        definition = definition.args[end]
    end
    Meta.isexpr(definition, (:function, :(=)), 2) || return text
    call = definition.args[1]
    while Meta.isexpr(call, (:where, :(::)))
        call = call.args[1]
    end
    occursin(string(call.args[1], "("), text) && return text
    usage = string(Expr(call.head, call.args[1], map(without_types, call.args[2:end])...))
    return occursin("`$usage`", text) ? text : "    $usage\n\n$text"
end

# The docstring speaks for all the methods, so the types that one of them takes would mislead.
without_types(@nospecialize(parameter)) = parameter

function without_types(parameter::Expr)
    head, args = parameter.head, parameter.args
    head === :macrocall && return without_types(args[end])
    head === :kw && return Expr(:kw, without_types(args[1]), args[2])
    head === :(::) || return Expr(head, map(without_types, args)...)
    family = Meta.isexpr(args[end], :curly) ? args[end].args[1] : nothing
    length(args) == 1 && return family === :Type ? args[1].args[2] : parameter
    return family === :Vararg ? Expr(:..., args[1]) : args[1]
end

function documentation(query::AbstractString)
    is_phrase = occursin(r"^\w+([ -]\w+)+$", query)
    is_phrase && !isempty(tool_words(query)) && return tool_words(query)
    # A call stands for its function, and `r""` for its macro.
    query = replace(query, r"^([\w.!@]*[\w!])[({ ].*"s => s"\1", r"^(\w+)\"\"?$" => s"@\1_str")
    owner, name = owner_and_name(replace(query, r"^:(?=\w)" => ""))
    words = tool_words(String(name))
    owner in (Core, Core.Intrinsics) && !isdefined(Main, name) && !isempty(words) && return words
    startswith(query, ':') && !isempty(words) && return words
    value = isdefined(owner, name) ? getfield(owner, name) : nothing
    is_only_a_word = !isdefined(owner, name) && built_in_topic(String(name)) === nothing
    is_only_a_word && !isempty(words) && return words
    texts = documentation(query, owner, name)
    is_librarys = value isa Union{Function,DataType,UnionAll} && parentmodule(value) in (Base, Core)
    examples = is_librarys ? examples_of(nameof(value)) : nothing
    examples === nothing || (texts[end] = "$(rstrip(string(texts[end])))\n\nExamples:\n\n$examples")
    is_users = owner === Main && name in names(Main; all = true)
    return is_users ? texts : append!(texts, words)
end

function documentation(query::AbstractString, owner::Module, name::Symbol)
    texts = docstrings(owner, name)
    isempty(texts) || return texts
    is_defined = isdefined(owner, name)
    value = is_defined ? getfield(owner, name) : nothing
    is_named = value isa Union{Function,DataType,UnionAll}
    is_own = is_named && name !== :ans && !is_in_library(parentmodule(value))
    topic = is_own ? nothing : built_in_topic(String(name))
    topic === nothing || return Any[topic]
    is_defined || return Any["`$query` is not defined." * name_hint(owner, name)]
    # Another name for a documented thing, as `÷` is for `div`.
    is_named && (texts = docstrings(parentmodule(value), nameof(value)))
    return isempty(texts) ? Any[description(name, value)] : texts
end

const MOST_LISTED = 12

# A block of code with a line for each item.
function listing(items)
    lines = String["    $item" for item in first(items, MOST_LISTED)]
    length(items) > MOST_LISTED && push!(lines, "    and $(length(items) - MOST_LISTED) more")
    return "\n\n" * join(lines, "\n")
end

description(name::Symbol, @nospecialize(value)) =
    "`$name` has no docstring. Its value is of type `$(typeof(value))`."

function description(name::Symbol, @nospecialize(f::Function))
    f isa Builtin && return "`$name` is a built-in function."
    kind = startswith(String(name), '@') ? "macro" : "function"
    return "`$name` is a $kind with no docstring. Its methods are:" * listing(methods(f))
end

function description(name::Symbol, m::Module)
    exported = filter(!=(nameof(m)), names(m))
    isempty(exported) && return "`$name` is a module that exports nothing."
    if length(exported) > 5 * MOST_LISTED
        return "`$name` is a module. `names($name)` lists the $(length(exported)) names it exports."
    end
    return "`$name` is a module. It exports " * join(("`$name`" for name in exported), ", ") * "."
end

function description(name::Symbol, @nospecialize(T::Union{DataType,UnionAll}))
    body = unwrap_unionall(T)
    body isa DataType || return "`$name` is the type `$T`."
    heading = "`$name` is $(isabstracttype(body) ? "an abstract" : "a") type, "
    heading *= "a subtype of `$(supertype(body))`."
    if isabstracttype(body)
        below = subtypes(T)
        return isempty(below) ? heading : "$heading Its subtypes are:" * listing(below)
    end
    fields = body <: Union{Tuple,NamedTuple} ? () : fieldnames(body)
    isempty(fields) && return heading
    return "$heading Its fields are:" *
           listing(String["$field::$(fieldtype(body, field))" for field in fields])
end
