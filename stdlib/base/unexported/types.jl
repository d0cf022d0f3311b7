# Undocumented names that packages use on types, and to ask inference.

# What inference says that a call returns.
_return_type(::Type{Signature}) where {Signature<:Tuple} = return_type(Signature)
_return_type(f::F, ::Type{Arguments}) where {F,Arguments<:Tuple} =
    return_type(tuple_type_cons(Typeof(f), Arguments))
infer_return_type(f::F, types) where {F} = _return_type(f, types isa Type ? types : Tuple{types...})
promote_op(f::F, types::Vararg{Type,N}) where {F,N} = result_type(Typeof(f), types...)

promote_eltype(collections...) = fold_tuple(eltype, promote_type, Union{}, collections)

# As `promote_eltype`, but what is no array counts as one element.
promote_eltypeof(values...) = fold_tuple(eltypeof, promote_type, Union{}, values)
eltypeof(x) = x isa AbstractArray ? eltype(x) : typeof(x)

isbitsunion(@nospecialize(T)) = T isa Union && is_bits_or_union(T)
is_bits_or_union(::Type{T}) where {T} =
    T isa Union ? is_bits_or_union(T.a) && is_bits_or_union(T.b) : isbitstype(T)

# `T`, without the members of its union that are within `S`.
typesplit(::Type{T}, ::Type{S}) where {T,S} =
    T <: S ? Union{} : T isa Union ? Union{typesplit(T.a, S),typesplit(T.b, S)} : T

function typename(@nospecialize(T::Type))
    body = unwrap_unionall(T)
    body isa DataType && return getfield(body, :name)
    body isa Union && typename(body.a) === typename(body.b) && return typename(body.a)
    error("typename does not apply to this type")
end

function fieldindex(T::Type, name::Symbol, must_exist::Bool = true)
    index = findfirst(==(name), fieldnames(T))
    return index !== nothing ? index : must_exist ? throw(FieldError(T, name)) : 0
end

_stable_typeof(x) = dispatch_type(x)
to_tuple_type(@nospecialize(types)) = types isa Type ? types : Tuple{types...}
signature_type(@nospecialize(f), @nospecialize(types)) = call_signature(f, types)

# Whether an array holds values of the type itself, not pointers; and the bytes that each takes.
allocatedinline(::Type{T}) where {T} = isbitsunion(T) || (isconcretetype(T) && !ismutabletype(T))
aligned_sizeof(::Type{T}) where {T} = element_size(T)
datatype_alignment(T::DataType) = Int(fieldoffset(Tuple{UInt8,T}, 2))

# With one thread, no field needs an ordering.
isfieldatomic(T::Type, field::Union{Integer,Symbol}) = false

# How many values the type has, or `typemax(Int)` if that is more.
function max_values(T::Type)
    T isa Union && return Int(min(Int128(max_values(T.a)) + max_values(T.b), typemax(Int)))
    return T === Bool ? 2 : T === Nothing ? 1 :
           T <: BitInteger && sizeof(T) < 8 ? 1 << 8sizeof(T) : typemax(Int)
end
