# Cholesky's factorization of a semidefinite matrix, and of one that changes by a matrix of rank 1.

export CholeskyPivoted, lowrankupdate, lowrankupdate!, lowrankdowndate, lowrankdowndate!

"What `cholesky(A, RowMaximum())` gives: `F.L * F.U == A[F.p, F.p]`, as far as `rank(F)` goes."
struct CholeskyPivoted{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factored{T}
    factors::S
    uplo::Char
    piv::P
    rank::Int
    tol::Real
    info::Int  # 1 if the rank is not full, -1 for a matrix that is not Hermitian, or 0
end

"With `RowMaximum()`, each step takes the largest pivot, until none is above `tol`."
function cholesky(a::AbstractMatrix{T}, ::RowMaximum; tol::Real = 0.0,
                  check::Bool = true) where {T}
    factors, order = working_copy(root_type(T), squared(a)), collect(1:size(a, 1))
    least = tol < 0 ? length(order) * eps(real(root_type(T))) * maximum(real, diag(a)) : tol
    found = ishermitian(a) ? take_pivoted_root!(factors, order, least) : -1
    check && found < 0 && throw(PosDefException(-1))
    check && found < length(order) && throw(RankDeficientException(found))
    return CholeskyPivoted(factors, 'U', order, max(found, 0), tol,
                           found < 0 ? -1 : Int(found < length(order)))
end

cholesky!(a::AbstractMatrix, pivot::RowMaximum; options...) = cholesky(a, pivot; options...)

# Gives the rank.
function take_pivoted_root!(a::Matrix, order::Vector{Int}, least::Real)
    n = length(order)
    for k in 1:n
        largest = argmax(i -> real(a[i, i]), k:n)
        real(a[largest, largest]) > least || return k - 1
        foreach(x -> swap_rows!(x, k, largest), (a, transpose(a), order))
        a[k, k] = sqrt(real(a[k, k]))
        view(a, k, k+1:n) ./= a[k, k]
        for j in k+1:n, i in k+1:n
            a[i, j] -= a[k, i]' * a[k, j]
        end
    end
    return n
end

parts(::CholeskyPivoted) = (:L, :U)
rank(f::CholeskyPivoted) = f.rank
isposdef(f::CholeskyPivoted) = issuccess(f)
unpivoted(f::CholeskyPivoted) = Cholesky(f.factors, f.uplo, f.info)
det(f::CholeskyPivoted{T}) where {T} = issuccess(f) ? det(unpivoted(f)) : zero(real(T))
logdet(f::CholeskyPivoted{T}) where {T} = issuccess(f) ? logdet(unpivoted(f)) : log(zero(real(T)))

function product_of(f::CholeskyPivoted)
    root = f.U[1:f.rank, invperm(f.p)]
    return root' * root
end

function ldiv!(f::CholeskyPivoted, b::AbstractVecOrMat)
    b[f.p, :] = ldiv!(unpivoted(f), b[f.p, :])
    return b
end

Base.size(f::CholeskyPivoted) = size(f.factors)
Base.adjoint(f::CholeskyPivoted) = f
Base.propertynames(::CholeskyPivoted, private::Bool = false) = (:U, :L, :p, :P)

@inline function Base.getproperty(f::CholeskyPivoted{T}, name::Symbol) where {T}
    name in (:U, :L) && return getproperty(Cholesky(getfield(f, 1), getfield(f, 2), 0), name)
    name === :p && return getfield(f, :piv)
    return name === :P ? permutation_matrix(T, invperm(getfield(f, :piv))) : getfield(f, name)
end

Base.show(io::IO, ::PlainText, f::CholeskyPivoted) =
    show_parts(io, f, "U factor with rank $(f.rank)" => f.U, "permutation" => f.p)

"From the factorization of `A`, that of `A + v * v'`, in quadratic time."
lowrankupdate(f::Cholesky, v::AbstractVector) = lowrankupdate!(copy(f), working_copy(eltype(f), v))

"From the factorization of `A`, that of `A - v * v'`, in quadratic time."
lowrankdowndate(f::Cholesky, v::AbstractVector) =
    lowrankdowndate!(copy(f), working_copy(eltype(f), v))

"Like `lowrankupdate`, but overwrites both arguments."
lowrankupdate!(f::Cholesky, v::AbstractVector) = add_outer_product!(f, v, 1)

"Like `lowrankdowndate`, but overwrites both arguments."
lowrankdowndate!(f::Cholesky, v::AbstractVector) = add_outer_product!(f, v, -1)

# Rotates `v` into each column of the lower factor in turn; hyperbolically, if `sign` is -1.
function add_outer_product!(f::Cholesky, v::AbstractVector, sign::Int)
    check_rows(f, v)
    lower = f.uplo == 'L' ? f.factors : Adjoint(f.factors)
    for k in eachindex(v)
        old = real(lower[k, k])
        square = old^2 + sign * abs2(v[k])
        square > 0 || throw(PosDefException(k))
        lower[k, k] = sqrt(square)
        c, s = sqrt(square) / old, v[k] / old
        for i in k+1:length(v)
            lower[i, k] = (lower[i, k] + sign * s' * v[i]) / c
            v[i] = c * v[i] - s * lower[i, k]
        end
    end
    return f
end
