# A broadcast as a lazy value, and the steps that evaluate one of a program's own style:
#
#     f.(args...)        copy(instantiate(tree)), by default copyto!(similar(tree, T), tree)
#     y .= f.(args...)   copyto!(y, instantiate(tree)), and then the same without the style
#
# Plain arrays and tuples go straight to the loops of base/broadcast, where these steps end too.

abstract type AbstractBroadcasted end

"The call `f.(args...)`, not yet evaluated. Its `axes` are `nothing` until it is instantiated."
struct Broadcasted{S<:Union{Nothing,BroadcastStyle},Axes,F,Args<:Tuple} <: AbstractBroadcasted
    style::S
    f::F
    args::Args
    axes::Axes

    Broadcasted(style::Union{Nothing,BroadcastStyle}, f::F, args::Tuple, axes) where {F} =
        new{typeof(style),typeof(axes),Typeof(f),typeof(args)}(style, f, args, axes)
end

Broadcasted(style::Union{Nothing,BroadcastStyle}, f::F, args::Tuple) where {F} =
    Broadcasted(style, f, args, nothing)
Broadcasted(f::Callable, args::Tuple, axes = nothing) =
    Broadcasted(joint_style(args), f, args, axes)
Broadcasted{S}(f::F, args::Tuple, axes = nothing) where {S,F} = Broadcasted(S(), f, args, axes)

Base.convert(::Type{Broadcasted{S}}, tree::Broadcasted) where {S} =
    tree isa Broadcasted{S} ? tree : Broadcasted{S}(tree.f, tree.args, tree.axes)

function Base.show(io::IO, tree::Broadcasted{S}) where {S}
    print(io, Broadcasted)
    S === Nothing || S === typeof(joint_style(tree.args)) || print(io, '{', S, '}')
    print(io, '(', tree.f, ", ", tree.args)
    tree.axes === nothing || print(io, ", ", tree.axes)
    print(io, ')')
end

# Shape

Base.axes(tree::Broadcasted) = _axes(tree, tree.axes)
Base.axes(tree::Broadcasted, d::Integer) = d <= ndims(tree) ? axes(tree)[d] : OneTo(1)
Base.size(tree::Broadcasted) = map(length, axes(tree))
Base.length(tree::Broadcasted) = element_count(size(tree))
Base.ndims(tree::Broadcasted) = length(axes(tree))
Base.ndims(::Type{<:Broadcasted{<:Any,<:NTuple{N,Any}}}) where {N} = N
Base.ndims(::Type{<:Broadcasted{<:AbstractArrayStyle{N},Nothing}}) where {N} = N::Int

"The axes that the operands stretch to."
combine_axes(operands::Vararg{Any,N}) where {N} = fold_tuple(axes, joint_axes, (), operands)

"The axes that all these tuples of axes stretch to."
broadcast_shape(shapes::Vararg{Tuple,N}) where {N} = fold_tuple(identity, joint_axes, (), shapes)

function joint_axes(a::Tuple, b::Tuple)
    (isempty(a) || isempty(b)) && return (a..., b...)
    return (_bcs1(a[1], b[1]), joint_axes(tail(a), tail(b))...)
end

"Throws a `DimensionMismatch` unless the axes `own` stretch to `shape`."
function check_broadcast_shape(shape::Tuple, own::Tuple)
    isempty(own) && return nothing
    length(own[1]) == 1 || (!isempty(shape) && own[1] == shape[1]) ||
        throw(DimensionMismatch("array could not be broadcast to match destination"))
    return check_broadcast_shape(later_extents(shape), tail(own))
end

"Throws a `DimensionMismatch` unless each operand stretches to the axes `shape`."
check_broadcast_axes(shape::Tuple, operands::Vararg{Any,N}) where {N} =
    foreach(x -> check_broadcast_shape(shape, axes(x)), operands)

"The same broadcast, with its axes worked out or checked."
function instantiate(tree::Broadcasted)
    if tree.axes === nothing
        tree.style isa Union{AbstractArrayStyle{0},Style{Tuple}} && return tree
        return Broadcasted(tree.style, tree.f, tree.args, combine_axes(tree.args...))
    end
    check_broadcast_axes(tree.axes, tree.args...)
    return tree
end

instantiate(x) = x

# Elements

@inline function Base.getindex(tree::Broadcasted, indices::Union{Integer,CartesianIndex}...)
    index = CartesianIndex(indices...)
    @boundscheck checkbounds(tree, index)
    return element_of(tree, index.I)
end

Base.checkbounds(tree::Broadcasted, index::Union{Integer,CartesianIndex}) =
    all_fit(axes(tree), (index,)) ? nothing : throw(BoundsError(tree, (index,)))

@inline element_of(x::Union{ScalarOperand,HeldOperand}, ::Dims) = value_at(x, 1)
@inline element_of(t::Tuple, subscripts::Dims) = value_at(t, subscripts[1])

