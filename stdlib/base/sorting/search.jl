# Searching a sorted vector by bisection.

export searchsortedfirst, searchsortedlast, searchsorted, insorted

# The length of the prefix of `v` of which `is_ahead` holds.
@inline function bisect(is_ahead::F, v::AbstractVector) where {F}
    known, most = 0, Int(length(v))
    while known < most
        middle = (known + most) >>> 1 + 1
        is_ahead(v[middle]) ? (known = middle) : (most = middle - 1)
    end
    return known
end

"`searchsortedfirst(v, x; by, lt, rev)` is the first index in sorted `v` that is not before `x`."
function searchsortedfirst(v::AbstractVector, x; lt = isless, by = identity, rev = nothing,
                           order = Forward)
    before = search_ordering(Ordering(lt, by, rev, order), v, x)
    return bisect(y -> before(y, x), v) + 1
end

"`searchsortedlast(v, x; by, lt, rev)` is the last index in sorted `v` that is not after `x`."
function searchsortedlast(v::AbstractVector, x; lt = isless, by = identity, rev = nothing,
                          order = Forward)
    before = search_ordering(Ordering(lt, by, rev, order), v, x)
    return bisect(y -> !before(x, y), v)
end

# Keys are compared without a branch, but only those of one type are comparable.
search_ordering(before::Ordering, ::AbstractVector{T}, x) where {T} =
    x isa T && T <: IEEEFloat ? keyed(before, T) : before

"`searchsorted(v, x; by, lt, rev)` is the range of indices in sorted `v` that tie with `x`."
searchsorted(v::AbstractVector, x; keywords...) =
    searchsortedfirst(v, x; keywords...):searchsortedlast(v, x; keywords...)

"`insorted(x, v; by, lt, rev)` is `x in v` for a sorted `v`, found by bisection."
insorted(x, v::AbstractVector; keywords...) = !isempty(searchsorted(v, x; keywords...))
