# Promotion: an operator on two kinds of number converts both to a common type and tries again.
# A new number type joins in with a constructor, a `promote_rule`, and methods for its own type.
# Nothing here loops, so inference reduces it all to the conversions.

export convert, promote, promote_rule, promote_type

(::Type{T})(x::T) where {T<:Number} = x
convert(::Type{T}, x::T) where {T<:Number} = x
convert(::Type{T}, x::Number) where {T<:Number} = T(x)::T

"The type that values of types `A` and `B` should be converted to. Define it in one order only."
promote_rule(::Type, ::Type) = Union{}

"The type that can hold values of all the given types: by `promote_rule`, or else a supertype."
function promote_type(::Type{A}, ::Type{B}) where {A,B}
    (A === B || B === Union{}) && return A
    A === Union{} && return B
    forward = promote_rule(A, B)
    backward = promote_rule(B, A)
    backward === Union{} && return forward === Union{} ? type_join(A, B) : forward
    (forward === Union{} || forward === backward) && return backward
    if (forward === A && backward === B) || (forward === B && backward === A)
        throw(ArgumentError("the promotion rules for $A and $B contradict each other"))
    end
    return promote_type(forward, backward)
end
promote_type() = Union{}
promote_type(::Type{T}) where {T} = T
promote_type(::Type{A}, ::Type{B}, ::Type{C}, rest...) where {A,B,C} =
    fold_tuple(identity, promote_type, promote_type(promote_type(A, B), C), rest)

promote_typeof() = Union{}
promote_typeof(x) = typeof(x)
promote_typeof(x, y) = promote_type(typeof(x), typeof(y))
promote_typeof(x, y, z) = promote_type(promote_type(typeof(x), typeof(y)), typeof(z))
function promote_typeof(x, y, z, rest...)
    if nfields(rest) <= limit(:tuple_unroll)
        return promote_type(promote_typeof(x, y, z), promote_typeof(rest...))
    end
    return fold_tuple(typeof, promote_type, promote_typeof(x, y, z), rest)
end

"The arguments, converted to their common type, as a tuple."
function promote(x::A, y::B) where {A,B}
    T = promote_type(A, B)
    (A <: T && B <: T && A !== B) && throw(promotion_error((x, y)))
    return (convert(T, x), convert(T, y))
end
promote() = ()
promote(x) = (x,)
function promote(x, y, z, rest...)
    items = (x, y, z, rest...)
    promoted = convert_each(promote_typeof(items...), items)
    if typeof(promoted) === typeof(items) && !(items isa Tuple{Vararg{typeof(x)}})
        throw(promotion_error(items))
    end
    return promoted
end

convert_each(::Type{T}, items::Tuple) where {T} = map(item -> convert(T, item), items)

function promotion_error(@nospecialize(items::Tuple))
    types = join(map(typeof, items), ", ", " and ")
    return ErrorException("promotion of types $types failed to change any arguments")
end

# Promotes the operands of `op`. If they already agree, promoting again would never end.
promote_for(op, x, y) = promote(x, y)
promote_for(op, x::T, y::T) where {T} = throw(ErrorException("$op not defined for $T"))

# The same, for the functions that report this as a `MethodError`.
promote_unlike(f, x, y) = promote(x, y)
promote_unlike(f, x::T, y::T) where {T} = throw(MethodError(f, (x, y)))

# Among machine numbers a float beats an integer, and otherwise the wider type wins.
function promote_rule(::Type{A}, ::Type{B}) where {A<:HardwareReal,B<:HardwareReal}
    (type_is(A, :concrete) && type_is(B, :concrete)) || return Union{}
    A === Bool && return B
    B === Bool && return A
    A <: CpuFloat && return B === Float64 ? B : A
    return B <: CpuFloat ? B : wider_integer(A, B)
end
promote_rule(::Type{Bool}, ::Type{T}) where {T<:Number} = T
promote_rule(::Type{Bool}, ::Type{T}) where {T<:HardwareReal} = T

# The wider of two machine integer types; the unsigned one if they are equally wide.
function wider_integer(::Type{A}, ::Type{B}) where {A,B}
    type_size(A) === type_size(B) && return A <: Unsigned ? A : B
    return slt_int(type_size(A), type_size(B)) ? B : A
end
