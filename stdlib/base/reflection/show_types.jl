# Printing types. `scope` is a tuple of the variables that enclosing `where`s have introduced.
#
# Nearly every program prints a type, so this file keeps to tuples and builtins, which need no more
# of the library loaded, and specializes on nothing.

show(io::IO, @nospecialize(T::Type)) = show_type(io, T, ())
show(io::IO, var::TypeVar) = show_type_var(io, var, ())
show(io::IO, vararg::TypeofVararg) = show_parameter(io, vararg, ())
show(io::IO, name::TypeName) = print(io, "typename(", name.name, ")")

function show(io::IO, ::PlainText, @nospecialize(T::Type))
    show(io, T)
    if T isa DataType && is_named_function_type(T)
        print(io, " (singleton type of function ", function_name(T), ", subtype of Function)")
    elseif find_alias(io, unwrap_unionall(T), where_vars(T)) !== nothing
        print(io, " (alias for ")
        show(with_property(io, :type_aliases, false), T)
        print(io, ")")
    end
end

has_free_typevars(@nospecialize(T)) = ccall(:vitrolib_has_free_vars, Bool, (Any,), T)
mentions_var(@nospecialize(T), var::TypeVar) =
    ccall(:vitrolib_mentions_var, Bool, (Any, Any), T, var)

# The position of `x` in a tuple, or 0.
@noinline function position_in(@nospecialize(items::Tuple), @nospecialize(x))
    i = nfields(items)
    while i > 0 && getfield(items, i) !== x
        i -= 1
    end
    return i
end

# The variables of a type's `where`s, outermost first.
@noinline function where_vars(@nospecialize(T))
    return T isa UnionAll ? (getfield(T, :var), where_vars(getfield(T, :body))...) : ()
end

# Renames the variables of `T` that have the name of one in `outer`: `where {T, T1}`.
@noinline function with_distinct_names(@nospecialize(T), @nospecialize(outer::Tuple))
    T isa UnionAll || return T
    var, body = T.var, T.body
    name, suffix = var.name, 0
    while position_in(outer, name) > 0
        name = Symbol(var.name, suffix += 1)
    end
    if suffix > 0
        var = type_var(name, var.lb, var.ub)
        body = T{var}
    end
    return union_all(var, with_distinct_names(body, (outer..., name)))
end

@noinline function show_type(io::IO, @nospecialize(T), @nospecialize(scope::Tuple))
    T === Union{} && return print(io, "Union{}")
    body = unwrap_unionall(T)
    if body isa DataType && T === getfield(getfield(body, :name), :wrapper)
        return show_type_name(io, body)
    end
    T = with_distinct_names(T, ())
    vars = where_vars(T)
    scope = (scope..., vars...)
    count = show_body(io, unwrap_unionall(T), vars, scope)
    count == 0 && return nothing
    print(io, count == 1 ? " where " : " where {")
    for i in 1:count
        i > 1 && print(io, ", ")
        show_type_var(io, getfield(vars, i), scope)
    end
    count > 1 && print(io, "}")
    return nothing
end

# Shows the part of a type before its `where`, and returns how many of `vars` that must list.
@noinline function show_body(io::IO, @nospecialize(body), @nospecialize(vars::Tuple),
                             @nospecialize(scope::Tuple))
    alias = find_alias(io, body, scope)
    if alias !== nothing
        show_global_name(io, alias.owner, alias.name)
        return show_parameters(io, alias.parameters, alias_type(alias), vars, scope)
    elseif body isa Union
        show_union(io, body, scope)
    elseif !(body isa DataType)
        show_parameter(io, body, scope)
    elseif getfield(body, :name) === getfield(Tuple, :name)
        show_tuple_type(io, type_parameters(body), scope)
    elseif has_named_fields(body)
        show_named_tuple_type(io, body, scope)
    else
        show_type_name(io, body)
        declared = getfield(getfield(body, :name), :wrapper)
        return show_parameters(io, type_parameters(body), declared, vars, scope)
    end
    return nfields(vars)
end

@noinline function show_parameter(io::IO, @nospecialize(x), @nospecialize(scope::Tuple))
    if x isa TypeVar
        position_in(scope, x) > 0 ? show_name(io, x.name) : show_type_var(io, x, scope)
    elseif x isa TypeofVararg
        print(io, "Vararg")
        isdefined(x, :T) && show_braced(io, isdefined(x, :N) ? (x.T, x.N) : (x.T,), scope)
    elseif x isa Type && has_free_typevars(x)
        show_type(io, x, scope)
    else
        show(io, x)
    end
    return nothing
end

@noinline function show_braced(io::IO, @nospecialize(items::Tuple), @nospecialize(scope::Tuple))
    print(io, "{")
    for i in 1:nfields(items)
        i > 1 && print(io, ", ")
        show_parameter(io, getfield(items, i), scope)
    end
    print(io, "}")
