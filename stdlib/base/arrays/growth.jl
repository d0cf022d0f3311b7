# Growing and shrinking vectors.
#
# A vector keeps spare room at both ends of its buffer, so `push!` and `pushfirst!` take amortized
# constant time. Everything else opens or closes a gap, moving whichever side is shorter. Vacated
# slots are cleared, so that they keep nothing alive and read as undefined if the vector regrows.

export push!, pop!, pushfirst!, popfirst!, popat!, insert!, deleteat!, keepat!, splice!
export append!, prepend!, resize!, empty!, sizehint!

const Resizable{T} = Union{Vector{T},BitVector}

# The `offset` of a vector that a host has wrapped round its own memory. It has no spare room, so
# growing it always leads to `reallocate!`.
const FIXED_SIZE = -1

@inline require_resizable(v::Vector) = slt_int(getfield(v, :offset), 0) && refuse_to_resize()
@noinline refuse_to_resize() = throw(ArgumentError("cannot resize an array that the host owns"))

# Moves the elements to a new buffer with room for `before` more in front and `capacity` from there.
function reallocate!(v::Vector{T}, before::Int, capacity::Int) where {T}
    require_resizable(v)
    sadd_overflows(before, capacity) && throw(ArgumentError("invalid array size: too large"))
    data = buffer_offset(new_buffer(T, add_int(before, capacity)), before)
    buffer_move!(data, 1, getfield(v, :data), 1, length(v))
    unsafe_setfield!(v, :data, data)
    unsafe_setfield!(v, :capacity, capacity)
    unsafe_setfield!(v, :offset, before)
    return nothing
end

# Makes `v` start `k` elements later in its buffer, or earlier if `k` is negative.
function move_start!(v::Vector, k::Int)
    unsafe_setfield!(v, :data, buffer_offset(getfield(v, :data), k))
    unsafe_setfield!(v, :capacity, sub_int(getfield(v, :capacity), k))
    unsafe_setfield!(v, :offset, add_int(getfield(v, :offset), k))
    return nothing
end

# Moving a short vector costs mostly the allocation, so that grows in larger steps.
grown_capacity(n::Int) = n < 4 ? 8 : n < 256 ? 4n : 2n

# Spare room at the other end survives a move, within reason, so that growing at both ends in turn
# does not move the elements every time.
@noinline function reserve_end!(v::Vector, needed::Int)
    n, offset = length(v), getfield(v, :offset)
    offset < needed && return reallocate!(v, min(offset, n >> 1), max(needed, grown_capacity(n)))
    # A queue has crept along its buffer, and can start again from the front.
    move_start!(v, -offset)
    buffer_move!(getfield(v, :data), 1, getfield(v, :data), offset + 1, n)
    clear_slots!(getfield(v, :data), offset + 1, n)
    return nothing
end

@noinline function reserve_front!(v::Vector, needed::Int)
    n = length(v)
    reallocate!(v, max(needed, n, 4), min(getfield(v, :capacity), n + (n >> 1)))
end

clear_slots!(data::Buffer{T}, i::Int, n::Int) where {T} =
    isa(T, DataType) && type_is(T, :bits) ? nothing : buffer_clear!(data, i, n)

# Inserts `count` unset elements at position `i`, which is in `1:length(v)+1`.
function open_gap!(v::Vector, i::Int, count::Int)
    n = length(v)
    sadd_overflows(n, count) && throw(ArgumentError("invalid array size: too large"))
    if i - 1 < n - i + 1
        getfield(v, :offset) < count && reserve_front!(v, count)
        move_start!(v, -count)
        buffer_move!(getfield(v, :data), 1, getfield(v, :data), count + 1, i - 1)
    else
        getfield(v, :capacity) < n + count && reserve_end!(v, n + count)
        buffer_move!(getfield(v, :data), i + count, getfield(v, :data), i, n - i + 1)
    end
    clear_slots!(getfield(v, :data), i, count)
    unsafe_setfield!(v, :size, (n + count,))
    return v
end

