# QR factorizations, by Householder's reflections, and least squares.
#
# `factors` holds `R`, and under its diagonal the reflectors: number `k` is `I - τ[k] * v * v'`,
# where `v` is 1 in row `k` and then goes on as column `k` does.

export QR, QRPivoted, qr, qr!

abstract type QRFactorization{T} <: Factored{T} end

"What `qr` gives: `F.Q * F.R == A`. It destructures as `Q, R`."
struct QR{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: QRFactorization{T}
    factors::S
    τ::C
end

"A `QR` of machine floats, whose reflectors LAPACK applies a block at a time."
struct QRCompactWY{S,M<:AbstractMatrix{S},C<:AbstractMatrix{S}} <: QRFactorization{S}
    factors::M
    T::C
end

"What `qr(A, ColumnNorm())` gives: `F.Q * F.R == A[:, F.p]`. It destructures as `Q, R, p`."
struct QRPivoted{T,S<:AbstractMatrix{T},C<:AbstractVector{T},P<:AbstractVector{<:Integer}} <:
       QRFactorization{T}
    factors::S
    τ::C
    jpvt::P
end

"`qr(A, pivot = NoPivot())` factors a matrix into a unitary and an upper triangular one."
qr(a::AbstractVecOrMat{T}, pivot::PivotingStrategy = NoPivot()) where {T} =
    qr!(reshape(working_copy(root_type(T), a), size(a, 1), size(a, 2)), pivot)

"Like `qr`, but overwrites `A`."
qr!(a::AbstractMatrix{T}, pivot::NoPivot = NoPivot()) where {T} =
    is_fortran_array(T, a) ? QRCompactWY(a, geqrt!(a)) : QR(a, triangulate!(a, pivot)[1])
qr!(a::AbstractMatrix{T}, pivot::ColumnNorm) where {T} =
    QRPivoted(a, (is_fortran_array(T, a) ? geqp3!(a) : triangulate!(a, pivot))...)

# Gives the reflectors' scales, and the order of the columns.
function triangulate!(a::AbstractMatrix{T}, pivot::PivotingStrategy) where {T}
    require_one_based_indexing(a)
    m, n = size(a)
    scales, order = zeros(T, min(m, n)), collect(1:n)
    for k in 1:min(m, n)
        if pivot isa ColumnNorm
            longest = argmax(j -> norm(view(a, k:m, j)), k:n)
            swap_rows!(transpose(a), k, longest)
            swap_rows!(order, k, longest)
        end
        scales[k] = make_reflector!(a, k)
        iszero(scales[k]) || reflect_columns!(a, k+1:n, a, k, conj(scales[k]))
    end
    return (scales, order)
end

# Turns column `k` into the reflector that clears it under the diagonal, and gives its scale.
function make_reflector!(a::AbstractMatrix{T}, k::Int) where {T}
    m = size(a, 1)
    length = norm(view(a, k:m, k))
    (iszero(length) || k == m && T <: Real) && return zero(T)
    signed_length = copysign(length, real(a[k, k]))
    head = a[k, k] + signed_length
    a[k, k] = -signed_length
    view(a, k+1:m, k) ./= head
    return head / signed_length
end

# Applies reflector `k` to some columns of `b`.
function reflect_columns!(b::AbstractVecOrMat, columns::UnitRange{Int}, factors, k::Int, scale)
    for j in columns
        along = b[k, j]
        for i in k+1:size(b, 1)
            along += conj(factors[i, k]) * b[i, j]
        end
        along *= scale
        b[k, j] -= along
        for i in k+1:size(b, 1)
            b[i, j] -= factors[i, k] * along
        end
    end
    return b
end

parts(f::QRFactorization) = f isa QRPivoted ? (:Q, :R, :p) : (:Q, :R)
product_of(f::QRFactorization) = f isa QRPivoted ? (f.Q * f.R)[:, invperm(f.p)] : f.Q * f.R

Base.size(f::QRFactorization) = size(f.factors)
Base.propertynames(f::QRFactorization, private::Bool = false) =
    f isa QRPivoted ? (:R, :Q, :p, :P) : (:R, :Q)

@inline function Base.getproperty(f::QRFactorization{T}, name::Symbol) where {T}
    factors = getfield(f, :factors)
    name === :Q && return (f isa QRCompactWY ? QRCompactWYQ : QRPackedQ)(factors, getfield(f, 2))
    name === :R && return triu!(factors[1:minimum(size(factors)), :])
    name === :p && return getfield(f, :jpvt)
    return name === :P ? permutation_matrix(T, invperm(getfield(f, :jpvt))) : getfield(f, name)
end

function Base.show(io::IO, ::PlainText, f::QRFactorization)
    pivoting = f isa QRPivoted ? ("permutation" => f.p,) : ()
    show_parts(io, f, "Q factor" => f.Q, "R factor" => f.R, pivoting...)
end

function rank(f::QRPivoted{T}; atol::Real = 0,
              rtol::Real = atol > 0 ? 0 : minimum(size(f)) * eps(real(T))) where {T}
    sizes = abs.(diag(f.factors))
    return isempty(sizes) ? 0 : count(>(max(atol, rtol * sizes[1])), sizes)
end

# Of the solutions with the least residual, the one with the least norm.
function solve(f::QRFactorization, b::AbstractVecOrMat)
    n, r = size(f, 2), f isa QRPivoted ? rank(f) : minimum(size(f))
    rotated = lmul!(f.Q', working_copy(quotient_type(eltype(f), eltype(b)), b))
    top = some_rows(rotated, 1:r)
    if r == n
        x = ldiv!(UpperTriangular(view(f.factors, 1:n, 1:n)), top)
    else
        wide = qr(f.R[1:r, :]')
        x = wide.Q * ldiv!(UpperTriangular(wide.R)', top)
    end
    return f isa QRPivoted ? some_rows(x, invperm(f.p)) : x
end

some_rows(b::AbstractVecOrMat, rows::AbstractVector) = b isa AbstractVector ? b[rows] : b[rows, :]

# `b` has as many rows as the longer side of the matrix, and the solution replaces the first ones.
function ldiv!(f::Union{QRFactorization,SVD}, b::AbstractVecOrMat)
    m, n = size(f)
    size(b, 1) == max(m, n) || throw(DimensionMismatch("B needs $(max(m, n)) rows"))
    b[1:n, :] = solve(f, some_rows(b, 1:m))
    return b
end

det(f::QRFactorization) = det(Matrix(f))
