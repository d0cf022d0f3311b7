# The fields of types and the properties of values.

export fieldcount, fieldnames, fieldname, fieldtypes, fieldoffset, hasfield

# How many fields every value of type `T` has, or -1.
function definite_field_count(T::Type)
    body = unwrap_unionall(T)
    if body isa Union
        count = definite_field_count(getfield(body, :a))
        return count == definite_field_count(getfield(body, :b)) ? count : -1
    end
    return body isa DataType && !type_is(body, :abstract) ? type_field_count(body) : -1
end

"`fieldcount(T)` is the number of fields in a value of type `T`."
function fieldcount(T::Type)
    count = definite_field_count(T)
    count < 0 && throw(ArgumentError("type does not have a definite number of fields"))
    return count
end

"`fieldnames(T)` is the tuple of the names of the fields of `T`. Those of a tuple are numbers."
function fieldnames(T::Type)
    unwrap_unionall(T) isa Union && throw(MethodError(fieldnames, (T,)))
    count = fieldcount(T)
    return T <: Tuple ? ntuple(identity, count) : type_field_names(unwrap_unionall(T))
end

"`fieldname(T, i)` is the name of field `i` of `T`."
function fieldname(T::Type, i::Integer)
    1 <= i <= fieldcount(T) || throw(ArgumentError("type $T has no field number $i"))
    return getfield(fieldnames(T), Int(i))
end

"`fieldtypes(T)` is the tuple of the declared types of the fields of `T`."
fieldtypes(T::Type) = ntuple(i -> fieldtype(T, i), Val(fieldcount(T)))

"`fieldoffset(T, i)` is how many bytes into a value of the concrete type `T` field `i` starts."
function fieldoffset(T::DataType, i::Integer)
    isconcretetype(T) || throw(ArgumentError("$T is not concrete, so its fields have no places"))
    1 <= i <= fieldcount(T) || throw(BoundsError(T, i))
    return UInt(ccall(:vitrolib_field_offset, Int, (Any, Int), T, i))
end

"`hasfield(T, name)` tells whether `T` has a field of this name."
hasfield(T::Type, name::Symbol) =
    unwrap_unionall(T) isa DataType && definite_field_count(T) > 0 && name in fieldnames(T)

export isconst

"`isconst(m, name)` or `isconst(T, field)` tells whether a global or a field cannot be reassigned."
isconst(m::Module, name::Symbol) = ccall(:vitrolib_is_const, Bool, (Any, Any), m, name)
isconst(T::Type, name::Symbol) = isconst(T, something(findfirst(==(name), fieldnames(T)), 0))
function isconst(T::Type, i::Int)
    body = unwrap_unionall(T)
    return body isa DataType && ccall(:vitrolib_is_const_field, Bool, (Any, Int), body, i)
end

export propertynames, hasproperty

"`propertynames(x)` lists what may follow `x.`. Extend it along with `getproperty`."
propertynames(x) = fieldnames(typeof(x))
propertynames(m::Module) = names(m)
propertynames(x, private::Bool) = propertynames(x)

"`hasproperty(x, name)` tells whether `name` is among `propertynames(x)`."
hasproperty(x, name::Symbol) = name in propertynames(x)

function getproperty(T::DataType, name::Symbol)
    name === :parameters && return SimpleVector(type_parameters(T))
    name === :super && return type_super(T)
    name === :types && return SimpleVector(isabstracttype(T) ? () : fieldtypes(T))
    name === :instance && type_is(T, :singleton) && return new_struct(T)
    return getfield(T, name)
end

"The list that `T.parameters` and `T.types` give."
struct SimpleVector
    items::Tuple
end

length(v::SimpleVector) = nfields(v.items)
firstindex(::SimpleVector) = 1
lastindex(v::SimpleVector) = length(v)
keys(v::SimpleVector) = OneTo(length(v))
getindex(v::SimpleVector, i::Integer) = v.items[i]
getindex(v::SimpleVector, indices::AbstractVector) = SimpleVector(v.items[indices])
iterate(v::SimpleVector, i::Int = 1) = i > length(v) ? nothing : (v.items[i], i + 1)
==(a::SimpleVector, b::SimpleVector) = a.items == b.items
hash(v::SimpleVector, h::UInt64) = hash(v.items, h)

function show(io::IO, v::SimpleVector)
    print(io, "svec(")
    join(io, Generator(repr, v), ", ")
    print(io, ")")
end
