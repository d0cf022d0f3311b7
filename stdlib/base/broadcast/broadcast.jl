# Broadcasting: `f.(a, b)` applies `f` across arrays, stretching dimensions of length 1 to fit.
#
# Lowering turns nested dot calls into nested `broadcasted` calls, which only build a tree, inside
# one `materialize`, which evaluates the whole tree in a single loop with no temporary arrays. This
# file builds trees and works out their shape; evaluation.jl runs them.

export broadcast, broadcast!, Broadcast, @__dot__

# Programs name these functions as `Broadcast.broadcastable` too.
const Broadcast = Base

struct Broadcasted{F,A<:Tuple}
    f::F
    args::A
end

# An operand that is the same at every position.
struct Scalar{T}
    value::T
end

"What stands for `x` in a broadcast: an array, a tuple, or `Ref(x)` to treat `x` as one value."
broadcastable(x) = x isa Union{IO,Module,Regex,Some,UndefInitializer} ? Scalar(x) : collect(x)
broadcastable(x::Union{AbstractArray,Tuple,Number,AbstractChar,Ref,Broadcasted}) = x
broadcastable(x::Union{Symbol,AbstractString,Function,Nothing,Missing,Val,Pair,Type,
                       CartesianIndex,RoundingMode}) = Scalar{dispatch_type(x)}(x)
broadcastable(x::Ptr) = Scalar(x)
broadcastable(::Union{AbstractDict,NamedTuple}) =
    throw(ArgumentError("broadcasting over dictionaries and `NamedTuple`s is reserved"))

@inline as_operand(x) = unwrapped(broadcastable(x))

unwrapped(x) = x
unwrapped(x::Union{Number,AbstractChar}) = Scalar(x)
unwrapped(x::Union{Ref,AbstractArray{<:Any,0}}) = Scalar{dispatch_type(x[])}(x[])

@inline operands(::Tuple{}) = ()
@inline operands(args::Tuple) = (as_operand(getfield(args, 1)), operands(tail(args))...)

@inline new_tree(f::F, args::Tuple) where {F} =
    new_struct(Broadcasted{Typeof(f),typeof(args)}, f, args)

@inline broadcasted(f::F, args::Vararg{Any,N}) where {F,N} = tree_or_range(f, operands(args))

broadcasted_kwsyntax(f::F, args...; keywords...) where {F} =
    broadcasted((items...) -> f(items...; keywords...), args...)

# Shifting, scaling or adding ranges gives a range at once.
@inline tree_or_range(f::F, args::Tuple) where {F} = new_tree(f, args)

function tree_or_range(f::F, args::Tuple{AbstractRange}) where {F}
    r = args[1]
    f === big && r isa AbstractUnitRange && return big(first(r)):big(last(r))
    return f === (+) ? r : f === (-) ? opposite(r) : new_tree(f, args)
end

function tree_or_range(f::F, args::Tuple{AbstractRange,Scalar{<:Number}}) where {F}
    r, x = args[1], args[2].value
    f === (+) && return shifted(r, x)
    f === (-) && return lowered(r, x)
    f === (*) && return scaled(times, r, x)
    f === (/) && return scaled(over, r, x)
    return new_tree(f, args)
end

function tree_or_range(f::F, args::Tuple{Scalar{<:Number},AbstractRange}) where {F}
    x, r = args[1].value, args[2]
    f === (+) && return shifted(r, x)
    f === (-) && return subtracted(x, r)
    f === (\) && return scaled(over, r, x)
    f === (*) && return scaled(times, r, x)
    return new_tree(f, args)
end

function tree_or_range(f::F, args::Tuple{AbstractRange{<:Number},AbstractRange{<:Number}}) where {F}
    return f === (+) || f === (-) ? summed(f, args[1], args[2]) : new_tree(f, args)
end

function tree_or_range(f::F, args::Tuple{CartesianIndices,Scalar{<:CartesianIndex}}) where {F}
    f === (+) || f === (-) || return new_tree(f, args)
    return CartesianIndices(map(shifted, args[1].indices, f(args[2].value).I))
end

