# `@inferred`: whether inference knows the type that a call returns.

export @inferred

"""
    @inferred [Allowed] f(args...)

Returns the call's value, and throws unless inference predicted exactly its type, give or take the
type `Allowed`.
"""
macro inferred(ex)
    return inference_check(ex, Union{})
end
macro inferred(allowed, ex)
    return inference_check(ex, esc(allowed))
end

function inference_check(@nospecialize(ex), @nospecialize(allowed))
    isexpr(ex, :ref) && (ex = Expr(:call, getindex, ex.args...))
    isexpr(ex, :., 2) && isexpr(ex.args[2], :tuple) &&
        (ex = Expr(:call, broadcast, ex.args[1], ex.args[2].args...))
    isexpr(ex, :call) || error("@inferred requires a call expression")
    capture = esc(Expr(:call, split_arguments, ex.args[2:end]...))
    return :(call_inferred($allowed, $(esc(ex.args[1])), $capture...))
end

split_arguments(args...; keywords...) = (args, values(keywords))

function call_inferred(@nospecialize(allowed::Type), @nospecialize(f), @nospecialize(args::Tuple),
                       @nospecialize(keywords::NamedTuple))
    value = f(args...; keywords...)
    call = isempty(keywords) ? (f, args...) : (Core.kwcall, keywords, f, args...)
    inferred = return_type(Tuple{map(Typeof, call)...})
    actual = dispatch_type(value)
    actual <: allowed || actual <: inferred <: Union{actual,allowed} ||
        error("return type $actual does not match inferred return type $inferred")
    return value
end
