# `nothing` stands for no value at all. Unlike `missing`, it does not propagate: using it fails.

export isnothing, Some, something

Nothing() = nothing

"`isnothing(x)` is `x === nothing`."
isnothing(x) = x === nothing

nonnothingtype(::Type{T}) where {T} = union_without(T, Nothing)

"`Some(x)` marks `x` as present, even when `x` is `nothing`. `something` unwraps it."
struct Some{T}
    value::T
end

convert(::Type{Some{T}}, x::Some) where {T} = Some{T}(x.value)

==(a::Some, b::Some) = a.value == b.value
isequal(a::Some, b::Some) = isequal(a.value, b.value)
hash(x::Some, h::UInt64) = hash(x.value, hash(:Some, h))

function show(io::IO, x::Some)
    get(io, :typeinfo, Any) === typeof(x) && return show(io, x.value)
    show_call(io, "Some", (x.value,))
end

"`something(a, b, ...)` is the first argument that is not `nothing`, unwrapped if it is a `Some`."
something() = throw(ArgumentError("No value arguments present"))
something(x, others...) = x
something(x::Some, others...) = x.value
something(::Nothing, others...) = something(others...)

# The promotion of `T`, which includes `Nothing` or `Missing`, with `S`: the markers are set aside,
# the rest is promoted, and the markers are put back.
function promote_optional(::Type{T}, ::Type{S}) where {T,S}
    (T === Any || S === Any) && return Any
    Marker = Union{Nothing,Missing}
    promoted = promote_type(union_without(T, Marker), union_without(S, Marker))
    return Union{promoted,type_intersect(Union{T,S}, Marker)}
end

promote_rule(::Type{T}, ::Type{S}) where {T>:Nothing,S} = promote_optional(T, S)
promote_rule(::Type{T}, ::Type{S}) where {T>:Missing,S} = promote_optional(T, S)
promote_rule(::Type{T}, ::Type{S}) where {T>:Union{Nothing,Missing},S} = promote_optional(T, S)

"`x`, which must not be `nothing`."
notnothing(x) = x === nothing ? throw(ArgumentError("nothing passed to notnothing")) : x
