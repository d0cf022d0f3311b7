# Questions about types. Most are thin wrappers around builtins, so that they fold to constants.

==(A::Type, B::Type) = A <: B && B <: A
# Equal types can be spelled differently, but they make one and the same parameter.
hash(T::Type, h::UInt64) = hash_mix(object_hash(Val{T}), h)

"`TypeVar(name, [lower,] upper)` is a type variable, as `where` makes."
TypeVar(name::Symbol, lower, upper) = type_var(opaque(name), lower, upper) # folding would share one
TypeVar(name::Symbol, upper = Any) = TypeVar(name, Union{}, upper)
UnionAll(var::TypeVar, body) = union_all(var, body)

"`unwrap_unionall(T)` is the body under all of a type's `where`s."
unwrap_unionall(T) = T isa UnionAll ? unwrap_unionall(getfield(T, :body)) : T

"`rewrap_unionall(body, T)` puts the `where`s of `T` around `body`."
rewrap_unionall(body, T) =
    T isa UnionAll ? union_all(getfield(T, :var), rewrap_unionall(body, getfield(T, :body))) : body

"`uniontypes(T)` lists the members of a union."
uniontypes(@nospecialize(T::Type)) = T === Union{} ? Any[] : Any[union_members(T)...]

export supertype, supertypes, subtypes

"`supertype(T)` is the type that `T` was declared under."
supertype(T::DataType) = type_super(T)
supertype(T::UnionAll) = union_all(getfield(T, :var), supertype(getfield(T, :body)))

"`supertypes(T)` is the tuple of types from `T` up to `Any`."
supertypes(@nospecialize(T::Type)) = T === Any ? (Any,) : (T, supertypes(supertype(T))...)

"`subtypes(T)` lists the types declared directly under `T`, sorted by name."
function subtypes(@nospecialize(T::Type))
    isabstracttype(T) || return Type[]
    declared = ccall(:vitrolib_declared_subtypes, Any, (Any,), unwrap_unionall(T))::Vector{Any}
    found = Any[typeintersect(S, T) for S in declared]
    return sort!(filter!(S -> S !== Union{}, found); by = string)
end

export typejoin, typeintersect

"`typejoin(types...)` is the closest common supertype that is not a union."
typejoin() = Union{}
typejoin(A) = A
typejoin(A, B) = type_join(A, B)
typejoin(A, B, more...) = typejoin(type_join(A, B), more...)

"`typeintersect(A, B)` is a type that holds every value in both. It may hold others too."
typeintersect(A, B) = type_intersect(A, B)

"`promote_typejoin(A, B)` is `typejoin`, except that `Nothing` and `Missing` stay in a union."
function promote_typejoin(::Type{A}, ::Type{B}) where {A,B}
    Absent = Union{Nothing,Missing}
    joined = type_join(union_without(A, Absent), union_without(B, Absent))
    return Union{joined,type_intersect(Union{A,B}, Absent)}
end

export isconcretetype, isabstracttype, isprimitivetype, isstructtype, ismutabletype, ismutable
export isbitstype, isbits

# Whether the declaration of `T` has a property that `type_is` knows.
function declaration_is(T, property::Symbol)
    body = unwrap_unionall(T)
    return body isa DataType && type_is(body, property)
end

"`isconcretetype(T)` tells whether a value can have exactly the type `T`."
isconcretetype(T) = T isa DataType && type_is(T, :concrete)

"`isabstracttype(T)` tells whether `T` was declared with `abstract type`."
isabstracttype(T) = declaration_is(T, :abstract)

"`isprimitivetype(T)` tells whether `T` is plain bits without fields, as `Int` is."
isprimitivetype(T) = declaration_is(T, :primitive)

"`isstructtype(T)` tells whether `T` is a struct, mutable or not."
isstructtype(T) = unwrap_unionall(T) isa DataType && !isabstracttype(T) && !isprimitivetype(T)

"`ismutabletype(T)` tells whether `T` is a mutable struct, as strings and symbols count too."
ismutabletype(T) = declaration_is(T, :mutable) && T !== Union && T !== UnionAll

"`ismutable(x)` tells whether the type of `x` is mutable."
ismutable(x) = ismutabletype(typeof(x))

"`isbitstype(T)` tells whether `T` is immutable and holds no references."
isbitstype(T) = T isa DataType && type_is(T, :bits)

"`isbits(x)` tells whether `x` is immutable and holds no references."
isbits(x) = type_is(typeof(x), :bits)

"`issingletontype(T)` tells whether `T` has exactly one instance."
issingletontype(T) = T isa DataType && type_is(T, :singleton)

export sizeof, objectid, hasmethod

"`sizeof(x)` is the number of bytes in a value, or in a value of the type `x`."
sizeof(x) = type_size(typeof(x))
function sizeof(T::Type)
    T isa Union && return max(sizeof(getfield(T, :a)), sizeof(getfield(T, :b)))
    isconcretetype(T) && T !== String && T !== Symbol && return type_size(T)
    error("Type ", T, " does not have a definite size.")
end

"`objectid(x)` is a hash that is the same for values that are `===`."
objectid(x) = object_hash(x)

"`hasmethod(f, types)` tells whether one method of `f` takes all arguments of the given types."
hasmethod(f, types::Tuple) = has_method(Tuple{Typeof(f),types...})
function hasmethod(f, types::Type)
    types <: Tuple || throw(ArgumentError("expected tuple type"))
    types isa Union && return hasmethod(f, types.a) && hasmethod(f, types.b)
    arguments = type_parameters(unwrap_unionall(types))
    return has_method(rewrap_unionall(Tuple{Typeof(f),arguments...}, types))
end

export isdispatchtuple, isimmutable

"Whether `T` is a tuple type that the arguments of a call can have as their exact signature."
isdispatchtuple(@nospecialize(T)) = T isa DataType && T <: Tuple && type_field_count(T) >= 0 &&
    all(P -> P isa DataType && (P <: Type ? P.name === Type.body.name : isconcretetype(P)),
        fieldtypes(T))

"The opposite of `ismutable`."
isimmutable(@nospecialize(x)) = !ismutable(x)
