# The types of lazy transposes. Their methods are in base/arrays/transpose.jl.

export Adjoint, Transpose

"The lazy conjugate transpose of a vector or matrix, which `a'` gives."
struct Adjoint{T,P} <: AbstractArray{T,2}
    parent::P
end

"The lazy transpose of a vector or matrix, which `transpose(a)` gives."
struct Transpose{T,P} <: AbstractArray{T,2}
    parent::P
end

Adjoint(a::AbstractVecOrMat{T}) where {T} = Adjoint{flipped_eltype(adjoint, T),typeof(a)}(a)
Transpose(a::AbstractVecOrMat{T}) where {T} = Transpose{flipped_eltype(transpose, T),typeof(a)}(a)

const AdjOrTrans{T,P} = Union{Adjoint{T,P},Transpose{T,P}}
