# Broadcasts over arrays whose indices do not start at 1: once their axes are seen to agree, they
# are evaluated as if they did.

const PlainOperands = Tuple{Vararg{Union{Scalar,Array}}}

@inline has_offsets(x) = x isa Broadcasted ? any_has_offsets(getfield(x, :args)) :
                         x isa AbstractArray && !is_one_based(x)
@inline any_has_offsets(args::Tuple) =
    !(args isa PlainOperands) && (has_offsets(getfield(args, 1)) || any_has_offsets(tail(args)))

tree_axes(::Scalar) = ()
tree_axes(a) = axes(a)
tree_axes(tree::Broadcasted) = fold_tuple(tree_axes, joint_axes, (), tree.args)

function joint_axes(a::Tuple, b::Tuple)
    (isempty(a) || isempty(b)) && return (a..., b...)
    p, q = a[1], b[1]
    p == q || length(p) == 1 || length(q) == 1 || throw(DimensionMismatch(
        "arrays could not be broadcast to a common size: a dimension has axes $p and $q"))
    return (length(q) == 1 || (p == q && q isa OneTo) ? p : q, joint_axes(tail(a), tail(b))...)
end

counted_from_one(x, _) = x isa AbstractArray ? from_one(x) : x
counted_from_one(tree::Broadcasted, x) = rebuilt_tree(counted_from_one, tree, x)

function materialize_with_offsets(tree::Broadcasted)
    ranges = tree_axes(tree)
    return with_axes(Array, materialize(counted_from_one(tree, nothing)), ranges)
end

function materialize_with_offsets!(destination::AbstractArray, tree::Broadcasted)
    joint_axes(axes(destination), tree_axes(tree))
    materialize!(from_one(destination), counted_from_one(tree, nothing))
    return destination
end
