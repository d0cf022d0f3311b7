# Whole-array loops, a column at a time.
#
# A loop over an array of any rank is an outer loop over the subscripts after the first, and an
# inner counted loop down one column, which LLVM can vectorize. It takes a `snapshot` of each array,
# asks that for a column with `column_at`, and reads or writes it with `value_at` and `store_at!`.
#
# Where the elements lie evenly in memory, the snapshot holds that memory and nothing is checked
# again. A buffer never shrinks, so this is safe whatever user code does to the array meanwhile, as
# long as the loop keeps to the snapshot's size. Any other array is indexed in the usual way.

struct Snapshot{T,N}
    data::Buffer{T}
    size::Tuple{Vararg{Int,N}}
end

# `IsContiguous` says that the first stride is 1.
struct StridedSnapshot{T,N,IsContiguous}
    data::Buffer{T}  # the first element
    size::Tuple{Vararg{Int,N}}
    strides::Tuple{Vararg{Int,N}}
end

size(a::Union{Snapshot,StridedSnapshot}) = getfield(a, :size)
IteratorSize(::Type{<:Union{Snapshot{T,N},StridedSnapshot{T,N}}}) where {T,N} = HasShape{N}()

# Only the library's own ranges are known to lie between their `first` and `last`.
const IntUnitRange = Union{IntRange,IntOneTo}
const EvenRange = Union{IntRange,IntOneTo,IntStepRange}
const StridedView{T,N} = SubArray{T,N,<:Array,<:Tuple{Vararg{Union{Int,EvenRange}}}}

# A view with these indices, if it is linear, is as dense as an `Array`.
const GaplessIndices = Tuple{IntUnitRange,Vararg{Union{Int,IntUnitRange}}}

snapshot(a) = a isa AbstractArray ? from_one(a) : a
snapshot(a::Array{T,N}) where {T,N} =
    new_struct(Snapshot{T,N}, getfield(a, :data), getfield(a, :size))

@inline function snapshot(v::StridedView{T,N}) where {T,N}
    indices, dims, shape = v.indices, size(v.parent), size(v)
    top = map(first, indices)
    scalar_in_bounds(dims, top) & scalar_in_bounds(dims, map(last, indices)) || 0 in shape ||
        throw(BoundsError(v.parent, indices))
    data = buffer_offset(getfield(v.parent, :data), linear_index(dims, top) - 1)
    v isa LinearView && indices isa GaplessIndices && return new_struct(Snapshot{T,N}, data, shape)
    S = StridedSnapshot{T,N,N > 0 && indices[1] isa IntUnitRange}
    return new_struct(S, data, shape, selected_strides(dims, indices, 1))
end

# The strides of a view with these indices, given the parent's stride along the first of `dims`.
@inline selected_strides(dims::Tuple, ::Tuple{}, stride::Int) = ()
@inline function selected_strides(dims::Tuple, indices::Tuple, stride::Int)
    later = selected_strides(later_extents(dims), tail(indices), stride * first_extent(dims))
    return indices[1] isa Int ? later : (stride * step(indices[1]), later...)
end

# For a loop that has settled on its size already.
@inline function snapshot(a, dims::Dims)
    items = snapshot(a)
    to_dims(size(items)) === dims || throw(changed_size_error())
    return items
end

changed_size_error() = DimensionMismatch("an array changed size while it was in use")

column_count(dims::Tuple) = element_count(later_extents(dims))::Int  # even where the rank is unknown

# The subscripts after the first, for column number `k`.
column_subscripts(dims::Tuple, k::Int) = subscripts_of(later_extents(dims), k)

# A column is a bare `Buffer` if it is contiguous, a range if it is one, or else one of these.
struct StridedColumn{T}
    data::Buffer{T}  # the first element
    stride::Int
end

struct Column{A,S}
    array::A
    subscripts::S
end

@inline column_at(a, subscripts::Tuple) = Column(a, subscripts)
@inline column_at(r::Union{OrdinalRange,StepRangeLen,LinRange}, ::Tuple) = r
@inline column_at(a::Snapshot, ::Tuple{}) = getfield(a, :data)
@inline column_at(a::Snapshot, subscripts::Tuple) =
    buffer_offset(getfield(a, :data), linear_index(getfield(a, :size), (1, subscripts...)) - 1)

