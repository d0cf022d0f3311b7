# Broadcasting: `f.(a, b)` applies `f` across arrays, stretching dimensions of length 1 to fit.
#
# Lowering turns nested dot calls into nested `broadcasted` calls, which only build a tree, inside
# one `materialize`, which evaluates the whole tree in a single loop with no temporary arrays. This
# file builds trees and works out their shape; evaluation.jl runs them. A tree's *style* lets a type
# of a program's own take over any step: see the module Broadcast.

export broadcast, broadcast!, Broadcast, @__dot__

const Broadcasted = Broadcast.Broadcasted
const BroadcastStyle = Broadcast.BroadcastStyle
const AbstractBroadcasted = Broadcast.AbstractBroadcasted

# A `Ref` that needs no memory of its own.
struct Scalar{T} <: Ref{T}
    value::T
end

getindex(x::Scalar) = getfield(x, :value)

# The operands that are the same at every position, and those that hold such a value.
const ScalarOperand = Union{Scalar,Number,AbstractChar}
const HeldOperand = Union{Ref,AbstractArray{<:Any,0}}

"What stands for `x` in a broadcast: an array, a tuple, or `Ref(x)` to treat `x` as one value."
broadcastable(x) = x isa Union{IO,Module,Regex,Some,UndefInitializer} ? Scalar(x) : collect(x)
broadcastable(x::Union{AbstractArray,Tuple,Number,AbstractChar,Ref,Broadcasted}) = x
broadcastable(x::Union{Symbol,AbstractString,Function,Nothing,Missing,Val,Pair,Type,
                       CartesianIndex,RoundingMode}) = Scalar{dispatch_type(x)}(x)
broadcastable(x::Ptr) = Scalar(x)
broadcastable(::Union{AbstractDict,NamedTuple}) =
    throw(ArgumentError("broadcasting over dictionaries and `NamedTuple`s is reserved"))

@inline joint_style(args::Tuple) =
    nfields(args) === 0 ? Broadcast.DefaultArrayStyle{0}() :
    nfields(args) === 1 ? BroadcastStyle(typeof(getfield(args, 1))) :
    Broadcast.result_style(BroadcastStyle(typeof(getfield(args, 1))), joint_style(tail(args)))

# A tree with no style, for the loops' own use.
@inline new_tree(f::F, args::Tuple) where {F} =
    new_struct(Broadcasted{Nothing,Nothing,Typeof(f),typeof(args)}, nothing, f, args, nothing)

"""
    broadcasted([style,] f, args...)

What `f.(args...)` gives to the dot call around it, or else to `materialize`: by default a lazy
`Broadcasted`. A method of either form can compute the result in another way.
"""
@inline function broadcasted(f::F, args::Vararg{Any,N}) where {F,N}
    if N === 1 || N === 2  # these need no tuples, which the interpreter would allocate
        x = broadcastable(getfield(args, 1))
        N === 1 && return broadcasted(BroadcastStyle(typeof(x)), f, x)
        y = broadcastable(getfield(args, 2))
        style = Broadcast.result_style(BroadcastStyle(typeof(x)), BroadcastStyle(typeof(y)))
        return broadcasted(style, f, x, y)
    end
    items = map(broadcastable, args)
    return broadcasted(joint_style(items), f, items...)
end

@inline function broadcasted(style::BroadcastStyle, f::F, args::Vararg{Any,N}) where {F,N}
    if args isa RangeOperands && style isa Broadcast.DefaultArrayStyle
        result = range_result(f, args...)
        result === nothing || return result
    end
    T = Broadcasted{typeof(style),Nothing,Typeof(f),typeof(args)}
    return new_struct(T, style, f, args, nothing)
end

broadcasted_kwsyntax(f::F, args...; keywords...) where {F} =
    broadcasted((items...) -> f(items...; keywords...), args...)

const RangeOperands = Union{Tuple{AbstractRange},Tuple{AbstractRange,Union{Number,AbstractRange}},
                            Tuple{Number,AbstractRange},Tuple{AbstractArray,Scalar}}

# Shifting, scaling or adding ranges gives a range at once. For anything else this gives `nothing`.
range_result(f, args...) = nothing

function range_result(f::F, r::AbstractRange) where {F}
    f === big && r isa AbstractUnitRange && return big(first(r)):big(last(r))
    return f === (+) ? r : f === (-) ? opposite(r) : nothing
end

function range_result(f::F, r::AbstractRange, x::Number) where {F}
    f === (+) && return shifted(r, x)
    f === (-) && return lowered(r, x)
    f === (*) && return scaled(times, r, x)
    f === (/) && return scaled(over, r, x)
    return nothing
end

function range_result(f::F, x::Number, r::AbstractRange) where {F}
    f === (+) && return shifted(r, x)
    f === (-) && return subtracted(x, r)
    f === (\) && return scaled(over, r, x)
    f === (*) && return scaled(times, r, x)
    return nothing
end

range_result(f::F, a::AbstractRange{<:Number}, b::AbstractRange{<:Number}) where {F} =
    f === (+) || f === (-) ? summed(f, a, b) : nothing

function range_result(f::F, block::CartesianIndices, shift::Scalar{<:CartesianIndex}) where {F}
    f === (+) || f === (-) || return nothing
    return CartesianIndices(map(shifted, block.indices, f(shift.value).I))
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

tree_size(::Union{Ref,Number,AbstractChar}) = ()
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
