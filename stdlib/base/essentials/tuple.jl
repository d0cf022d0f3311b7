# Tuples: building, indexing and taking apart.
#
# A short tuple is processed by recursion on its tail. Inference follows that to the end, so each
# element keeps its own type and nothing is allocated. The cost in compile time grows faster than
# the length, so past the limit `tuple_unroll` every function here loops instead.

export NTuple, ntuple

"`NTuple{N,T}` is the type of tuples of `N` elements of type `T`."
const NTuple{N,T} = Tuple{Vararg{T,N}}

is_long(t::Tuple) = slt_int(limit(:tuple_unroll), nfields(t))

length(t::Tuple) = nfields(t)
isempty(t::Tuple) = nfields(t) === 0
firstindex(::Tuple) = 1
lastindex(t::Tuple) = nfields(t)
keys(t::Tuple) = OneTo(nfields(t))
eachindex(t::Tuple, others::Tuple...) = OneTo(fold_tuple(length, max, nfields(t), others))
axes(t::Tuple) = (OneTo(nfields(t)),)
axes(t::Tuple, dimension::Integer) = OneTo(dimension == 1 ? nfields(t) : 1)
size(t::Tuple, dimension::Integer) =
    dimension == 1 ? nfields(t) : throw(ArgumentError("invalid tuple dimension $dimension"))
nextind(::Tuple, i::Integer) = Int(i) + 1
prevind(::Tuple, i::Integer) = Int(i) - 1
empty(::Tuple) = ()
keytype(::Union{Tuple,Type{<:Tuple}}) = Int
valtype(t::Union{Tuple,Type{<:Tuple}}) = eltype(t)

function eltype(::Type{T}) where {T<:Tuple}
    T === Tuple{} && return Union{}
    if type_is(T, :concrete) && T <: Tuple{Vararg{fieldtype(T, 1)}}
        return fieldtype(T, 1)
    end
    return mixed_eltype(T)
end

# Generated, because a loop over the parameters would not fold to a constant.
@generated mixed_eltype(::Type{T}) where {T} = join_parameters(T)

function join_parameters(@nospecialize(T))
    T isa Union && return promote_typejoin(join_parameters(T.a), join_parameters(T.b))
    T isa UnionAll && return union_all(T.var, join_parameters(T.body))
    joined = Union{}
    for parameter in type_parameters(T)
        if parameter isa TypeofVararg
            parameter = isdefined(parameter, :T) ? parameter.T : Any
        end
        joined = promote_typejoin(joined, parameter isa TypeVar ? parameter.ub : parameter)
    end
    return joined
end

getindex(t::Tuple, i::Int) = getfield(t, i)
getindex(t::Tuple, i::Real) = getfield(t, Int(i))
getindex(t::Tuple, i::CartesianIndex{1}) = getfield(t, i[1])
getindex(t::Tuple, ::Colon) = t
@inline getindex(t::Tuple, indices::AbstractVector) =
    ntuple(k -> t[indices[k+index_shift(indices)]], length(indices))

function getindex(t::Tuple, mask::AbstractVector{Bool})
    axes(mask) == axes(t) || throw(BoundsError(t, mask))
    return t[findall(mask)]
end

get(t::Tuple, i::Integer, default) = 1 <= i <= nfields(t) ? t[i] : default
get(default::Callable, t::Tuple, i::Integer) = 1 <= i <= nfields(t) ? t[i] : default()

"`setindex(t, x, i)` is a copy of the tuple `t` with `x` in position `i`."
function setindex(t::Tuple, x, i::Integer)
    1 <= i <= nfields(t) || throw(BoundsError(t, i))
    return ntuple(k -> k == i ? x : t[k], Val{nfields(t)}())
end

iterate(t::Tuple) = nfields(t) === 0 ? nothing : (getfield(t, 1), 2)
iterate(t::Tuple, i::Int) =
    ult_int(sub_int(i, 1), nfields(t)) ? (getfield(t, i), add_int(i, 1)) : nothing

indexed_iterate(t::Tuple, i::Int) = (getfield(t, i), 2)
indexed_iterate(t::Tuple, i::Int, _) = (getfield(t, i), add_int(i, 1))

rest(t::Tuple) = t
rest(t::Tuple, i::Int) = slice_tuple(t, i, Val{nfields(t) - i + 1}())

function split_rest(t::Tuple, count_after::Int, i::Int = 1)
    middle_count = nfields(t) - i + 1 - count_after
    middle_count >= 0 || throw(BoundsError(t, nfields(t) + 1))
    middle = slice_tuple(t, i, Val{middle_count}())
    return (middle, slice_tuple(t, i + middle_count, Val{count_after}()))
end

@inline slice_tuple(t::Tuple, start::Int, count::Val) = ntuple(k -> t[start+k-1], count)

first(t::Tuple) = nfields(t) === 0 ? throw(ArgumentError("tuple must be non-empty")) : t[1]
last(t::Tuple) = getfield(t, nfields(t))

"`tail(t)` is the tuple `t` without its first element."
function tail(t::Tuple)
    nfields(t) === 0 && throw(ArgumentError("Cannot call tail on an empty tuple."))
    return is_long(t) ? tuple_slice(t, 2, nfields(t) - 1) : drop_first(t...)
