# Reading values; see format.jl.

export deserialize

@noinline damaged() = error("the serialized data is damaged")

"""
    deserialize(io_or_path)

Reads a value that Vitro's `serialize` wrote. Its types must be defined as they were. Read only data
that you trust: objects are rebuilt without their constructors' checks.
"""
function deserialize(io::IO)
    header = read(io, sizeof(HEADER))
    isempty(header) && throw(EOFError())
    header == codeunits(HEADER) ||
        error("this is not data that Vitro's `serialize` wrote; Julia's format is another")
    return deserialize(Serializer(io))
end

deserialize(path::AbstractString) = open(deserialize, path)

function read_count(s::AbstractSerializer)
    count = 0
    for shift in 0:7:56
        byte = read(s.io, UInt8)::UInt8
        count |= Int(byte & 0x7f) << shift
        byte < 0x80 && return count
    end
    damaged()
end

read_text(s::AbstractSerializer) = String(read!(s.io, Vector{UInt8}(undef, read_count(s))))
read_list(s::AbstractSerializer) = Any[deserialize(s) for _ in 1:read_count(s)]

struct Undefined end

function deserialize(s::AbstractSerializer)
    value = read_slot(s)
    return value isa Undefined ? damaged() : value
end

function read_slot(s::AbstractSerializer, number::Int = 0)
    tag = read(s.io, UInt8)::UInt8
    if tag == TAG_OBJECT
        T = deserialize(s)
        s.awaited = number
        return T isa DataType ? deserialize(s, T) : damaged()
    elseif tag == TAG_NUMBERED
        next = length(push!(s.values, Undefined()))
        return s.values[next] = read_slot(s, next)
    elseif tag == TAG_REFERENCE
        value = get(s.values, read_count(s), Undefined())
        return value isa Undefined ? damaged() : value
    end
    return tag == TAG_STRING ? read_text(s) : tag == TAG_SYMBOL ? Symbol(read_text(s)) :
           tag == TAG_UNDEFINED ? Undefined() : tag == TAG_MODULE ? module_from(read_list(s)...) :
           tag == TAG_DATATYPE ? type_from(read_list(s)..., read_list(s), read_list(s)) :
           tag == TAG_UNION ? Union{read_list(s)...} :
           tag == TAG_UNIONALL ? UnionAll(read_list(s)...) :
           tag == TAG_TYPEVAR ? TypeVar(read_list(s)...) :
           tag == TAG_VARARG ? foldl(apply_type, read_list(s); init = Vararg) : damaged()
end

"Makes a new object known before its contents are read, since they may refer to it."
function deserialize_cycle(s::AbstractSerializer, @nospecialize(x))
    s.awaited > 0 && (s.values[s.awaited] = x)
    s.awaited = 0
    return x
end

module_from(name::Symbol, parent::Module) = getfield(parent, name)::Module
module_from(name::String, uuid::String) =
    name == "Main" ? Main : root_module(PkgId(tryparse(UUID, uuid), name))

function type_from(kind::Symbol, mod::Module, name::Symbol, parameters::Vector{Any},
                   field_names::Vector{Any})
    kind === :function && return typeof(getfield(mod, name))
    family = getfield(mod, name)
    T = isempty(parameters) && family !== Tuple ? family : apply_type(family, parameters...)
    T isa DataType && collect(Any, stored_field_names(T)) == field_names ||
        error("$T has changed since it was serialized, with the fields $(Tuple(field_names))")
    return T
end

function deserialize(s::AbstractSerializer, @nospecialize(T::DataType))
    isconcretetype(T) || damaged()
    T <: Ptr && return T(0)
    T === Bool && return read(s.io, Bool)
    isprimitivetype(T) && return read!(s.io, Ref{T}())[]
    object = !ismutabletype(T) ? nothing :
             deserialize_cycle(s, ccall(:vitrolib_blank_object, Any, (Any,), T))
    leading = Any[]
    for i in 1:fieldcount(T)
        field = read_slot(s)
        field isa Undefined && continue
        object === nothing || unsafe_setfield!(object, i, field)
        length(leading) == i - 1 && push!(leading, field)
    end
    # This also refuses an object that lacks a field which its constructors always set.
    built = new_struct(T, leading...)
    return object === nothing ? built : object
end

function deserialize(s::AbstractSerializer, ::Type{Array{T,N}}) where {T,N}
    array = deserialize_cycle(s, Array{T,N}(undef, ntuple(_ -> read_count(s), N)))::Array{T,N}
    is_raw(T) && return read!(s.io, array)
    for i in eachindex(array)
        item = read_slot(s)
        item isa Undefined || (array[i] = item)
    end
    return array
end

function deserialize(s::AbstractSerializer, ::Type{T}) where {T<:Table}
    table = deserialize_cycle(s, T())::T
    for _ in 1:read_count(s)
        key = deserialize(s)
        table[key] = deserialize(s)
    end
    return table
end

deserialize(s::AbstractSerializer, ::Type{BigInt}) = parse(BigInt, only(read_list(s)); base = 32)
deserialize(s::AbstractSerializer, ::Type{Regex}) = Regex(read_list(s)...)

function deserialize(s::AbstractSerializer, ::Type{BigFloat})
    text, precision = read_list(s)
    return BigFloat(text; precision)
end
