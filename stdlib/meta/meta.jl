# The module Meta: parsing text into code, and looking at code.

export isexpr, quot, isidentifier, isoperator, show_sexpr

const isexpr = Base.isexpr
const isidentifier = Base.isidentifier
const isoperator = Base.isoperator
const ParseError = Base.ParseError

"Code that quotes `ex`, as `:(ex)` does."
quot(@nospecialize(ex)) = Expr(:quote, ex)

lines_and_statements(text::String, file::Symbol, line::Int) =
    ccall(:vitrolib_parse, Any, (Any, Any, Int), text, file, line)::Vector{Any}
statements_in(text::String) = lines_and_statements(text, :none, 1)[2:2:end]
statement_end(text::String, offset::Int) =
    ccall(:vitrolib_statement_end, Int, (Any, Int), text, offset)

"""
    Meta.parse(text; raise = true)
    Meta.parse(text, start; raise = true)

The code of the one statement in `text`, or `nothing` if it has none. With `start`, the statement
that begins there, and the index after it. Unfinished text gives `Expr(:incomplete, error)`. Any
other mistake throws a `ParseError`, or with `raise = false` gives `Expr(:error, error)`.
"""
function parse(text::AbstractString; raise::Bool = true)
    try
        statements = statements_in(String(text))
        length(statements) > 1 && throw(ParseError("extra token after end of expression"))
        return isempty(statements) ? nothing : statements[1]
    catch problem
        problem isa ParseError || rethrow()
        statement_end(String(text), 0) < 0 && return Expr(:incomplete, problem)
        return raise ? rethrow() : Expr(:error, problem)
    end
end

function parse(text::AbstractString, start::Integer; raise::Bool = true)
    1 <= start <= ncodeunits(text) + 1 || throw(BoundsError(text, start))
    stop = statement_end(String(text), Int(start) - 1)
    stop < 0 && (stop = ncodeunits(text))
    return parse(SubString(text, start, thisind(text, stop)); raise), stop + 1
end

"The statements of `text`, as an `Expr(:toplevel, ...)`, up to the first mistake."
function parseall(text::AbstractString; filename = "none", lineno::Integer = 1)
    whole, code, start, line = String(text), Expr(:toplevel), 1, Int(lineno)
    while start <= ncodeunits(whole)
        statement, stop = parse(whole, start; raise = false)
        part = SubString(whole, start, prevind(whole, stop))
        before = count('\n', match(r"\A(?:\s|#=.*?=#|#[^\n]*)*"s, part).match)
        statement === nothing ||
            push!(code.args, LineNumberNode(line + before, Symbol(filename)), statement)
        isexpr(statement, (:error, :incomplete)) && break
        start, line = stop, line + count('\n', part)
    end
    return code
end

"The one statement of a block that has no more; or else `ex` itself."
function unblock(@nospecialize(ex))
    isexpr(ex, :block) || return ex
    statements = filter(x -> !(x isa LineNumberNode), ex.args)
    return length(statements) == 1 ? unblock(statements[1]) : ex
end

"The name, literal or bracketed expression that begins at `start`, and the index after it."
function parseatom(text::AbstractString, start::Integer; filename = "none", lineno::Integer = 1)
    start > ncodeunits(text) && return nothing, start
    is_bracketed = text[start] in "([{\"'`"
    for stop in eachindex(text)
        stop < start && continue
        after = nextind(text, stop)
        is_longer = !is_bracketed && after <= ncodeunits(text) &&
                    (isidentifier("x" * text[after]) || isnumeric(text[after]))
        is_longer && continue
        code = parse(SubString(text, start, stop); raise = false)
        isexpr(code, :incomplete) || return code, after
    end
    return parse(SubString(text, start); raise = false), ncodeunits(text) + 1
end

"Prints `ex` as nested tuples, each with its head first."
show_sexpr(@nospecialize(ex)) = show_sexpr(stdout, ex)
show_sexpr(io::IO, @nospecialize(ex)) = show_nested(io, ex, 0)

function show_nested(io::IO, @nospecialize(ex), indent::Int)
    if ex isa QuoteNode
        print(io, "(:quote, #QuoteNode\n", " "^(indent + 2))
        show_nested(io, ex.value, indent + 2)
        return print(io, "\n", " "^indent, ")")
    end
    ex isa Expr || return show(io, ex)
    print(io, "(", repr(ex.head))
    is_block = ex.head === :block
    for arg in ex.args
        print(io, is_block ? ",\n" * " "^(indent + 2) : ", ")
        show_nested(io, arg, indent + 2)
    end
    print(io, isempty(ex.args) ? ",)" : is_block ? "\n" * " "^indent * ")" : ")")
end

export isunaryoperator, isbinaryoperator, ispostfixoperator, @dump

const isunaryoperator = Base.isunaryoperator
const isbinaryoperator = Base.isbinaryoperator
const ispostfixoperator = Base.ispostfixoperator

"Prints the structure of `ex`, as `dump` does."
macro dump(ex)
    return :(dump($(QuoteNode(ex))))
end
