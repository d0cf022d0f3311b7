# The module Docs: a program's docstrings as values, for packages that work on them.

export @doc

const var"@doc" = Base.var"@doc"

"The global name `var` of the module `mod`."
struct Binding
    mod::Module
    var::Symbol
end

defined(binding::Binding) = isdefined(binding.mod, binding.var)
resolve(binding::Binding) = getfield(binding.mod, binding.var)
Base.show(io::IO, binding::Binding) = show_global_name(io, binding.mod, binding.var)

"One docstring. Its `text` is a list of parts, and `data` holds its `:binding` and `:module`."
mutable struct DocStr
    text::SimpleVector
    object::Any
    data::Dict{Symbol,Any}
end

"The docstrings of one name. Vitro keys them by their order, where Julia has signatures."
struct MultiDoc
    order::Vector{Type}
    docs::IdDict{Any,Any}
end

"A copy of the docstrings of a module, as a `MultiDoc` for each `Binding`."
function meta(m::Module)
    found = IdDict{Any,Any}()
    for name in names(m; all = true), (i, text) in enumerate(Repl.docstrings(m, name))
        binding = Binding(m, name)
        all_texts = get!(() -> MultiDoc(Type[], IdDict{Any,Any}()), found, binding)
        data = Dict{Symbol,Any}(:binding => binding, :module => m)
        push!(all_texts.order, Val{i})
        all_texts.docs[Val{i}] = DocStr(svec(text), nothing, data)
    end
    return found
end

"Whether a name has a docstring."
hasdoc(m::Module, name::Symbol) = !isempty(Repl.docstrings(m, name))

"Prints one part of a docstring."
formatdoc(io::IO, ::DocStr, part) = print(io, part)
