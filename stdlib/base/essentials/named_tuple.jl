# Named tuples, which also carry keyword arguments. The names are in the type, so work on names
# is done once per type: by builtins that fold, or in a generated method.

NamedTuple() = named_tuple((), ())
NamedTuple(itr) = merge(NamedTuple(), itr)
NamedTuple{names}(nt::NamedTuple) where {names} =
    as_declared(named_tuple(names, select_fields(nt, Val(names))), nt, nt)

function NamedTuple{names}(itr) where {names}
    fields = Tuple(itr)
    check_field_count(names, fields)
    return named_tuple(names, fields)
end

function NamedTuple{names,T}(itr) where {names,T<:Tuple}
    fields = itr isa NamedTuple ? select_fields(itr, Val(names)) : Tuple(itr)
    check_field_count(names, fields)
    return new_converting(NamedTuple{names,T}, fields...)
end

function check_field_count(names::Tuple, fields::Tuple)
    nfields(names) === nfields(fields) && return nothing
    error("NamedTuple names and field types must have matching lengths")
end

select_fields(nt::NamedTuple, ::Val{names}) where {names} =
    ntuple(i -> getfield(nt, getfield(names, i)), Val{nfields(names)}())

# `result` has taken its fields from `b`, or failing that from `a`. A field declared there with an
# abstract type or a union keeps that type.
@inline function as_declared(result, a::NamedTuple{M,A}, b::NamedTuple{N,B}) where {M,A,N,B}
    type_is(A, :concrete) && type_is(B, :concrete) && return result
    return declared_type(result, a, b)(result)
end

@generated function declared_type(::NamedTuple{names}, a::NamedTuple, b::NamedTuple) where {names}
    types = map(name -> fieldtype(hasfield(b, name) ? b : a, name), names)
    return NamedTuple{names,Tuple{types...}}
end

convert(::Type{NamedTuple{names,T}}, nt::NamedTuple{names}) where {names,T<:Tuple} =
    nt isa NamedTuple{names,T} ? nt : NamedTuple{names,T}(values(nt))

keys(::NamedTuple{names}) where {names} = names
values(nt::NamedTuple) = (nt...,)
length(nt::NamedTuple) = nfields(nt)
isempty(nt::NamedTuple) = nfields(nt) === 0
eltype(::Type{NamedTuple{names,T}}) where {names,T} = eltype(T)
keytype(::Union{NamedTuple,Type{<:NamedTuple}}) = Symbol
valtype(nt::Union{NamedTuple,Type{<:NamedTuple}}) = eltype(nt)
firstindex(::NamedTuple) = 1
lastindex(nt::NamedTuple) = nfields(nt)
nextind(::NamedTuple, i::Integer) = Int(i) + 1
prevind(::NamedTuple, i::Integer) = Int(i) - 1
empty(::NamedTuple) = NamedTuple()

getindex(nt::NamedTuple, key::Union{Int,Symbol}) = getfield(nt, key)
getindex(nt::NamedTuple, ::Colon) = nt
getindex(nt::NamedTuple, names::Union{Tuple{Vararg{Symbol}},AbstractVector{Symbol}}) =
    NamedTuple{Tuple(names)}(nt)
haskey(nt::NamedTuple, key::Union{Int,Symbol}) = isdefined(nt, key)
get(nt::NamedTuple, key::Union{Int,Symbol}, default) =
    isdefined(nt, key) ? getfield(nt, key) : default
get(default::Callable, nt::NamedTuple, key::Union{Int,Symbol}) =
    isdefined(nt, key) ? getfield(nt, key) : default()
setindex(nt::NamedTuple, value, name::Symbol) = merge(nt, named_tuple((name,), (value,)))

iterate(nt::NamedTuple, i::Int = 1) = i > nfields(nt) ? nothing : (getfield(nt, i), i + 1)
indexed_iterate(nt::NamedTuple, i::Int, _ = 1) = (getfield(nt, i), i + 1)
rest(nt::NamedTuple, i::Int = 1) = NamedTuple{rest(keys(nt), i)}(nt)
tail(nt::NamedTuple) = NamedTuple{tail(keys(nt))}(nt)
front(nt::NamedTuple) = NamedTuple{front(keys(nt))}(nt)
reverse(nt::NamedTuple) = named_tuple(reverse(keys(nt)), reverse(values(nt)))

