# Small macros of everyday use.

export @assert, @show, @something, @coalesce, @raw_str, @ccall

"""
    @assert condition [message]

Throws an `AssertionError` unless the condition holds. The message is evaluated only then, and is
by default the text of the condition.
"""
macro assert(condition, messages...)
    written = isempty(messages) ? condition : messages[1]
    is_evaluated = !isempty(messages) && written isa Union{Expr,Symbol}
    message = is_evaluated ? esc(written) : QuoteNode(written)
    return :($(esc(condition)) ? nothing : throw(AssertionError(string($message))))
end

"Prints each expression with its value, and returns the last value."
macro show(expressions...)
    block = Expr(:block, :(local value = nothing))
    for ex in expressions
        label = sprint(io -> show_code(CodePlace(io, false), ex)) * " = "
        push!(block.args, :(value = $(esc(ex))), :(println($label, repr(value))))
    end
    push!(block.args, :value)
    return block
end

# Code that evaluates the choices in turn until one is not `absent`, and passes that to `finish`.
function first_present(@nospecialize(choices::Tuple), absent::Symbol, finish::Symbol)
    result = :($finish($absent))
    for i in length(choices):-1:1
        value = gensym("value")
        choice = esc(choices[i])
        result = :(local $value = $choice; $value === $absent ? $result : $finish($value))
    end
    return result
end

"Like `something`, but evaluates no argument after the first that is not `nothing`."
macro something(choices...)
    return first_present(choices, :nothing, :something)
end

"Like `coalesce`, but evaluates no argument after the first that is not `missing`."
macro coalesce(choices...)
    return first_present(choices, :missing, :identity)
end

"A string with no interpolation, in which a backslash escapes only before a quote."
macro raw_str(text)
    return text
end

"""
    @ccall [library.]name(value::Type, ...; variadic::Type, ...)::Result

Calls a C function. `\$pointer` may stand for the name.
"""
macro ccall(ex)
    isexpr(ex, :(::), 2) && isexpr(ex.args[1], :call) ||
        throw(ArgumentError("@ccall needs a call with a result type, as in `f(x::Cint)::Cint`"))
    callee, arguments = ex.args[1].args[1], ex.args[1].args[2:end]
    is_variadic = !isempty(arguments) && isexpr(arguments[1], :parameters)
    variadic = is_variadic ? popfirst!(arguments).args : Any[]
    fixed_count = length(arguments)
    append!(arguments, variadic)
    all(argument -> isexpr(argument, :(::), 2), arguments) ||
        throw(ArgumentError("every argument of @ccall needs a type, as in `x::Cint`"))
    types = Expr(:tuple, (argument.args[2] for argument in arguments)...)
    parts = Any[foreign_name(callee), ex.args[2], types, (a.args[1] for a in arguments)...]
    return esc(is_variadic ? Expr(:foreigncall_variadic, fixed_count, parts...) :
                             Expr(:call, :ccall, parts...))
end

function foreign_name(@nospecialize(callee))
    callee isa Symbol && return QuoteNode(callee)
    isexpr(callee, :$, 1) && return callee.args[1]
    isexpr(callee, :., 2) && return Expr(:tuple, callee.args[2], callee.args[1])
    throw(ArgumentError("@ccall needs a function's name, `library.name` or `\$pointer`"))
end

export @evalpoly, @Kwargs, @specialize, @polly, @main

"`@evalpoly(x, c...)` is `evalpoly(x, (c...,))`."
macro evalpoly(x, coefficients...)
    return :(evalpoly($(esc(x)), ($(map(esc, coefficients)...),)))
end

"`@Kwargs{a::A, b::B}` is the type that `keywords...` has for such keyword arguments."
macro Kwargs(fields)
    return :(pairs_type($(esc(Expr(:macrocall, GlobalRef(Base, Symbol("@NamedTuple")),
                                   __source__, fields)))))
end

pairs_type(::Type{T}) where {T<:NamedTuple} = return_type(Tuple{typeof(pairs),T})

"Undoes a `@nospecialize` for what follows. Vitro applies that only to the arguments it names."
macro specialize(arguments...)
    return length(arguments) == 1 ? esc(arguments[1]) : nothing
end

"A hint to Julia's compiler, which changes nothing."
macro polly(definition)
    return esc(definition)
end

const MODULES_WITH_MAIN = Module[]

"""
    (@main)(args) = ...

Defines `main`, which is called with `ARGS` after the program's last line if `Main` has it. It
returns the exit status, or `nothing`.
"""
macro main(args...)
    push!(MODULES_WITH_MAIN, __module__)
    global has_epilogue = true
    return esc(isempty(args) ? :main : :(main($(args...))))
end

function run_main()
    isdefined(Main, :main) && Main.main isa Function || return
    parentmodule(Main.main) in MODULES_WITH_MAIN || return
    status = Main.main(ARGS)
    status isa Union{Nothing,Integer} || error("`main` must return `nothing` or an exit status")
    exit(something(status, 0))
end
