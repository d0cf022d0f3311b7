# Copying between arrays, which may share memory.

export copy, copy!, copyto!

"A new collection holding the same items."
copy(a::AbstractArray) = copyto!(similar(a), a)

function copy(a::Array{T}) where {T}
    result = allocate(T, getfield(a, :size))
    buffer_move!(getfield(result, :data), 1, getfield(a, :data), 1, length(a))
    return result
end

mutable_copy(a::AbstractArray) = a isa Array ? copy(a) : copyto!(similar(a), a)

"Makes `destination` equal to `source`, resizing it if it is a vector."
function copy!(destination::AbstractArray, source::AbstractArray)
    if destination isa AbstractVector && source isa AbstractVector
        source = unaliased(destination, source)
        length(destination) == length(source) || resize!(destination, length(source))
    end
    size(destination) == size(source) && same_offsets(destination, source) ||
        throw(ArgumentError("arrays must have the same axes for copy! (consider copyto!)"))
    return copyto!(destination, source)
end

"""
    copyto!(destination, [to,] source, [from, [count]])

Copies items of `source`, from its position `from` on, to `destination`, from position `to` on.
"""
function copyto!(destination::AbstractArray, source::AbstractArray)
    if ndims(source) == ndims(destination) && !(source isa Array && destination isa Array) &&
       size(source) == size(destination)
        return copy_columns!(destination, unaliased(destination, from_one(source)))
    end
    return copyto!(destination, firstindex(destination), source, firstindex(source), length(source))
end

function copyto!(destination::AbstractArray, source)
    i = Int(firstindex(destination))
    for item in source
        i <= lastindex(destination) ||
            throw(ArgumentError("destination has fewer elements than required"))
        destination[i] = item
        i += 1
    end
    return destination
end

function copyto!(destination::AbstractArray, to::Integer, source::AbstractArray,
                 from::Integer = firstindex(source))
    from == firstindex(source) || checkbounds(source, from)
    return copyto!(destination, to, source, from, lastindex(source) - from + 1)
end

function copyto!(destination::AbstractArray, to::Integer, source)
    i = Int(to)
    for item in source
        destination[i] = item
        i += 1
    end
    return destination
end

copyto!(destination::AbstractArray, to::Integer, source, from::Integer) =
    copyto!(destination, to, from_one(collect(source)), from)
copyto!(destination::AbstractArray, to::Integer, source, from::Integer, count::Integer) =
    copyto!(destination, to, collect(Iterators.take(source, max(from + count - 1, 0))), from, count)

function copyto!(destination::AbstractArray, to::Integer, source::AbstractArray, from::Integer,
                 count::Integer)
    i, j, n = Int(to), Int(from), Int(count)
    n == 0 && return destination
    n > 0 || throw(ArgumentError("the number of elements to copy is negative: $n"))
    if !(is_one_based(destination) && is_one_based(source))
        copyto!(from_one(destination), i - index_shift(destination), from_one(source),
                j - index_shift(source), n)
        return destination
    end
    check_span(destination, i, n)
    check_span(source, j, n)
    move_elements!(destination, i, source, j, n)
    return destination
end

function copyto!(destination::AbstractArray, to::CartesianIndices, source::AbstractArray,
                 from::CartesianIndices)
    size(to) == size(from) || throw(ArgumentError("source and destination must have same size"))
    copyto!(view(destination, to), view(source, from))
    return destination
end

check_span(a::AbstractArray, start::Int, count::Int) =
    start >= 1 && count <= length(a) - start + 1 ||
    throw(BoundsError(a, (start:start+count-1,)))

move_elements!(destination::Array{T}, to::Int, source::Array{T}, from::Int, count::Int) where {T} =
    buffer_move!(getfield(destination, :data), to, getfield(source, :data), from, count)

function move_elements!(destination::BitArray, to::Int, source::BitArray, from::Int, count::Int)
    # A forward copy reads each chunk before it writes there.
    origin = destination === source && to <= from ? source : unaliased(destination, source)
    return copy_run!(column_at(destination, ()), to, column_at(origin, ()), from, count)
end

function move_elements!(destination, to::Int, source, from::Int, count::Int)
    if destination === source && to > from
        for k in count-1:-1:0
            destination[to+k] = source[from+k]
        end
        return nothing
    end
    origin = destination === source ? source : unaliased(destination, source)
    if destination isa Array && has_columns(source)
        items = elements_of(origin, to_dims(size(origin)))
        return copy_run!(getfield(destination, :data), to, items, from, count)
    end
    for k in 0:count-1
        destination[to+k] = origin[from+k]
    end
    return nothing
end

# `source`, or an equal array that writing to `destination` cannot change. The copy has the type of
# `source` wherever that is possible, so that the caller is compiled once.
function unaliased(destination, source)
    might_alias(destination, source) || return source
    needs_heap("an array overlaps the destination, and a kernel cannot copy it", true)
    return unaliascopy(source)
end

detached(a) = copy(a)

might_alias(a, b) = shares_memory(storage(a), storage(b))

# What finally holds an array's elements, or `nothing` if they cannot change.
storage(a::AbstractArray) = parent(a) isa typeof(a) ? a : storage(parent(a))
storage(::AbstractRange) = nothing

shares_memory(a, b) =
    a !== nothing && b !== nothing && (a === b || any(in(dataids(b)), dataids(a)))

function shares_memory(a::Array, b::Array)
    a_start, b_start = bitcast(Int, getfield(a, :data)), bitcast(Int, getfield(b, :data))
    return a === b || (a_start < b_start + sizeof(b) && b_start < a_start + sizeof(a))
end

unsafe_copyto!(destination::Array, to::Integer, source::Array, from::Integer, count::Integer) =
    copyto!(destination, to, source, from, count)
