# A broadcast over banded matrices and scalars keeps their form if it turns zeros into zero.

struct BandedStyle <: Broadcast.AbstractArrayStyle{2} end

BandedStyle(::Val{N}) where {N} = N <= 2 ? BandedStyle() : Broadcast.DefaultArrayStyle{N}()

Broadcast.BroadcastStyle(::Type{<:BandedMatrix}) = BandedStyle()

Base.similar(::Broadcasted{BandedStyle}, ::Type{T}, shape) where {T} =
    similar(T === Bool ? BitArray : Array{T}, shape)

broadcast_form(x) = x isa Union{ScalarOperand,HeldOperand} ? Form{Diagonal}() : Form{Matrix}()
broadcast_form(a::BandedMatrix) = eltype(a) <: Number ? loose_form(a) : Form{Matrix}()
broadcast_form(tree::Broadcasted) =
    fold_tuple(broadcast_form, joint_form, Form{Diagonal}(), tree.args)

# The value at a position where every matrix is zero.
value_outside(x) = value_at(x, 1)
value_outside(a::BandedMatrix) = zero(eltype(a))
value_outside(tree::Broadcasted) = tree.f(map(value_outside, tree.args)...)

# A matrix of one element would be stretched, and may have no zeros to try.
fills_axes(x, shape::Tuple) = true
fills_axes(a::BandedMatrix, shape::Tuple) = axes(a) == shape && side(a) > 1
fills_axes(tree::Broadcasted, shape::Tuple) = all(x -> fills_axes(x, shape), tree.args)

function Base.copy(tree::Broadcasted{BandedStyle})
    joint = broadcast_form(tree)
    if !(joint isa Form{Matrix}) && fills_axes(tree, axes(tree))
        outside = value_outside(tree)
        outside isa Number && iszero(outside) &&
            return tabulate((i, j) -> Broadcast.element_of(tree, (i, j)), joint, size(tree)[1])
    end
    return materialize(Broadcasted(Broadcast.DefaultArrayStyle{2}(), tree.f, tree.args))
end

Base.map(f, a::BandedMatrix) = broadcast(f, a)
