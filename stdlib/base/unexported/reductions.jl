# Undocumented names for the steps of a reduction, which an array type may call or extend.

# The reductions of no elements of type `T`, and of the one element `x`.
mapreduce_empty(f::F, op::O, ::Type{T}) where {F,O,T} = empty_reduction(f, op, T[])
mapreduce_first(f::F, op::O, x) where {F,O} = reduce_first(op, f(x))

# The axis that is left of one that is reduced, and the axes of a reduction along `dims`.
reduced_index(axis::OneTo{T}) where {T} = OneTo(one(T))
reduced_index(axis::IdentityUnitRange) = IdentityUnitRange(first(axis):first(axis))
reduced_index(axis::AbstractUnitRange) = oftype(axis, first(axis):first(axis))

reduced_indices(a::AbstractArray, dims) = reduced_indices(axes(a), dims)
reduced_indices(ranges::Tuple{Vararg{AbstractUnitRange}}, dims) =
    fold_left(Int, reduced_indices, dims, ranges)

function reduced_indices(ranges::NTuple{N,AbstractUnitRange}, d::Int) where {N}
    check_dimension(d)
    return ntuple(k -> k == d ? reduced_index(ranges[k]) : ranges[k], Val(N))
end

# An array for a reduction along `dims`, filled with `init`, or with what changes no result.
reducedim_initarray(a::AbstractArray, dims, init, ::Type{T} = typeof(init)) where {T} =
    fill!(similar(a, T, reduced_indices(a, dims)), init)

function reducedim_init(f::F, op::O, a::AbstractArray, dims) where {F,O}
    op === max || op === min ||
        return reducedim_initarray(a, dims, reduce_empty(op, promote_op(f, eltype(a))))
    ranges = reduced_indices(a, dims)
    result = similar(a, promote_op(f, eltype(a)), ranges)
    for i in CartesianIndices(ranges)
        result[i] = f(a[i])
    end
    return result
end

# Folds `a` into `result`, along the dimensions in which that has length 1.
function mapreducedim!(f::F, op::O, result::AbstractArray, a::AbstractArray) where {F,O}
    all(d -> size(result, d) == 1 || axes(result, d) == axes(a, d), 1:ndims(result)) ||
        throw(DimensionMismatch("cannot reduce $(axes(a)) to $(axes(result))"))
    ranges = ntuple(d -> axes(result, d), Val(max(ndims(a), ndims(result))))
    for i in CartesianIndices(ntuple(d -> axes(a, d), Val(nfields(ranges))))
        target = map((k, axis) -> length(axis) == 1 ? first(axis) : k, i.I, ranges)
        result[target...] = op(result[target...], f(a[i]))
    end
    return result
end

# `mapreduce` with its keywords in their places.
_mapreduce_dim(f::F, op::O, init, a::AbstractArray, dims) where {F,O} =
    reduce_over(f, op, a, dims, init)

const _InitialValue = NoInit

_mapreduce(f::F, op::O, ::IndexStyle, a) where {F,O} = reduce_over(f, op, a, :, NoInit())
reducedim!(op::O, result::AbstractArray, a::AbstractArray) where {O} =
    mapreducedim!(identity, op, result, a)
mapfoldl_impl(f::F, op::O, init, itr) where {F,O} = fold_left(f, op, itr, init)
mapfoldr_impl(f::F, op::O, init, itr) where {F,O} = mapfoldr(f, op, itr; init)

# The reduction of the elements from one index to another, and how many to add before halving.
mapreduce_impl(f::F, op::O, a::AbstractArray, from::Integer, to::Integer, _...) where {F,O} =
    mapreduce(f, op, view(a, from:to))
pairwise_blocksize(f, op) = 1024

# The dimensions that `dims` stands for. An array type that names its dimensions tells that by its
# method of `reduced_indices`.
dimension_numbers(a::AbstractArray, dims) =
    findall(axis -> length(axis) == 1, reduced_indices(a, dims))
