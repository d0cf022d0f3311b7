# Sorting, which is always stable: the functions that users call, and the choice of algorithm.
#
# Short vectors use insertion sort, and longer ones quicksort.jl. Machine numbers in their usual
# order have keys, by which radix_sort.jl sorts long runs without comparing them.

export sort, sort!, issorted

"""
`sort!(v; by, lt, rev, order, alg)` sorts `v` in place, comparing `lt(by(a), by(b))`. Equal elements
keep their order. An array of more dimensions needs `dims`.
"""
function sort!(v::AbstractVector; lt = isless, by = identity, rev = nothing, order = Forward,
               alg = nothing, scratch = nothing)
    alg !== nothing && is_own_algorithm(alg) && return sort!(v, alg, ord(lt, by, rev, order))
    return sort_by!(comparison(lt, by, rev, order), v)
end

function sort!(a::AbstractArray; dims::Integer, lt = isless, by = identity, rev = nothing,
               order = Forward, alg = nothing, scratch = nothing)
    sort_along!(line -> sort!(line; lt, by, rev, order, alg), from_one(a), Int(dims))
    return a
end

"`sort(v; by, lt, rev, order, alg, dims)` is a sorted copy of `v`. See `sort!`."
function sort(v::AbstractVector; lt = isless, by = identity, rev = nothing, order = Forward,
              alg = nothing, scratch = nothing)
    alg === nothing || return sort!(mutable_copy(v); lt, by, rev, order, alg)
    return sort_by!(comparison(lt, by, rev, order), mutable_copy(v))
end

sort(a::AbstractArray; dims::Integer, keywords...) =
    sort!(copyto!(similar(a, eltype(a), bounds_of(a)), a); dims, keywords...)

function sort(t::NTuple{N,Any}; keywords...) where {N}
    t isa NTuple{N,T} where {T} || throw(MethodError(sort, (t,)))
    sorted = sort!(collect(t); keywords...)
    return ntuple(i -> sorted[i], Val{N}())
end

"`issorted(itr; by, lt, rev, order)` is true when no element must come before the one ahead of it."
issorted(itr; lt = isless, by = identity, rev = nothing, order = Forward) =
    is_sorted_by(comparison(lt, by, rev, order), itr)
issorted(itr, order::Ordering) = is_sorted_by(comparison(order), itr)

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

# A vector's memory, unchecked. It stays valid even if a comparison resizes the vector.
struct Span{T}
    data::Buffer{T}
end

Span(v::Vector{T}) where {T} = Span{T}(getfield(v, :data))
getindex(span::Span, i::Int) = buffer_get(getfield(span, :data), i)
setindex!(span::Span, x, i::Int) = buffer_set!(getfield(span, :data), i, x)

const INSERTION_SORT_LIMIT = 20

# Given a range of `wanted` positions, it may leave the others unsorted.
function sort_by!(before::F, v::AbstractVector{T}, wanted = nothing) where {F,T}
    v isa Vector || return copyto!(v, sort_by!(before, collect(T, from_one(v)), wanted))
    if T === Any && length(v) > 2 * INSERTION_SORT_LIMIT && is_of_one_type(v)
        copyto!(v, sort_by!(before, collect(typeof(v[1]), v), wanted))
        return v
    end
    order, items, n = keyed(before, T), Span(v), length(v)
    if order isa KeyOrdering && T <: AbstractFloat
        any(isnan, v) ? sort_first!(before, items, n, wanted) :
        sort_as_integers!(order, items, n, wanted)
    else
        sort_first!(order, items, n, wanted)
    end
    return v
end

# If so, a sort needs one dynamic call, and not one for each comparison.
function is_of_one_type(v::Vector{Any})
    T = typeof(v[1])
    return all(x -> typeof(x) === T, v)
end

function sort_first!(before::F, v::Span{T}, n::Int, wanted) where {F,T}
    n <= INSERTION_SORT_LIMIT && return insertion_sort!(before, v, 1, n)
    # Data in order, or strictly in the opposite order, is common enough to look for.
    descends, run = before(v[2], v[1]), 2
    while run < n && before(v[run+1], v[run]) == descends
        run += 1
    end
    if run == n
        descends && reverse_run!(v.data, 1, n)
    elseif wanted === nothing
        sort_span!(before, v, Span{T}(new_buffer(T, n)), 1, n)
    else
        quicksort!(before, v, Span{T}(new_buffer(T, n)), 1, n, wanted)
    end
    return nothing
end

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

# Applies `sort_line!` to each line of `a` that runs along dimension `d`.
function sort_along!(sort_line!::F, a::AbstractArray{T,N}, d::Int) where {F,T,N}
    1 <= d <= N || throw(ArgumentError("dimension $d out of range (1:$N)"))
    dims = to_dims(size(a))
    span, stride = dims[d], stride_along(dims, d)
    element_count(dims) == 0 && return a
    line = allocate(T, (span,))
    for block in 0:stride*span:element_count(dims)-1, start in block+1:block+stride
        elements = view(a, start:stride:start+stride*(span-1))
        copy_columns!(elements, sort_line!(copy_columns!(line, elements)))
    end
    return a
end

export partialsort, partialsort!

"`partialsort!(v, k; by, lt, rev)` puts position `k`, or a range, as sorting would, and returns it."
partialsort!(v::AbstractVector, k::Union{Integer,AbstractRange}; lt = isless, by = identity,
             rev = nothing, order = Forward, scratch = nothing) =
    select_by!(comparison(lt, by, rev, order), v, k)
partialsort!(v::AbstractVector, k::Union{Integer,AbstractRange}, order::Ordering) =
    select_by!(comparison(order), v, k)

"`partialsort(v, k; by, lt, rev)` is `sort(v)[k]`."
partialsort(v::AbstractVector, k::Union{Integer,AbstractRange}; keywords...) =
    partialsort!(mutable_copy(v), k; keywords...)

function select_by!(before::F, v::AbstractVector, k::Union{Integer,AbstractRange}) where {F}
    checkbounds(v, k)
    low, high = minmax(Int(first(k)), Int(last(k)))
    shift = index_shift(v)
    sort_by!(before, v, low-shift:high-shift)
    return k isa Integer ? v[k] : view(v, k)
end
