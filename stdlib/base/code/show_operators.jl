# Printing code, continued: operators and calls, with the parentheses that precedence asks for.

function is_prefix_operator(@nospecialize(name))
    return name isa Symbol && name in Symbol[:+, :-, :!, :~, :¬, :√, :∛, :∜, :<:, :>:, :±, :∓]
end

is_negative_literal(@nospecialize(x)) = x isa Real && x < 0
is_prefix_call(@nospecialize(ex)) =
    isexpr(ex, :call) && !isempty(ex.args) && is_prefix_operator(ex.args[1])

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
    markers = collect(args[2] === 0 ? "eEfxob" : "eEf")
    return args[2] isa Union{Int,Float64,Float32} && !startswith(String(args[3]), markers)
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
