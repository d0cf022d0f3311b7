# Undocumented names that packages use on tuples and on their types.

tuple_type_head(::Type{T}) where {T<:Tuple} = fieldtype(T, 1)

function tuple_type_tail(::Type{T}) where {T<:Tuple}
    T isa UnionAll && return UnionAll(T.var, tuple_type_tail(T.body))
    T isa Union && return Union{tuple_type_tail(T.a),tuple_type_tail(T.b)}
    parameters = type_parameters(T)
    return nfields(parameters) == 1 && isvatuple(T) ? T : Tuple{tail(parameters)...}
end

tuple_type_cons(::Type{H}, ::Type{T}) where {H,T<:Tuple} =
    T === Union{} ? Union{} : Tuple{H,type_parameters(T)...}

isvarargtype(@nospecialize(x)) = x isa TypeofVararg
unwrapva(@nospecialize(x)) = !isvarargtype(x) ? x : isdefined(x, :T) ? getfield(x, :T) : Any

# Whether a tuple type ends in a `Vararg`.
function isvatuple(@nospecialize(T))
    body = unwrap_unionall(T)
    return body isa DataType && body <: Tuple && type_field_count(body) < 0
end

argtail(_, rest...) = rest
heads(tuples::Tuple...) = map(first, tuples)
sym_in(name::Symbol, names::Tuple{Vararg{Symbol}}) = name in names
merge_names(a::Tuple{Vararg{Symbol}}, b::Tuple{Vararg{Symbol}}) = (a..., filter(∉(a), b)...)

# `t`, padded to `N` elements.
function fill_to_length(t::Tuple, padding, ::Val{N}) where {N}
    nfields(t) <= N || throw(ArgumentError("input tuple of length $(nfields(t)), requested $N"))
    return (t..., ntuple(Returns(padding), Val(N - nfields(t)))...)
end

afoldl(op::O, first, rest...) where {O} = fold_tuple(identity, op, first, rest)

# The first `N` elements, padded with `true`, and the rest.
split(t::Tuple, ::Val{N}) where {N} =
    (ntuple(i -> i <= nfields(t) ? t[i] : true, Val(N)), extents_after_rank(t, Val(N)))

_ntuple(f::F, n::Integer) where {F} = ntuple(f, n)

diff_names(a::Tuple{Vararg{Symbol}}, b::Tuple{Vararg{Symbol}}) = filter(∉(b), a)
delete(fields::NamedTuple, name::Symbol) = without_keys(fields, (name,))
