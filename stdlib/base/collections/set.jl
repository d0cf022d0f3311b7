# Set, and the algebra of sets. The algebra works on any collection: the result is a set if the
# first argument is one, and otherwise a vector in order of first appearance.

export AbstractSet, Set

"`AbstractSet{T}` is the supertype of collections of distinct elements of type `T`."
abstract type AbstractSet{T} end

"`Set(itr)` or `Set{T}()` holds distinct elements, matched by `isequal`, in no particular order."
struct Set{T} <: AbstractSet{T}
    dict::Dict{T,Nothing}
    Set{T}() where {T} = new{T}(Dict{T,Nothing}())
end

Set{T}(itr) where {T} = union!(Set{T}(), itr)
Set() = Set{Any}()

function Set(itr)
    items = IteratorEltype(itr) isa HasEltype ? itr : collect(itr)
    return Set{eltype(items)}(items)
end

convert(::Type{T}, s::AbstractSet) where {T<:AbstractSet} = s isa T ? s : T(s)

eltype(::Type{<:AbstractSet{T}}) where {T} = @isdefined(T) ? T : Any
isempty(s::AbstractSet) = length(s) == 0
empty(s::AbstractSet, ::Type{T} = eltype(s)) where {T} = Set{T}()
copy(s::AbstractSet) = union!(empty(s), s)
copy!(to::AbstractSet, from::AbstractSet) = to === from ? to : union!(empty!(to), from)
sizehint!(s::AbstractSet, _) = s

length(s::Set) = length(s.dict)
in(x, s::Set) = haskey(s.dict, x)
copy(s::Set) = new_struct(typeof(s), copy(s.dict))
push!(s::Set, x) = (s.dict[x] = nothing; s)
delete!(s::Set, x) = (delete!(s.dict, x); s)
empty!(s::Set) = (empty!(s.dict); s)
sizehint!(s::Set, n::Integer) = (sizehint!(s.dict, n); s)

@inline function iterate(s::Set, state = Start())
    next = iterate_from(s.dict, state)
    return next === nothing ? nothing : (next[1].first, next[2])
end

function pop!(s::Set)
    isempty(s) && throw(ArgumentError("set must be non-empty"))
    return pop!(s.dict).first
end

function pop!(s::Set, x, default)
    stored = getkey(s.dict, x, Absent())
    stored isa Absent && return default
    delete!(s, x)
    return stored
end

function pop!(s::AbstractSet, x)
    stored = pop!(s, x, Absent())
    stored isa Absent && throw(KeyError(x))
    return stored
end

export in!

"`in!(x, s)` says whether `x` was in the set `s`, and adds it if not."
function in!(x, s::AbstractSet)
    x in s && return true
    push!(s, x)
    return false
end

map(f, ::AbstractSet) = error("map is not defined on sets")
filter(f::F, s::AbstractSet) where {F} = union!(empty(s), Filter(f, s))
filter!(f::F, s::AbstractSet) where {F} = setdiff!(s, collect(Filter(x -> !f(x), s)))

export issubset, ⊆, ⊇, ⊊, ⊋, ⊈, ⊉, issetequal, isdisjoint

# `itr`, or a `Set` of it if that makes many `in` tests cheaper.
function for_lookup(itr)
    itr isa Union{AbstractSet,AbstractDict,AbstractRange} && return itr
    return haslength(itr) && length(itr) > 70 ? Set(itr) : itr
end

as_set(itr) = itr isa AbstractSet ? itr : Set(itr)

"`issubset(a, b)`, or `a ⊆ b`, is true when every element of `a` is in `b`."
issubset(a, b) = all(Fix2(in, for_lookup(b)), a)::Bool
issubset(b) = Fix2(issubset, b)

const ⊆ = issubset

"`a ⊇ b` is `b ⊆ a`."
⊇(a, b) = b ⊆ a
⊇(b) = Fix2(⊇, b)

