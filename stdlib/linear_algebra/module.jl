# The module LinearAlgebra.
#
# Its methods of Base's functions, such as `\` and `inv`, are found without a `using`. The library
# loads a method when a call might fit it, and judges that by declared types, not unions. So
# those methods name an abstract type, and a script with no matrices loads none of them.

export BLAS

const BLAS = Base.BLAS
const BlasFloat = Base.BlasFloat
const BlasReal = Base.BlasReal
const BlasComplex = Base.BlasComplex
const BlasInt = Int

# The type that holds quotients of these types, and sums of those.
function quotient_type(::Type{A}, ::Type{B} = A) where {A,B}
    quotient = oneunit(A) \ oneunit(B)
    return typeof(quotient + quotient)
end

# The same, with square roots too.
root_type(::Type{T}) where {T} = typeof(oneunit(T) / sqrt(abs2(one(T))))

# A new array that an algorithm may overwrite.
working_copy(::Type{T}, a::AbstractArray) where {T} = (require_one_based_indexing(a); Array{T}(a))

# The same, for an algorithm that only LAPACK has.
function lapack_copy(f::Function, a::AbstractMatrix)
    T = promote_type(Float32, root_type(eltype(a)))
    T <: BlasFloat || throw(MethodError(f, (a,)))
    check_finite(a)
    return working_copy(T, a)
end

identity_matrix(::Type{T}, m::Int, n::Int = m) where {T} = Matrix{T}(I, m, n)
