# Whether indices of any kind lie within an array.

export checkbounds, checkindex

"Throws a `BoundsError` unless the indices lie in `a`; `checkbounds(Bool, a, ...)` only tells."
@inline function checkbounds(a::AbstractArray, indices::Vararg{Any,N}) where {N}
    checkbounds(Bool, a, indices...) || throw(BoundsError(a, indices))
    return nothing
end

@inline checkbounds(::Type{Bool}, a::AbstractArray, indices::Vararg{Any,N}) where {N} =
    indices isa Dims && is_one_based(a) ? scalar_in_bounds(size(a), indices) :
    all_fit(indexed_extents(a, indices), indices)

@inline scalar_in_bounds(dims::Tuple, indices::Tuple{Int}) =
    checkindex(element_count(dims), getfield(indices, 1))
@inline scalar_in_bounds(dims::Tuple, indices::Tuple) = subscripts_fit(dims, indices)

# Dimensions left without an index must have length 1.
@inline subscripts_fit(dims::Tuple, ::Tuple{}) = element_count(dims) == 1
@inline subscripts_fit(dims::Tuple, indices::Tuple) =
    checkindex(first_extent(dims), getfield(indices, 1)) &
    subscripts_fit(later_extents(dims), tail(indices))

# From here on, `dims` may hold axes in place of lengths.
@inline all_fit(dims::Tuple, ::Tuple{}) = dims === () || all(n -> axis_length(n) == 1, dims)
@inline all_fit(dims::Tuple, indices::Tuple) =
    index_fits(dims, indices[1]) && all_fit(extents_after(dims, indices[1]), tail(indices))

index_fits(dims::Tuple, i) = checkindex(first_extent(dims), i)
index_fits(dims::Tuple, i::CartesianIndex) = all_fit(fit_subscripts(i.I, dims), i.I)
index_fits(dims::Tuple, positions::AbstractArray{<:CartesianIndex}) =
    all(i -> index_fits(dims, i), positions)
index_fits(dims::Tuple, mask::AbstractArray{Bool}) =
    map(whole_axis, fit_subscripts(size(mask), dims)) == axes(mask)

axis_length(n::Integer) = n
axis_length(axis::AbstractUnitRange) = length(axis)

"`checkindex(Bool, axis, i)` tells whether the index `i` lies within the range `axis`."
checkindex(::Type{Bool}, axis::AbstractUnitRange, i) = index_fits((axis,), i)

# Whether an index lies in `1:n`, or on an axis.
@inline checkindex(n::Int, i::Int) = ult_int(sub_int(i, 1), n)
checkindex(n::Integer, i::Real) = 1 <= i <= n
checkindex(axis::AbstractUnitRange, i::Real) = first(axis) <= i <= last(axis)
checkindex(::DimOrInd, ::Colon) = true
checkindex(n::DimOrInd, r::AbstractRange) =
    isempty(r) || (checkindex(n, first(r)) & checkindex(n, last(r)))
# Counting, which does not stop early, can be vectorized.
checkindex(n::DimOrInd, positions::AbstractArray) = count(i -> !checkindex(n, i), positions) == 0
checkindex(::DimOrInd, i) = throw(invalid_index(i))
