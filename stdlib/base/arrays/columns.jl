# Whole-array loops, a column at a time.
#
# A loop over an array of any rank is an outer loop over the subscripts after the first, and an
# inner counted loop down one column, which LLVM can vectorize. `column_at` gives that column: a
# bare `Buffer` when it is contiguous in memory, a `StridedColumn` when it is evenly spaced there,
# and otherwise a `Column` that indexes the array.

struct Column{A,S}
    array::A
    subscripts::S
end

struct StridedColumn{T}
    data::Buffer{T}  # the first element
    stride::Int
end

const RangeIndex = Union{Int,AbstractRange{Int}}
const ContiguousView{T,N,P<:Array} =
    SubArray{T,N,P,<:Tuple{AbstractUnitRange{Int},Vararg{RangeIndex}}}
const StridedLine{T,P<:Array} = SubArray{T,1,P,<:Tuple{Vararg{RangeIndex}}}

column_count(dims::Tuple) = element_count(later_extents(dims))

# The subscripts after the first, for column number `k`.
column_subscripts(dims::Tuple, k::Int) = subscripts_of(later_extents(dims), k)

# Callers stay within the size that `a` had when they started. They take a snapshot of an `Array`
# if user code can run meanwhile; every other kind of array is checked here.
@inline column_at(a, subscripts::Tuple) =
    a isa StridedLine ? strided_column(a) : Column(a, subscripts)

@inline function strided_column(v::StridedLine)
    top, dims = map(first, v.indices), size(v.parent)
    scalar_in_bounds(dims, top) && scalar_in_bounds(dims, map(last, v.indices)) ||
        throw(BoundsError(v.parent, v.indices))
    data = buffer_offset(getfield(v.parent, :data), linear_index(dims, top) - 1)
    return StridedColumn(data, spacing(dims, v.indices))
end

@inline column_at(a::Buffered, subscripts::Tuple) =
    buffer_offset(getfield(a, :data), linear_index(getfield(a, :size), (1, subscripts...)) - 1)

@inline function column_at(v::ContiguousView, subscripts::Tuple)
    later = parent_indices(tail(v.indices), subscripts)
    rows, dims = v.indices[1], size(v.parent)
    top = (first(rows), later...)
    scalar_in_bounds(dims, top) && scalar_in_bounds(dims, (last(rows), later...)) ||
        throw(BoundsError(v.parent, v.indices))
    return buffer_offset(getfield(v.parent, :data), linear_index(dims, top) - 1)
end

@inline column_at(r::AbstractRange, ::Tuple) = r

@inline value_at(column::Buffer, i::Int) = buffer_get(column, i)
@inline value_at(column::Column, i::Int) = column.array[i, column.subscripts...]
@inline value_at(column::StridedColumn, i::Int) =
    buffer_get(column.data, (i - 1) * column.stride + 1)
@inline value_at(r::AbstractRange, i::Int) = element_at(r, i)

@inline store_at!(column::Buffer{T}, x, i::Int) where {T} =
    buffer_set!(column, i, isa(x, T) ? x : convert(T, x))
@inline store_at!(column::StridedColumn, x, i::Int) =
    store_at!(column.data, x, (i - 1) * column.stride + 1)
@inline store_at!(column::Column, x, i::Int) = setindex!(column.array, x, i, column.subscripts...)

# The arrays have one size, and share no memory.
function copy_columns!(destination::AbstractArray, source::AbstractArray)
    dims = size(destination)
    dims == size(source) || throw(DimensionMismatch("an array changed size while it was copied"))
    isempty(destination) && return destination
    to, from = snapshot(destination), snapshot(source)
    for k in 1:column_count(dims)
        subscripts = column_subscripts(dims, k)
        copy_column!(column_at(to, subscripts), column_at(from, subscripts), first_extent(dims))
    end
    return destination
end

copy_column!(to::Buffer{T}, from::Buffer{T}, n::Int) where {T} = buffer_move!(to, 1, from, 1, n)

function copy_column!(to, from, n::Int)
    for i in 1:n
        store_at!(to, value_at(from, i), i)
    end
    return nothing
end
