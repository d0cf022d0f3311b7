# Printing code as source text: names, literals, lists and operators. Blocks and keyword forms are
# in show_blocks.jl. An Expr that no syntax gives is printed as an interpolated call of `Expr`.

# Where a piece of code is being printed.
struct CodePlace
    io::IO
    indent::Int
    binding::Int    # an operator of this precedence or lower needs parentheses
    is_quoted::Bool # inside `:( )`, where `$` would interpolate
    in_index::Bool  # `begin` would be an index, so a block takes parentheses
end

const STATEMENT_BINDING = -1
const ITEM_BINDING = 0

CodePlace(io::IO, is_quoted::Bool) = CodePlace(io, 0, STATEMENT_BINDING, is_quoted, false)
bound(at::CodePlace, binding::Int) = CodePlace(at.io, at.indent, binding, at.is_quoted, at.in_index)
unbound(at::CodePlace) = bound(at, ITEM_BINDING)
indented(at::CodePlace, binding::Int) =
    CodePlace(at.io, at.indent + 4, binding, at.is_quoted, at.in_index)
indexing(at::CodePlace, in_index::Bool) =
    CodePlace(at.io, at.indent, at.binding, at.is_quoted, in_index)

const CodeNode = Union{Expr,QuoteNode,LineNumberNode,GlobalRef}

print(io::IO, ex::CodeNode) = (show_code(CodePlace(io, false), ex); nothing)

function show(io::IO, ex::CodeNode)
    isexpr(ex, :block) && return show_block(CodePlace(io, true), "quote", ex)
    show_enclosed(CodePlace(io, 2, STATEMENT_BINDING, true, false), ":(", ex, ")")
end

# Names

# Operators that are syntax, so that no variable can have their name.
function is_syntax_operator(name::Symbol)
    operator_precedence(name) == 1 && return !endswith(String(name), "~")
    return name in Symbol[:&&, :||, :.&&, :.||, :->, :?, :., :..., :(::), Symbol("'")]
end

is_operator_name(@nospecialize(x)) = x isa Symbol && isoperator(x) && !is_syntax_operator(x)

is_quoted_in_parentheses(name::Symbol) =
    name in Symbol[:(:), :(::), :(:=), :(=), :(==), :(===), :(=>)]

function show(io::IO, name::Symbol)
    if !isidentifier(name) && (!isoperator(name) || name === Symbol("'"))
        print(io, "Symbol(", repr(String(name)), ")")
    elseif is_quoted_in_parentheses(name)
        print(io, ":(", name, ")")
    else
        print(io, ":", name)
    end
end

show_var(io::IO, name::AbstractString) = print(io, raw_literal("var", name))

function show_code(at::CodePlace, name::Symbol)
    is_plain = isidentifier(name) || is_operator_name(name)
    is_plain ? print(at.io, name) : show_var(at.io, String(name))
end

# The name after the dot of a path.
function show_member(at::CodePlace, name::Symbol)
    isoperator(name) || return show_code(at, name)
    is_quoted_in_parentheses(name) ? show_enclosed(at, ":(", name, ")") :
                                     show_enclosed(at, ":", name, "")
end

# Other leaves