# `a .&& b` and `a .|| b`. The loop knows these two, and evaluates `b` only where it matters.
andand(a, b) = a && b
oror(a, b) = a || b

# A dotted operator used as a value, as in `reduce(.+, vectors)`.
struct BroadcastFunction{F} <: Function
    f::F
end

(dotted::BroadcastFunction)(args::Vararg{Any,N}) where {N} = broadcast(dotted.f, args...)

"`broadcast(f, args...)` is `f.(args...)`."
broadcast(f::F, args::Vararg{Any,N}) where {F,N} =
    keeping_rows(materialize(broadcasted(f, args...)), args)

"`broadcast!(f, destination, args...)` is `destination .= f.(args...)`."
broadcast!(f::F, destination, args::Vararg{Any,N}) where {F,N} =
    materialize!(destination, broadcasted(f, args...))

tree_size(::Scalar) = ()
tree_size(t::Tuple) = (nfields(t),)
tree_size(a) = to_dims(size(a))
@inline tree_size(tree::Broadcasted) = joint_size(getfield(tree, :args))

@inline joint_size(::Tuple{}) = ()
@inline joint_size(args::Tuple{Any}) = tree_size(getfield(args, 1))
@inline joint_size(args::Tuple) = stretched(tree_size(getfield(args, 1)), joint_size(tail(args)))

@inline function stretched(a::Tuple, b::Tuple)
    nfields(a) === 0 && return b
    nfields(b) === 0 && return a
    m, n = getfield(a, 1), getfield(b, 1)
    m == n || m == 1 || n == 1 || throw(DimensionMismatch(
        "arrays could not be broadcast to a common size: a dimension has lengths $m and $n"))
    return (m == 1 ? n : m, stretched(tail(a), tail(b))...)
end

# The operand that decides what the result is: `nothing` for a single value, the longest tuple for
# a tuple, and `true` for an array.
result_model(::Scalar) = nothing
result_model(t::Tuple) = t
result_model(a) = true
@inline result_model(tree::Broadcasted) = joint_model(getfield(tree, :args))

@inline joint_model(::Tuple{}) = nothing
@inline function joint_model(args::Tuple)
    a = result_model(getfield(args, 1))
    a isa Bool && return a
    b = joint_model(tail(args))
    return b === nothing ? a : a === nothing || b isa Bool || nfields(a) === 1 ? b : a
end

"`@. ex` puts a dot on every call, operator and assignment in `ex`. `\$f(x)` exempts a call."
macro __dot__(ex)
    return esc(dotted_syntax(ex))
end

dotted_syntax(x) = x

function dotted_syntax(ex::Expr)
    head = ex.head
    head === :$ && return ex.args[1]
    head === :quote && return ex
    args = Any[dotted_syntax(arg) for arg in ex.args]
    if head === :call
        takes_dot(ex.args[1]) && return Expr(:., args[1], Expr(:tuple, args[2:end]...))
    elseif head === :comparison
        for k in 2:2:length(args)
            args[k] = is_dotted(args[k]) ? args[k] : Symbol('.', args[k])
        end
    elseif head === :let || head === :for
        args[1] = with_plain_bindings(args[1])
    elseif head === :(=) && ex.args[1] isa Expr && ex.args[1].head === :call || head === :function
        args[1] = ex.args[1]
    elseif !is_dotted(head) && (is_assignment_head(head) || head === :&& || head === :||)
        head = Symbol('.', head)
    end
    return Expr(head, args...)
end

# The head of a `let` or `for` binds names, though the values are dotted.
with_plain_bindings(x) = x
with_plain_bindings(ex::Expr) =
    ex.head === :block ? Expr(:block, map(with_plain_bindings, ex.args)...) :
    ex.head === :.= ? Expr(:(=), ex.args...) : ex

# A function that another macro spliced in as a value is left alone.
takes_dot(callee) = false
takes_dot(callee::Symbol) = callee !== :(:) && !is_dotted(callee)
takes_dot(callee::Expr) = callee.head !== :$

is_dotted(name) = name isa Symbol && name !== :.. && startswith(String(name), '.')
