# Arrays as raw memory, for `ccall`.

export pointer, unsafe_wrap

"The address of an array's first element, or of element `i`. Keep the array alive meanwhile."
pointer(a::Array{T}, i::Integer = 1) where {T} =
    bitcast(Ptr{T}, buffer_offset(a.data, Int(i) - 1))

pointer(v::SubArray, i::Integer = 1) = pointer(v.parent, parent_position(v, Int(i)))

parent_position(v::SubArray, i::Int) = linear_index(size(v.parent),
    to_indices(v.parent, parent_indices(v.indices, subscripts_of(size(v), i))))

unsafe_convert(::Type{Ptr{T}}, a::Array) where {T} = bitcast(Ptr{T}, pointer(a))

function unsafe_convert(::Type{Ptr{T}}, v::SubArray) where {T}
    all(index -> index isa Union{Integer,AbstractRange}, v.indices) ||
        error("C cannot be given a view whose elements are not evenly spaced")
    return bitcast(Ptr{T}, pointer(v))
end

"An array over memory that someone else owns, and must keep valid."
function unsafe_wrap(::Type{A}, address::Ptr{T}, dims::Union{Integer,Tuple{Vararg{Integer}}};
                     own::Bool = false) where {A<:Array,T}
    own && unsupported("unsafe_wrap with own = true, which needs finalizers,")
    isbitstype(T) || throw(ArgumentError("unsafe_wrap needs a plain element type, got $T"))
    shape = to_dims((dims...,))
    data = bitcast(Buffer{T}, address)
    return new_struct(Array{T,length(shape)}, data, shape, checked_element_count(shape), 0)::A
end