@inline function element_of(a, subscripts::Dims)
    own = map((axis, i) -> length(axis) == 1 ? Int(first(axis)) : i,
              axes(a), fit_subscripts(axes(a), subscripts))
    return a[own...]
end

@inline function element_of(tree::Broadcasted, subscripts::Dims)
    f, args = tree.f, tree.args
    f === andand && return element_of(args[1], subscripts) && element_of(args[2], subscripts)
    f === oror && return element_of(args[1], subscripts) || element_of(args[2], subscripts)
    return f(map_operands(element_of, args, subscripts)...)
end

Base.eachindex(tree::Broadcasted) = ndims(tree) == 1 ? axes(tree, 1) : CartesianIndices(axes(tree))
Base.keys(tree::Broadcasted) = eachindex(tree)
Base.LinearIndices(tree::Broadcasted) = LinearIndices(axes(tree))
Base.IndexStyle(tree::Broadcasted) = ndims(tree) == 1 ? IndexLinear() : IndexCartesian()
Base.IteratorEltype(::Type{<:Broadcasted}) = EltypeUnknown()

function Base.IteratorSize(T::Type{<:Broadcasted})
    shape = return_type(Tuple{typeof(axes),T})
    return shape <: Tuple && definite_field_count(shape) >= 0 ? HasShape{fieldcount(shape)}() :
           HasLength()
end

@inline function Base.iterate(tree::Broadcasted, state...)
    next = iterate(CartesianIndices(axes(tree)), state...)
    return next === nothing ? nothing : (element_of(tree, next[1].I), next[2])
end

"The type that inference gives the elements of `f.(args...)`."
combine_eltypes(f::F, args::Tuple) where {F} = join_union(inferred_eltype(new_tree(f, args)))

inferred_eltype(x) = x isa ScalarOperand ? dispatch_type(value_at(x, 1)) : eltype(x)
inferred_eltype(tree::Broadcasted) =
    return_type(Tuple{Typeof(tree.f),map(inferred_eltype, tree.args)...})

"An equal broadcast of one function, none of whose arguments is itself a broadcast."
function flatten(tree::Broadcasted)
    isflat(tree) && return tree
    skeleton = skeleton_of(tree)
    f = (values...) -> apply_skeleton(skeleton, values)[1]
    return Broadcasted(tree.style, f, leaves_of(tree), tree.axes)
end

leaves_of(x) = (x,)
leaves_of(tree::Broadcasted) = fold_tuple(leaves_of, (a, b) -> (a..., b...), (), tree.args)

# The tree with `nothing` for each leaf.
skeleton_of(x) = nothing
skeleton_of(tree::Broadcasted) = new_tree(tree.f, map(skeleton_of, tree.args))

# Each gives its result, and the values that it did not use.
@inline apply_skeleton(::Nothing, values::Tuple) = (values[1], tail(values))

@inline function apply_skeleton(skeleton::Broadcasted, values::Tuple)
    args, unused = apply_skeletons(skeleton.args, values)
    return (skeleton.f(args...), unused)
end

@inline function apply_skeletons(skeletons::Tuple, values::Tuple)
    isempty(skeletons) && return ((), values)
    head, later = apply_skeleton(skeletons[1], values)
    others, unused = apply_skeletons(tail(skeletons), later)
    return ((head, others...), unused)
end

# Evaluation

Base.similar(tree::Broadcasted, ::Type{T}) where {T} = similar(tree, T, axes(tree))
Base.similar(::Broadcasted{<:Union{DefaultArrayStyle,ArrayConflict}}, ::Type{T}, shape) where {T} =
    similar(T === Bool ? BitArray : Array{T}, shape)

function Base.copy(tree::Broadcasted)
    tree.style isa AbstractArrayStyle{0} && return element_of(tree, ())
    tree.style isa Style{Tuple} && return evaluate_tuple(tree)
    tree.style isa Union{Nothing,Unknown} &&
        throw(ArgumentError("broadcasting requires an assigned BroadcastStyle"))
    T = combine_eltypes(tree.f, tree.args)
    isconcretetype(T) && return copyto!(similar(tree, T), tree)
    # Only the values can tell their type.
    values = evaluate_array(tree)
    return evaluate_into!(similar(tree, eltype(values)), new_tree(identity, (values,)))
end

Base.copyto!(destination::AbstractArray, tree::Broadcasted) =
    tree isa Filling ? evaluate_into!(destination, tree) :
    copyto!(destination, convert(Broadcasted{Nothing}, tree))

function Base.copyto!(destination::AbstractArray, tree::Broadcasted{Nothing})
    axes(destination) == axes(tree) || throwdm(axes(destination), axes(tree))
    return evaluate_into!(destination, tree)
end

"`source`, or a copy of it if writing to `destination` could change it before it is read."
broadcast_unalias(destination, source) =
    destination === source ? source : unaliased(destination, source)

"Like `broadcast`, but arrays of no dimensions give one too, and not its element."
broadcast_preserving_zero_d(f::F, args::Vararg{Any,N}) where {F,N} = elementwise(f, args...)
