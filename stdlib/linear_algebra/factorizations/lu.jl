# Gaussian elimination.

export LU, lu, lu!

"What `lu` gives: `F.L * F.U == A[F.p, :] == F.P * A`. It destructures as `L, U, p`."
struct LU{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factored{T}
    factors::S  # `U`, and under its diagonal `L`
    ipiv::P     # step `k` exchanged rows `k` and `ipiv[k]`
    info::Int   # the first step whose pivot was zero, negated if rows could not be exchanged; or 0
end

"""
    lu(A, pivot = RowMaximum(); check = true, allowsingular = false)

The `LU` factorization of a matrix. With `check`, a singular matrix is an error.
"""
lu(a::AbstractMatrix{T}, pivot::PivotingStrategy = lupivottype(T); options...) where {T} =
    lu!(working_copy(quotient_type(T), a), pivot; options...)

function lu(a::Union{Tridiagonal{T},SymTridiagonal{T}}, pivot::PivotingStrategy = lupivottype(T);
            options...) where {T}
    copied(k) = Vector{quotient_type(T)}(view(holder(a, 0, k), 1:max(side(a) - abs(k), 0)))
    return lu!(Tridiagonal(copied(-1), copied(0), copied(1)), pivot; options...)
end

"The pivoting that `lu` uses for a type. Numbers that have no `abs` need `RowNonZero()`."
lupivottype(::Type) = RowMaximum()

"Like `lu`, but overwrites `A`."
function lu!(a::AbstractMatrix{T}, pivot::PivotingStrategy = lupivottype(T); check::Bool = true,
             allowsingular::Bool = false) where {T}
    require_one_based_indexing(a)
    by_lapack = pivot isa RowMaximum && is_fortran_array(T, a)
    by_lapack && check && check_finite(a)
    f = by_lapack ? LU(a, getrf!(a)...) : eliminate!(a, pivot)
    check && f.info < 0 && throw(ZeroPivotException(-f.info))
    check && f.info > 0 && !allowsingular && throw(SingularException(f.info))
    return f
end

# Whether `candidate` makes a better pivot than `current`.
is_better(::NoPivot, candidate, current) = false
is_better(::RowNonZero, candidate, current) = iszero(current) && !iszero(candidate)
is_better(::RowMaximum, candidate, current) = abs(candidate) > abs(current)

failure_code(pivot::PivotingStrategy, step::Int) = pivot isa NoPivot ? -step : step

function eliminate!(a::AbstractMatrix, pivot::PivotingStrategy)
    m, n = size(a)
    pivots, info = collect(1:min(m, n)), 0
    for k in 1:min(m, n)
        for i in k+1:m
            is_better(pivot, a[i, k], a[pivots[k], k]) && (pivots[k] = i)
        end
        swap_rows!(a, k, pivots[k])
        if iszero(a[k, k])
            info == 0 && (info = failure_code(pivot, k))
            continue
        end
        scale = inv(a[k, k])
        for i in k+1:m
            a[i, k] *= scale
        end
        for j in k+1:n, i in k+1:m
            a[i, j] -= a[i, k] * a[k, j]
        end
    end
    return LU(a, pivots, info)
end

# An exchange of rows fills in one more diagonal. The multipliers stay where they were made.
function eliminate!(a::Tridiagonal{T,V}, pivot::PivotingStrategy) where {T,V}
    (; dl, d, du), n = a, side(a)
    du2, pivots = fill!(similar(d, max(n - 2, 0)), zero(T)), collect(1:n)
    for k in 1:n-1
        if is_better(pivot, dl[k], d[k])
            pivots[k] = k + 1
            d[k], dl[k], du[k], d[k+1] = dl[k], d[k], d[k+1], du[k]
            k < n - 1 && ((du2[k], du[k+1]) = (du[k+1], zero(T)))
        end
        iszero(d[k]) && continue
        dl[k] /= d[k]
        d[k+1] -= dl[k] * du[k]
        k < n - 1 && (du[k+1] -= dl[k] * du2[k])
    end
    info = failure_code(pivot, something(findfirst(iszero, d), 0))
    return LU(Tridiagonal{T,V}(dl, d, du, du2), pivots, info)
end

# The factors as elimination on a full matrix would have left them.
packed_factors(f::LU) = f.factors
function packed_factors(f::LU{T,<:Tridiagonal}) where {T}
    packed = Matrix(f.factors)
    for k in 1:size(packed, 1)-1
        k > 1 && (packed[k-1, k+1] = f.factors.du2[k-1])
        swap_rows!(view(packed, :, 1:k-1), k, f.ipiv[k])
    end
    return packed
end

parts(::LU) = (:L, :U, :p)
product_of(f::LU) = (f.L * f.U)[invperm(f.p), :]
issuccess(f::LU; allowsingular::Bool = false) = f.info == 0 || allowsingular && f.info > 0

Base.size(f::LU) = size(f.factors)
Base.propertynames(::LU, private::Bool = false) = (:L, :U, :p, :P)

@inline function Base.getproperty(f::LU{T}, name::Symbol) where {T}
    name === :L && return lower_factor(f)
    name === :U && return triu!(packed_factors(f)[1:minimum(size(f)), :])
    name === :p && return row_order(f)
    return name === :P ? permutation_matrix(T, row_order(f)) : getfield(f, name)
end

function lower_factor(f::LU{T}) where {T}
    lower = tril!(packed_factors(f)[:, 1:minimum(size(f))])
    lower[diagind(lower)] .= one(T)
    return lower
end

row_order(f::LU) = exchange_rows!(collect(1:size(f, 1)), f, eachindex(f.ipiv))

function exchange_rows!(b::AbstractVecOrMat, f::LU, steps::AbstractRange)
    for k in steps
        swap_rows!(b, k, Int(f.ipiv[k]))
    end
    return b
end

function Base.show(io::IO, ::PlainText, f::LU)
    f.info < 0 && return show_failure(io, f)
    remark = f.info > 0 ? " (rank-deficient)" : ""
    show_parts(io, f, "L factor" => f.L, "U factor$remark" => f.U)
end

suits_lapack(f::LU{T}, b::AbstractVecOrMat) where {T} =
    is_fortran_array(T, f.factors) && is_fortran_array(T, b)

function ldiv!(f::LU, b::AbstractVecOrMat)
    checksquare(f)
    check_rows(f, b)
    suits_lapack(f, b) && return getrs!('N', f.factors, f.ipiv, b)
    exchange_rows!(b, f, eachindex(f.ipiv))
    return ldiv!(UpperTriangular(f.factors), ldiv!(UnitLowerTriangular(f.factors), b))
end

function ldiv!(adjoint::AdjointFactorization{<:Any,<:LU}, b::AbstractVecOrMat)
    f = adjoint.parent
    checksquare(f)
    check_rows(f, b)
    suits_lapack(f, b) && return getrs!('C', f.factors, f.ipiv, b)
    packed = packed_factors(f)
    ldiv!(UnitLowerTriangular(packed)', ldiv!(UpperTriangular(packed)', b))
    return exchange_rows!(b, f, reverse(eachindex(f.ipiv)))