end

# Whether parameter `i` is the variable `var`, and no other parameter mentions it.
@noinline function is_only_use(@nospecialize(parameters::Tuple), i::Int, var::TypeVar)
    getfield(parameters, i) === var || return false
    for j in 1:nfields(parameters)
        j != i && mentions_var(getfield(parameters, j), var) && return false
    end
    return true
end

is_anonymous(name::Symbol) = string_byte(symbol_to_string(name), 1) === 0x23 # '#'

# Shows the parameters of `declared` in braces. The innermost of `vars` may need no `where`: a last
# parameter left as declared is dropped, and an anonymous one is written `<:Bound`. Returns how many
# of `vars` remain.
@noinline function show_parameters(io::IO, @nospecialize(parameters::Tuple),
                                   @nospecialize(declared), @nospecialize(vars::Tuple),
                                   @nospecialize(scope::Tuple))
    shown, count = nfields(parameters), nfields(vars)
    while shown > 0 && count > 0 && is_only_use(parameters, shown, getfield(vars, count))
        var, original = getfield(vars, count), getfield(where_vars(declared), shown)
        var.lb === original.lb && var.ub === original.ub || break
        shown -= 1
        count -= 1
    end
    i = shown
    while i > 0 && count > 0
        var = getfield(vars, count)
        is_one_sided = var.lb === Union{} || var.ub === Any
        count -= is_one_sided && is_anonymous(var.name) && is_only_use(parameters, i, var)
        i -= 1
    end
    for i in 1:shown
        print(io, i == 1 ? "{" : ", ")
        x = getfield(parameters, i)
        if x isa TypeVar && position_in(vars, x) > count
            print(io, x.lb === Union{} ? "<:" : ">:")
            x = x.lb === Union{} ? x.ub : x.lb
        end
        show_parameter(io, x, scope)
    end
    shown > 0 && print(io, "}")
    return count
end

@noinline function show_bound(io::IO, @nospecialize(bound), @nospecialize(scope::Tuple))
    body = unwrap_unionall(bound)
    is_bare = bound === body || body isa DataType && bound === body.name.wrapper
    is_bare || print(io, "(")
    show_parameter(io, bound, scope)
    is_bare || print(io, ")")
    return nothing
end

@noinline function show_type_var(io::IO, var::TypeVar, @nospecialize(scope::Tuple))
    has_lower, has_upper = var.lb !== Union{}, var.ub !== Any
    if has_lower && has_upper
        show_bound(io, var.lb, scope)
        print(io, "<:")
    end
    show_name(io, var.name)
    if has_lower || has_upper
        print(io, has_upper ? "<:" : ">:")
        show_bound(io, has_upper ? var.ub : var.lb, scope)
    end
    return nothing
end

# A final run of more than three equal elements is counted, not repeated.
@noinline function show_tuple_type(io::IO, @nospecialize(elements::Tuple),
                                   @nospecialize(scope::Tuple))
    n = nfields(elements)
    n == 0 && return print(io, "Tuple{}")
    last = getfield(elements, n)
    run = 1
    while run < n && getfield(elements, n - run) === last
        run += 1
    end
    if run > 3 && last isa Union{Type,TypeVar}
        last = Vararg{last,run}
        n -= run - 1
    end
    if n == 1 && last isa TypeofVararg && isdefined(last, :N)
        print(io, "NTuple")
        return show_braced(io, (last.N, last.T), scope)
    end
    print(io, "Tuple{")
    for i in 1:n-1
        show_parameter(io, getfield(elements, i), scope)
        print(io, ", ")
    end
    show_parameter(io, last, scope)
    print(io, "}")
end

@noinline function has_named_fields(@nospecialize(T::DataType))
    getfield(T, :name) === getfield(unwrap_unionall(NamedTuple), :name) || return false
    names, types = type_parameters(T)
    return names isa Tuple{Vararg{Symbol}} && types isa DataType &&
           type_field_count(types) == nfields(names)
end

@noinline function show_named_tuple_type(io::IO, @nospecialize(T::DataType),
                                         @nospecialize(scope::Tuple))
    names, types = type_parameters(T)
    elements = type_parameters(types)
    print(io, "@NamedTuple{")
    for i in 1:nfields(names)
        i > 1 && print(io, ", ")
        show_name(io, getfield(names, i))
        getfield(elements, i) === Any && continue
        print(io, "::")
        show_parameter(io, getfield(elements, i), scope)
    end
    print(io, "}")
end

@noinline function show_union(io::IO, @nospecialize(U::Union), @nospecialize(scope::Tuple))
    print(io, "Union")
    show_braced(io, has_free_typevars(U) ? union_members(U) : grouped_members(io, U), scope)
end
