# Printing code, continued: arguments, tuples, arrays and generators.

function show_items(at::CodePlace, opener::String, items::Vector{Any}, separator::String,
                    closer::String)
    print(at.io, opener)
    show_list(at, items, separator)
    print(at.io, closer)
end

# In a call `a = 1` is a `kw` form, so a true assignment needs parentheses.
function show_argument_list(at::CodePlace, items::Vector{Any}, has_keywords::Bool)
    inner = indented(at, ITEM_BINDING)
    for i in 1:length(items)
        i > 1 && print(at.io, ", ")
        item = items[i]
        if has_keywords && isexpr(item, :kw, 2)
            show_infix(inner, " = ", 1, item.args)
        else
            show_parenthesized(inner, item, has_keywords && isexpr(item, :(=)))
        end
    end
end

function show_arguments(at::CodePlace, opener::String, args::Vector{Any}, closer::String,
                        has_keywords::Bool)
    has_parameters = !isempty(args) && isexpr(args[1], :parameters)
    print(at.io, opener)
    show_argument_list(at, has_parameters ? args[2:end] : args, has_keywords)
    if has_parameters
        print(at.io, "; ")
        show_argument_list(at, args[1].args, has_keywords)
    end
    print(at.io, closer)
end

function show_tuple(at::CodePlace, args::Vector{Any})
    has_parameters = !isempty(args) && isexpr(args[1], :parameters)
    items = has_parameters ? args[2:end] : args
    show_items(at, "(", items, ", ", length(items) == 1 ? "," : "")
    if has_parameters
        print(at.io, isempty(args[1].args) ? ";" : "; ")
        show_argument_list(at, args[1].args, true)
    end
    print(at.io, ")")
end

# `[a; b;; c; d]` and its parts. One item alone needs its separator after it.
function show_concatenation(at::CodePlace, opener::String, dimension::Int, items::Vector{Any},
                            closer::String)
    separator = ";"^dimension
    is_short = length(items) <= 1 && !isempty(closer)
    show_items(at, opener, items, separator * " ", is_short ? separator * closer : closer)
end

function show_array(at::CodePlace, head::Symbol, args::Vector{Any})
    head === :vect && return show_items(at, "[", args, ", ", "]")
    head === :hcat && return show_concatenation(at, "[", 0, args, "]")
    head === :vcat && return show_concatenation(at, "[", 1, args, "]")
    head === :ncat && return show_concatenation(at, "[", args[1], args[2:end], "]")
    print(at.io, "[")
    show_generator(at, args[1])
    print(at.io, "]")
end

# A flattened generator nests its inner loops in its body, but is written outer loop first.
function show_generator(at::CodePlace, ex::Expr)
    loops = Expr[]
    while isexpr(ex, :flatten)
        push!(loops, ex.args[1])
        ex = ex.args[1].args[1]
    end
    push!(loops, ex)
    show_code(unbound(at), ex.args[1])
    for loop in loops
        show_items(at, " for ", loop.args[2:end], ", ", "")
    end
end

is_generator(@nospecialize(ex)) =
    isexpr(ex, :generator) && length(ex.args) >= 2 ||
    isexpr(ex, :flatten, 1) && isexpr(ex.args[1], :generator) && is_generator(ex.args[1].args[1])

function show_bracket_form(at::CodePlace, head::Symbol, args::Vector{Any})
    count = length(args)
    has_rank = count >= 1 && args[1] isa Int
    if head === :tuple
        show_tuple(at, args)
    elseif head === :vect || head === :hcat || head === :vcat || head === :ncat && has_rank ||
           head === :comprehension && count == 1 && is_generator(args[1])
        show_array(at, head, args)
    elseif count >= 2 && head in Symbol[:typed_hcat, :typed_vcat, :typed_ncat, :typed_comprehension]
        show_callee(at, args[1])
        show_array(at, Symbol(chopprefix(String(head), "typed_")), args[2:end])
    elseif head === :row
        show_list(at, args, " ")
    elseif head === :nrow && has_rank
        show_concatenation(at, "", args[1], args[2:end], "")
    elseif head === :braces
        show_items(at, "{", args, ", ", "}")
    elseif head === :bracescat
        show_items(at, "{", args, "; ", "}")
    elseif head === :ref && count >= 1
        show_callee(indexing(at, true), args[1])
        show_arguments(indexing(at, true), "[", args[2:end], "]", true)
    elseif head === :curly && count >= 1
        show_callee(at, args[1])
        show_arguments(at, "{", args[2:end], "}", false)
    else
        return false
    end
    return true
end
