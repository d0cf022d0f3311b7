# `@kwdef`: a struct whose constructor takes its fields as keywords.

export @kwdef

"""
    @kwdef struct Name
        required::Int
        optional::Int = 2required
    end

Defines the struct, and a constructor with a keyword for each field. A default may use the fields
before it.
"""
macro kwdef(definition)
    isexpr(definition, :macrocall) && (definition = macroexpand(__module__, definition))
    isexpr(definition, :struct, 3) || error("@kwdef needs a struct definition")
    is_mutable, header, body = definition.args
    keywords = Any[]
    stripped = Expr(:struct, is_mutable, header, take_defaults!(keywords, body))
    isempty(keywords) && return esc(stripped)

    names = Any[keyword isa Symbol ? keyword : keyword.args[1] for keyword in keywords]
    type = isexpr(header, :<:) ? header.args[1] : header
    name = isexpr(type, :curly) ? type.args[1] : type
    signature(callee) = Expr(:call, callee, Expr(:parameters, keywords...))
    forward(callee) = Expr(:block, __source__, Expr(:call, callee, names...))
    result = Expr(:block, stripped, Expr(:function, signature(name), forward(name)))
    if isexpr(type, :curly)
        variables = type.args[2:end]
        applied = Expr(:curly, name, map(type_variable_name, variables)...)
        constructor = Expr(:where, signature(applied), variables...)
        push!(result.args, Expr(:function, constructor, forward(applied)))
    end
    push!(result.args, nothing)
    return esc(result)
end

type_variable_name(name::Symbol) = name
type_variable_name(ex::Expr) = ex.args[ex.head === :comparison ? 3 : 1]

# The name that `x`, `x::T` or `const x::T` declares; nothing for other members of a struct.
function declared_field(@nospecialize(member))
    member isa Symbol && return member
    is_wrapped = isexpr(member, :const, 1) || isexpr(member, :atomic, 1) ||
                 isexpr(member, :(::), 2)
    return is_wrapped ? declared_field(member.args[1]) : nothing
end

# Returns a member without its default, and appends the keyword that it needs to `keywords`.
function take_defaults!(keywords::Vector{Any}, @nospecialize(member))
    if isexpr(member, :macrocall, 3) && member.args[1] === Symbol("@atomic")
        member = Expr(:atomic, member.args[3])
    end
    if isexpr(member, :block) || isexpr(member, :const) || isexpr(member, :atomic)
        return Expr(member.head, Any[take_defaults!(keywords, part) for part in member.args]...)
    end
    has_default = isexpr(member, :(=), 2)
    field = has_default ? member.args[1] : member
    name = declared_field(field)
    name === nothing && return member
    push!(keywords, has_default ? Expr(:kw, name, member.args[2]) : name)
    return field
end
