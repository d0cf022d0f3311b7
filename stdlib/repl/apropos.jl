# `apropos` and `?"text"`: searching all the help.

"""
    apropos([io,] text)
    apropos([io,] regex)

Lists the names whose help mentions the text, in either case: the library's, and your own.
"""
function apropos(io::IO, pattern::Regex)
    found = String[]
    for (m, prefix) in searched_modules(), name in names(m; all = !is_in_library(m))
        is_match(text) = occursin(pattern, string(text))
        texts = docstrings(m, name)
        m === Vitro && isempty(texts) && (texts = docstrings(Repl, name))  # see vitro/prompt.jl
        !isempty(texts) && (is_match(name) || any(is_match, texts)) && push!(found, "$prefix$name")
    end
    for (names, text) in all_topics()
        (occursin(pattern, names) || occursin(pattern, text)) && append!(found, split(names))
    end
    foreach(name -> println(io, name), unique!(sort!(found)))
end

apropos(io::IO, text::AbstractString) =
    apropos(io, Regex(replace(text, r"[^\w\s]" => s"\\\0", r"\s+" => "\\s+"), "i"))
apropos(pattern::Union{AbstractString,Regex}) = apropos(stdout, pattern)

# Each with what goes before its names.
function searched_modules()
    modules = Pair{Module,String}[Base => "", Vitro => "", Main => "", Iterators => "Iterators."]
    for (name, _) in OPTIONAL_MODULES
        m = ccall(:vitrolib_library_module, Any, (Any,), Symbol(name))
        m isa Module && push!(modules, m => "$name.")
    end
    for (outer, prefix) in modules  # which grows, and so reaches modules at any depth
        is_in_library(outer) && continue
        for name in names(outer; all = true, imported = true)
            m = isdefined(outer, name) ? getfield(outer, name) : nothing
            m isa Module && !any(seen -> seen.first === m, modules) && m !== Core &&
                push!(modules, m => "$prefix$name.")
        end
    end
    return modules
end
