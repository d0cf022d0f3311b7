# Arrays whose elements are all the same.

export zeros, ones, fill, fill!

"Sets every element of `a` to `x`."
function fill!(a::AbstractArray{T}, x) where {T}
    item, items = convert(T, x), snapshot(a)
    dims = looping_size(items)
    element_count(dims) == 0 && return a
    for k in 1:column_count(dims)
        fill_column!(column_at(items, column_subscripts(dims, k)), item, first_extent(dims))
    end
    return a
end

function fill!(a::Array{T}, x) where {T}
    item = isa(x, T) ? x : convert(T, x)
    fill_column!(getfield(a, :data), item, length(a))
    return a
end

@inline function fill_column!(column, x, count::Int)
    for i in 1:count
        store_at!(column, x, i)
    end
    return nothing
end

const LONGEST_FILL_BY_LOOP = 512

function fill_column!(data::Buffer, item, n::Int)
    slt_int(LONGEST_FILL_BY_LOOP, n) && return fill_by_copying!(data, item, n)
    i = 0
    while slt_int(i, n)
        i = add_int(i, 1)
        buffer_set!(data, i, item)
    end
    return data
end

# Copying what is filled so far takes so few steps that a large array needs nothing compiled. The
# steps stop growing while their source is still in the cache.
@noinline function fill_by_copying!(data::Buffer, item, n::Int)
    for i in 1:32
        buffer_set!(data, i, item)
    end
    filled = 32
    while filled < n
        count = min(filled, n - filled, 2048)
        buffer_move!(data, filled + 1, data, 1, count)
        filled += count
    end
    return data
end

# Axes that do not start at 1 need a package's method of `similar`.
array_with(::Type{T}, shape::Tuple) where {T} =
    shape isa Union{Shape,Tuple{}} ? allocate(T, to_dims(shape)) : similar(Array{T}, shape)

"An array of the given size whose every element is `x` itself, not a copy."
fill(x, dims::Tuple) = fill!(array_with(typeof(x), dims), x)
fill(x, dims::Vararg{DimOrInd,N}) where {N} = fill(x, dims)

"`zeros(T = Float64, dims...)` is an array of zeros."
zeros(::Type{T}, dims::Tuple) where {T} = fill!(array_with(T, dims), zero(T))
zeros(::Type{T}, dims::Vararg{DimOrInd,N}) where {T,N} = zeros(T, dims)
zeros(dims::Tuple) = zeros(Float64, dims)
zeros(dims::Vararg{DimOrInd,N}) where {N} = zeros(Float64, dims)

"`ones(T = Float64, dims...)` is an array of ones."
ones(::Type{T}, dims::Tuple) where {T} = fill!(array_with(T, dims), one(T))
ones(::Type{T}, dims::Vararg{DimOrInd,N}) where {T,N} = ones(T, dims)
ones(dims::Tuple) = ones(Float64, dims)
ones(dims::Vararg{DimOrInd,N}) where {N} = ones(Float64, dims)
