# The module Base.Cartesian: macros that write out a piece of code once for each dimension.
#
# A piece is a *template*: either a name `x`, which stands for `x_1`, `x_2` and so on, or `d -> body`,
# in which `d` is replaced by the number, also in names such as `x_d` and `x_{d+1}`.

export @nloops, @nref, @ncall, @ncallkw, @nexprs, @nextract, @nall, @nany, @ntuple, @nif

numbered(name::Symbol, d::Int) = Symbol(name, '_', d)

instance_of(template::Symbol, d::Int) = numbered(template, d)

function instance_of(template::Expr, d::Int)
    isexpr(template, :->, 2) && template.args[1] isa Symbol ||
        throw(ArgumentError("expected a name or a function such as `d -> x_d`, not `$template`"))
    code = substituted(template.args[2], template.args[1], d)
    isexpr(code, :block, 2) && code.args[1] isa LineNumberNode && return code.args[2]
    return code
end

instances_of(@nospecialize(template), n::Int) = Any[instance_of(template, d) for d in 1:n]

substituted(@nospecialize(code), ::Symbol, ::Int) = code

function substituted(name::Symbol, variable::Symbol, d::Int)
    name === variable && return d
    suffix = string('_', variable)
    return endswith(String(name), suffix) ? Symbol(chopsuffix(String(name), suffix), '_', d) : name
end

function substituted(code::Expr, variable::Symbol, d::Int)
    args = Any[substituted(arg, variable, d) for arg in code.args]
    if code.head === :curly && length(args) == 2 && args[1] isa Symbol && args[2] isa Int
        endswith(String(args[1]), '_') && return Symbol(args[1], args[2])
    end
    return simplified(Expr(code.head, args...))
end

const FOLDED_OPERATORS = (:+, :-, :*, :^, :<, :>, :<=, :>=, :(==), :!=)

# Arithmetic on the number is done now, so that a branch that it rules out is never compiled.
function simplified(code::Expr)
    args = code.args
    if code.head === :call && args[1] in FOLDED_OPERATORS && length(args) > 1
        all(arg -> arg isa Int, args[2:end]) && return getfield(Base, args[1])(args[2:end]...)
    elseif code.head === :if && args[1] isa Bool
        return args[1] ? args[2] : get(args, 3, nothing)
    end
    return code
end

"""
    @nloops N index ranges [before [after]] body

`N` nested loops, of which that of `index_1` is the innermost. `ranges` is a template, or an array
whose axes they are. The templates `before` and `after` run at each level.
"""
macro nloops(n::Int, index::Symbol, ranges, parts...)
    1 <= length(parts) <= 3 || throw(ArgumentError("@nloops takes four to six arguments"))
    code = parts[end]
    for d in 1:n
        range = ranges isa Symbol ? :($axes($ranges, $d)) : instance_of(ranges, d)
        before = length(parts) > 1 ? instance_of(parts[1], d) : nothing
        after = length(parts) > 2 ? instance_of(parts[2], d) : nothing
        code = Expr(:for, :($(numbered(index, d)) = $range), Expr(:block, before, code, after))
    end
    return esc(code)
end

"`@nref N a index` is `a[index_1, ..., index_N]`."
macro nref(n::Int, array, index)
    return esc(Expr(:ref, array, instances_of(index, n)...))
end

"`@ncall N f args... x` is `f(args..., x_1, ..., x_N)`."
macro ncall(n::Int, f, args...)
    return esc(Expr(:call, f, args[1:end-1]..., instances_of(args[end], n)...))
end

"`@ncallkw N f keywords args... x` is `f(args..., x_1, ..., x_N; keywords...)`."
macro ncallkw(n::Int, f, keywords, args...)
    parameters = Expr(:parameters, Expr(:..., keywords))
    return esc(Expr(:call, f, parameters, args[1:end-1]..., instances_of(args[end], n)...))
end

"`@nexprs N d -> code` is `code` for each `d` up to `N`."
macro nexprs(n::Int, template)
    return esc(Expr(:block, instances_of(template, n)...))
end

"`@nextract N x source` sets each `x_d` to `source[d]`, or to the value of a template."
macro nextract(n::Int, name::Symbol, source)
    value(d) = source isa Symbol ? :($source[$d]) : instance_of(source, d)
    return esc(Expr(:block, (:($(numbered(name, d)) = $(value(d))) for d in 1:n)...))
end

"`@nall N d -> condition` is true if the condition holds for each `d` up to `N`."
macro nall(n::Int, template)
    return esc(Expr(:&&, instances_of(template, n)...))
end

"`@nany N d -> condition` is true if the condition holds for some `d` up to `N`."
macro nany(n::Int, template)
    return esc(Expr(:||, instances_of(template, n)...))
end

"`@ntuple N x` is `(x_1, ..., x_N)`."
macro ntuple(n::Int, template)
    return esc(Expr(:tuple, instances_of(template, n)...))
end

"`@nif N condition action [last]` acts for the first `d` below `N` that fits, or else for `N`."
macro nif(n::Int, condition, action, last = action)
    code = instance_of(last, n)
    for d in n-1:-1:1
        code = Expr(:if, instance_of(condition, d), instance_of(action, d), code)
    end
    return esc(code)
end
