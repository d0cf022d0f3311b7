# Writing values; see format.jl.

export serialize

"""
    serialize(io_or_path, value)

Writes a value for `deserialize`, in a format of Vitro's own that Julia cannot read. Shared objects
and cycles are kept. An anonymous function cannot be written, and a pointer becomes null.
"""
function serialize(io::IO, @nospecialize(value))
    # A value that cannot be written must not leave half of itself behind.
    write(io, serialized(value))
    return nothing
end

serialize(path::AbstractString, @nospecialize(value)) = (write(path, serialized(value)); nothing)

function serialized(@nospecialize(value))
    buffer = IOBuffer()
    write(buffer, HEADER)
    serialize(Serializer(buffer), value)
    return take!(buffer)
end

# Seven bits to a byte, lowest first.
function write_count(s::AbstractSerializer, count::Int)
    count < 0x80 || return (write(s.io, count % UInt8 | 0x80); write_count(s, count >> 7))
    write(s.io, count % UInt8)
    return nothing
end

write_text(s::AbstractSerializer, text::String) = (write_count(s, sizeof(text)); write(s.io, text))

function write_list(s::AbstractSerializer, @nospecialize(items))
    write_count(s, length(items))
    for item in items
        serialize(s, item)
    end
end

"Writes a reference and returns true if `x` was written before. Otherwise `x` must be written next."
function serialize_cycle(s::AbstractSerializer, @nospecialize(x))
    count = length(s.numbers)
    number = get!(s.numbers, x, count + 1)
    write(s.io, number > count ? TAG_NUMBERED : TAG_REFERENCE)
    number > count || write_count(s, number)
    return number <= count
end

"Starts an object of your own, whose rest `deserialize(s, T)` will read."
serialize_type(s::AbstractSerializer, @nospecialize(T::DataType), is_shared::Bool = false) =
    (writetag(s.io, OBJECT_TAG); serialize(s, T))

# Packages take those two steps themselves, by these names.
const OBJECT_TAG = TAG_OBJECT
writetag(io::IO, tag::UInt8) = write(io, tag)

"`serialize_cycle`, and then if `x` is new, `serialize_type`."
serialize_cycle_header(s::AbstractSerializer, @nospecialize(x)) =
    serialize_cycle(s, x) || (serialize_type(s, typeof(x)); false)

function serialize(s::AbstractSerializer, @nospecialize(x))
    T = typeof(x)
    x isa Buffer && throw(ArgumentError("cannot serialize an object that holds raw memory"))
    ismutable(x) && serialize_cycle(s, x) && return
    serialize_type(s, T)
    if isprimitivetype(T)
        x isa Ptr || write(s.io, Ref(x))
        return
    end
    for i in 1:nfields(x)
        isdefined(x, i) ? serialize(s, getfield(x, i)) : write(s.io, TAG_UNDEFINED)
    end
end

serialize(s::AbstractSerializer, text::String) = (write(s.io, TAG_STRING); write_text(s, text))

function serialize(s::AbstractSerializer, name::Symbol)
    serialize_cycle(s, name) || (write(s.io, TAG_SYMBOL); write_text(s, String(name)))
end

function serialize(s::AbstractSerializer, mod::Module)
    serialize_cycle(s, mod) && return
    write(s.io, TAG_MODULE)
    root = moduleroot(mod)
    id = PkgId(root)
    write_list(s, mod === root ? (id.name, string(id.uuid)) : (nameof(mod), parentmodule(mod)))
end

function serialize(s::AbstractSerializer, @nospecialize(T::DataType))
    serialize_cycle(s, T) && return
    is_function = is_named_function_type(T)
    !is_function && is_anonymous(nameof(T)) &&
        throw(ArgumentError("cannot serialize an anonymous function or a closure"))
    write(s.io, TAG_DATATYPE)
    write_list(s, is_function ? (:function, parentmodule(T), function_name(T)) :
                                (:type, parentmodule(T), nameof(T)))
    write_list(s, type_parameters(T))
    write_list(s, stored_field_names(T))
end

# The library's collections and big numbers go by their contents, so their fields may change.
stored_field_names(@nospecialize(T::DataType)) =
    !isconcretetype(T) || T <: Union{Tuple,NamedTuple,Array,Table,BigInt,BigFloat,Regex} ? () :
    fieldnames(T)

serialize(s::AbstractSerializer, @nospecialize(T::Union)) =
    (write(s.io, TAG_UNION); write_list(s, (T.a, T.b)))
serialize(s::AbstractSerializer, ::Type{Union{}}) = (write(s.io, TAG_UNION); write_list(s, ()))
serialize(s::AbstractSerializer, @nospecialize(T::UnionAll)) =
    (write(s.io, TAG_UNIONALL); write_list(s, (T.var, T.body)))

function serialize(s::AbstractSerializer, variable::TypeVar)
    serialize_cycle(s, variable) && return
    write(s.io, TAG_TYPEVAR)
    write_list(s, (variable.name, variable.lb, variable.ub))
end

function serialize(s::AbstractSerializer, tail::TypeofVararg)
    write(s.io, TAG_VARARG)
    write_list(s, Any[getfield(tail, name) for name in (:T, :N) if isdefined(tail, name)])
end

function serialize(s::AbstractSerializer, array::Array{T}) where {T}
    serialize_cycle_header(s, array) && return
    foreach(extent -> write_count(s, extent), size(array))
    is_raw(T) && return write(s.io, array)
    for i in eachindex(array)
        isassigned(array, i) ? serialize(s, array[i]) : write(s.io, TAG_UNDEFINED)
    end
end

const Table = Union{Dict,IdDict}

function serialize(s::AbstractSerializer, table::Table)
    serialize_cycle_header(s, table) && return
    write_count(s, length(table))
    for (key, value) in table
        serialize(s, key)
        serialize(s, value)
    end
end

write_parts(s::AbstractSerializer, @nospecialize(x), @nospecialize(parts...)) =
    (serialize_type(s, typeof(x)); write_list(s, parts))

serialize(s::AbstractSerializer, n::BigInt) = write_parts(s, n, string(n; base = 32))
serialize(s::AbstractSerializer, x::BigFloat) = write_parts(s, x, string(x), precision(x))
serialize(s::AbstractSerializer, regex::Regex) = write_parts(s, regex, regex.pattern, regex.flags)
