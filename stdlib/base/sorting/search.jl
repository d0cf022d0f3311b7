# Searching a sorted vector by bisection.

export searchsortedfirst, searchsortedlast, searchsorted, insorted

# The last index in `low:high` up to which `is_ahead` holds of the elements, or `low - 1`.
@inline function bisect(is_ahead::F, v::AbstractVector, low::Integer, high::Integer) where {F}
    known, most = Int(low) - 1, Int(high)
    while known < most
        middle = known + (most - known) >>> 1 + 1
        is_ahead(v[middle]) ? (known = middle) : (most = middle - 1)
    end
    return known
end

function first_not_before(order::Comparison, v::AbstractVector, x, low::Integer, high::Integer)
    before = search_comparison(order, v, x)
    return bisect(y -> before(y, x), v, low, high) + 1
end

function last_not_after(order::Comparison, v::AbstractVector, x, low::Integer, high::Integer)
    before = search_comparison(order, v, x)
    return bisect(y -> !before(x, y), v, low, high)
end

# Keys are compared without a branch, but only those of one type are comparable.
search_comparison(before::Comparison, ::AbstractVector{T}, x) where {T} =
    x isa T && T <: CpuFloat ? keyed(before, T) : before

"`searchsortedfirst(v, x; by, lt, rev, order)` is the first index in sorted `v` not before `x`."
searchsortedfirst(v::AbstractVector, x; lt = isless, by = identity, rev = nothing,
                  order = Forward) =
    first_not_before(comparison(lt, by, rev, order), v, x, firstindex(v), lastindex(v))
searchsortedfirst(v::AbstractVector, x, order::Ordering) = searchsortedfirst(v, x; order)
searchsortedfirst(v::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    first_not_before(comparison(order), v, x, low, high)

"`searchsortedlast(v, x; by, lt, rev, order)` is the last index in sorted `v` not after `x`."
searchsortedlast(v::AbstractVector, x; lt = isless, by = identity, rev = nothing, order = Forward) =
    last_not_after(comparison(lt, by, rev, order), v, x, firstindex(v), lastindex(v))
searchsortedlast(v::AbstractVector, x, order::Ordering) = searchsortedlast(v, x; order)
searchsortedlast(v::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    last_not_after(comparison(order), v, x, low, high)

"`searchsorted(v, x; by, lt, rev, order)` is the range of indices in sorted `v` that tie with `x`."
searchsorted(v::AbstractVector, x; keywords...) =
    searchsortedfirst(v, x; keywords...):searchsortedlast(v, x; keywords...)
searchsorted(v::AbstractVector, x, order::Ordering) = searchsorted(v, x; order)
searchsorted(v::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    searchsortedfirst(v, x, low, high, order):searchsortedlast(v, x, low, high, order)

"`insorted(x, v; by, lt, rev, order)` is `x in v` for a sorted `v`, found by bisection."
insorted(x, v::AbstractVector; keywords...) = !isempty(searchsorted(v, x; keywords...))