# Removes `count` elements from position `i` on, all of which exist.
function close_gap!(v::Vector, i::Int, count::Int)
    eq_int(count, 0) || require_resizable(v)
    n = length(v) - count
    data = getfield(v, :data)
    if i - 1 < n - i + 1
        buffer_move!(data, count + 1, data, 1, i - 1)
        clear_slots!(data, 1, count)
        move_start!(v, count)
    else
        buffer_move!(data, i, data, i + count, n - i + 1)
        clear_slots!(data, n + 1, count)
    end
    unsafe_setfield!(v, :size, (n,))
    return v
end

"`push!(collection, items...)` adds the items at the end."
@inline function push!(v::Vector{T}, x) where {T}
    item = isa(x, T) ? x : convert(T, x)
    n = add_int(getfield(getfield(v, :size), 1), 1)
    slt_int(getfield(v, :capacity), n) && reserve_end!(v, n)
    buffer_set!(getfield(v, :data), n, item)
    unsafe_setfield!(v, :size, (n,))
    return v
end

function push!(v::AbstractVector{T}, x) where {T}
    item = convert(T, x)
    resize!(v, length(v) + 1)
    v[lastindex(v)] = item
    return v
end

push!(collection) = collection
push!(collection, a, b, more...) = fold_tuple(identity, push!, push!(push!(collection, a), b), more)

"Removes and returns the last item of a collection."
@inline function pop!(v::Vector)
    n = getfield(getfield(v, :size), 1)
    eq_int(n, 0) && throw(ArgumentError("array must be non-empty"))
    require_resizable(v)
    data = getfield(v, :data)
    item = buffer_get(data, n)
    clear_slots!(data, n, 1)
    unsafe_setfield!(v, :size, (sub_int(n, 1),))
    return item
end

function pop!(v::BitVector)
    isempty(v) && throw(ArgumentError("array must be non-empty"))
    return popat!(v, length(v))
end

"`pushfirst!(v, items...)` adds the items at the front of a vector, keeping their order."
function pushfirst!(v::Vector{T}, x) where {T}
    item = isa(x, T) ? x : convert(T, x)
    sle_int(getfield(v, :offset), 0) && reserve_front!(v, 1)
    move_start!(v, -1)
    buffer_set!(getfield(v, :data), 1, item)
    unsafe_setfield!(v, :size, (length(v) + 1,))
    return v
end

pushfirst!(v::Resizable, items...) = prepend!(v, items)

"Removes and returns the first item of a vector."
function popfirst!(v::Vector)
    n = getfield(getfield(v, :size), 1)
    # The last item leaves by the back, so that `data` never points past its buffer.
    sle_int(n, 1) && return pop!(v)
    require_resizable(v)
    data = getfield(v, :data)
    item = buffer_get(data, 1)
    clear_slots!(data, 1, 1)
    move_start!(v, 1)
    unsafe_setfield!(v, :size, (sub_int(n, 1),))
    return item
end

popfirst!(v::BitVector) = length(v) <= 1 ? pop!(v) : popat!(v, 1)

"Removes and returns the item at index `i`, or returns `default` if there is none."
function popat!(v::Resizable, i::Integer)
    position = to_index(i)
    item = v[position]
    close_gap!(v, position, 1)
    return item
end

popat!(v::Resizable, i::Integer, default) = checkbounds(Bool, v, i) ? popat!(v, i) : default

"Inserts `x` so that it has index `i`."
function insert!(v::Resizable, i::Integer, x)
    item = convert(eltype(v), x)
    position = to_index(i)
    1 <= position <= length(v) + 1 || throw(BoundsError(v, (i,)))
    open_gap!(v, position, 1)
    v[position] = item
    return v
end

"Sets the length of a vector. New elements are unset."
function resize!(v::Vector, new_length::Integer)
    n, old = Int(new_length), length(v)
    n >= 0 || throw(ArgumentError("new length must be ≥ 0"))
    n <= old && return close_gap!(v, n + 1, old - n)
    return open_gap!(v, old + 1, n - old)
end

"Removes every item from a collection."
empty!(v::Resizable) = resize!(v, 0)

