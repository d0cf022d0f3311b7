# Repeated elements, judged by `isequal`, and replacing elements.

export unique, unique!, allunique, allequal

# A predicate that is true the first time it meets each `f(x)`, where `x` is an element of `itr`.
function first_sighting(f::F, itr) where {F}
    seen = Set{f === identity ? eltype(itr) : Any}()
    return x -> !in!(f(x), seen)
end

"`unique([f,] itr)` is a vector of the first element with each value, or with each `f` of it."
unique(itr) = unique(identity, itr)
unique(a::AbstractArray; dims = (:)) = dims isa Colon ? unique(identity, a) : unique_slices(a, dims)
unique(r::AbstractRange) = step(r) == 0 && !isempty(r) ? r[1:1] : r

function unique(f::F, itr) where {F}
    items = IteratorEltype(itr) isa HasEltype ? itr : collect(itr)
    f === identity && return collect(eltype(items), Filter(first_sighting(f, items), items))
    kept, next = Vector{eltype(items)}(undef, 0), iterate(items)
    next === nothing && return kept
    key = f(next[1])
    return keep_unseen!(f, kept, Set{typeof(key)}(), items, next, key)
end

# Goes on from `next`, a result of `iterate` whose element has `key`. The keys are held unboxed for
# as long as they have one type.
function keep_unseen!(f::F, kept::Vector, seen::Set{K}, items, next, key) where {F,K}
    while true
        key isa K || return keep_unseen!(f, kept, Set{Any}(seen), items, next, key)
        in!(key, seen) || push!(kept, next[1])
        next = iterate(items, next[2])
        next === nothing && return kept
        key = f(next[1])
    end
end

function unique_slices(a::AbstractArray, dimension::Integer)
    slice(at) = a[ntuple(d -> d == dimension ? at : (:), ndims(a))...]
    return 1 <= dimension <= ndims(a) ? slice(unique(slice, axes(a, dimension))) : copy(a)
end

"`unique!([f,] v)` removes from `v` each element that repeats an earlier one, or `f` of one."
unique!(v::AbstractVector) = unique!(identity, v)
unique!(f::F, v::AbstractVector) where {F} = filter!(first_sighting(f, v), v)

"`allunique([f,] itr)` is true when no element repeats, or no `f` of one."
allunique(itr) = allunique(identity, itr)
allunique(f::F, itr) where {F} = all(first_sighting(f, itr), itr)

"`allequal([f,] itr)` is true when all the elements are `isequal`, or `f` of them."
allequal(f, itr) = allequal(Generator(f, itr))

function allequal(itr)
    next = iterate(itr)
    return next === nothing || all(isequal(next[1]), Rest(itr, next[2]))
end

export replace, replace!

const Replaceable = Union{AbstractArray,AbstractSet,AbstractDict,Tuple}

"""
`replace(collection, old => new, ...; count)` is a copy in which each element that `isequal` to an
`old` has become its `new`. `replace(f, collection; count)` makes each `x` into `f(x)`. At most
`count` elements change.
"""
function replace(c::Replaceable, rules::Pair...; count::Union{Integer,Nothing} = nothing)
    f = limit_changes(substitution(rules), something(count, typemax(Int)))
    c isa Tuple && return map(f, c)
    T = fold_tuple(rule -> typeof(rule.second), promote_type, eltype(c), rules)
    return replace_into(f, c, count === nothing ? fold_tuple(identity, drop_replaced, T, rules) : T)
end

function replace(f::Callable, c::Replaceable; count::Integer = typemax(Int))
    limited = limit_changes(f, count)
    return c isa Tuple ? map(limited, c) : replace_into(limited, c, eltype(c))
end

"`replace!(collection, old => new, ...; count)` and `replace!(f, collection; count)` work in place."
replace!(c::Replaceable, rules::Pair...; count::Integer = typemax(Int)) =
    replace_each!(limit_changes(substitution(rules), count), c)
replace!(f::Callable, c::Replaceable; count::Integer = typemax(Int)) =
    replace_each!(limit_changes(f, count), c)

substitution(rules::Tuple) = x -> substitute(x, rules)

function substitute(x, rules::Tuple)
    for (old, new) in rules
        isequal(old, x) && return new
    end
    return x
end

# `f`, until it has changed `count` values; then the identity.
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

replace_into(f::F, a::AbstractArray, ::Type{T}) where {F,T} = map!(f, similar(a, T, size(a)), a)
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