function split_rest(nt::NamedTuple, count_after::Int, i::Int = 1)
    middle, last_names = split_rest(keys(nt), count_after, i)
    return (NamedTuple{middle}(nt), NamedTuple{last_names}(nt))
end

==(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && values(a) == values(b)
isequal(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && isequal(values(a), values(b))
<(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = values(a) < values(b)
isless(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = isless(values(a), values(b))
hash(nt::NamedTuple, h::UInt64) = hash(values(nt), hash(keys(nt), h))

function map(f::F, nt::NamedTuple{names}, others::NamedTuple...) where {F,names}
    others isa Tuple{Vararg{NamedTuple{names}}} ||
        throw(ArgumentError("Named tuple names do not match."))
    return named_tuple(names, map(f, values(nt), map(values, others)...))
end

filter(f::F, nt::NamedTuple) where {F} = nt[filter(name -> f(nt[name]), keys(nt))]

export merge

"""
`merge(a, b, ...)` combines named tuples, or dictionaries, into a new one. Where a key repeats, the
last value wins.
"""
function merge(a::NamedTuple{a_names}, b::NamedTuple{b_names}) where {a_names,b_names}
    nfields(a) === 0 && return b
    nfields(b) === 0 && return a
    nfields(without_keys(b, a_names)) === nfields(b) ||
        return as_declared(merge_overlapping(a, b), a, b)
    return as_declared(named_tuple((a_names..., b_names...), (a..., b...)), a, b)
end

merge(a::NamedTuple) = a
merge(a::NamedTuple, b::Pairs{<:Any,<:Any,Nothing}) = merge(a, values(b))
merge(a::NamedTuple, b::NamedTuple, more::NamedTuple...) =
    fold_tuple(identity, merge, merge(a, b), more)

function merge(a::NamedTuple, itr)
    names, fields = Any[], Any[]
    for (name, value) in itr
        position = findfirst(==(name::Symbol), names)
        if position === nothing
            push!(names, name)
            push!(fields, value)
        else
            fields[position] = value
        end
    end
    return merge(a, named_tuple((names...,), (fields...,)))
end

@generated function merge_overlapping(
    a::NamedTuple{a_names},
    b::NamedTuple{b_names},
) where {a_names,b_names}
    names = (a_names..., filter(name -> !(name in a_names), b_names)...)
    fields = map(name -> Expr(:call, :getfield, name in b_names ? :b : :a, QuoteNode(name)), names)
    return Expr(:call, :named_tuple, QuoteNode(names), Expr(:tuple, fields...))
end

"`structdiff(a, b)` is the named tuple `a` without the names that `b` has."
structdiff(a::NamedTuple, ::Union{NamedTuple{names},Type{NamedTuple{names}}}) where {names} =
    without_keys(a, names)

function show(io::IO, @nospecialize(nt::NamedTuple))
    nfields(nt) == 0 && return print(io, "NamedTuple()")
    if typeof(nt) !== typeof(named_tuple(keys(nt), values(nt)))
        show(io, typeof(nt))
        return show_call(field_context(io, nothing, 1), "", (values(nt),))
    end
    print(io, "(")
    for i in 1:nfields(nt)
        i > 1 && print(io, ", ")
        show_name(io, keys(nt)[i])
        print(io, " = ")
        show(field_context(io, nt, i), getfield(nt, i))
    end
    print(io, nfields(nt) == 1 ? ",)" : ")")
end

export @NamedTuple

"`@NamedTuple{a::Int, b::String}` is the type `NamedTuple{(:a, :b),Tuple{Int,String}}`."
macro NamedTuple(ex)
    ex isa Expr && (ex.head === :braces || ex.head === :block) ||
        throw(ArgumentError("@NamedTuple expects {...} or begin...end"))
    names = Expr(:tuple)
    types = Expr(:curly, :Tuple)
    for field in ex.args
        field isa LineNumberNode && continue
        is_typed = field isa Expr && field.head === :(::)
        name = is_typed ? field.args[1] : field
        name isa Symbol || throw(ArgumentError("@NamedTuple must contain a sequence of name::type"))
        push!(names.args, QuoteNode(name))
        push!(types.args, is_typed ? esc(field.args[2]) : :Any)
    end
    return Expr(:curly, :NamedTuple, names, types)
end

# Called by a method that was given keywords it does not declare.
keyword_error(keywords, args...) = throw(MethodError(Core.kwcall, (keywords, args...)))
