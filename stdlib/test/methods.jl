# Checks of the methods that a module defines.

export detect_ambiguities, detect_unbound_args

methods_fitting(@nospecialize(signature)) =
    Method[Method(handle) for handle in ccall(:vitrolib_methods, Any, (Any,), signature)]

is_within(inner::Module, outer::Module) =
    inner === outer || (parentmodule(inner) !== inner && is_within(parentmodule(inner), outer))

# Lists the methods of the functions and types that `mod` names, and so for the modules it names.
function list_methods!(found::Vector{Method}, mod::Module, seen::Vector{Module})
    (mod in seen || is_in_library(mod)) && return
    push!(seen, mod)
    for name in names(mod; all = true, imported = true)
        isdefined(mod, name) && isconst(mod, name) || continue
        value = getfield(mod, name)
        value isa Module && value !== Main && list_methods!(found, value, seen)
        value isa Function || (value isa Type && unwrap_unionall(value) isa DataType) || continue
        is_in_library(parentmodule(value)) && continue
        for callee in (value isa Type ? (Type{<:value}, value) : (typeof(value),))
            append!(found, methods_fitting(Tuple{callee,Vararg{Any}}))
        end
    end
end

function methods_defined_in(modules::Tuple, recursive::Bool)
    found = Method[Method(handle) for handle in ccall(:vitrolib_extending_methods, Any, ())]
    seen = Module[]
    foreach(mod -> list_methods!(found, mod, seen), modules)
    is_wanted(method::Method) = !is_in_library(method.module) &&
        any(mod -> recursive ? is_within(method.module, mod) : method.module === mod, modules)
    return unique!(filter!(is_wanted, found))
end

function are_ambiguous(a::Method, b::Method, ambiguous_bottom::Bool)
    common = typeintersect(a.sig, b.sig)
    common === Union{} && return false
    ambiguous_bottom || !mentions_bottom(common) || return false
    return ccall(:vitrolib_is_ambiguous, Bool, (Any,), common) && (a, b) ⊆ methods_fitting(common)
end

function mentions_bottom(@nospecialize(T))
    T isa UnionAll && return mentions_bottom(T.body)
    T isa TypeVar && return T.ub === Union{}
    T isa Union && return mentions_bottom(T.a) && mentions_bottom(T.b)
    return T === Union{} || (T isa DataType && any(mentions_bottom, type_parameters(T)))
end

"""
    detect_ambiguities(modules...; recursive = false, ambiguous_bottom = false)

The pairs of methods between which some call could not choose, one of them defined in `modules`.
Pairs that are both the library's are left out.
"""
function detect_ambiguities(modules::Module...; recursive::Bool = false,
                            ambiguous_bottom::Bool = false, allowed_undefineds = nothing)
    found = Tuple{Method,Method}[]
    for a in methods_defined_in(modules, recursive), b in methods_fitting(a.sig)
        a != b && !((b, a) in found) && are_ambiguous(a, b, ambiguous_bottom) &&
            push!(found, (a, b))
    end
    return found
end

# Whether every match of `T` gives `variable` a value. An argument's type is covariant: it may match
# one member of a union, or none of a `Vararg`.
function binds(@nospecialize(T), variable::TypeVar, is_covariant::Bool)
    T === variable && return true
    T isa UnionAll && return binds(T.body, variable, is_covariant) ||
                             (is_covariant && binds(T.var.ub, variable, true))
    T isa Union && return binds(T.a, variable, is_covariant) && binds(T.b, variable, is_covariant)
    if T isa TypeofVararg
        isdefined(T, :N) && binds(T.N, variable, false) && return true
        return !is_covariant && isdefined(T, :T) && binds(T.T, variable, false)
    end
    T isa DataType || return false
    return any(part -> binds(part, variable, is_covariant && T <: Tuple), type_parameters(T))
end

has_unbound_variable(@nospecialize(signature)) =
    signature isa UnionAll &&
    (!binds(signature.body, signature.var, true) || has_unbound_variable(signature.body))

"The methods of `modules` with a type parameter that some call would leave without a value."
detect_unbound_args(modules::Module...; recursive::Bool = false, allowed_undefineds = nothing) =
    filter(method -> has_unbound_variable(method.sig), methods_defined_in(modules, recursive))
