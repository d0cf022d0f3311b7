# Schur's factorization, and the matrix equations that it solves.

export Schur, schur, schur!, sylvester, lyap

"What `schur` gives: `F.Z * F.T * F.Z' == A`. It destructures as `T, Z, values`."
struct Schur{E,S<:AbstractMatrix{E},C<:AbstractVector} <: Factored{E}
    T::S  # upper triangular, but with a 2×2 block for each conjugate pair if it is real
    Z::S
    values::C
end

"The `Schur` factorization of a square matrix."
function schur(a::AbstractMatrix)
    triangle = lapack_copy(schur, squared(a))
    return Schur(triangle, gees!(triangle)...)
end

"Like `schur`, but may overwrite `A`."
schur!(a::AbstractMatrix) = schur(a)

parts(::Schur) = (:T, :Z, :values)
product_of(f::Schur) = f.Z * f.T * f.Z'

Base.size(f::Schur) = size(f.T)
@inline Base.getproperty(f::Schur, name::Symbol) =
    getfield(f, name === :Schur ? :T : name === :vectors ? :Z : name)
Base.show(io::IO, ::PlainText, f::Schur) =
    show_parts(io, f, "T factor" => f.T, "Z factor" => f.Z, "eigenvalues" => f.values)

"The `X` for which `A * X + X * B + C` is zero."
function sylvester(a::AbstractMatrix, b::AbstractMatrix, c::AbstractMatrix)
    T = float(promote_type(eltype(a), eltype(b), eltype(c)))
    p, q = schur(with_eltype(T, a)), schur(with_eltype(T, b))
    return p.Z * trsyl!(p.T, q.T, -(p.Z' * Matrix{T}(c) * q.Z)) * q.Z'
end

"The `X` for which `A * X + X * A' + C` is zero."
lyap(a::AbstractMatrix, c::AbstractMatrix) = sylvester(a, a', c)

sylvester(a::RealOrComplex, b::RealOrComplex, c::RealOrComplex) = -c / (a + b)
lyap(a::RealOrComplex, c::RealOrComplex) = sylvester(a, a', c)
