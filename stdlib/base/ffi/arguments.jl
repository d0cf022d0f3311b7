# C's types, and how `ccall` turns its arguments into them: `cconvert` makes an object that stays
# alive during the call, and `unsafe_convert` takes the raw value from it.

export Cvoid, Cchar, Cuchar, Cshort, Cushort, Cint, Cuint, Clong, Culong, Clonglong, Culonglong
export Csize_t, Cssize_t, Cptrdiff_t, Cfloat, Cdouble, Cstring

const Cvoid = Nothing
const Cchar = Int8
const Cuchar = UInt8
const Cshort = Int16
const Cushort = UInt16
const Cint = Int32
const Cuint = UInt32
const Clong = Int64
const Culong = UInt64
const Clonglong = Int64
const Culonglong = UInt64
const Csize_t = UInt64
const Cssize_t = Int64
const Cptrdiff_t = Int64
const Cfloat = Float32
const Cdouble = Float64

"A C `char *`. A string passed as one is checked to hold no NUL."
struct Cstring
    address::Ptr{UInt8}
    Cstring(p::Union{Ptr{UInt8},Ptr{Int8},Ptr{Nothing}}) = new(bitcast(Ptr{UInt8}, p))
end

pointer(text::Cstring) = Ptr{Cchar}(text.address)
convert(::Type{Cstring}, p::Ptr) = Cstring(p)
convert(::Type{Ptr{T}}, text::Cstring) where {T} = Ptr{T}(text.address)
==(text::Cstring, p::Ptr) = text.address == p
==(p::Ptr, text::Cstring) = text.address == p
unsafe_string(text::Cstring) = unsafe_string(text.address)
show(io::IO, text::Cstring) = print(io, "Cstring(", repr(UInt(text.address)), ")")

"The object to keep alive while `x` is passed to C as a `T`."
cconvert(::Type{T}, x) where {T} = x isa T ? x : convert(T, x)
cconvert(::Type{<:Ptr}, x) = x
cconvert(::Type{<:Ptr}, text::AbstractString) = String(text)
cconvert(::Type{Ref{T}}, x) where {T} = x isa AbstractArray{T} ? Ref(x, 1) : convert(Ref{T}, x)
cconvert(::Type{Cstring}, text::Union{AbstractString,Symbol}) = String(text)

"The raw `T` that C receives for `x`, valid while `x` is alive."
unsafe_convert(::Type{T}, x) where {T} = x isa T ? x : throw(MethodError(unsafe_convert, (T, x)))
unsafe_convert(::Type{Ptr{T}}, p::Union{Ptr,Cstring}) where {T} = convert(Ptr{T}, p)
unsafe_convert(::Type{Ptr{T}}, text::String) where {T<:Union{UInt8,Int8,Nothing}} =
    bitcast(Ptr{T}, string_pointer(text))
unsafe_convert(::Type{Ptr{T}}, cell::Union{RefValue{T},RefArray{T}}) where {T} = address_of(cell)
unsafe_convert(::Type{Ptr{Cvoid}}, cell::Union{RefValue,RefArray}) = Ptr{Cvoid}(address_of(cell))
unsafe_convert(::Type{Ref{T}}, cell::Ref{T}) where {T} = address_of(cell)

function unsafe_convert(::Type{Cstring}, text::String)
    address = string_pointer(text)
    ccall(:strlen, Int, (Ptr{UInt8},), address) === string_length(text) ||
        throw(ArgumentError("embedded NULs are not allowed in C strings: $(repr(text))"))
    return Cstring(address)
end

address_of(p::Ptr) = p
# A mutable struct is held by pointer, and C wants its fields, not the slot that points to them.
address_of(cell::RefValue{T}) where {T} =
    bitcast(Ptr{T}, address_for_c(type_is(T, :mutable) ? cell[] : cell))
address_of(element::RefArray{T}) where {T} = type_is(T, :mutable) ?
    bitcast(Ptr{T}, address_for_c(element[])) : pointer(element.x, element.i)

address_for_c(x) = object_address(x)
