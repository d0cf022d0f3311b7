# Permutations: finding the one that sorts an array, checking one, and applying one.

export sortperm, sortperm!, partialsortperm, partialsortperm!, sortslices

# The order of indices into `a` that goes by the elements there.
function index_ordering(before::Comparison, a::AbstractArray{T}) where {T}
    a isa Vector && keyed(before, T) isa KeyOrdering || return (i, j) -> before(a[i], a[j])
    return key_ordering(before, Span(T <: Integer ? a : map(radix_key, a)))
end

# The linear indices of `a`, in a mutable array with its axes.
own_indices(a::AbstractArray) =
    a isa Vector ? collect(1:length(a)) : with_axes(Array, collect(LinearIndices(a)), axes(a))

"`sortperm(v; by, lt, rev, order, alg)` is the vector of indices `p` for which `v[p]` is sorted."
function sortperm(a::AbstractArray; lt = isless, by = identity, rev = nothing, order = Forward,
                  dims = nothing, alg = nothing, scratch = nothing)
    a isa AbstractVector || dims !== nothing || throw(UndefKeywordError(:dims))
    before, indices = index_ordering(comparison(lt, by, rev, order), a), own_indices(a)
    sort_line!(line) = alg !== nothing && is_own_algorithm(alg) ?
                       sort!(line, alg, Perm(ord(lt, by, rev, order), vec(a))) :
                       sort_by!(before, line)
    a isa AbstractVector && return sort_line!(indices)
    sort_along!(sort_line!, from_one(indices), Int(dims))
    return indices
end

"`sortperm!(p, v; by, lt, rev)` stores `sortperm(v)` in `p`."
function sortperm!(p::AbstractArray{<:Integer}, a::AbstractArray; initialized::Bool = false,
                   keywords...)
    axes(p) == axes(a) || throw(ArgumentError("index array must have the same axes as the source"))
    return copyto!(p, sortperm(a; keywords...))
end

"`partialsortperm(v, k; by, lt, rev)` is `sortperm(v)[k]`."
partialsortperm(v::AbstractVector, k::Union{Integer,AbstractRange}; keywords...) =
    partialsortperm!(similar(Vector{eltype(k)}, axes(v)), v, k; keywords...)

"`partialsortperm!(p, v, k; by, lt, rev)` is like `partialsortperm`, and keeps its indices in `p`."
function partialsortperm!(p::AbstractVector{<:Integer}, v::AbstractVector,
                          k::Union{Integer,AbstractRange}; lt = isless, by = identity,
                          rev = nothing, order = Forward, initialized::Bool = false)
    axes(p) == axes(v) || throw(ArgumentError("index array must have the same axes as the source"))
    before = index_ordering(comparison(lt, by, rev, order), p isa Vector{Int} ? v : view(v, :))
    return select_by!(before, copyto!(p, LinearIndices(v)), k)
end

"`sortslices(a; dims, by, lt, rev)` sorts the rows (`dims = 1`), columns or other slices of `a`."
sortslices(a::AbstractArray; dims::Integer, keywords...) =
    copyto!(similar(a), selectdim(a, dims, sortperm(eachslice(a; dims); keywords...)))

export isperm, invperm, permute!, invpermute!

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
    require_one_based_indexing(p)
    inverse = fill!(similar(p), 0)
    for (i, target) in enumerate(p)
        1 <= target <= length(inverse) && iszero(inverse[target]) ||
            throw(ArgumentError("argument is not a permutation"))
        inverse[target] = i
    end
    return inverse
end

function invperm(p::Tuple)
    inverse = invperm(collect(Int, p))
    return ntuple(i -> inverse[i], Val{nfields(p)}())
end

"`permute!(v, p)` replaces the elements of `v` with `v[p]`."
permute!(v::AbstractVector, p::AbstractVector) = v .= v[p]

"`invpermute!(v, p)` undoes `permute!(v, p)`."
invpermute!(v::AbstractVector, p::AbstractVector) = setindex!(v, copy(v), p)
