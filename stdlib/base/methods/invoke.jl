# Macros and keywords for `invoke` and `invokelatest`, which as builtins have no methods.

function Core.kwcall(keywords::NamedTuple, builtin::Builtin, args...)
    builtin === invokelatest && return invokelatest(Core.kwcall, keywords, args...)
    builtin === invoke && return invoke_with_keywords(keywords, args...)
    return keyword_error(keywords, builtin, args...)
end

function invoke_with_keywords(keywords::NamedTuple, f, types::Type{<:Tuple}, args...)
    positional = type_parameters(unwrap_unionall(types))
    signature = rewrap_unionall(Tuple{typeof(keywords),dispatch_type(f),positional...}, types)
    return invoke(Core.kwcall, signature, keywords, f, args...)
end

export @invoke, @invokelatest

# The function and the arguments of the call for which `ex` is syntax.
function call_parts(@nospecialize(ex))
    is_assignment = isexpr(ex, :(=), 2)
    place, stored = is_assignment ? (ex.args[1], ex.args[2:2]) : (ex, [])
    isexpr(ex, :call) && return (ex.args[1], ex.args[2:end])
    isexpr(place, :ref) &&
        return (is_assignment ? setindex! : getindex, Any[place.args[1]; stored; place.args[2:end]])
    isexpr(place, :., 2) &&
        return (is_assignment ? setproperty! : getproperty, [place.args; stored])
    throw(ArgumentError("expected a call `f(x)`, a property `x.f` or an index `x[i]`, not `$ex`"))
end

is_keyword_syntax(@nospecialize(arg)) = isexpr(arg, (:parameters, :kw))

"`@invoke f(x::T, y)` calls the method for the types written, and for `typeof(y)`."
macro invoke(ex)
    f, args = call_parts(ex)
    positional = filter(!is_keyword_syntax, args)
    names = [gensym("argument") for _ in positional]
    is_typed = map(arg -> isexpr(arg, :(::), 2), positional)
    values = (:($name = $(typed ? arg.args[1] : arg))
              for (name, arg, typed) in zip(names, positional, is_typed))
    types = (typed ? arg.args[2] : :($Typeof($name))
             for (name, arg, typed) in zip(names, positional, is_typed))
    return esc(:(let $(values...)
        $invoke($f, $Tuple{$(types...)}, $(names...); $(keyword_list(args)...))
    end))
end

keyword_list(args::AbstractVector) =
    Any[keyword for arg in args if is_keyword_syntax(arg)
        for keyword in (arg.head === :kw ? (arg,) : arg.args)]

"`@invokelatest f(x)` is `invokelatest(f, x)`. It also takes `x.f` and `x[i]`, read or assigned."
macro invokelatest(ex)
    f, args = call_parts(ex)
    callee = f isa Union{Symbol,Expr} ? :($invokelatest(() -> $f)) : f  # the name may be new too
    return esc(:($invokelatest($callee, $(filter(!is_keyword_syntax, args)...);
                               $(keyword_list(args)...))))
end