@inline function column_at(a::StridedSnapshot{T,N,C}, subscripts::Tuple) where {T,N,C}
    data = buffer_offset(a.data, strided_offset(later_extents(a.strides), subscripts))
    return C ? data : StridedColumn(data, first_extent(a.strides))
end

@inline strided_offset(strides::Tuple, ::Tuple{}) = 0
@inline strided_offset(strides::Tuple, subscripts::Tuple) =
    strides[1] * (subscripts[1] - 1) + strided_offset(tail(strides), tail(subscripts))

# In `m[:, positions]`, each column by itself is a strided view.
@inline function column_at(v::SubArray{T,N,<:Array,<:Tuple{EvenRange,Vararg{SimpleIndex}}},
                           subscripts::Tuple) where {T,N}
    later = map(Int, parent_indices(tail(v.indices), subscripts))
    return column_at(snapshot(new_view(v.parent, (v.indices[1], later...))), ())
end

# All the elements of `a`, which must have the size `dims`, as one long column.
@inline function elements_of(a, dims::Dims)
    items = snapshot(a, dims)
    return items isa Snapshot || nfields(dims) === 1 ? column_at(items, ()) : Column(a, ())
end

# The size by which to loop over a snapshot when only the order of its elements matters.
@inline function looping_size(items)
    dims = to_dims(size(items))
    is_flat = items isa Snapshot ||
              (items isa AbstractArray && !(items isa SubArray) && is_linear(items))
    return is_flat ? (element_count(dims),) : dims
end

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
store_at!(r::AbstractRange, x, i::Int) = setindex!(r, x, i)

# The arrays have one size, and share no memory.
function copy_columns!(destination::AbstractArray, source)
    to = snapshot(destination)
    dims = to_dims(size(to))
    from = snapshot(source, dims)
    element_count(dims) === 0 && return destination
    for k in 1:column_count(dims)
        subscripts = column_subscripts(dims, k)
        copy_run!(column_at(to, subscripts), 1, column_at(from, subscripts), 1, first_extent(dims))
    end
    return destination
end

# Copies `count` elements from position `j` of one column to position `i` of another.
copy_run!(to::Buffer{T}, i::Int, from::Buffer{T}, j::Int, count::Int) where {T} =
    buffer_move!(to, i, from, j, count)

@inline function copy_run!(to, i::Int, from, j::Int, count::Int)
    for k in 0:count-1
        store_at!(to, value_at(from, j + k), i + k)
    end
    return nothing
end

# An array of size `dims` that starts with `head` and goes on with the other values of `source`,
# which is anything that has columns. `head` decides the element type, until a value does not fit.
@inline function collect_columns(head, source, dims::Dims)
    result = allocate(typeof(head), dims)
    buffer_set!(getfield(result, :data), 1, head)
    return collect_rest!(result, source, 1, 2)
end

# Fills `result` from row `row` of column `column` on.
function collect_rest!(result::Array{T}, source, column::Int, row::Int) where {T}
    dims = getfield(result, :size)
    rows = first_extent(dims)::Int  # even if inference does not know the rank
    for k in column:column_count(dims)
        values = column_at(source, column_subscripts(dims, k))
        before = (k - 1) * rows
        out = buffer_offset(getfield(result, :data), before)
        for i in row:rows
            x = value_at(values, i)
            isa(x, T) || return widen_and_fill(result, source, k, i, x)
            buffer_set!(out, i, x)
        end
        row = 1
    end
    return result
end

# Goes on in a wider copy of `result`, from the value `x` that did not fit at `row` of `column`.
function widen_and_fill(result::Array{T}, source, column::Int, row::Int, x) where {T}
    filled = (column - 1) * first_extent(size(result)) + row - 1
    wider = copyto!(allocate(promote_typejoin(T, typeof(x)), size(result)), 1, result, 1, filled)
    wider[filled+1] = x
    return collect_rest!(wider, source, column, row + 1)
end
