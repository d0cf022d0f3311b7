# Code as data: the values that quoting gives and that macros receive.

export Expr, QuoteNode, LineNumberNode, GlobalRef, esc, gensym, @gensym

"`Expr(head, args...)` is a compound expression: `a + b` is `Expr(:call, :+, :a, :b)`."
mutable struct Expr
    head::Symbol
    args::Vector{Any}

    Expr(head::Symbol, @nospecialize(args...)) = make_expr(head, args...)
end

"`QuoteNode(x)` is code that evaluates to `x` itself, with no interpolation."
struct QuoteNode
    value::Any

    QuoteNode(@nospecialize(value)) = new(value)
end

"`LineNumberNode(line[, file])` says where the code after it was written."
struct LineNumberNode
    line::Int
    file::Union{Symbol,Nothing}

    LineNumberNode(line::Int, file::Union{Symbol,Nothing} = nothing) = new(line, file)
end
LineNumberNode(line::Int, file::String) = LineNumberNode(line, Symbol(file))

"`GlobalRef(mod, name)` is code that refers to a module's global, whatever the scope around it."
struct GlobalRef
    mod::Module
    name::Symbol
end

==(a::Expr, b::Expr) = a.head === b.head && isequal(a.args, b.args)
==(a::QuoteNode, b::QuoteNode) = isequal(a.value, b.value)
hash(ex::Expr, h::UInt) = hash(ex.args, hash(ex.head, h))
hash(node::QuoteNode, h::UInt) = hash(node.value, hash(:QuoteNode, h))

# A copy shares no Expr with the original, at any depth.
function copy(ex::Expr)
    result = Expr(ex.head)
    for arg in ex.args
        push!(result.args, arg isa Expr ? copy(arg) : arg)
    end
    return result
end

"`isexpr(ex, head[, n])` tells whether `ex` is an `Expr` with this head, or one of these heads."
isexpr(@nospecialize(ex), head::Symbol) = ex isa Expr && ex.head === head
isexpr(@nospecialize(ex), heads) = ex isa Expr && ex.head in heads
isexpr(@nospecialize(ex), heads, n::Int) = isexpr(ex, heads) && length((ex::Expr).args) == n

"Removes the line nodes from every block in `ex`, and returns it."
remove_linenums!(@nospecialize(ex)) = ex
function remove_linenums!(ex::Expr)
    if ex.head === :block || ex.head === :quote
        filter!(arg -> !(arg isa LineNumberNode), ex.args)
    end
    foreach(remove_linenums!, ex.args)
    return ex
end

"In a macro's result, marks `ex` as the caller's code, whose names mean what they do at the call."
esc(@nospecialize(ex)) = make_expr(:escape, ex)

"A new symbol that no program can spell."
gensym(hint::Union{String,Symbol} = "") = ccall(:vitrolib_gensym, Any, (Any,), String(hint))::Symbol

"`@gensym a b` assigns a new symbol to each variable."
macro gensym(names::Symbol...)
    return Expr(:block, (:($(esc(name)) = gensym($(String(name)))) for name in names)..., nothing)
end

"Whether the name is made of letters, digits and the like, so that code can spell it as it is."
isidentifier(name::Symbol) = ccall(:vitrolib_is_identifier, Bool, (Any,), name)
isidentifier(name::AbstractString) = !('\0' in name) && isidentifier(Symbol(name))

"Whether the name is an operator."
isoperator(name::Symbol) = ccall(:vitrolib_is_operator, Bool, (Any,), name)
isoperator(name::AbstractString) = isoperator(Symbol(name))

"How tightly a binary operator binds, from 1 for `=` to 17 for `.`; 0 for any other name."
operator_precedence(name::Symbol) = ccall(:vitrolib_operator_precedence, Int, (Any,), name)

"Whether the operator can stand before its only operand."
isunaryoperator(name::Symbol) = is_prefix_operator(name)

"Whether the operator can stand between two operands."
isbinaryoperator(name::Symbol) = isoperator(name) && operator_precedence(name) > 0

"Whether the operator stands after its only operand."
ispostfixoperator(name::Symbol) = isoperator(name) && startswith(String(name), '\'')
