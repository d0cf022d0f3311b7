# Pointers and references, and how `ccall` turns its arguments into C values: `cconvert` makes an
# object that stays alive during the call, and `unsafe_convert` takes the raw value from it.

export Cvoid, Cchar, Cuchar, Cshort, Cushort, Cint, Cuint, Clong, Culong, Clonglong, Culonglong
export Csize_t, Cssize_t, Cptrdiff_t, Cfloat, Cdouble, Cstring, C_NULL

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

"The null pointer."
const C_NULL = bitcast(Ptr{Nothing}, 0)

Ptr{T}(address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
Ptr{T}() where {T} = bitcast(Ptr{T}, 0)
Int64(p::Ptr) = bitcast(Int64, p)
UInt64(p::Ptr) = bitcast(UInt64, p)
convert(::Type{Ptr{T}}, p::Ptr{T}) where {T} = p
convert(::Type{Ptr{T}}, address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
convert(::Type{T}, p::Ptr) where {T<:Integer} = T(bitcast(UInt, p))

# Offsets count bytes, whatever the pointer points to.
+(p::P, offset::Integer) where {P<:Ptr} = bitcast(P, add_int(bitcast(Int, p), rem(offset, Int)))
+(offset::Integer, p::Ptr) = p + offset
-(p::P, offset::Integer) where {P<:Ptr} = bitcast(P, sub_int(bitcast(Int, p), rem(offset, Int)))
-(p::Ptr, q::Ptr) = sub_int(bitcast(UInt, p), bitcast(UInt, q))
==(p::Ptr, q::Ptr) = eq_int(bitcast(UInt, p), bitcast(UInt, q))
<(p::Ptr, q::Ptr) = ult_int(bitcast(UInt, p), bitcast(UInt, q))
isless(p::Ptr, q::Ptr) = p < q
isequal(p::Ptr, q::Ptr) = p === q

show(io::IO, p::Ptr) = print(io, typeof(p), "(", repr(UInt(p)), ")")

export unsafe_load, unsafe_store!, unsafe_copyto!, pointer_from_objref

"The `i`th value at `p`. Nothing checks that there is one."
unsafe_load(p::Ptr, i::Integer = 1) = pointer_load(p, Int(i))

"Stores `x` as the `i`th value at `p`, and returns `p`. Nothing checks that there is room."
function unsafe_store!(p::Ptr{T}, x, i::Integer = 1) where {T}
    pointer_store!(p, Int(i), convert(T, x))
    return p
end

"Copies `count` values between pointers, and returns the destination."
function unsafe_copyto!(to::Ptr{T}, from::Ptr{T}, count::Integer) where {T}
    bytes = count * element_size(T)
    ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, bytes)
    return to
end

"The address of a mutable object's first field."
function pointer_from_objref(x)
    ismutable(x) || throw(ErrorException("pointer_from_objref cannot be used on immutable objects"))
    return object_address(x)
end

"A mutable cell that holds one value, read and written as `cell[]`. `Ref(x)` makes one."
mutable struct RefValue{T} <: Ref{T}
    x::T
    RefValue{T}() where {T} = new()
    RefValue{T}(x) where {T} = new(x)
end

RefValue(x::T) where {T} = RefValue{T}(x)
Ref(x::T) where {T} = RefValue{T}(x)
Ref{T}() where {T} = RefValue{T}()
Ref{T}(x) where {T} = RefValue{T}(x)

getindex(cell::RefValue) = getfield(cell, :x)
setindex!(cell::RefValue{T}, x) where {T} = (setfield!(cell, :x, convert(T, x)); cell)
isassigned(cell::RefValue) = isdefined(cell, :x)

"A reference to one element of an array, made by `Ref(array, index)`."
struct RefArray{T,A} <: Ref{T}
    x::A
    i::Int
end

Ref(array::AbstractArray{T}, index::Integer) where {T} = RefArray{T,typeof(array)}(array, index)
getindex(element::RefArray) = element.x[element.i]
setindex!(element::RefArray, x) = (element.x[element.i] = x; element)

convert(::Type{Ref{T}}, x::Ref{T}) where {T} = x
convert(::Type{Ref{T}}, x) where {T} = RefValue{T}(x)

# A reference is a collection of no dimensions, which is how it shields a value from broadcasting.
eltype(::Type{<:Ref{T}}) where {T} = T
size(::Ref) = ()
axes(::Ref) = ()
ndims(::Ref) = 0
length(::Ref) = 1
isempty(::Ref) = false
iterate(cell::Ref) = (cell[], nothing)
iterate(::Ref, ::Any) = nothing
getindex(cell::Ref, ::CartesianIndex{0}) = cell[]
IteratorSize(::Type{<:Ref}) = HasShape{0}()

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
address_of(element::RefArray) = pointer(element.x, element.i)
# A mutable struct is held by pointer, and C wants its fields, not the slot that points to them.
address_of(cell::RefValue{T}) where {T} =
    bitcast(Ptr{T}, object_address(type_is(T, :mutable) ? cell[] : cell))
