# The diagonals and triangles of any matrix. Diagonal `k` lies `k` places right of the main one.

export diag, diagind, diagview, diagm, tr, tril, triu, tril!, triu!
export istril, istriu, isdiag, issymmetric, ishermitian, transpose!, adjoint!

# How many diagonals below and above the main one can hold anything but zeros.
bandwidths(a::AbstractVecOrMat) = (size(a, 1), size(a, 2))

function stored_rows(a::AbstractVecOrMat, j::Int)
    below, above = bandwidths(a)
    return max(j - above, 1):min(j + below, size(a, 1))
end

diagonal_rows(m::Integer, n::Integer, k::Integer) = max(1, 1 - k):min(m, n - k)

"The linear indices of diagonal `k` of a matrix, or of one of size `m` by `n`."
function diagind(m::Integer, n::Integer, k::Integer = 0)
    rows = diagonal_rows(m, n, k)
    return range(first(rows) + (first(rows) + k - 1) * m; step = m + 1, length = length(rows))
end
diagind(a::AbstractMatrix, k::Integer = 0) =
    require_one_based_indexing(a) && diagind(size(a, 1), size(a, 2), k)

"Diagonal `k` of a matrix, as a new vector."
diag(a::AbstractMatrix{T}, k::Integer = 0) where {T} =
    require_one_based_indexing(a) && T[a[i, i+k] for i in diagonal_rows(size(a)..., k)]
diag(::AbstractVector) =
    throw(ArgumentError("use diagm instead of diag to construct a diagonal matrix"))

"A view of diagonal `k` of a matrix."
diagview(a::AbstractMatrix, k::Integer = 0) = view(a, diagind(a, k))

"""
    diagm([m, n,] v)
    diagm([m, n,] k => v, ...)

A matrix with the vector `v` on its main diagonal, or on diagonal `k`, and zeros elsewhere.
"""
function diagm(m::Integer, n::Integer, diagonals::Pair{<:Integer,<:AbstractVector}...)
    result = zeros(promote_type(map(pair -> eltype(pair.second), diagonals)...), m, n)
    for (k, v) in diagonals
        length(v) <= length(diagonal_rows(m, n, k)) || throw(DimensionMismatch(
            "diagonal $k of a $m×$n matrix cannot hold $(length(v)) values"))
        for (position, x) in zip(diagind(m, n, k), v)
            result[position] += x
        end
    end
    return result
end
function diagm(diagonals::Pair{<:Integer,<:AbstractVector}...)
    n = maximum(pair -> length(pair.second) + abs(pair.first), diagonals)
    return diagm(n, n, diagonals...)
end
diagm(v::AbstractVector) = diagm(0 => v)
diagm(m::Integer, n::Integer, v::AbstractVector) = diagm(m, n, 0 => v)

"The trace of a square matrix: the sum of its diagonal."
tr(a::AbstractMatrix) = (checksquare(a); sum(diag(a)))
tr(x::Number) = x

# Zeroes all but the diagonals from `low` to `high`.
function keep_band!(a::AbstractMatrix, low::Integer, high::Integer)
    require_one_based_indexing(a)
    for j in 1:size(a, 2), i in stored_rows(a, j)
        low <= j - i <= high || (a[i, j] = zero(a[i, j]))
    end
    return a
end

"Zeroes what lies below diagonal `k` of a matrix."
triu!(a::AbstractMatrix, k::Integer = 0) = keep_band!(a, k, size(a, 2))

"Zeroes what lies above diagonal `k` of a matrix."
tril!(a::AbstractMatrix, k::Integer = 0) = keep_band!(a, -size(a, 1), k)

"A copy of a matrix, with zeros below diagonal `k`."
triu(a::AbstractMatrix, k::Integer = 0) = triu!(loosened_copy(a), k)

"A copy of a matrix, with zeros above diagonal `k`."
tril(a::AbstractMatrix, k::Integer = 0) = tril!(loosened_copy(a), k)

# A copy in which any element may be set to zero.
loosened_copy(a::AbstractMatrix) = mutable_copy(a)

"Whether a matrix has only zeros outside the diagonals from `low` to `high`."
function isbanded(a::AbstractMatrix, low::Integer, high::Integer)
    require_one_based_indexing(a)
    for j in 1:size(a, 2), i in stored_rows(a, j)
        low <= j - i <= high || iszero(a[i, j]) || return false
    end
    return true
end

"Whether a matrix has only zeros below diagonal `k`."
istriu(a::AbstractMatrix, k::Integer = 0) = isbanded(a, k, size(a, 2))
istriu(::Number) = true

"Whether a matrix has only zeros above diagonal `k`."
istril(a::AbstractMatrix, k::Integer = 0) = isbanded(a, -size(a, 1), k)
istril(::Number) = true

"Whether a matrix has only zeros off its main diagonal."
isdiag(a::AbstractMatrix) = isbanded(a, 0, 0)
isdiag(::Number) = true

function equals_its(flip::F, a::AbstractMatrix) where {F}
    axes(a, 1) == axes(a, 2) || return false
    for j in axes(a, 2), i in (is_one_based(a) ? stored_rows(a, j) : axes(a, 1))
        a[i, j] == flip(a[j, i]) || return false
    end
    return true
end

"Whether a matrix equals its transpose."
issymmetric(a::AbstractMatrix) = equals_its(transpose, a)
issymmetric(x::Number) = x == x

"Whether a matrix equals its adjoint."
ishermitian(a::AbstractMatrix) = equals_its(adjoint, a)
ishermitian(x::Number) = x == conj(x)

"`transpose!(b, a)` stores the transpose of `a` in `b`."
transpose!(b::AbstractVecOrMat, a::AbstractVecOrMat) = store!(b, transpose(a))

"`adjoint!(b, a)` stores the adjoint of `a` in `b`."
adjoint!(b::AbstractVecOrMat, a::AbstractVecOrMat) = store!(b, adjoint(a))

store!(destination::AbstractArray, source::AbstractArray) =
    (check_same_size(destination, source); copyto!(destination, source))

# Fills the lower triangle from the upper one.
function mirror_upper!(flip::F, a::AbstractMatrix) where {F}
    for j in 1:size(a, 2), i in j+1:size(a, 1)
        a[i, j] = flip(a[j, i])
    end
    return a
end