end

drop_first(_, others...) = others

"`front(t)` is the tuple `t` without its last element."
function front(t::Tuple)
    nfields(t) === 0 && throw(ArgumentError("Cannot call front on an empty tuple."))
    is_long(t) && return tuple_slice(t, 1, nfields(t) - 1)
    return ntuple(k -> t[k], Val{nfields(t) - 1}())
end

function reverse(t::Tuple)
    nfields(t) <= 1 && return t
    is_long(t) && return ntuple(k -> t[nfields(t)+1-k], Val{nfields(t)}())
    return (reverse(tail(t))..., t[1])
end

circshift(t::Tuple, shift::Integer) =
    ntuple(k -> t[mod1(k - shift, nfields(t))], Val{nfields(t)}())

"""
`ntuple(f, n)` is the tuple `(f(1), ..., f(n))`. Pass `Val(n)` to make its length known to
inference.
"""
@inline function ntuple(f::F, n::Integer) where {F}
    n == 0 && return ()
    n == 1 && return (f(1),)
    n == 2 && return (f(1), f(2))
    n == 3 && return (f(1), f(2), f(3))
    n >= 0 || throw(ArgumentError("tuple length should be ≥ 0, got $n"))
    # A constant `n` folds through `Val`; any other would cost an instance for each length.
    n <= 10 && return ntuple(f, Val{Int(n)}())
    return tabulate(f, Int(n))
end

@inline function ntuple(f::F, ::Val{N}) where {F,N}
    N === 0 && return ()
    N === 1 && return (f(1),)
    N === 2 && return (f(1), f(2))
    N === 3 && return (f(1), f(2), f(3))
    N === 4 && return (f(1), f(2), f(3), f(4))
    N::Int >= 0 || throw(ArgumentError("tuple length should be ≥ 0, got $N"))
    N <= limit(:tuple_unroll) && return unrolled_ntuple(f, Val{N}())
    return tabulate(f, N)
end

@inline @generated function unrolled_ntuple(f::F, ::Val{N}) where {F,N}
    call = Expr(:tuple)
    for i in 1:N
        push!(call.args, Expr(:call, :f, i))
    end
    return call
end

# `ntuple` as a loop, which writes straight into the tuple for as long as the items have one type.
@inline function tabulate(f::F, count::Int) where {F}
    count === 0 && return ()
    item = f(1)
    T = typeof(item)
    buffer = tuple_buffer(T, count)
    buffer_set!(buffer, 1, item)
    for i in 2:count
        item = f(i)
        item isa T || return tabulate_mixed(f, count, buffer, i, item)
        buffer_set!(buffer, i, item)
    end
    return tuple_from_buffer(buffer, count)
end

function tabulate_mixed(f::F, count::Int, done::Buffer, position::Int, item) where {F}
    items = Any[i < position ? buffer_get(done, i) : i == position ? item : f(i) for i in 1:count]
    return (items...,)
end

function (::Type{T})(itr) where {T<:Tuple}
    itr isa T && return itr
    itr isa Tuple && return convert(T, itr)
    T === Tuple && return collect_tuple(itr)
    count = T isa DataType ? type_field_count(T) : type_field_count(unwrap_unionall(T))
    return convert(T, count < 0 ? collect_tuple(itr) : leading_items(T, itr, Val{count}()))
end

collect_tuple(nt::NamedTuple) = values(nt)
collect_tuple(p::Pair) = (p.first, p.second)
collect_tuple(a::Array) = (a...,)
collect_tuple(g::Generator{<:Tuple}) = map(g.f, g.iter)
collect_tuple(itr) = (itr...,)

function leading_items(::Type{T}, itr, ::Val{N}) where {T,N}
    items = itr isa Array ? itr : first(itr, N)
    length(items) >= N || throw(ArgumentError("too few elements for tuple type $T"))
    return ntuple(i -> items[i], Val{N}())
end

function convert(::Type{T}, t::Tuple) where {T<:Tuple}
    t isa T && return t
    if !(T isa Union) && type_intersect(T, NTuple{nfields(t),Any}) !== Union{}
        converted = convert_fields(T, t)
        converted isa T && return converted
    end
    throw(MethodError(convert, (T, t)))
end

# The context in which to show field `i` of `x`. A container that has printed its element type
# passes that on as `:typeinfo`, and what it says of `x` narrows to what it says of the field.
function field_context(io::IO, @nospecialize(x), i::Int)
    known = get(io, :typeinfo, Any)
    known === Any && return io
    describes_fields = known isa DataType && x isa known && !type_is(known, :abstract)
    return IOContext(io, :typeinfo => describes_fields ? fieldtype(known, i) : Any)
end

function show(io::IO, @nospecialize(t::Tuple))
    print(io, "(")
    is_plain = type_is(typeof(t), :bits)
    is_plain || !show_circular(io, t) || return print(io, ")")
    inner = is_plain ? io : with_property(io, :SHOWN_SET, t)
    for i in 1:nfields(t)
        i > 1 && print(io, ", ")
        show(field_context(inner, t, i), getfield(t, i))
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

Tuple{}() = ()
