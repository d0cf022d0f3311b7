# The bytes of a string, seen as a vector.

export codeunits, @b_str

struct CodeUnits{T,S<:AbstractString} <: DenseArray{T,1}
    s::S
end

"The bytes of `s`, as a vector that cannot be changed."
codeunits(s::AbstractString) = CodeUnits{codeunit(s),typeof(s)}(s)

size(bytes::CodeUnits) = (ncodeunits(bytes.s),)
sizeof(bytes::CodeUnits) = sizeof(bytes.s)
pointer(bytes::CodeUnits, i::Integer = 1) = pointer(bytes.s, i)
unsafe_convert(::Type{Ptr{T}}, bytes::CodeUnits) where {T} = bitcast(Ptr{T}, pointer(bytes))

@inline function getindex(bytes::CodeUnits, i::Int)
    @boundscheck has_byte(bytes.s, i) || throw(BoundsError(bytes, i))
    return bytes.s isa Utf8String ? byte_at(bytes.s, i) : codeunit(bytes.s, i)
end

@inline iterate(bytes::CodeUnits, i::Int = 1) =
    has_byte(bytes.s, i) ? (@inbounds(bytes[i]), i + 1) : nothing

"The bytes of a string literal, as `codeunits` gives them."
macro b_str(text)
    return codeunits(unescape_string(text))
end
