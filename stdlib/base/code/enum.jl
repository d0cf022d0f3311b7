# Enumerations. Each is a primitive type with an integer's bits, so it costs what the integer does.
# `@enum` gives it a constructor, `instances` and `instance_names`, and all the rest is generic.

export Enum, @enum, instances

"The supertype of enumerations whose values are of the integer type `T`."
abstract type Enum{T<:Integer} end

"`instances(T)` is a tuple of all the values of an enumeration, in the order of their declaration."
function instances end

function instance_names end

Integer(x::Enum{T}) where {T<:Integer} = bitcast(T, x)
(::Type{T})(x::Enum) where {T<:Integer} = T(Integer(x))
cconvert(::Type{T}, x::Enum) where {T<:Integer} = T(x)
isless(a::T, b::T) where {T<:Enum} = isless(Integer(a), Integer(b))
typemin(::Type{T}) where {T<:Enum} = minimum(instances(T))
typemax(::Type{T}) where {T<:Enum} = maximum(instances(T))
broadcastable(x::Enum) = Ref(x)
write(io::IO, x::Enum) = write(io, Integer(x))
read(io::IO, ::Type{E}) where {T<:Integer,E<:Enum{T}} = E(read(io, T))
bitstring(x::Enum) = bitstring(Integer(x))

@noinline function Symbol(x::Enum)
    members = instances(typeof(x))
    for i in 1:nfields(members)
        getfield(members, i) === x && return getfield(instance_names(typeof(x)), i)::Symbol
    end
    return Symbol("<invalid #", Integer(x), ">")  # as `reinterpret` can make
end

print(io::IO, x::Enum) = print(io, Symbol(x))
show(io::IO, @nospecialize(x::Enum)) = show_global_name(io, parentmodule(typeof(x)), Symbol(x))

function show(io::IO, ::PlainText, @nospecialize(x::Enum))
    print(io, x, "::", nameof(typeof(x)), " = ", repr(Integer(x)))
end

function show(io::IO, ::PlainText, @nospecialize(T::Type{<:Enum}))
    T isa DataType && type_is(T, :concrete) || return show(io, T)
    print(io, "Enum ", T, ":")
    for x in instances(T)
        print(io, "\n", x, " = ", repr(Integer(x)))
    end
end

@noinline invalid_enum_value(name::Symbol, @nospecialize(x)) =
    throw(ArgumentError("invalid value for Enum $name: $x"))

"""
    @enum Name[::IntegerType] first [= value] second ...

Defines a type with a constant for each name, which may also be listed in a `begin` block. A value
is by default one more than the one before it, starting from an `Int32` zero.
"""
macro enum(header, members...)
    is_typed = isexpr(header, :(::), 2)
    name = is_typed ? header.args[1] : header
    name isa Symbol || throw(ArgumentError("invalid type expression for enum $header"))
    T = is_typed ? eval_in(__module__, header.args[2]) : Int32
    T isa DataType && T <: Union{Bool,BitInteger} ||
        throw(ArgumentError("the base type of Enum $name must be a primitive integer type"))
    listed = length(members) == 1 && isexpr(members[1], :block) ? members[1].args : members
    names, values = enum_members(__module__, name, T, listed)

    type = esc(name)
    low, high = minimum(values), maximum(values)
    has_gaps = length(values) - 1 < widen(high) - widen(low)
    is_valid = has_gaps ? :(x in $(Tuple(values))) : :($low <= x <= $high)
    return Expr(:toplevel,
        :(@__doc__ $(Expr(:primitive, :($type <: Enum{$T}), 8 * sizeof(T)))),
        :($type(x::Integer) =
              $is_valid ? bitcast($type, $T(x)) : invalid_enum_value($(QuoteNode(name)), x)),
        (:(const $(esc(names[i])) = $type($(values[i]))) for i in eachindex(names))...,
        :(Base.instances(::Type{$type}) = $(Expr(:tuple, (esc(n) for n in names)...))),
        :(Base.instance_names(::Type{$type}) = $(Tuple(names))),
        nothing)
end

function enum_members(mod::Module, enum::Symbol, @nospecialize(T::DataType), @nospecialize(members))
    names, values = Symbol[], Any[]
    for member in members
        member isa LineNumberNode && continue
        has_value = isexpr(member, :(=), 2) || isexpr(member, :kw, 2)
        name = has_value ? member.args[1] : member
        name isa Symbol || throw(ArgumentError("invalid argument for Enum $enum: $member"))
        value = has_value ? enum_value(mod, T, member) :
                isempty(values) ? zero(T) : next_enum_value(values[end], name)
        name in names && throw(ArgumentError("name \"$name\" in Enum $enum is not unique"))
        value in values && throw(ArgumentError("values for Enum $enum are not unique: $value"))
        push!(names, name)
        push!(values, value)
    end
    isempty(names) && throw(ArgumentError("no arguments given for Enum $enum"))
    return names, values
end

function enum_value(mod::Module, @nospecialize(T::DataType), member::Expr)
    value = eval_in(mod, member.args[2])
    value isa Integer || throw(ArgumentError("the value of an Enum must be an integer: $member"))
    return convert(T, value)
end

function next_enum_value(previous::Integer, name::Symbol)
    previous == typemax(previous) && throw(ArgumentError("overflow in value \"$name\" of Enum"))
    return previous + one(previous)
end
