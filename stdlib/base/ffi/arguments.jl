# C's types, and how `ccall` turns its arguments into them: `cconvert` makes an object that stays
# alive during the call, and `unsafe_convert` takes the raw value from it.

export Cvoid, Cchar, Cuchar, Cshort, Cushort, Cint, Cuint, Clong, Culong, Clonglong, Culonglong
export Csize_t, Cssize_t, Cptrdiff_t, Cintmax_t, Cuintmax_t, Cwchar_t, Cfloat, Cdouble, Cstring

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
const Cintmax_t = Int64
const Cuintmax_t = UInt64
const Cwchar_t = Int32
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
cconvert(::Type{Ptr{T}}, x) where {T} = needs_pointer_list(T, x) ? PointerList{T}(x) : x
cconvert(::Type{Ptr{T}}, text::Union{AbstractString,Symbol}) where {T} =
    text isa SubString{String} ? text : String(text)
cconvert(::Type{Cstring}, text::Union{AbstractString,Symbol}) = String(text)

function cconvert(::Type{Ref{T}}, x) where {T}
    needs_pointer_list(T, x) && return PointerList{T}(x)
    x isa RefValue{<:Tuple{T,Vararg{T}}} && return x
    return x isa AbstractArray{T} ? Ref(x, 1) : convert(Ref{T}, x)
end

# C's form of an array of strings or arrays, such as `argv`: a pointer to each, and then a null one.
struct PointerList{P}
    pointers::Vector{P}
    owners::Vector{Any}
end

needs_pointer_list(::Type{P}, x) where {P} =
    P <: Union{Ptr,Cstring} && x isa Array && !isbitstype(eltype(x))

function PointerList{P}(items::Array) where {P}
    owners = Any[cconvert(P, items[i]) for i in eachindex(items)]
    return PointerList{P}(push!(P[unsafe_convert(P, x) for x in owners], C_NULL), owners)
end

"The raw `T` that C receives for `x`, valid while `x` is alive."
unsafe_convert(::Type{T}, x) where {T} = x isa T ? x : throw(MethodError(unsafe_convert, (T, x)))
unsafe_convert(::Type{Ptr{T}}, p::Union{Ptr,Cstring}) where {T} = convert(Ptr{T}, p)
unsafe_convert(::Type{Ptr{T}},
               text::Union{String,SubString{String}}) where {T<:Union{UInt8,Int8,Nothing}} =
    bitcast(Ptr{T}, pointer(text))
unsafe_convert(::Type{<:Ref{P}}, list::PointerList{P}) where {P} = pointer(list.pointers)
unsafe_convert(::Type{<:Ref{T}}, cell::RefValue{<:Tuple{T,Vararg{T}}}) where {T} =
    Ptr{T}(address_of(cell))
unsafe_convert(::Type{Ptr{T}}, a::Union{ReshapedArray,Transposed{<:Real}}) where {T} =
    bitcast(Ptr{T}, pointer(a.parent))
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
