# The host's own objects, as scripts see them: opaque handles, and structs that stay in C's memory.

# The supertype of what `vitro_handle_type` defines. Each is mutable, and holds only an address,
# which is NULL once it has been finalized.
abstract type Handle end

function define_handle_type(name::Symbol, finish::Ptr{Cvoid})
    isidentifier(name) || throw(ArgumentError("$(repr(String(name))) cannot name a type"))
    return Core.eval(Main, quote
        mutable struct $name <: $Handle
            address::Ptr{Cvoid}
            $name(::$(Val{Handle}), address::Ptr{Cvoid}) = new(address)
        end
        (::$(typeof(handle_finalizer)))(::$Type{$name}) = $finish
        $name
    end)
end

handle_finalizer(::Type{<:Handle}) = C_NULL

not_a_handle_type(who::Symbol, @nospecialize(T)) =
    throw(ArgumentError("$who needs a type from vitro_handle_type, not $(repr(T))"))

new_handle(@nospecialize(T), ::Ptr{Cvoid}) = not_a_handle_type(:vitro_handle, T)
handled_object(_, @nospecialize(T)) = not_a_handle_type(:vitro_handle_object, T)

function new_handle(::Type{T}, address::Ptr{Cvoid}) where {T<:Handle}
    address == C_NULL && throw(ArgumentError("a handle's object is NULL"))
    handle = T(Val(Handle), address)
    return finalizer(close_handle, handle)
end

function close_handle(handle::Handle)
    address, finish = getfield(handle, :address), handle_finalizer(typeof(handle))
    setfield!(handle, :address, C_NULL)
    finish == C_NULL || ccall(finish, Cvoid, (Ptr{Cvoid},), address)
end

function handled_object(handle, ::Type{T}) where {T<:Handle}
    handle isa T || throw(TypeError(:vitro_handle_object, "", T, handle))
    isopen(handle) || throw(ArgumentError("this $T has been finalized"))
    return getfield(handle, :address)
end

isopen(handle::Handle) = getfield(handle, :address) != C_NULL
unsafe_convert(::Type{Ptr{Cvoid}}, handle::Handle) = handled_object(handle, typeof(handle))
setproperty!(handle::Handle, ::Symbol, _) = error("a $(typeof(handle)) is the host's to change")
show(io::IO, handle::Handle) =
    print(io, typeof(handle), " @", repr(UInt(getfield(handle, :address))))

"""
    Base.HostStruct{T}

One of the host's structs, with the fields of the mutable struct `T`. They are read and written in
the host's memory. `x[]` is a copy that is a `T`, and `x[] = t` overwrites it with one.
"""
struct HostStruct{T}
    address::Ptr{T}
end

# One test for each name, all of which go when the name is a constant.
function access_by_name(@nospecialize(access), T::Type)
    body = Expr(:block)
    for i in 1:fieldcount(T)
        F, name = fieldtype(T, i), fieldname(T, i)
        place = :(bitcast(Ptr{$F}, getfield(x, :address) + $(fieldoffset(T, i))))
        push!(body.args, :(name === $(QuoteNode(name)) && return $(access(F, name, place))))
    end
    push!(body.args, :(throw(FieldError(T, name))))
    return body
end

@inline @generated getproperty(x::HostStruct{T}, name::Symbol) where {T} =
    access_by_name((F, name, place) -> :(pointer_load($place, 1)), T)

@inline @generated function setproperty!(x::HostStruct{T}, name::Symbol, value) where {T}
    return access_by_name(T) do F, name, place
        isconst(T, name) && return :(error($("the field `$name` of $T is const")))
        return :(pointer_store!($place, 1, convert($F, value)::$F))
    end
end

propertynames(::HostStruct{T}) where {T} = fieldnames(T)
getindex(x::HostStruct) = unsafe_load(getfield(x, :address))
setindex!(x::HostStruct{T}, value::T) where {T} = (unsafe_store!(getfield(x, :address), value); x)
show(io::IO, x::HostStruct) = show(io, x[])

struct HostStructArray{T,N} <: AbstractArray{HostStruct{T},N}
    first::Ptr{T}
    size::NTuple{N,Int}
end

size(array::HostStructArray) = array.size
IndexStyle(::Type{<:HostStructArray}) = IndexLinear()

@inline function getindex(array::HostStructArray{T}, i::Int) where {T}
    @boundscheck checkbounds(array, i)
    return HostStruct{T}(array.first + (i - 1) * sizeof(T))
end

# Swapping two elements by way of their HostStructs would overwrite one before it was read.
function setindex!(array::HostStructArray{T}, value, i::Int) where {T}
    value isa T || throw(ArgumentError("only a $T can be stored here; `x[]` copies an element"))
    array[i][] = value
    return array
end
