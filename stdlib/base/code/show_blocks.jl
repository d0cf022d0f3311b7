# Printing code, continued: blocks and the forms that start with a keyword.

start_line(at::CodePlace) = print(at.io, "\n", " "^at.indent)

# Each statement goes on a line of its own, and so will what follows them.
function show_statements(at::CodePlace, @nospecialize(body))
    inner = indented(indexing(at, false), STATEMENT_BINDING)
    for statement in (isexpr(body, :block) || isexpr(body, :quote) ? body.args : Any[body])
        start_line(inner)
        show_code(inner, statement)
    end
    start_line(at)
end

function show_block(at::CodePlace, opener::String, @nospecialize(body))
    print(at.io, opener)
    show_statements(at, body)
    print(at.io, "end")
end

# Several variables of a `for` or `let` are held in a block.
function show_header(at::CodePlace, keyword::String, @nospecialize(header))
    parts = isexpr(header, :block) ? header.args : Any[header]
    show_items(at, isempty(parts) ? keyword : keyword * " ", parts, ", ", "")
end

function show_if(at::CodePlace, ex::Expr)
    print(at.io, ex.head, " ")
    condition = ex.args[1]
    is_wrapped = ex.head === :elseif && isexpr(condition, :block)
    show_list(at, is_wrapped ? condition.args : Any[condition], " ")
    show_statements(at, ex.args[2])
    length(ex.args) == 2 && return print(at.io, "end")
    rest = ex.args[3]
    isexpr(rest, :elseif) ? show_code(at, rest) : show_block(at, "else", rest)
end

function show_try(at::CodePlace, args::Vector{Any})
    print(at.io, "try")
    show_statements(at, args[1])
    if args[3] !== false
        show_header(at, "catch", args[2] === false ? Expr(:block) : args[2])
        show_statements(at, args[3])
    end
    for (index, keyword) in ((5, "else"), (4, "finally"))
        index <= length(args) && args[index] !== false || continue
        print(at.io, keyword)
        show_statements(at, args[index])
    end
    print(at.io, "end")
end

# A signature is a call even when it names an operator.
function show_definition(at::CodePlace, ex::Expr)
    signature = ex.args[1]
    print(at.io, ex.head, " ")
    if isexpr(signature, :call) && signature.args[1] isa Symbol && signature.args[1] !== :(:)
        show_code(at, signature.args[1])
        show_arguments(at, "(", signature.args[2:end], ")", true)
    else
        show_list(at, Any[isexpr(signature, :...) ? Expr(:tuple, signature) : signature], "")
    end
    length(ex.args) == 1 ? print(at.io, " end") : show_block(at, "", ex.args[2])
end

function show_do(at::CodePlace, @nospecialize(call), f::Expr)
    show_code(bound(at, STATEMENT_BINDING), call)
    show_header(at, " do", Expr(:block, f.args[1].args...))
    show_block(at, "", f.args[2])
end

# A module's statements are not indented.
function show_module(at::CodePlace, args::Vector{Any})
    show_enclosed(at, args[1] ? "module " : "baremodule ", args[2], "")
    for statement in args[3].args
        start_line(at)
        show_code(bound(at, STATEMENT_BINDING), statement)
    end
    start_line(at)
    print(at.io, "end")
end

function is_import_path(@nospecialize(ex))
    isexpr(ex, :.) && return all(part -> part isa Symbol, ex.args)
    isexpr(ex, :as, 2) && return is_import_path(ex.args[1])
    return isexpr(ex, :(:)) && all(is_import_path, ex.args)
end

function show_listed_name(at::CodePlace, @nospecialize(name))
    name isa Symbol && isoperator(name) ? print(at.io, name) : show_macro_name(at, name)
end

function show_import_path(at::CodePlace, path::Expr)
    for (i, part) in enumerate(path.args)
        if i > 1 && path.head === :.
            path.args[i-1] === :. || print(at.io, ".")
        elseif i > 1
            print(at.io, path.head === :as ? " as " : i == 2 ? ": " : ", ")
        end
        part isa Expr ? show_import_path(at, part) : show_listed_name(at, part)
    end
end

function show_declaration(show_item::Function, at::CodePlace, ex::Expr)
    for (i, item) in enumerate(ex.args)
        print(at.io, i == 1 ? "$(ex.head) " : ", ")
        show_item(at, item)
    end
end

# Returns false if there is no syntax for the expression.
function show_keyword_form(at::CodePlace, ex::Expr)
    head, args = ex.head, ex.args
    count = length(args)
    if head === :block && at.in_index
        show_items(at, "(", args, "\n" * " "^(at.indent + 4), count == 1 ? ";)" : ")")
    elseif head === :block
        show_block(at, "begin", ex)
    elseif (head === :if || head === :elseif) && 2 <= count <= 3
        show_if(at, ex)
    elseif (head === :for || head === :while || head === :let) && count == 2
        show_header(at, String(head), args[1])
        show_block(at, "", args[2])
    elseif head === :try && 3 <= count <= 5
        show_try(at, args)
    elseif (head === :function || head === :macro) && 1 <= count <= 2
        show_definition(at, ex)
    elseif head === :do && count == 2 && isexpr(args[2], :->, 2) && isexpr(args[2].args[1], :tuple)
        show_do(at, args[1], args[2])
    elseif head === :struct && count == 3 && args[1] isa Bool
        show_header(at, args[1] ? "mutable struct" : "struct", args[2])
        show_block(at, "", args[3])
    elseif head === :abstract && count == 1
        show_items(at, "abstract type ", args, "", " end")
    elseif head === :primitive && count == 2
        show_items(at, "primitive type ", args, " ", " end")
    elseif head === :module && count == 3 && args[1] isa Bool && isexpr(args[3], :block)
        show_module(at, args)
    elseif (head === :break || head === :continue) && count == 0
        print(at.io, head)
    elseif head === :return && count == 1 && args[1] === nothing
        print(at.io, "return")
    elseif head in (:return, :const) && count == 1 || head in (:global, :local)
        show_items(at, "$head ", args, ", ", "")
    elseif head === :export || head === :public
        show_declaration(show_listed_name, at, ex)
    elseif (head === :using || head === :import) && all(is_import_path, args)
        show_declaration(show_import_path, at, ex)
    else
        return false
    end
    return true
end
