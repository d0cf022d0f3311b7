# Sorting, which is always stable.
#
# Short runs use insertion sort. Longer ones use a quicksort that partitions through a scratch
# vector, which keeps equal elements in order and needs no unpredictable branch. If its pivots are
# unlucky for too long, or the order is inconsistent, merge sort finishes the run in O(n log n).
# Long runs of machine numbers in their usual order go to radix_sort.jl instead.

# The values of the keyword `order`, which programs name as `Base.Order.Reverse`.
struct Direction
    is_reversed::Bool
end

const Forward = Direction(false)
const Reverse = Direction(true)
const Order = Base

# Called on two elements, says whether the first must come before the second.
struct Ordering{L,B}
    lt::L
    by::B
    rev::Bool
    Ordering(lt, by, rev, order::Direction) =
        new{Typeof(lt),Typeof(by)}(lt, by, (rev === nothing ? false : rev) != order.is_reversed)
end

@inline function (order::Ordering)(a, b)
    by = getfield(order, :by)
    getfield(order, :rev) && return getfield(order, :lt)(by(b), by(a))::Bool
    return getfield(order, :lt)(by(a), by(b))::Bool
end

const INSERTION_SORT_LIMIT = 20

export sort, sort!, issorted

"""
`sort!(v; by, lt, rev)` sorts `v` in place, comparing `lt(by(a), by(b))`. Equal elements keep their
order. An array of more dimensions needs `dims`.
"""
sort!(v::AbstractVector; lt = isless, by = identity, rev = nothing, order = Forward) =
    sort_by!(Ordering(lt, by, rev, order), v)
sort!(a::AbstractArray; dims::Integer, keywords...) = copyto!(a, sort(a; dims, keywords...))

"`sort(v; by, lt, rev, dims)` is a sorted copy of `v`. See `sort!`."
sort(v::AbstractVector; lt = isless, by = identity, rev = nothing, order = Forward) =
    sort_by!(Ordering(lt, by, rev, order), mutable_copy(v))
sort(a::AbstractArray; dims::Integer, keywords...) =
    isempty(a) ? copy(a) : mapslices(v -> sort(v; keywords...), a; dims)

mutable_copy(v::Vector) = copy(v)
mutable_copy(v::AbstractVector) = copyto!(similar(v), v)

function sort(t::NTuple{N,Any}; keywords...) where {N}
    t isa NTuple{N,T} where {T} || throw(MethodError(sort, (t,)))
    sorted = sort!(collect(t); keywords...)
    return ntuple(i -> sorted[i], Val{N}())
end

"`issorted(itr; by, lt, rev)` is true when no element must come before the one ahead of it."
issorted(itr; lt = isless, by = identity, rev = nothing, order = Forward) =
    is_sorted_by(Ordering(lt, by, rev, order), itr)

function is_sorted_by(before::F, itr) where {F}
    next = iterate(itr)
    next === nothing && return true
    previous = next[1]
    while true
        next = iterate(itr, next[2])
        next === nothing && return true
        before(next[1], previous) && return false
        previous = next[1]
    end
end

# Given a range of `wanted` positions, it may leave the others unsorted.
function sort_by!(before::F, v::AbstractVector{T}, wanted = nothing) where {F,T}
    n = length(v)
    if !(v isa Vector)
        return copyto!(v, sort_by!(before, collect(T, v), wanted))
    elseif n <= INSERTION_SORT_LIMIT
        insertion_sort!(before, Span(v), 1, n)
    elseif !is_sorted_by(before, v)
        scratch = Span(Vector{T}(undef, n))
        wanted === nothing ? sort_span!(before, Span(v), scratch, 1, n) :
        quicksort!(before, Span(v), scratch, 1, n, wanted)
    end
    return v
end

# A vector's memory, unchecked. It stays valid even if a comparison resizes the vector.
struct Span{T}
    data::Buffer{T}
end

Span(v::Vector{T}) where {T} = Span{T}(v.data)
getindex(span::Span, i::Int) = buffer_get(getfield(span, :data), i)
setindex!(span::Span, x, i::Int) = buffer_set!(getfield(span, :data), i, x)