"Reserves room for `n` items in all, and gives back room far beyond that unless `shrink` is false."
function sizehint!(v::AbstractVector, n; first::Bool = false, shrink::Bool = true)
    v isa Vector || return v
    wanted = max(Int(n), length(v))
    is_roomy = shrink && (v.capacity + v.offset) >> 1 > max(wanted, 8)
    (is_roomy || (!first && wanted > v.capacity)) && reallocate!(v, 0, wanted)
    return v
end

"Adds the items of each collection to the end of a vector."
function append!(v::AbstractVector{T}, items) where {T}
    source = items isa AbstractArray ? unaliased(v, from_one(items)) : items
    if v isa Vector && source isa AbstractVector{T} && has_columns(source)
        n, count = length(v), length(source)
        return copyto!(open_gap!(v, n + 1, max(count, 0)), n + 1, source, 1, count)
    end
    for item in source
        push!(v, item)
    end
    return v
end

function append!(v::Vector{T}, items::Array{T}) where {T}
    n, count = length(v), length(items)
    getfield(v, :capacity) < n + count && reserve_end!(v, n + count)
    buffer_move!(getfield(v, :data), n + 1, getfield(items, :data), 1, count)
    unsafe_setfield!(v, :size, (n + count,))
    return v
end

append!(v::AbstractVector, collections...) = fold_arguments(append!, v, collections)

"Adds the items of each collection to the front of a vector, keeping their order."
function prepend!(v::AbstractVector, items)
    added = items isa Tuple ? vector_of(eltype(v), items) : collect_from_one(eltype(v), items)
    v isa Resizable || return foldr((x, w) -> (pushfirst!(w, x); w), added; init = v)
    open_gap!(v, 1, length(added))
    return copyto!(v, added)
end

prepend!(v::AbstractVector, collections...) =
    prepend!(v, append!(allocate(eltype(v), (0,)), collections...))

"Removes the items at an index, at increasing indices, or where a mask is true."
function deleteat!(v::Resizable, i::Integer)
    position = to_index(i)
    checkbounds(v, position)
    return close_gap!(v, position, 1)
end

function deleteat!(v::Resizable, span::IntUnitRange)
    isempty(span) && return v
    checkbounds(v, span)
    return close_gap!(v, first(span), length(span))
end

function deleteat!(v::Resizable, indices)
    positions = increasing_positions(v, indices)
    for (removed, position) in enumerate(positions)
        stop = removed < length(positions) ? positions[removed+1] : length(v) + 1
        copyto!(v, position - removed + 1, v, position + 1, stop - position - 1)
    end
    return resize!(v, length(v) - length(positions))
end

"Keeps only the items at the given increasing indices, or where a mask is true."
function keepat!(v::Resizable, indices)
    positions = increasing_positions(v, indices)
    for (kept, position) in enumerate(positions)
        copyto!(v, kept, v, position, 1)
    end
    return resize!(v, length(positions))
end

# Checks all the indices first, so that a bad one leaves `v` as it was.
function increasing_positions(v::AbstractVector, indices)
    indices isa AbstractVector{Bool} && return to_indices(v, (indices,))[1]
    positions = Int[]
    for i in indices
        isempty(positions) || i > last(positions) ||
            throw(ArgumentError("indices must be unique and sorted"))
        checkbounds(v, i)
        push!(positions, i)
    end
    return positions
end

"Removes and returns the items at an index or range, putting those of `replacement` in their place."
function splice!(v::Resizable, indices::AbstractUnitRange{<:Integer}, replacement = ())
    items = append!(allocate(eltype(v), (0,)), replacement)
    span = IntRange(indices)
    removed, position = v[span], first(span)
    isempty(removed) && isempty(items) && return removed
    1 <= position <= length(v) + 1 || throw(BoundsError(v, (span,)))
    surplus = length(items) - length(removed)
    surplus >= 0 ? open_gap!(v, position, surplus) : close_gap!(v, position, -surplus)
    copyto!(v, position, items, 1, length(items))
    return removed
end

splice!(v::Resizable, i::Integer, replacement = ()) = splice!(v, i:i, replacement)[1]

function splice!(v::Resizable, indices)
    removed = v[increasing_positions(v, indices)]
    deleteat!(v, indices)
    return removed
end
