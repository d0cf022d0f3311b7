# Broadcasts over arrays whose indices do not start at 1: once their axes are seen to agree, they
# are evaluated as if they did.

const PlainOperands = Tuple{Vararg{Union{Scalar,Number,Array}}}

@inline has_offsets(x) = x isa Broadcasted ? any_has_offsets(getfield(x, :args)) :
                         x isa AbstractArray && !is_one_based(x)
@inline any_has_offsets(args::Tuple) =
    !(args isa PlainOperands) && (has_offsets(getfield(args, 1)) || any_has_offsets(tail(args)))

counted_from_one(x, _) = x isa AbstractArray ? from_one(x) : x
counted_from_one(tree::Broadcasted, x) = rebuilt_tree(counted_from_one, tree, x)

function evaluate_with_offsets(tree::Broadcasted)
    ranges = axes(tree)
    return with_axes(Array, evaluate_array(counted_from_one(tree, nothing)), ranges)
end

function evaluate_with_offsets!(destination::AbstractArray, tree::Broadcasted)
    Broadcast.check_broadcast_axes(axes(destination), tree.args...)
    evaluate_into!(from_one(destination), counted_from_one(tree, nothing))
    return destination
end
