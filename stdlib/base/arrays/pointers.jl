# Arrays as raw memory, for `ccall`.

export pointer, unsafe_wrap

"The address of an array's first element, or of element `i`. Keep the array alive meanwhile."
pointer(a::Array{T}, i::Integer = 1) where {T} =
    bitcast(Ptr{T}, buffer_offset(a.data, Int(i) - 1))


function pointer(a::AbstractArray{T}, i::Integer = firstindex(a)) where {T}
    start = unsafe_convert(Ptr{T}, cconvert(Ptr{T}, a))
    position = Int(i) - index_shift(a)
    position == 1 && return start
    subscripts = subscripts_of(to_dims(size(a)), position)
    return start + elsize(a) * strided_offset(strides(a), subscripts)
end

pointer(v::SubArray, i::Integer = firstindex(v)) =
    pointer(v.parent, parent_position(v, Int(i) - index_shift(v)))

function parent_position(v::SubArray, i::Int)
    own = map(+, subscripts_of(size(v), i), axis_shifts(v))
    subscripts = to_indices(v.parent, parent_indices(v.indices, own))
    (is_one_based(v.parent) || nfields(subscripts) === 1) &&
        return linear_index(size(v.parent), subscripts)
    return LinearIndices(v.parent)[subscripts...]
end

unsafe_convert(::Type{Ptr{T}}, a::Array) where {T} = bitcast(Ptr{T}, pointer(a))
unsafe_convert(::Type{Ptr{T}}, a::AbstractArray) where {T} =
    error("conversion to pointer not defined for ", typeof(a))

function unsafe_convert(::Type{Ptr{T}}, v::SubArray) where {T}
    all(index -> index isa Union{Integer,AbstractRange}, v.indices) ||
        error("C cannot be given a view whose elements are not evenly spaced")
    return bitcast(Ptr{T}, pointer(v))
end

"An array over memory that someone else keeps valid. With `own`, the collector will `free` it."
function unsafe_wrap(::Type{A}, address::Ptr{T}, dims::Union{Integer,Tuple{Vararg{Integer}}};
                     own::Bool = false) where {A<:Array,T}
    isbitstype(T) || throw(ArgumentError("unsafe_wrap needs a plain element type, got $T"))
    shape = to_dims(dims isa Tuple ? dims : (dims,))
    data = bitcast(Buffer{T}, address)
    a = new_struct(Array{T,length(shape)}, data, shape, checked_element_count(shape), 0)::A
    own && ccall(:vitrolib_adopt_block, Nothing, (Ptr{Cvoid}, Int), address, sizeof(a))
    return a
end
