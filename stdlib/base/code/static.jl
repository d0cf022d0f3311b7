# Choosing between pieces of code before either is expanded.

export @static

"""
    @static if condition ... end

Evaluates the condition when the macro is expanded, and leaves only the chosen branch. It also
takes `a ? b : c`, `a && b` and `a || b`.
"""
macro static(ex)
    return esc(static_choice(__module__, ex))
end

function static_choice(mod::Module, @nospecialize(ex))
    ex isa Expr && ex.head in (:if, :elseif, :&&, :||) ||
        throw(ArgumentError("invalid @static macro"))
    holds = eval_in(mod, ex.args[1])::Bool
    ex.head === :&& && return holds && ex.args[2]
    ex.head === :|| && return holds || ex.args[2]
    holds && return ex.args[2]
    length(ex.args) == 2 && return nothing
    return isexpr(ex.args[3], :elseif) ? static_choice(mod, ex.args[3]) : ex.args[3]
end
