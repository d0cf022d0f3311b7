# An array's bytes seen as elements of another type.
#
# Each access goes through the parent's own size or indexing, so it stays safe if that shrinks.

# If `IsReshaped`, a first dimension comes or goes. Otherwise the first one changes its length.
struct ReinterpretArray{T,N,S,P<:AbstractArray{S},IsReshaped} <: AbstractArray{T,N}
    parent::P
end

"""
    reinterpret(T, array)
    reinterpret(reshape, T, array)

The bytes of `array` as elements of type `T`, which are shared with it. The first dimension changes
its length; or with `reshape`, one is added for a smaller type and removed for a larger.
"""
function reinterpret(::Type{T}, a::AbstractArray{S,N}) where {T,S,N}
    check_plain_elements(T, S)
    T === S && return a
    a isa ReinterpretArray{S,N,<:Any,<:Any,false} && return reinterpret(T, a.parent)
    if element_size(T) != element_size(S)
        N > 0 && element_size(T) > 0 && size(a, 1) * element_size(S) % element_size(T) == 0 ||
            throw(ArgumentError("cannot reinterpret an `$S` array of size $(size(a)) to `$T`: " *
                                "its first dimension does not hold a whole number of them"))
        first(axes(a, 1)) == 1 || throw(ArgumentError(
            "cannot reinterpret a `$S` array to `$T` when the first axis is $(axes(a, 1))"))
    end
    return ReinterpretArray{T,N,S,typeof(a),false}(a)
end

function reinterpret(::typeof(reshape), ::Type{T}, a::AbstractArray{S,N}) where {T,S,N}
    check_plain_elements(T, S)
    T === S && return a
    new, old = element_size(T), element_size(S)
    new == old || (min(new, old) > 0 && max(new, old) % min(new, old) == 0) ||
        throw(ArgumentError("`reinterpret(reshape, $T, a)` needs one of $T and $S " *
                            "to have a multiple of the size of the other"))
    new <= old || (N > 0 && axes(a, 1) == 1:div(new, old)) ||
        throw(ArgumentError("`reinterpret(reshape, $T, a)` needs `axes(a, 1)` " *
                            "to be 1:$(div(new, old)), and it is $(axes(a, 1))"))
    return ReinterpretArray{T,new < old ? N + 1 : new > old ? N - 1 : N,S,typeof(a),true}(a)
end

check_plain_elements(::Type{T}, ::Type{S}) where {T,S} = isbitstype(T) && isbitstype(S) ||
    throw(ArgumentError("cannot reinterpret `$S` as `$T`: both must be plain data"))

function axes(a::ReinterpretArray{T,N,S,P,IsReshaped}) where {T,N,S,P,IsReshaped}
    own, new, old = axes(a.parent), element_size(T), element_size(S)
    new == old && return own
    IsReshaped && return new < old ? (OneTo(div(old, new)), own...) : tail(own)
    return (OneTo(div(length(own[1]) * old, new)), tail(own)...)
end

size(a::ReinterpretArray) = map(length, axes(a))
parent(a::ReinterpretArray) = a.parent
IndexStyle(::Type{<:ReinterpretArray}) = IndexLinear()
similar(a::ReinterpretArray, ::Type{T}, dims::Dims) where {T} = similar(a.parent, T, dims)
elsize(::Type{<:ReinterpretArray{T}}) where {T} = element_size(T)
unsafe_convert(::Type{Ptr{T}}, a::ReinterpretArray) where {T} = bitcast(Ptr{T}, pointer(a.parent))

function strides(a::ReinterpretArray{T,N,S,P,IsReshaped}) where {T,N,S,P,IsReshaped}
    own, new, old = strides(a.parent), element_size(T), element_size(S)
    new == old && return own
    IsReshaped && new < old && return (1, map(s -> s * div(old, new), own)...)
    own[1] == 1 && all(s -> s * old % new == 0, tail(own)) ||
        throw(ArgumentError("the reinterpreted elements are not evenly spaced"))
    later = map(s -> div(s * old, new), tail(own))
    return IsReshaped ? later : (1, later...)
end

holds_any(T::DataType, kinds::Type) = T <: kinds || any(F -> holds_any(F, kinds), fieldtypes(T))

