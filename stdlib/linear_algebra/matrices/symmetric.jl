# Symmetric and Hermitian matrices, each a view that mirrors one triangle of a square matrix.

export Symmetric, Hermitian, hermitianpart, hermitianpart!

abstract type MirroredMatrix{T} <: StructuredMatrix{T} end

"`Symmetric(A, uplo = :U)` is the symmetric matrix that has the upper or lower triangle of `A`."
struct Symmetric{T,S<:AbstractMatrix{T}} <: MirroredMatrix{T}
    data::S
    uplo::Char
end

"`Hermitian(A, uplo = :U)` is the Hermitian matrix that has the upper or lower triangle of `A`."
struct Hermitian{T,S<:AbstractMatrix{T}} <: MirroredMatrix{T}
    data::S
    uplo::Char
end

const HermOrSym{T,S} = Union{Hermitian{T,S},Symmetric{T,S}}
const RealHermSymComplexHerm{T<:Real,S} =
    Union{Hermitian{T,S},Symmetric{T,S},Hermitian{Complex{T},S}}

Symmetric(a::AbstractMatrix{T}, uplo::Symbol = :U) where {T} =
    Symmetric{T,typeof(a)}(squared(a), side_letter(uplo))
Hermitian(a::AbstractMatrix{T}, uplo::Symbol = :U) where {T} =
    Hermitian{T,typeof(a)}(squared(a), side_letter(uplo))
Symmetric(a::Symmetric) = a
Hermitian(a::Hermitian) = a

"The Hermitian matrix nearest to a square one: `(A + A') / 2`."
hermitianpart(a::AbstractMatrix, uplo::Symbol = :U) = Hermitian((squared(a) + a') / 2, uplo)

"Like `hermitianpart`, but overwrites `A`."
hermitianpart!(a::AbstractMatrix, uplo::Symbol = :U) =
    Hermitian(store!(a, Matrix(hermitianpart(a))), uplo)

side(a::MirroredMatrix) = size(a.data, 1)
form(a::Symmetric) = Form{Symmetric}(a.uplo)
form(a::Hermitian) = Form{Hermitian}(a.uplo)
form_with(a::Hermitian, x::Number) = x isa Real ? form(a) : Form{Matrix}()

tabulate(f::F, like::Form{K}, n::Int) where {F,K<:MirroredMatrix} =
    K(tabulate(f, Form{Matrix}(), n), Symbol(like.uplo))

@propagate_inbounds function Base.getindex(a::MirroredMatrix{T}, i::Int, j::Int) where {T}
    i == j && return a isa Hermitian && T <: Number ? convert(T, real(a.data[i, i])) : a.data[i, i]
    (i < j) == (a.uplo == 'U') && return a.data[i, j]
    return a isa Hermitian ? adjoint(a.data[j, i]) : transpose(a.data[j, i])
end

function Base.setindex!(a::MirroredMatrix, x, i::Int, j::Int)
    i == j || throw(ArgumentError("Cannot set a non-diagonal index in a " *
                                  (a isa Hermitian ? "Hermitian" : "symmetric") * " matrix"))
    a isa Hermitian && !isreal(x) &&
        throw(ArgumentError("Cannot set a diagonal entry in a Hermitian matrix to a nonreal value"))
    a.data[i, i] = x
    return a
end

function Base.copyto!(destination::MirroredMatrix, source::MirroredMatrix)
    typeof(form(destination)) === typeof(form(source)) || isreal(source) ||
        throw(ArgumentError("the matrices have different symmetries"))
    store!(destination.data, Matrix(source))
    return destination
end

Base.parent(a::MirroredMatrix) = a.data
Base.transpose(a::MirroredMatrix) = a isa Symmetric || eltype(a) <: Real ? a : Transpose(a)
Base.adjoint(a::MirroredMatrix) = a isa RealHermSymComplexHerm ? a : Adjoint(a)

issymmetric(a::MirroredMatrix) = a isa Symmetric || isreal(a)
ishermitian(a::MirroredMatrix) = a isa Hermitian || isreal(a)

# `result`, which is known to have the symmetry of `a`, as the same kind of matrix.
mirrored_like(a::MirroredMatrix, result::AbstractMatrix) =
    (a isa Hermitian ? Hermitian : Symmetric)(result, Symbol(a.uplo))

inverse(a::MirroredMatrix) = mirrored_like(a, inv(Matrix(a)))
det(a::MirroredMatrix) = a isa Hermitian ? real(det(Matrix(a))) : det(Matrix(a))
tr(a::Hermitian) = real(sum(diag(a)))
