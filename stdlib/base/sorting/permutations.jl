# Permutations: finding the one that sorts an array, checking one, and applying one.

export sortperm, sortperm!, partialsortperm, sortslices

# The order of indices into `a` that goes by the elements there.
function index_ordering(before::Ordering, a::AbstractArray{T}) where {T}
    a isa Vector && keyed(before, T) isa KeyOrdering || return (i, j) -> before(a[i], a[j])
    return key_ordering(before, Span(T <: Integer ? a : map(radix_key, a)))
end

"`sortperm(v; by, lt, rev)` is the vector of indices `p` for which `v[p]` is sorted."
function sortperm(a::AbstractArray; lt = isless, by = identity, rev = nothing, order = Forward,
                  dims = nothing)
    before = index_ordering(Ordering(lt, by, rev, order), a)
    a isa AbstractVector && return sort_by!(before, collect(1:Int(length(a))))
    dims === nothing && throw(UndefKeywordError(:dims))
    return sort_along!(before, collect(LinearIndices(a)), Int(dims))
end

"`sortperm!(p, v; by, lt, rev)` stores `sortperm(v)` in `p`."
function sortperm!(p::AbstractArray{<:Integer}, a::AbstractArray; keywords...)
    size(p) == size(a) || throw(ArgumentError("index array must have the same size as the source"))
    return copyto!(p, sortperm(a; keywords...))
end

"`partialsortperm(v, k; by, lt, rev)` is `sortperm(v)[k]`."
function partialsortperm(v::AbstractVector, k::Union{Integer,AbstractRange}; lt = isless,
                         by = identity, rev = nothing, order = Forward)
    before = index_ordering(Ordering(lt, by, rev, order), v)
    return select_by!(before, collect(1:Int(length(v))), k)
end

"`sortslices(a; dims, by, lt, rev)` sorts the rows (`dims = 1`), columns or other slices of `a`."
sortslices(a::AbstractArray; dims::Integer, keywords...) =
    copy(selectdim(a, dims, sortperm(eachslice(a; dims); keywords...)))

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

"`permute!(v, p)` replaces the elements of `v` with `v[p]`."
permute!(v::AbstractVector, p::AbstractVector) = v .= v[p]

"`invpermute!(v, p)` undoes `permute!(v, p)`."
invpermute!(v::AbstractVector, p::AbstractVector) = setindex!(v, copy(v), p)