# Not every byte is a `Bool`, and compiled code counts on the alignment of the widest integers.
@generated needs_mending(::Type{T}) where {T} = holds_any(T, Bool)
@generated is_any_bytes(::Type{T}) where {T} = !holds_any(T, Union{Bool,Int128,UInt128})

# The parent's memory, if the elements can be used right there; or else `nothing`.
@inline function memory_in_place(a::ReinterpretArray{T,N,S}) where {T,N,S}
    is_any_bytes(T) && !needs_mending(S) && a.parent isa Union{Array,StridedView} || return nothing
    items = snapshot(a.parent)
    return items isa Snapshot ? bitcast(Buffer{T}, items.data) : nothing
end

@inline function snapshot(a::ReinterpretArray{T,N}) where {T,N}
    data = memory_in_place(a)
    return data === nothing ? from_one(a) : new_struct(Snapshot{T,N}, data, size(a))
end

# The parent's linear indices that hold element `i`, and how many bytes into them it starts.
@inline function holding_span(a::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    before = (i - index_shift(a) - 1) * element_size(T)
    low, skipped = divrem(before, element_size(S))
    high = div(before + element_size(T) - 1, element_size(S))
    return (low+1:high+1) .+ index_shift(a.parent), skipped
end

# A value can start anywhere in the parent's elements, so its bytes are copied.
@inline copy_buffer_bytes!(to::Buffer, i::Int, from::Buffer, j::Int, count::Int) =
    GC.@preserve to from move_bytes!(bitcast(Ptr{UInt8}, to) + i, bitcast(Ptr{UInt8}, from) + j,
                                     count)

@inline function held_elements(a::ReinterpretArray{T,N,S}, span::IntRange) where {T,N,S}
    held = buffer_new(S, length(span))
    for (k, i) in enumerate(span)
        buffer_set!(held, k, a.parent[i])
    end
    return held
end

@inline function mended_value(cell::Buffer{T}, i::Int) where {T}
    address = bitcast(Ptr{Nothing}, buffer_offset(cell, i - 1))
    needs_mending(T) &&
        ccall(:vitrolib_mend_bools, Nothing, (Any, Ptr{Nothing}, Int), T, address, 1)
    return buffer_get(cell, i)
end

@inline function getindex(a::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    @boundscheck checkbounds(a, i)
    data = memory_in_place(a)
    data === nothing || return buffer_get(data, i)
    type_is(T, :singleton) && return new_struct(T)
    span, skipped = holding_span(a, i)
    is_bitcast(T, S) && return reinterpret(T, a.parent[first(span)])
    cell = buffer_new(T, 1)
    copy_buffer_bytes!(cell, 0, held_elements(a, span), skipped, element_size(T))
    return mended_value(cell, 1)
end

is_bitcast(::Type{T}, ::Type{S}) where {T,S} =
    type_is(T, :primitive) && type_is(S, :primitive) && type_size(T) === type_size(S)

@inline function setindex!(a::ReinterpretArray{T,N,S}, x, i::Int) where {T,N,S}
    item = convert(T, x)::T
    @boundscheck checkbounds(a, i)
    data = memory_in_place(a)
    data === nothing || (buffer_set!(data, i, item); return a)
    type_is(T, :singleton) && return a
    span, skipped = holding_span(a, i)
    is_bitcast(T, S) && (a.parent[first(span)] = reinterpret(S, item); return a)
    held, cell = held_elements(a, span), buffer_new(T, 1)
    buffer_set!(cell, 1, item)
    copy_buffer_bytes!(held, skipped, cell, 0, element_size(T))
    for (k, j) in enumerate(span)
        a.parent[j] = mended_value(held, k)
    end
    return a
end

function showarg(io::IO, a::ReinterpretArray{T,N,S,P,IsReshaped},
                 toplevel) where {T,N,S,P,IsReshaped}
    print(io, IsReshaped ? "reinterpret(reshape, " : "reinterpret(", T, ", ")
    showarg(io, a.parent, false)
    print(io, ')')
    toplevel && IsReshaped && print(io, " with eltype ", T)
    return nothing
end
