# The unitary factor of a QR factorization, which is kept as its reflectors. It is square, but
# `Matrix(Q)` has only the columns that `R` has rows for, and a product may leave out the rest too.

"A unitary matrix that is applied without being formed."
abstract type AbstractQ{T} end

struct QRPackedQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: AbstractQ{T}
    factors::S
    τ::C
end

struct QRCompactWYQ{S,M<:AbstractMatrix{S},C<:AbstractMatrix{S}} <: AbstractQ{S}
    factors::M
    T::C
end

struct AdjointQ{T,S<:AbstractQ{T}} <: AbstractQ{T}
    Q::S
end

scales_of(q::QRPackedQ) = q.τ
scales_of(q::QRCompactWYQ) = [q.T[mod1(k, size(q.T, 1)), k] for k in 1:size(q.T, 2)]

side(q::AbstractQ) = q isa AdjointQ ? side(q.Q) : size(q.factors, 1)
thin_width(q::AbstractQ) = q isa AdjointQ ? side(q) : minimum(size(q.factors))

Base.eltype(::Type{<:AbstractQ{T}}) where {T} = T
Base.ndims(::AbstractQ) = 2
Base.size(q::AbstractQ) = (side(q), side(q))
Base.size(q::AbstractQ, d::Integer) = extent(size(q), Int(d))
Base.axes(q::AbstractQ, d::Integer) = OneTo(size(q, d))
Base.lastindex(q::AbstractQ, d::Integer) = size(q, d)
Base.adjoint(q::AbstractQ) = q isa AdjointQ ? q.Q : AdjointQ(q)
Base.transpose(q::AbstractQ{<:Real}) = q'
Base.inv(q::AbstractQ) = q'
Base.show(io::IO, ::PlainText, q::AbstractQ) = print(io, shape_text(size(q)), ' ', typeof(q))

function lmul!(q::AbstractQ{T}, b::AbstractVecOrMat) where {T}
    check_rows(q, b)
    own = q isa AdjointQ ? q.Q : q
    if is_fortran_array(T, own.factors) && is_fortran_array(T, b)
        letter = !(q isa AdjointQ) ? 'N' : T <: Real ? 'T' : 'C'
        return own isa QRPackedQ ? ormqr!(letter, own.factors, own.τ, b) :
                                   gemqrt!(letter, own.factors, own.T, b)
    end
    scales = q isa AdjointQ ? conj(scales_of(own)) : scales_of(own)
    for k in (q isa AdjointQ ? (1:1:length(scales)) : (length(scales):-1:1))
        reflect_columns!(b, 1:size(b, 2), own.factors, k, scales[k])
    end
    return b
end

rmul!(a::AbstractVecOrMat, q::AbstractQ) = store!(a, a * q)

function Base.:*(q::AbstractQ, b::AbstractArray)
    size(b, 1) == thin_width(q) || check_rows(q, b)
    padded = zeros(promote_type(eltype(q), eltype(b)), side(q), later_extents(size(b))...)
    padded[1:size(b, 1), :] = b
    return lmul!(q, padded)
end

Base.:*(a::AbstractArray, q::AbstractQ) = from_adjoint(q' * a')
Base.:*(p::AbstractQ, q::AbstractQ) = p * collect(q)
Base.:*(q::AbstractQ, s::UniformScaling) = collect(q) * s.λ
Base.:*(s::UniformScaling, q::AbstractQ) = s.λ * collect(q)
Base.:*(q::AbstractQ, x::Number) = collect(q) * x
Base.:*(x::Number, q::AbstractQ) = x * collect(q)
Base.:\(q::AbstractQ, b::AbstractArray) = q' * b
Base.:/(a::AbstractArray, q::AbstractQ) = a * q'

Base.collect(q::AbstractQ{T}) where {T} = lmul!(q, identity_matrix(T, side(q)))
Base.Array(q::AbstractQ{T}) where {T} = lmul!(q, identity_matrix(T, side(q), thin_width(q)))
(::Type{Array{T,2} where T})(q::AbstractQ) = Array(q)
Base.Array{T,2}(q::AbstractQ) where {T} = Matrix{T}(Array(q))

Base.getindex(q::AbstractQ{T}, rows, columns) where {T} =
    lmul!(q, I(side(q))[:, columns] .* one(T))[rows, (columns isa Integer ? () : (:,))...]

Base.:(==)(q::AbstractQ, a::AbstractMatrix) = collect(q) == a
Base.isapprox(q::AbstractQ, a::AbstractMatrix; options...) = isapprox(collect(q), a; options...)
Base.isapprox(a::AbstractMatrix, q::AbstractQ; options...) = isapprox(a, collect(q); options...)
Base.isapprox(p::AbstractQ, q::AbstractQ; options...) = isapprox(p, collect(q); options...)

# A reflector whose scale is zero is the identity.
det(q::AbstractQ{T}) where {T} = q isa AdjointQ ? conj(det(q.Q)) :
    prod(τ -> iszero(τ) ? one(T) : -sign(τ)^2, scales_of(q); init = one(T))