"`a ⊊ b` is true when `a ⊆ b`, and `b` has something more."
⊊(a, b) = a ⊆ b && !(b ⊆ a)

"`a ⊋ b` is `b ⊊ a`."
⊋(a, b) = b ⊊ a

"`a ⊈ b` is `!(a ⊆ b)`."
⊈(a, b) = !(a ⊆ b)

"`a ⊉ b` is `!(a ⊇ b)`."
⊉(a, b) = !(b ⊆ a)

"`issetequal(a, b)` is true when `a` and `b` have the same elements, however ordered or repeated."
issetequal(a, b) = as_set(a) == as_set(b)
issetequal(b) = Fix2(issetequal, b)

"`isdisjoint(a, b)` is true when `a` and `b` have no element in common."
isdisjoint(a, b) = !any(Fix2(in, for_lookup(b)), a)
isdisjoint(b) = Fix2(isdisjoint, b)

==(a::AbstractSet, b::AbstractSet) = length(a) == length(b) && a ⊆ b
<(a::AbstractSet, b::AbstractSet) = a ⊊ b
<=(a::AbstractSet, b::AbstractSet) = a ⊆ b

export union, ∪, union!, intersect, ∩, intersect!, setdiff, setdiff!, symdiff, symdiff!

promoted_eltype(itr, others::Tuple) = fold_tuple(eltype, promote_type, eltype(itr), others)

"`union!(s, itrs...)` adds their elements to `s`."
function union!(s::AbstractSet, itrs...)
    for itr in itrs, x in itr
        push!(s, x)
    end
    return s
end

function union!(v::AbstractVector, itrs...)
    foreach(itr -> append!(v, itr), itrs)
    return unique!(v)
end

"`intersect!(s, itrs...)` keeps only the elements of `s` that are in all of them."
function intersect!(s::Union{AbstractSet,AbstractVector}, itrs...)
    foreach(itr -> filter!(Fix2(in, as_set(itr)), s), itrs)
    return s isa AbstractSet ? s : unique!(s)
end

"`setdiff!(s, itrs...)` removes their elements from `s`."
function setdiff!(s::AbstractSet, itrs...)
    for itr in itrs, x in itr
        delete!(s, x)
    end
    return s
end

function setdiff!(v::AbstractVector, itrs...)
    foreach(itr -> filter!(Fix2(∉, as_set(itr)), v), itrs)
    return unique!(v)
end

"`symdiff!(s, itrs...)` removes from `s` each of their elements that it has, and adds the rest."
function symdiff!(s::AbstractSet, itrs...)
    for itr in itrs, x in (itr === s ? copy(s) : as_set(itr))
        x in s ? delete!(s, x) : push!(s, x)
    end
    return s
end

function symdiff!(v::AbstractVector, itrs...)
    odd = symdiff!(Set(v), itrs...)
    return filter!(Fix2(in, odd), union!(v, itrs...))
end

# A new collection of the elements of `itr`, of a type that suits those of `others` too.
function result_for(itr, others::Tuple)
    T = promoted_eltype(itr, others)
    itr isa AbstractSet && return union!(empty(itr, T), itr)
    return append!(Vector{T}(undef, 0), itr)
end

"`union(a, b, ...)`, or `a ∪ b`, has the elements that are in any of them."
union(itr, others...) = union!(result_for(itr, others), others...)

"`intersect(a, b, ...)`, or `a ∩ b`, has the elements that are in all of them."
intersect(itr, others...) = intersect!(result_for(itr, others), others...)

"`setdiff(a, b, ...)` has the elements of `a` that are in none of the others."
setdiff(itr, others...) = setdiff!(result_for(itr, itr isa AbstractSet ? () : others), others...)

"`symdiff(a, b, ...)` has the elements that are in an odd number of them."
symdiff(itr, others...) = symdiff!(result_for(itr, others), others...)

const ∪ = union
const ∩ = intersect