end

function ldiv!(f::LU{<:Any,<:Tridiagonal}, b::AbstractVecOrMat)
    check_rows(f, b)
    (; dl, d, du, du2), pivots, n = f.factors, f.ipiv, size(f, 1)
    for j in 1:size(b, 2)
        for k in 1:n-1
            pivots[k] == k || ((b[k, j], b[k+1, j]) = (b[k+1, j], b[k, j]))
            b[k+1, j] -= dl[k] * b[k, j]
        end
        for k in n:-1:1
            rest = b[k, j]
            k < n && (rest -= du[k] * b[k+1, j])
            k < n - 1 && (rest -= du2[k] * b[k+2, j])
            b[k, j] = d[k] \ rest
        end
    end
    return b
end

dense_inverse(f::LU{T,Matrix{T}}) where {T<:BlasFloat} = getri!(copy(f.factors), f.ipiv)

is_odd_permutation(f::LU) = isodd(count(k -> f.ipiv[k] != k, eachindex(f.ipiv)))

function det(f::LU{T}) where {T}
    checksquare(f)
    issuccess(f) || return zero(T)
    product = prod(diag(f.factors))
    return is_odd_permutation(f) ? -product : product
end

function logabsdet(f::LU{T}) where {T}
    checksquare(f)
    issuccess(f) || return (log(zero(real(T))), zero(T))
    return log_of_product(diag(f.factors), is_odd_permutation(f) ? -1 : 1)
end
