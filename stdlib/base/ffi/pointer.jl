# Pointers: addresses, arithmetic on them, and unchecked access to what they point to.

export C_NULL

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

# C holds the fields of a script's mutable struct, where Vitro would hold a pointer to them.
@inline is_mutable_c_struct(::Type{T}) where {T} =
    ismutabletype(T) && ccall(:vitrolib_is_mutable_c_struct, Bool, (Any,), T)

@inline function load_from_c(p::Ptr{T}, i::Int) where {T}
    is_mutable_c_struct(T) || return pointer_load(p, i)
    return ccall(:vitrolib_copy_struct, Any, (Any, Ptr{T}), T, p + (i - 1) * sizeof(T))::T
end

@inline function store_in_c!(p::Ptr{T}, i::Int, x) where {T}
    is_mutable_c_struct(T) || return pointer_store!(p, i, x)
    GC.@preserve x move_bytes!(Ptr{UInt8}(p + (i - 1) * sizeof(T)),
                               Ptr{UInt8}(object_address(x::T)), sizeof(T))
end

"The `i`th value at `p`. Nothing checks that there is one."
unsafe_load(p::Ptr, i::Integer = 1) = load_from_c(p, Int(i))

"Stores `x` as the `i`th value at `p`, and returns `p`. Nothing checks that there is room."
function unsafe_store!(p::Ptr{T}, x, i::Integer = 1) where {T}
    store_in_c!(p, Int(i), convert(T, x))
    return p
end

"Copies `count` values between pointers, and returns the destination."
function unsafe_copyto!(to::Ptr{T}, from::Ptr{T}, count::Integer) where {T}
    buffer_move!(bitcast(Buffer{T}, to), 1, bitcast(Buffer{T}, from), 1, Int(count))
    return to
end

"The address of a mutable object's first field."
function pointer_from_objref(x)
    ismutable(x) || throw(ErrorException("pointer_from_objref cannot be used on immutable objects"))
    return address_for_c(x)
end

export cglobal

"`cglobal(name, T = Cvoid)` points to a global of C's. The name may be a tuple with its library."
cglobal(name, ::Type{T} = Cvoid) where {T} =
    Ptr{T}(ccall(:vitrolib_foreign_address, Ptr{Cvoid}, (Any,), name))
