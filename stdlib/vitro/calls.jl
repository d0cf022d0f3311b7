# Reading the arguments of a macro such as `@which f(x)` or `@btime f(x) evals=1`.

is_dotted_operator(@nospecialize(ex)) =
    ex isa Symbol && ex !== :.. && startswith(String(ex), '.') && isoperator(ex)

is_broadcast(@nospecialize(ex)) =
    Meta.isexpr(ex, :., 2) && Meta.isexpr(ex.args[2], :tuple) ||
    Meta.isexpr(ex, :call) && is_dotted_operator(ex.args[1])

is_literal_power(@nospecialize(ex)) =
    Meta.isexpr(ex, :call, 3) && ex.args[1] in (:^, :.^) && ex.args[3] isa Int

mentions_bounds(@nospecialize(ex)) =
    ex === :begin || ex === :end || ex isa Expr && any(mentions_bounds, ex.args)

# `f(x; k = 1)` is `Core.kwcall((k = 1,), f, x)`.
function with_keywords_first(args::Vector{Any})
    positional = Any[]
    keywords = Any[]
    for arg in args
        if Meta.isexpr(arg, :parameters)
            append!(keywords, arg.args)
        else
            push!(Meta.isexpr(arg, :kw) ? keywords : positional, arg)
        end
    end
    isempty(keywords) && return positional
    return Any[Core.kwcall, Expr(:tuple, Expr(:parameters, keywords...)), positional...]
end

# The function that an expression calls, followed by its arguments; nothing if it is not one call.
function callee_and_arguments(@nospecialize(ex))
    ex isa Expr && !is_broadcast(ex) || return nothing
    (; head, args) = ex
    is_literal_power(ex) && return Any[literal_pow, args[1], args[2], Val(args[3])]
    head === :call && return args[1] === :ccall ? nothing : with_keywords_first(args)
    head === :ref && !mentions_bounds(ex) && return with_keywords_first(Any[getindex, args...])
    head === :. && return Any[getproperty, args...]
    head === :vect && return Any[vect, args...]
    head === :string && return Any[string, args...]
    head === Symbol("'") && return Any[adjoint, args...]
    if head === :do
        call = callee_and_arguments(args[1])
        call === nothing && return nothing
        return insert!(call, call[1] === Core.kwcall ? 4 : 2, args[2])
    elseif head === :(=) && Meta.isexpr(args[1], :ref) && !mentions_bounds(args[1])
        return Any[setindex!, args[1].args[1], args[2], args[1].args[2:end]...]
    elseif head === :(=) && Meta.isexpr(args[1], :.)
        return Any[setproperty!, args[1].args..., args[2]]
    end
    return nothing
end

# Replaces the operands of a fused broadcast with fresh names, and lists both.
function name_operands!(@nospecialize(ex), names::Vector{Any}, operands::Vector{Any})
    each(args) = Any[name_operands!(arg, names, operands) for arg in args]
    if !is_broadcast(ex)
        ex isa Number && return ex
        push!(operands, ex)
        return last(push!(names, gensym()))
    end
    ex.head === :call && return Expr(:call, ex.args[1], each(ex.args[2:end])...)
    return Expr(:., ex.args[1], Expr(:tuple, each(ex.args[2].args)...))
end

# The same, for reflection. A broadcast or `a[end]` is several calls, so it becomes a function.
function call_to_reflect_on(@nospecialize(ex))::Vector{Any}
    parts = callee_and_arguments(ex)
    parts === nothing || return parts
    names, operands = Any[], Any[]
    if is_broadcast(ex)
        body = name_operands!(ex, names, operands)
    elseif Meta.isexpr(ex, :ref)
        body = Expr(:ref, name_operands!(ex.args[1], names, operands), ex.args[2:end]...)
    else
        error("expected a call, such as `f(x)`, but got `$ex`")
    end
    return Any[Expr(:->, Expr(:tuple, names...), body), operands...]
end

is_option(@nospecialize(ex)) = Meta.isexpr(ex, :(=)) && ex.args[1] isa Symbol

# Splits a macro's arguments into its one expression and its `name=value` options, in any order. If
# all look like options, the first is the expression.
function expression_and_options(args::Tuple)
    position = something(findfirst(!is_option, args), 1)
    options = Any[args[i] for i in 1:length(args) if i != position]
    !isempty(args) && all(is_option, options) ||
        error("expected one expression, such as `f(x)`, and options written as `name=value`")
    return args[position], options
end

# Turns `@tool name=value f(x)` into `tool(f, Tuple{typeof(x)}; name = value)`.
function reflect_on_call(tool::Function, args::Tuple)
    ex, options = expression_and_options(args)
    parts = call_to_reflect_on(ex)
    keywords = Expr(:parameters, Any[Expr(:kw, option.args...) for option in options]...)
    return esc(Expr(:call, tool, keywords, parts[1], Expr(:call, types_of, parts[2:end]...)))
end
