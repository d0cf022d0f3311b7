# Old names that still work. As in Julia by default, using one prints no warning.

export @deprecate

const FORCED_WARNINGS = Set{Tuple{String,Any}}()

"`depwarn(message, name; force = false)` warns, once and only if forced, that `name` is deprecated."
function depwarn(@nospecialize(message), @nospecialize(name); force::Bool = false)
    force || return nothing
    warning = (string(message), name)
    warning in FORCED_WARNINGS && return nothing
    push!(FORCED_WARNINGS, warning)
    @warn message
    return nothing
end

"""
    @deprecate old new [export_old = true]

Defines `old` to call `new`. Either both are names, or `old` is a signature and `new` its body.
"""
macro deprecate(old, new, export_old = true)
    call = old
    while isexpr(call, :where) || isexpr(call, :(::), 2)
        call = call.args[1]
    end
    if isexpr(call, :call)
        name = isexpr(call.args[1], :curly) ? call.args[1].args[1] : call.args[1]
        definition = Expr(:(=), esc(old), Expr(:block, __source__, esc(new)))
    elseif old isa Symbol || isexpr(old, :.)
        name = old
        definition = :($(esc(old))(args...; keywords...) = $(esc(new))(args...; keywords...))
    else
        error("invalid usage of @deprecate")
    end
    return Expr(:toplevel, deprecated_export(name, export_old), :(@__doc__ $definition))
end

"`@deprecate_binding old new [export_old = true]` makes `old` a constant with the value of `new`."
macro deprecate_binding(old, new, export_old = true, details...)
    return Expr(:toplevel, deprecated_export(old, export_old), :(const $(esc(old)) = $(esc(new))))
end

function deprecated_export(@nospecialize(name), @nospecialize(export_old))
    (isexpr(export_old, :(=), 2) ? export_old.args[2] : export_old)::Bool || return nothing
    name isa Symbol || error("`$name` cannot be exported, so @deprecate needs `false` after it")
    return Expr(:export, name)
end
