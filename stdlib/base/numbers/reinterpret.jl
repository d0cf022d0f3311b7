# Reading one type's bits as another's.

export reinterpret

"The value of type `T` that has the same bits as `x`. Both types must be plain data."
function reinterpret(::Type{T}, x::S) where {T,S}
    T === Unsigned && S <: IEEEFloat && return float_bits(x)
    T === Signed && S <: IEEEFloat && return signed(float_bits(x))
    T isa DataType && type_is(T, :bits) && type_is(S, :bits) ||
        throw(ArgumentError("cannot reinterpret $S as $T: both must be plain data"))
    if type_is(T, :primitive) && type_is(S, :primitive)
        type_size(T) === type_size(S) || error("cannot reinterpret $S as $T: their sizes differ")
        type_size(T) <= sizeof(UInt128) && return bitcast(T, x)
    end
    return reinterpret_fields(T, x)
end
function reinterpret_fields(::Type{T}, x::S) where {T,S}
    packed_size(T) == packed_size(S) ||
        throw(ArgumentError("cannot reinterpret $S as $T: their sizes differ"))
    bytes = IOBuffer()
    write_packed(bytes, x)
    return read_packed(seekstart(bytes), T)::T
end

# Of a primitive type of any width, the lowest first.
function primitive_bytes(x::T) where {T}
    bytes = Vector{UInt8}(undef, type_size(T))
    GC.@preserve bytes pointer_store!(bitcast(Ptr{T}, bytes.data), 1, x)
    return bytes
end
primitive_from_bytes(::Type{T}, bytes::Vector{UInt8}) where {T} =
    GC.@preserve bytes pointer_load(bitcast(Ptr{T}, bytes.data), 1)

# Padding between fields is not among a value's bits.
packed_size(T::DataType) =
    type_is(T, :primitive) ? type_size(T) : sum(packed_size, fieldtypes(T); init = 0)

function write_packed(io::IO, x::T) where {T}
    type_is(T, :primitive) && return write(io, primitive_bytes(x))
    foreach(i -> write_packed(io, getfield(x, i)), 1:nfields(x))
end

function read_packed(io::IO, T::DataType)
    type_is(T, :primitive) && return primitive_from_bytes(T, read(io, type_size(T)))
    fields = map(field -> read_packed(io, field), fieldtypes(T))
    return T <: Union{Tuple,NamedTuple} ? T(fields) : new_struct(T, fields...)
end
