# Arrays whose indices do not start at 1, which a type declares by defining `axes`.
#
# The library's loops count from 1. They see such an array through the view `from_one`, and give a
# result its indices back with `with_axes`. Since `is_one_based` depends only on types, none of this
# is left in code compiled for other arrays.

"A range that is its own axis: `r[i] == i`."
struct IdentityUnitRange{R<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::R
end

first(r::IdentityUnitRange) = Int(first(r.indices))
last(r::IdentityUnitRange) = Int(last(r.indices))
axes(r::IdentityUnitRange) = (r,)
getindex(r::IdentityUnitRange, i::Int) = i in r ? i : throw(BoundsError(r, (i,)))
show(io::IO, r::IdentityUnitRange) = print(io, "Base.IdentityUnitRange(", r.indices, ")")

# The index that `:` stands for, given a length or an axis.
whole_axis(n::Integer) = OneTo(n isa Int ? n : Int(n))
whole_axis(axis::AbstractUnitRange) =
    axis isa OneTo || !is_one_based(axis) ? axis : IdentityUnitRange(axis)

# The common cases come first, for the interpreter's sake.
function is_one_based(a)
    (a isa Array || a isa EvenRange) && return true
    a isa SubArray && return are_one_based(getfield(a, :indices))
    return axes(a) isa Tuple{Vararg{OneTo}}
end

"Whether any of the arrays has an axis that does not start at 1."
has_offset_axes(arrays...) =
    any(a -> !is_one_based(a) && any(axis -> first(axis) != 1, axes(a)), arrays)

"Throws an `ArgumentError` unless all the arrays are indexed from 1."
require_one_based_indexing(a) = is_one_based(a) || !has_offset_axes(a) || throw(ArgumentError(
    "offset arrays are not supported but got an array with index other than 1"))
require_one_based_indexing(arrays...) = all(require_one_based_indexing, arrays)

# The size of an array that is indexed from 1, and the axes of any other.
bounds_of(a) = is_one_based(a) ? to_dims(size(a)) : axes(a)

# How far the linear indices of `a` lie from `1:length(a)`. Only those of a vector can differ.
index_shift(a) =
    a isa Array || !(a isa AbstractVector) || is_one_based(a) ? 0 : Int(first(axes(a)[1])) - 1

axis_shifts(a::AbstractArray) = map(axis -> Int(first(axis)) - 1, axes(a))

# The same elements, indexed from 1.
from_one(a::AbstractArray) =
    a isa Array || is_one_based(a) ? a : new_view(a, map(IntRange, axes(a)))

# `result`, or a copy of it with these axes, made by the `similar` of an array or of an array type.
function with_axes(model, result::AbstractArray{T}, ranges::Tuple) where {T}
    ranges isa Tuple{Vararg{OneTo}} && return result
    shifted = model isa AbstractArray ? similar(model, T, ranges) :
              similar(result isa BitArray ? BitArray : Array{T}, ranges)
    return copyto!(shifted, result)
end

# For arrays of one size.
same_offsets(a, b) = (is_one_based(a) && is_one_based(b)) ||
                     all(map((p, q) -> first(p) == first(q), axes(a), axes(b)))

# What `canonical_indices` gives for such an array.
function canonical_offset_indices(a::AbstractArray{T,N}, indices::Dims{M}) where {T,N,M}
    checkbounds(a, indices...)
    dims, shifts = to_dims(size(a)), axis_shifts(a)
    positions = M == 1 && N != 1 ? subscripts_of(dims, indices[1]) :
                ntuple(d -> d <= M ? indices[d] - shifts[d] : 1, Val(N))
    IndexStyle(a) isa IndexLinear && return (linear_index(dims, positions) + index_shift(a),)
    return map(+, positions, shifts)
end
