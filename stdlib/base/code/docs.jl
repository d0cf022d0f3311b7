# Asking for docstrings from code: `@doc name`. Lowering handles `@doc text definition` itself.

export @doc, Docs

"What `@doc name` gives. It prints as its docstrings were written, and displays as `?name` does."
struct Documentation
    text::String
end

show(io::IO, docs::Documentation) = print(io, docs.text)
show(io::IO, ::PlainText, docs::Documentation) =
    print(io, chomp(sprint(Repl.print_markdown, docs.text; context = io)))

function documentation_of(owner::Module, name::Symbol)
    texts = Repl.docstrings(owner, name)
    return isempty(texts) ? nothing : Documentation(join(texts, "\n\n"))
end

# A call stands for its function, or its macro.
macro doc(ex)
    path = isexpr(ex, (:call, :macrocall, :curly)) ? ex.args[1] : ex
    path isa Symbol && return :(documentation_of($__module__, $(QuoteNode(path))))
    isexpr(path, :., 2) && path.args[2] isa QuoteNode ||
        throw(ArgumentError("@doc needs a name, such as `f` or `Base.sum`, not `$ex`"))
    return :(documentation_of($(esc(path.args[1])), $(path.args[2])))
end
