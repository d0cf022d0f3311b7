# The singular value decomposition, and what it tells of a matrix.

export SVD, svd, svd!, svdvals, svdvals!, rank, pinv, nullspace, cond

"What `svd` gives: `F.U * Diagonal(F.S) * F.Vt == A`. It destructures as `U, S, V`."
struct SVD{T,R,M<:AbstractArray{T},C<:AbstractVector{R}} <: Factored{T}
    U::M
    S::C
    Vt::M
end

"`svd(A; full = false)` is the `SVD` of a matrix. With `full`, both `U` and `V` are square."
svd(a::AbstractVecOrMat; full::Bool = false, alg = nothing) =
    SVD(gesdd!(full ? 'A' : 'S', lapack_copy(svd, as_matrix(a)))...)

"The singular values of a matrix, from the largest down."
svdvals(a::AbstractVecOrMat) = gesdd!('N', lapack_copy(svdvals, as_matrix(a)))[2]
svdvals(d::Diagonal{<:Number}) = sort!(abs.(d.diag); rev = true)
svdvals(x::Number) = abs(x)
svdvals(f::SVD) = f.S

"Like `svd`, but may overwrite `A`."
svd!(a::AbstractVecOrMat; options...) = svd(a; options...)

"Like `svdvals`, but may overwrite `A`."
svdvals!(a::AbstractVecOrMat) = svdvals(a)

as_matrix(a::AbstractVecOrMat) = a isa AbstractVector ? reshape(a, length(a), 1) : a

parts(::SVD) = (:U, :S, :V)
product_of(f::SVD) = f.U[:, 1:length(f.S)] * (f.S .* f.Vt[1:length(f.S), :])

Base.size(f::SVD) = (size(f.U, 1), size(f.Vt, 2))
Base.propertynames(::SVD, private::Bool = false) = (:U, :S, :V, :Vt)
@inline Base.getproperty(f::SVD, name::Symbol) = name === :V ? getfield(f, :Vt)' : getfield(f, name)
Base.show(io::IO, ::PlainText, f::SVD) =
    show_parts(io, f, "U factor" => f.U, "singular values" => f.S, "Vt factor" => f.Vt)

# How many singular values, of a matrix with these `dims`, are more than rounding errors.
function count_significant(values::AbstractVector{T}, dims::Dims; atol::Real = 0,
                           rtol::Real = atol > 0 ? 0 : minimum(dims) * eps(float(T))) where {T}
    return isempty(values) ? 0 : count(>(max(atol, rtol * values[1])), values)
end

function solve(f::SVD, b::AbstractVecOrMat)
    kept = 1:count_significant(f.S, (1,))
    return f.Vt[kept, :]' * (f.S[kept] .\ (f.U[:, kept]' * b))
end

"`rank(A; atol, rtol)` counts the singular values above `atol`, and `rtol` times the largest."
rank(a::AbstractMatrix; options...) = count_significant(svdvals(a), size(a); options...)
rank(f::SVD; options...) = count_significant(f.S, size(f); options...)
rank(x::Union{Number,AbstractVector}) = iszero(x) ? 0 : 1

"`pinv(A; atol, rtol)` is the pseudoinverse of Moore and Penrose. The tolerances are `rank`'s."
function pinv(a::AbstractMatrix; options...)
    f = svd(a)
    kept = 1:rank(f; options...)
    return f.Vt[kept, :]' * (f.S[kept] .\ f.U[:, kept]')
end
pinv(a::AbstractMatrix, rtol::Real) = pinv(a; rtol)
pinv(d::Diagonal) = map_stored(pinv, d)
pinv(x::Number) = isfinite(inv(x)) ? inv(x) : zero(inv(x))
pinv(row::RowVector) = flip_of(row)(pinv(row.parent))

function pinv(v::AbstractVector)
    squares = sum(abs2, v)
    scaled = v / (iszero(squares) ? one(squares) : squares)
    return eltype(v) <: Real ? transpose(scaled) : adjoint(scaled)
end

"`nullspace(A; atol, rtol)` has as its columns an orthonormal basis of what `A` maps to zero."
function nullspace(a::AbstractVecOrMat; options...)
    f = svd(a; full = true)
    return copy(f.Vt[rank(f; options...)+1:end, :]')
end
nullspace(a::AbstractVecOrMat, rtol::Real) = nullspace(a; rtol)

"The condition number of a matrix, in the operator norm `p`, which is 1, 2 or `Inf`."
function cond(a::AbstractMatrix, p::Real = 2)
    if p == 2
        values = float(svdvals(a))
        isempty(values) && return zero(eltype(values))
        return iszero(values[1]) ? oftype(values[1], Inf) : values[1] / values[end]
    end
    size = opnorm(squared(a), p)
    f = lu(a; check = false)
    return issuccess(f) ? size * opnorm(inv(f), p) : oftype(size, Inf)
end
cond(x::Number, p::Real = 2) = iszero(x) ? Inf : 1.0
