# The algebra of sets. It works on any collection: the result is a set if the first argument is one,
# and otherwise a vector in order of first appearance.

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
function ⊊(a, b)
    s, t = as_set(a), as_set(b)
    return length(s) < length(t) && s ⊆ t
end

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
union!(s::AbstractSet, itrs...) = fold_tuple(identity, union!, s, itrs)

function union!(s::AbstractSet, itr)
    itr isa AbstractSet && sizehint!(s, length(itr))
    for x in itr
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
setdiff!(s::AbstractSet, itrs...) = fold_tuple(identity, setdiff!, s, itrs)

function setdiff!(s::AbstractSet, itr)
    for x in itr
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
    itr isa Union{Set,BitSet} && eltype(itr) === T && return copy(itr)
    itr isa AbstractSet && return union!(empty(itr, T), itr)
    return append!(Vector{T}(undef, 0), itr)
end

"`union(a, b, ...)`, or `a ∪ b`, has the elements that are in any of them."
union(itr, others...) = union!(result_for(itr, others), others...)

"`intersect(a, b, ...)`, or `a ∩ b`, has the elements that are in all of them."
intersect(itr, others...) = intersect!(result_for(itr, others), others...)

# The work is in proportion to the smaller one.
function intersect(s::AbstractSet, itr)
    common = empty(s, promoted_eltype(s, (itr,)))
    is_larger = itr isa AbstractSet && length(itr) > length(s)
    return is_larger ? add_common!(common, s, itr) : add_common!(common, itr, s)
end

add_common!(common::AbstractSet, itr, s::AbstractSet) = union!(common, Filter(Fix2(in, s), itr))

"`setdiff(a, b, ...)` has the elements of `a` that are in none of the others."
setdiff(itr, others...) = setdiff!(result_for(itr, itr isa AbstractSet ? () : others), others...)

"`symdiff(a, b, ...)` has the elements that are in an odd number of them."
symdiff(itr, others...) = symdiff!(result_for(itr, others), others...)

const ∪ = union
const ∩ = intersect
