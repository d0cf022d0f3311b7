# Names that Julia's LinearAlgebra neither exports nor documents, but on which packages rely.

const AdjointAbsVec{T} = Adjoint{T,<:AbstractVector}
const AdjointAbsMat{T} = Adjoint{T,<:AbstractMatrix}
const TransposeAbsVec{T} = Transpose{T,<:AbstractVector}
const TransposeAbsMat{T} = Transpose{T,<:AbstractMatrix}
const AdjOrTransAbsVec{T} = AdjOrTrans{T,<:AbstractVector}
const AdjOrTransAbsMat{T} = AdjOrTrans{T,<:AbstractMatrix}

# Its result has the type of an element of a product of matrices.
matprod(x, y) = x * y + x * y

norm_sqr(x) = x isa Number ? abs2(x) : norm(x)^2
norm1(x) = norm(x, 1)
norm2(x) = norm(x, 2)
normInf(x) = norm(x, Inf)
normMinusInf(x) = norm(x, -Inf)
normp(x, p) = norm(x, p)

# An element on the diagonal, as a `Symmetric` or a `Hermitian` matrix reads it, and its type.
symmetric(x, uplo::Symbol = :U) = x isa AbstractMatrix ? Symmetric(x, uplo) : x
hermitian(x, uplo::Symbol = :U) = x isa AbstractMatrix ? Hermitian(x, uplo) : oftype(x, real(x))
symmetric_type(::Type{T}) where {T} = promote_op(symmetric, T)
hermitian_type(::Type{T}) where {T} = promote_op(hermitian, T)

# The factor of a matrix, and 0 or the row at which it is not positive definite.
function _chol!(a::AbstractMatrix, ::Type{Triangle}) where {Triangle}
    factors = cholesky(Hermitian(a, Triangle <: UpperTriangular ? :U : :L); check = false)
    return (Triangle <: UpperTriangular ? factors.U : factors.L), factors.info
end

const RealOrComplex = Union{Real,Complex}

generic_normInf(x) = float(mapreduce(norm, max, x))

# Copies the triangle `uplo` of a square matrix over the other one.
function copytri!(a::AbstractMatrix, uplo::AbstractChar, conjugate::Bool = false)
    uplo in ('U', 'L') || throw(ArgumentError("uplo argument must be 'U' or 'L', got $uplo"))
    mirrored = conjugate ? adjoint : transpose
    for j in 1:checksquare(a), i in 1:j-1
        uplo == 'U' ? (a[j, i] = mirrored(a[i, j])) : (a[i, j] = mirrored(a[j, i]))
    end
    return a
end