function insertion_sort!(before::F, v::Span, low::Int, high::Int) where {F}
    for i in low+1:high
        x = v[i]
        j = i
        # Swapping at each step loses no element if a comparison throws.
        while j > low
            y = v[j-1]
            before(x, y) || break
            v[j] = y
            j -= 1
            v[j] = x
        end
    end
    return nothing
end

sort_span!(before::F, v::Span, scratch::Span, low::Int, high::Int) where {F} =
    quicksort!(before, v, scratch, low, high, low:high)

function quicksort!(before::F, v::Span, scratch::Span, low::Int, high::Int, wanted::UnitRange{Int},
                    budget::Int = 2 * (64 - leading_zeros(high - low + 1))) where {F}
    while high - low >= INSERTION_SORT_LIMIT
        (high < first(wanted) || last(wanted) < low) && return nothing
        budget == 0 && return merge_sort!(before, v, scratch, low, high)
        budget -= 1
        pivot = choose_pivot(before, v, low, high)
        split = partition!(x -> before(x, pivot), v, scratch, low, high)
        if split == low
            # The pivot is least, so its equals are in place once they are moved to the front.
            low = partition!(x -> !before(pivot, x), v, scratch, low, high)
        else
            quicksort!(before, v, scratch, low, split - 1, wanted, budget)
            low = split
        end
    end
    return insertion_sort!(before, v, low, high)
end

# The median of three elements at scattered positions, which patterns in the data rarely defeat.
function choose_pivot(before::F, v::Span, low::Int, high::Int) where {F}
    third = (high - low + 1) ÷ 3
    start = low + (hash_mix(low % UInt64, high % UInt64) % (third % UInt64)) % Int
    a, b, c = v[start], v[start+third], v[start+2*third]
    before(b, a) && ((a, b) = (b, a))
    return !before(c, b) ? b : before(c, a) ? a : c
end

# Moves the elements that satisfy `goes_left` before the others, and returns where those start.
# The scratch range fills from both ends, at a position chosen without a branch. `v` is
# not written until every comparison has returned.
@inline function partition!(goes_left::F, v::Span, scratch::Span, low::Int, high::Int) where {F}
    left = low
    for i in low:high
        x = v[i]
        is_left = goes_left(x)
        scratch[ifelse(is_left, left, high - (i - left))] = x
        left += ifelse(is_left, 1, 0)
    end
    buffer_move!(v.data, low, scratch.data, low, left - low)
    for i in left:high
        v[i] = scratch[high-(i-left)]
    end
    return left
end

function merge_sort!(before::F, v::Span, scratch::Span, low::Int, high::Int) where {F}
    high - low < INSERTION_SORT_LIMIT && return insertion_sort!(before, v, low, high)
    middle = (low + high) >>> 1
    merge_sort!(before, v, scratch, low, middle)
    merge_sort!(before, v, scratch, middle + 1, high)
    i, j = low, middle + 1
    for k in low:high
        from_right = i > middle || (j <= high && before(v[j], v[i]))
        scratch[k] = v[from_right ? j : i]
        from_right ? (j += 1) : (i += 1)
    end
    buffer_move!(v.data, low, scratch.data, low, high - low + 1)
    return nothing
end

export partialsort, partialsort!, partialsortperm, sortperm, sortperm!, invperm, isperm

"`partialsort!(v, k; by, lt, rev)` puts position `k`, or a range, as sorting would, and returns it."
function partialsort!(v::AbstractVector, k::Union{Integer,AbstractRange}; lt = isless,
                      by = identity, rev = nothing, order = Forward)
    checkbounds(v, k)
    low, high = minmax(Int(first(k)), Int(last(k)))
    sort_by!(Ordering(lt, by, rev, order), v, low:high)
    return k isa Integer ? v[k] : view(v, k)
end

"`partialsort(v, k; by, lt, rev)` is `sort(v)[k]`."
partialsort(v::AbstractVector, k::Union{Integer,AbstractRange}; keywords...) =
    partialsort!(mutable_copy(v), k; keywords...)

