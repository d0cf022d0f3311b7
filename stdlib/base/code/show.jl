# Printing code as source text: names, literals and macro calls. The files beside this one have
# lists, operators and blocks. An Expr that no syntax gives is printed as a call of `Expr`.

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

# Pieces that every form uses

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

# Quoted forms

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
    elseif is_literal && path isa GlobalRef && path.name === Symbol("@cmd")
        return print(at.io, '`', operands[1], '`')
    elseif is_literal && path isa Symbol && endswith(String(path), "_str")
        prefix = chop(String(path); head = 1, tail = 4)
        return print(at.io, raw_literal(prefix, operands[1]), operands[2:end]...)
    end
    args[2] isa LineNumberNode && show_enclosed(at, "", args[2], " ")
    show_macro_name(at, path)
    at.binding >= ITEM_BINDING && return show_arguments(at, "(", operands, ")", false)
    isempty(operands) || show_items(at, " ", operands, " ", "")
end

# Chooses by head. Each `show_..._form` returns false if it has no syntax for the expression.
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
