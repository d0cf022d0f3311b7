# Replacing elements, by rule or by function.

export replace, replace!

const Replaceable = Union{AbstractArray,AbstractSet,AbstractDict,Tuple}

"""
`replace(collection, old => new, ...; count)` is a copy in which each element that `isequal` to an
`old` has become its `new`. `replace(f, collection; count)` makes each `x` into `f(x)`. At most
`count` elements change.
"""
function replace(c::Replaceable, rules::Pair...; count::Union{Integer,Nothing} = nothing)
    f = limit_changes(substitution(rules), count)
    c isa Tuple && return map(f, c)
    T = fold_tuple(rule -> typeof(rule.second), promote_type, eltype(c), rules)
    return replace_into(f, c, count === nothing ? fold_tuple(identity, drop_replaced, T, rules) : T)
end

function replace(f::Callable, c::Replaceable; count::Union{Integer,Nothing} = nothing)
    limited = limit_changes(f, count)
    return c isa Tuple ? map(limited, c) : replace_into(limited, c, eltype(c))
end

"`replace!(collection, old => new, ...; count)` and `replace!(f, collection; count)` work in place."
replace!(c::Replaceable, rules::Pair...; count::Union{Integer,Nothing} = nothing) =
    replace_each!(limit_changes(substitution(rules), count), c)
replace!(f::Callable, c::Replaceable; count::Union{Integer,Nothing} = nothing) =
    replace_each!(limit_changes(f, count), c)

substitution(rules::Tuple) = x -> substitute(x, rules)

@inline function substitute(x, rules::Tuple)
    nfields(rules) === 0 && return x
    if is_long(rules)
        k = findfirst(rule -> isequal(rule.first, x), rules)
        return k === nothing ? x : rules[k].second
    end
    return isequal(rules[1].first, x) ? rules[1].second : substitute(x, tail(rules))
end

# `f`, until it has changed `count` values; then the identity.
limit_changes(f::F, ::Nothing) where {F} = f

function limit_changes(f::F, count::Integer) where {F}
    count >= 0 || throw(DomainError(count, "`count` must not be negative"))
    remaining = Ref(Int(min(count, typemax(Int))))
    return function (x)
        remaining[] == 0 && return x
        y = f(x)
        y === x || (remaining[] -= 1)
        return y
    end
end

# Replacing every `missing`, or every `nothing`, takes its type out of the element type.
function drop_replaced(::Type{T}, rule::Pair{Old,New}) where {T,Old,New}
    return type_is(Old, :singleton) && Old !== New && T isa Union ? union_without(T, Old) : T
end

replace_into(f::F, a::AbstractArray, ::Type{T}) where {F,T} = map!(f, similar(a, T), a)
replace_into(f::F, s::AbstractSet, ::Type{T}) where {F,T} = union!(empty(s, T), Generator(f, s))

function replace_into(f::F, d::AbstractDict, ::Type{T}) where {F,T}
    return replace_each!(f, merge!(empty(d, fieldtype(T, 1), fieldtype(T, 2)), d))
end

replace_each!(f::F, a::AbstractArray) where {F} = map!(f, a, a)

function replace_each!(f::F, c::Union{AbstractSet,AbstractDict}) where {F}
    changes = Any[(x, f(x)) for x in c]
    filter!(change -> change[1] !== change[2], changes)
    for (old, _) in changes
        delete!(c, c isa AbstractDict ? old.first : old)
    end
    for (_, new) in changes
        push!(c, new)
    end
    return c
end