# Two kinds of number print as operations.
function show_code(at::CodePlace, @nospecialize(value))
    is_enclosed = value isa Complex && at.binding >= operator_precedence(:+) ||
                  value isa Rational && at.binding >= operator_precedence(://)
    is_enclosed && print(at.io, "(")
    show(at.io, value)
    is_enclosed && print(at.io, ")")
end

function show_code(at::CodePlace, node::LineNumberNode)
    print(at.io, "#= ", node.file === nothing ? "line " : "$(node.file):", node.line, " =#")
end

function show_code(at::CodePlace, ref::GlobalRef)
    print(at.io, ref.mod, ".")
    is_plain = isidentifier(ref.name) || isoperator(ref.name) || startswith(String(ref.name), "@")
    is_plain ? show_member(at, ref.name) : show_enclosed(at, ":(", ref.name, ")")
end

function show_code(at::CodePlace, node::QuoteNode)
    node.value isa Symbol && return show(at.io, node.value)
    print(at.io, "\$(QuoteNode(", repr(node.value), "))")
end

# Lists

function show_enclosed(at::CodePlace, opener::String, @nospecialize(ex), closer::String)
    print(at.io, opener)
    show_code(at, ex)
    print(at.io, closer)
end

show_parenthesized(at::CodePlace, @nospecialize(ex), is_needed::Bool) =
    is_needed ? show_enclosed(unbound(at), "(", ex, ")") : show_code(at, ex)

function show_list(at::CodePlace, items::Vector{Any}, separator::String,
                   binding::Int = ITEM_BINDING)
    for i in 1:length(items)
        i > 1 && print(at.io, separator)
        show_code(indented(at, binding), items[i])
    end
end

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

# Operators

function is_prefix_operator(@nospecialize(name))
    return name isa Symbol && name in Symbol[:+, :-, :!, :~, :¬, :√, :∛, :∜, :<:, :>:, :±, :∓]
end

is_negative_literal(@nospecialize(x)) = x isa Real && x < 0
is_prefix_call(@nospecialize(ex)) = isexpr(ex, :call) && is_prefix_operator(ex.args[1])

function show_infix(at::CodePlace, separator::String, precedence::Int, operands::Vector{Any})
    is_enclosed = precedence <= at.binding
    is_enclosed && print(at.io, "(")
    for i in 1:length(operands)
        i > 1 && print(at.io, separator)
        operand = operands[i]
        is_signed_base = i == 1 && precedence >= operator_precedence(:^) &&
                         (is_negative_literal(operand) || is_prefix_call(operand))
        is_ambiguous = is_signed_base || is_operator_name(operand)
        show_parenthesized(indented(at, precedence), operand, is_ambiguous)
    end
    is_enclosed && print(at.io, ")")
end

# `2x`, unless the name would read as an exponent or a base.
function is_coefficient_product(args::Vector{Any})
    length(args) == 3 && args[1] === :* && args[3] isa Symbol || return false
    markers = args[2] === 0 ? "eEfxob" : "eEf"
    return args[2] isa Union{Int,Float64,Float32} && !any(c -> startswith(String(args[3]), c), markers)
end

function show_prefix_call(at::CodePlace, operator::Symbol, @nospecialize(operand))
    print(at.io, operator)
    operand isa Expr || is_operator_name(operand) || return show_code(at, operand)
    show_enclosed(indented(at, operator_precedence(operator)), "(", operand, ")")
end

function is_infix_call(operator::Symbol, operands::Vector{Any})
    operator_precedence(operator) > 0 && !any(x -> isexpr(x, :...), operands) || return false
    count = length(operands)
    operator === :(:) && return count == 2 || count == 3
    return count == 2 || count > 2 && operator in Symbol[:+, :++, :*]
end

function show_call(at::CodePlace, args::Vector{Any})
    callee, operands = args[1], args[2:end]
    is_base_operator = callee isa GlobalRef && callee.mod === Base && isoperator(callee.name)
    name = is_base_operator ? callee.name : callee isa Symbol ? callee : :none
    precedence = operator_precedence(name)
    is_positional = !any(x -> isexpr(x, :parameters) || isexpr(x, :kw), operands)
    is_unary = is_positional && length(operands) == 1
    if is_coefficient_product(args)
        show_infix(at, "", precedence, operands)
    elseif is_unary && is_prefix_operator(name)
        show_prefix_call(at, name, operands[1])
    elseif is_unary && isoperator(name) && startswith(String(name), "'")
        show_postfix(at, operands[1], name)
    elseif is_positional && is_infix_call(name, operands)
        show_infix(at, name === :(:) ? ":" : " $name ", precedence, operands)
    else
        is_enclosed = precedence > 0 && is_unary || name === :(:)
        callee isa Symbol ? show_parenthesized(at, callee, is_enclosed) : show_callee(at, callee)
        show_arguments(at, "(", operands, ")", true)
    end
end

function show_postfix(at::CodePlace, @nospecialize(operand), operator::Symbol)
    show_parenthesized(at, operand, !(operand isa Symbol || operand isa QuoteNode))
    print(at.io, operator)
end

function show_callee(at::CodePlace, @nospecialize(callee))
    is_bare = callee isa Symbol ? !isoperator(callee) || operator_precedence(callee) == 0 :
              callee isa GlobalRef || isexpr(callee, :.) || isexpr(callee, :curly)
    show_parenthesized(unbound(at), callee, !is_bare)
end

function show_field(at::CodePlace, @nospecialize(owner), @nospecialize(field))
    is_path = owner isa Symbol ? isidentifier(owner) :
              owner isa QuoteNode || isexpr(owner, :., 2) && owner.args[2] isa QuoteNode
    show_parenthesized(unbound(at), owner, !is_path)
    name = field isa QuoteNode ? field.value : field.args[1]
    print(at.io, ".")
    name isa Symbol ? show_member(at, name) : show_enclosed(unbound(at), ":(", name, ")")
end

function show_where(at::CodePlace, args::Vector{Any})
    is_enclosed = at.binding >= 1
    is_enclosed && print(at.io, "(")
    show_code(bound(at, operator_precedence(:(::))), args[1])
    print(at.io, " where ")
    length(args) == 2 ? show_code(bound(at, 1), args[2]) :
                        show_items(at, "{", args[2:end], ", ", "}")
    is_enclosed && print(at.io, ")")
end

function show_comparison(at::CodePlace, args::Vector{Any})
    precedence = operator_precedence(:<)
    is_enclosed = precedence <= at.binding
    is_enclosed && print(at.io, "(")
    show_list(at, args, " ", precedence)
    is_enclosed && print(at.io, ")")
end

function show_interpolated_string(at::CodePlace, parts::Vector{Any})
    print(at.io, "\"")
    for part in parts
        if part isa AbstractString
            print(at.io, chop(repr(part); head = 1))
        elseif isexpr(part, :string, 1) && part.args[1] isa AbstractString
            print(at.io, "\$(", repr(part.args[1]), ")")
        else
            show_enclosed(CodePlace(at.io, at.is_quoted), "\$(", part, ")")
        end
    end
    print(at.io, "\"")
end

function show_quotation(at::CodePlace, @nospecialize(ex))
    ex isa Symbol && return show(at.io, ex)
    isexpr(ex, :block) && return show_block(at, "quote", ex)
    show_enclosed(CodePlace(at.io, at.indent + 2, ITEM_BINDING, false, false), ":(", ex, ")")
end

# Macro calls

function show_macro_name(at::CodePlace, @nospecialize(path))
    if path isa GlobalRef
        print(at.io, path.mod, ".")
        show_macro_name(at, path.name)
    elseif isexpr(path, :., 2) && path.args[2] isa QuoteNode
        show_enclosed(unbound(at), "", path.args[1], ".")
        show_macro_name(at, path.args[2].value)
    elseif path isa Symbol && startswith(String(path), "@")
        name = chop(String(path); head = 1, tail = 0)
        print(at.io, "@")
        isidentifier(name) || isoperator(name) ? print(at.io, name) : show_var(at.io, name)
    else
        show_code(at, path)
    end
end

function show_macro_call(at::CodePlace, args::Vector{Any})
    path, operands = args[1], args[3:end]
    is_literal = 1 <= length(operands) <= 2 && operands[1] isa String &&
                 operands[end] isa Union{String,Number}
    if is_literal && path isa GlobalRef && path.mod === Core && endswith(String(path.name), "_str")
        return print(at.io, operands[1])
    elseif is_literal && path isa Symbol && endswith(String(path), "_str")
        prefix = chop(String(path); head = 1, tail = 4)
        return print(at.io, raw_literal(prefix, operands[1]), operands[2:end]...)
    end
    args[2] isa LineNumberNode && show_enclosed(at, "", args[2], " ")
    show_macro_name(at, path)
    at.binding >= ITEM_BINDING && return show_arguments(at, "(", operands, ")", false)
    isempty(operands) || show_items(at, " ", operands, " ", "")
end

# Choosing by head. Each of these returns false if it has no syntax for the expression.

function show_operator_form(at::CodePlace, head::Symbol, args::Vector{Any})
    count = length(args)
    if head === :. && count == 1
        print(at.io, "(.", args[1], ")")
    elseif head === :. && count == 2 && isexpr(args[2], :tuple)
        show_callee(at, args[1])
        show_arguments(at, ".(", args[2].args, ")", true)
    elseif head === :. && count == 2 && (args[2] isa QuoteNode || isexpr(args[2], :quote, 1))
        show_field(at, args[1], args[2])
    elseif head === :. || head === :.&& || head === :.||
        return false
    elseif count == 2 && (head === :(::) || head === :->)
        show_infix(at, String(head), operator_precedence(head), args)
    elseif count == 2 && operator_precedence(head) > 0 && head !== :$
        show_infix(at, " $head ", operator_precedence(head), args)
    elseif count == 1 && (head === :(::) || head === :<: || head === :>: || head === :&)
        show_enclosed(unbound(at), String(head), args[1], "")
    elseif count == 1 && head === :$ && !at.is_quoted
        print(at.io, "\$")
        is_compound = args[1] isa Expr && !isexpr(args[1], :$)
        show_parenthesized(at, args[1], is_compound || is_operator_name(args[1]))
    elseif count == 1 && head === :...
        precedence = operator_precedence(:(:))
        opener, closer = at.binding >= precedence ? ("(", "...)") : ("", "...")
        show_enclosed(bound(at, precedence - 1), opener, args[1], closer)
    elseif count == 1 && head === Symbol("'")
        show_postfix(at, args[1], head)
    else
        return false
    end
    return true
end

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

function show_code(at::CodePlace, ex::Expr)
    head, args = ex.head, ex.args
    count = length(args)
    if head === :call && count >= 1
        show_call(at, args)
    elseif head === :macrocall && count >= 2
        show_macro_call(at, args)
    elseif head === :string
        show_interpolated_string(at, args)
    elseif head === :comparison && count >= 3 && isodd(count)
        show_comparison(at, args)
    elseif head === :where && count >= 1
        show_where(at, args)
    elseif head === :quote && count == 1 && (!at.is_quoted || args[1] isa Symbol)
        show_quotation(at, args[1])
    elseif head === :filter && count == 2
        show_list(at, Any[args[2]], "")
        show_enclosed(unbound(at), " if ", args[1], "")
    elseif is_generator(ex)
        print(at.io, "(")
        show_generator(at, ex)
        print(at.io, ")")
    elseif !(isoperator(head) ? show_operator_form(at, head, args) :
             show_bracket_form(at, head, args) || show_keyword_form(at, ex))
        print(at.io, "\$(Expr(", repr(head))
        foreach(arg -> print(at.io, ", ", repr(arg)), args)
        print(at.io, "))")
    end
    return
end
