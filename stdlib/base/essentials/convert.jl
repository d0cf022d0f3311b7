# Conversion: what happens when a value is stored where another type is declared.

export convert, oftype

"""
`convert(T, x)` returns `x` as a `T`, or `x` itself if it is one. Assignment to a typed field,
variable or array element calls it.
"""
convert(::Type{T}, x::T) where {T} = x

# A `Union{Nothing,S}` or `Union{Missing,S}` accepts whatever converts to `S`. One method for any `T`
# would be shorter, but `applicable` must know what cannot be converted.
convert(::Type{T}, x) where {T>:Nothing} = convert_to_optional(T, x)
convert(::Type{T}, x) where {T>:Missing} = convert_to_optional(T, x)
convert(::Type{T}, x) where {T>:Union{Nothing,Missing}} = convert_to_optional(T, x)
convert(::Type{T}, x::T) where {T>:Nothing} = x
convert(::Type{T}, x::T) where {T>:Missing} = x
convert(::Type{T}, x::T) where {T>:Union{Nothing,Missing}} = x

function convert_to_optional(::Type{T}, x) where {T}
    T === Nothing && error("cannot convert a value to nothing for assignment")
    T === Missing && error("cannot convert a value to missing for assignment")
    return convert(Nothing <: T ? nonnothingtype(T) : nonmissingtype(T), x)
end

# The union `T` without its members that are subtypes of `S`.
function union_without(::Type{T}, ::Type{S}) where {T,S}
    T <: S && return Union{}
    T isa Union || return T
    return Union{union_without(getfield(T, :a), S),union_without(getfield(T, :b), S)}
end

"`oftype(x, y)` converts `y` to the type of `x`."
oftype(x, y) = convert(typeof(x), y)

# As assignment does, this leaves alone a value that fits, whatever `convert` methods exist.
convert_if_needed(::Type{T}, x) where {T} = x isa T ? x : convert(T, x)

# The tuple of `fields`, each converted to the type of the field of `T` in its position.
convert_fields(::Type{T}, fields::Tuple) where {T} =
    ntuple(i -> convert_if_needed(fieldtype(T, i), getfield(fields, i)), Val{nfields(fields)}())

# What `new(fields...)` calls.
function new_converting(::Type{T}, fields::Vararg{Any,N}) where {T,N}
    N <= type_field_count(T) || error("new: too many arguments (expected $(type_field_count(T)))")
    return new_struct(T, convert_fields(T, fields)...)
end