"`sortperm(v; by, lt, rev)` is the vector of indices `p` for which `v[p]` is sorted."
function sortperm(a::AbstractArray; lt = isless, by = identity, rev = nothing, order = Forward,
                  dims = nothing)
    before = Ordering(lt, by, rev, order)
    sort_indices(indices) = sort_by!((i, j) -> before(a[i], a[j]), collect(Int, indices))
    a isa AbstractVector && return sort_indices(1:length(a))
    dims === nothing && throw(UndefKeywordError(:dims))
    return mapslices(sort_indices, collect(LinearIndices(a)); dims)
end

"`sortperm!(p, v; by, lt, rev)` stores `sortperm(v)` in `p`."
function sortperm!(p::AbstractArray{<:Integer}, a::AbstractArray; keywords...)
    size(p) == size(a) || throw(ArgumentError("index array must have the same size as the source"))
    return copyto!(p, sortperm(a; keywords...))
end

"`partialsortperm(v, k; by, lt, rev)` is `sortperm(v)[k]`."
function partialsortperm(v::AbstractVector, k::Union{Integer,AbstractRange}; keywords...)
    p = sortperm(v; keywords...)
    return k isa Integer ? p[k] : view(p, k)
end

"`isperm(p)` is true when `p` holds each of `1:length(p)` once."
function isperm(p)
    seen = fill(false, length(p))
    for i in p
        1 <= i <= length(seen) && !seen[i] || return false
        seen[i] = true
    end
    return true
end

"`invperm(p)` is the permutation that undoes `p`."
function invperm(p::AbstractVector)
    isperm(p) || throw(ArgumentError("argument is not a permutation"))
    inverse = similar(p)
    for (i, target) in enumerate(p)
        inverse[target] = i
    end
    return inverse
end

function invperm(p::Tuple)
    inverse = invperm(collect(Int, p))
    return ntuple(i -> inverse[i], Val{nfields(p)}())
end

export permute!, invpermute!, sortslices

"`permute!(v, p)` replaces the elements of `v` with `v[p]`."
permute!(v::AbstractVector, p::AbstractVector) = copyto!(v, v[p])

"`invpermute!(v, p)` undoes `permute!(v, p)`."
invpermute!(v::AbstractVector, p::AbstractVector) = setindex!(v, copy(v), p)

"`sortslices(a; dims, by, lt, rev)` sorts the rows (`dims = 1`), columns or other slices of `a`."
function sortslices(a::AbstractArray; dims::Integer, keywords...)
    return copy(selectdim(a, dims, sortperm(eachslice(a; dims); keywords...)))
end

export searchsortedfirst, searchsortedlast, searchsorted, insorted

# The first index of `v` at which `is_ahead` fails; it holds of a prefix.
@inline function bisect(is_ahead::F, v::AbstractVector) where {F}
    low, high = 1, Int(length(v)) + 1
    while low < high
        middle = (low + high) >>> 1
        is_ahead(v[middle]) ? (low = middle + 1) : (high = middle)
    end
    return low
end

"`searchsortedfirst(v, x; by, lt, rev)` is the first index in sorted `v` that is not before `x`."
function searchsortedfirst(v::AbstractVector, x; lt = isless, by = identity, rev = nothing,
                           order = Forward)
    return bisect(Fix2(Ordering(lt, by, rev, order), x), v)
end

"`searchsortedlast(v, x; by, lt, rev)` is the last index in sorted `v` that is not after `x`."
function searchsortedlast(v::AbstractVector, x; lt = isless, by = identity, rev = nothing,
                          order = Forward)
    before = Ordering(lt, by, rev, order)
    return bisect(y -> !before(x, y), v) - 1
end

"`searchsorted(v, x; by, lt, rev)` is the range of indices in sorted `v` that tie with `x`."
searchsorted(v::AbstractVector, x; keywords...) =
    searchsortedfirst(v, x; keywords...):searchsortedlast(v, x; keywords...)

"`insorted(x, v; by, lt, rev)` is `x in v` for a sorted `v`, found by bisection."
insorted(x, v::AbstractVector; keywords...) = !isempty(searchsorted(v, x; keywords...))
