# The names of modules, types and functions, and how they print.

export nameof, parentmodule, fullname, names

"`nameof(x)` is the name of a module, a type or a function, as a `Symbol`."
nameof(m::Module) = ccall(:vitrolib_module_name, Any, (Any,), m)::Symbol
nameof(T::DataType) = getfield(getfield(T, :name), :name)
nameof(T::UnionAll) = nameof(unwrap_unionall(T))
nameof(f::Function) = function_name(typeof(f))

"`parentmodule(x)` is the module in which a module, a type or a function was declared."
parentmodule(m::Module) = m === Base ? Main : ccall(:vitrolib_parent_module, Any, (Any,), m)::Module
parentmodule(T::DataType) = getfield(getfield(T, :name), :module)
parentmodule(T::UnionAll) = parentmodule(unwrap_unionall(T))
parentmodule(f::Function) = parentmodule(typeof(f))

is_in_library(m::Module) =
    m === Base || m === Core || (m !== parentmodule(m) && is_in_library(parentmodule(m)))

"`fullname(m)` is the path of names that leads to a module."
function fullname(m::Module)
    parent = parentmodule(m)
    return parent === m || m === Base ? (nameof(m),) : (fullname(parent)..., nameof(m))
end

"""
    names(m; all = false, imported = false)

Lists, in order, the public names of a module; also all that it declares, or imports, if asked.
"""
function names(m::Module; all::Bool = false, imported::Bool = false)
    found = ccall(:vitrolib_module_names, Any, (Any, Bool, Bool), m, all, imported)::Vector{Any}
    return sort!(collect(Symbol, found))
end

function_name(@nospecialize(T::DataType)) = ccall(:vitrolib_function_name, Symbol, (Any,), T)

# Whether `T` is the type of a global function, as opposed to a closure or a callable struct.
@noinline function is_named_function_type(@nospecialize(T::DataType))
    T <: Function && is_anonymous(nameof(T)) || return false
    owner, name = parentmodule(T), function_name(T)
    return isdefined(owner, name) && typeof(getfield(owner, name)) === T
end

@noinline function show_name(io::IO, name::Symbol)
    text = symbol_to_string(name)
    isidentifier(name) || isoperator(name) ? print(io, text) : show_var(io, text)
end

# Whether the name alone means `owner.name` where the output will be read.
function needs_no_prefix(io::IO, owner::Module, name::Symbol)
    return owner === Main || ccall(:vitrolib_is_visible, Bool, (Any, Any), owner, name) ||
           get(io, :compact, false) || get(io, :module, Main) === owner
end

@noinline function show_global_name(io::IO, owner::Module, name::Symbol)
    needs_no_prefix(io, owner, name) || print(io, owner, ".")
    show_name(io, name)
end

@noinline function show_type_name(io::IO, @nospecialize(T::DataType))
    is_named_function_type(T) || return show_global_name(io, parentmodule(T), nameof(T))
    print(io, "typeof(")
    show_global_name(io, parentmodule(T), function_name(T))
    print(io, ")")
end

@noinline function show(io::IO, m::Module)
    parent = parentmodule(m)
    parent === m || m === Base || print(io, parent, ".")
    show_name(io, nameof(m))
end

# Unlike a type, a function keeps its module's prefix unless Base exports it or `io` names a module.
@noinline function show(io::IO, @nospecialize(f::Function))
    T = typeof(f)
    is_named_function_type(T) || return show_default(io, f)
    owner, name = parentmodule(T), function_name(T)
    if owner === Base || owner === Core || haskey(io, :module) || get(io, :compact, false)
        return show_global_name(io, owner, name)
    end
    print(io, owner, ".")
    show_name(io, name)
end

@noinline function print(io::IO, @nospecialize(f::Function))
    is_anonymous(nameof(typeof(f))) ? print(io, nameof(f)) : show(io, f)
end

@noinline function show(io::IO, ::PlainText, @nospecialize(f::Function))
    get(io, :compact, false) && return show(io, f)
    f isa Builtin && return print(io, nameof(f), " (built-in function)")
    is_anonymous(nameof(typeof(f))) ? print(io, nameof(f)) : print(io, "(::", typeof(f), ")")
    n = length(methods(f))
    kind = string_byte(symbol_to_string(nameof(f)), 1) === 0x40 ? "macro" : "generic function"  # @
    print(io, " (", kind, " with ", n, n == 1 ? " method)" : " methods)")
end

summary(io::IO, @nospecialize(f::Function)) = show(io, PlainText(), f)
