# Eigenvalues and eigenvectors.

export Eigen, GeneralizedEigen, eigen, eigen!, eigvals, eigvals!, eigvecs, eigmax, eigmin

abstract type Spectrum{T} <: Factored{T} end

"What `eigen(A)` gives: its `values`, and as columns its `vectors`. It destructures as those."
struct Eigen{T,V,S<:AbstractMatrix{T},U<:AbstractVector{V}} <: Spectrum{T}
    values::U
    vectors::S
end

"What `eigen(A, B)` gives: `A * F.vectors == B * F.vectors * Diagonal(F.values)`."
struct GeneralizedEigen{T,V,S<:AbstractMatrix{T},U<:AbstractVector{V}} <: Spectrum{T}
    values::U
    vectors::S
end

parts(::Spectrum) = (:values, :vectors)
product_of(f::Eigen) = f.vectors * Diagonal(f.values) / f.vectors

Base.size(f::Spectrum) = (size(f.vectors, 1), size(f.vectors, 1))
Base.inv(f::Eigen) = f.vectors * inv(Diagonal(f.values)) / f.vectors
Base.show(io::IO, ::PlainText, f::Spectrum) =
    show_parts(io, f, "values" => f.values, "vectors" => f.vectors)

det(f::Eigen) = prod(f.values)
isposdef(f::Spectrum) = all(isposdef, f.values)

# The eigenvalues, and if `job` is 'V' the eigenvectors, in whatever order they are found.
function eigenpairs(job::Char, a::AbstractMatrix)
    copied = lapack_copy(job == 'V' ? eigen : eigvals, squared(a))
    a isa RealHermSymComplexHerm && return syevr!(job, a.uplo, copied)
    isdiag(copied) && return (diag(ishermitian(copied) ? real(copied) : copied), one(copied))
    return ishermitian(copied) ? syevr!(job, 'U', copied) : geev!(job, copied)
end

function eigenpairs(job::Char, a::SymTridiagonal{<:Real})
    diagonals = lapack_copy(eigen, [a.dv [diag(a, 1); zeros(Bool, min(side(a), 1))]])
    return stegr!(job, diagonals[:, 1], diagonals[:, 2])
end

eigenpairs(job::Char, d::Diagonal{T}) where {T} =
    (check_finite(d.diag); (diag(d), Diagonal(ones(float(T), side(d)))))
eigenpairs(job::Char, a::AbstractTriangular) =
    (diag(a), job == 'V' ? triangular_eigenvectors(a) : nothing)

# LAPACK finds the eigenvalues of an upper triangular matrix where they stand. The vectors then make
# a unit triangular matrix.
function triangular_eigenvectors(a::AbstractTriangular)
    is_upper(a) || return reverse(triangular_eigenvectors(UpperTriangular(reverse(Matrix(a)))))
    vectors = geev!('V', lapack_copy(eigen, a))[2]
    return vectors ./ transpose(diag(vectors))
end

function eigenpairs(job::Char, a::AbstractMatrix, b::AbstractMatrix)
    check_same_size(squared(a), b)
    T = promote_type(eltype(a), eltype(b))
    left, right = lapack_copy(eigen, with_eltype(T, a)), lapack_copy(eigen, with_eltype(T, b))
    return ishermitian(left) && isposdef(right) ? sygvd!(job, left, right) : ggev!(job, left, right)
end

default_order(a::AbstractMatrix) = a isa Union{Diagonal,AbstractTriangular} ? nothing : reim

function sorted_pairs(values::AbstractVector, vectors::AbstractMatrix, sortby)
    sortby === nothing && return (values, vectors)
    issorted(values; by = sortby) && return (values, vectors)
    order = sortperm(values; by = sortby)
    return (values[order], vectors[:, order])
end

sorted_values(values::AbstractVector, sortby) =
    sortby === nothing || issorted(values; by = sortby) ? values : sort!(values; by = sortby)

# The positions of the sorted eigenvalues that are asked for.
selection(values::AbstractVector, positions::UnitRange) = positions
selection(values::AbstractVector, low::Real, high::Real) = findall(x -> low < x <= high, values)

"""
    eigen(A, [B]; sortby)
    eigen(A, positions)
    eigen(A, low, high)

The eigenvalues and eigenvectors of a square matrix, sorted by real and then imaginary part. The
other forms choose some of those of a Hermitian matrix.
"""
eigen(a::AbstractMatrix; sortby = default_order(a), permute::Bool = true, scale::Bool = true,
      alg = nothing) = Eigen(sorted_pairs(eigenpairs('V', a)..., sortby)...)
eigen(a::AbstractMatrix, b::AbstractMatrix; sortby = reim) =
    GeneralizedEigen(sorted_pairs(eigenpairs('V', a, b)..., sortby)...)
eigen(x::Number) = Eigen([x], fill(one(x), 1, 1))

function eigen(a::Union{MirroredMatrix,SymTridiagonal}, which::Union{UnitRange,Real}, more::Real...)
    values, vectors = eigen(a)
    chosen = selection(values, which, more...)
    return Eigen(values[chosen], vectors[:, chosen])
end

"The values that `eigen` would give, with less work."
eigvals(a::AbstractMatrix; sortby = default_order(a), permute::Bool = true, scale::Bool = true,
        alg = nothing) = sorted_values(eigenpairs('N', a)[1], sortby)
eigvals(a::AbstractMatrix, b::AbstractMatrix; sortby = reim) =
    sorted_values(eigenpairs('N', a, b)[1], sortby)
eigvals(f::Spectrum) = f.values
eigvals(x::Number) = isreal(x) ? real(x) : x

function eigvals(a::Union{MirroredMatrix,SymTridiagonal}, which::Union{UnitRange,Real},
                 more::Real...)
    values = eigvals(a)
    return values[selection(values, which, more...)]
end

"The vectors that `eigen` would give."
eigvecs(matrices::AbstractMatrix...; options...) = eigen(matrices...; options...).vectors
eigvecs(f::Spectrum) = f.vectors

"Like `eigen`, but may overwrite its arguments."
eigen!(arguments...; options...) = eigen(arguments...; options...)

"Like `eigvals`, but may overwrite its arguments."
eigvals!(arguments...; options...) = eigvals(arguments...; options...)

function real_eigenvalues(a::Union{AbstractMatrix,Number})
    values = eigvals(a)
    return eltype(values) <: Real ? values :
           throw(DomainError(a, "`A` cannot have complex eigenvalues."))
end

"The largest eigenvalue of a matrix whose eigenvalues are real."
eigmax(a::Union{AbstractMatrix,Number}) = maximum(real_eigenvalues(a))

"The smallest eigenvalue of a matrix whose eigenvalues are real."
eigmin(a::Union{AbstractMatrix,Number}) = minimum(real_eigenvalues(a))
