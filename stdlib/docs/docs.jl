# Asking for docstrings by value.

export doc, hasdoc, undocumented_names, HTML, Text, @html_str, @text_str

"The docstrings of a function, a type or a module, as `@doc` gives them."
doc(x::Union{Function,Type,Module}) =
    documentation_of(x isa Module && hasdoc(x, nameof(x)) ? x : parentmodule(x), nameof(x))

"The public names of a module that have no docstring; with `private`, its other names too."
undocumented_names(m::Module; private::Bool = false) =
    filter(name -> !hasdoc(m, name) && !startswith(String(name), '#'), names(m; all = private))

"Documentation that is computed from a value. A package adds methods; by default there is none."
getdoc(@nospecialize(x), @nospecialize(signature = Union{})) = nothing
