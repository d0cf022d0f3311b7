# Undocumented names for the steps of a broadcast. They are found in `Broadcast` too.

# An operand, with whether each dimension follows the index or has one of its own.
struct Extruded{T,K,D}
    x::T
    keeps::K
    defaults::D
end

# Whether the axis `b` stretches to `a`, and the axis that both stretch to.
_bcsm(a, b) = a == b || axis_length(b) == 1

function _bcs1(a, b)
    _bcsm(a, b) || _bcsm(b, a) || throw(DimensionMismatch(
        "arrays could not be broadcast to a common size: a dimension has axes $a and $b"))
    return axis_length(b) == 1 || (a == b && b isa OneTo) ? a : b
end

_axes(tree, known) = known === nothing ? Broadcast.combine_axes(tree.args...) : known
isflat(tree) = !any(x -> x isa Broadcast.Broadcasted, tree.args)

# The element of an operand that goes with an index of the result.
@inline _broadcast_getindex(x, index) = Broadcast.element_of(x, CartesianIndex(index).I)

@noinline throwdm(own, needed) = throw(DimensionMismatch(
    "destination axes $own are not compatible with source axes $needed"))

# The tuple type of the operands' elements.
eltypes(operands::Tuple) = tuple_type(map(Broadcast.inferred_eltype, operands)...)
