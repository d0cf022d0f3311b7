# Cholesky's factorization of a positive definite matrix.

export Cholesky, cholesky, cholesky!, isposdef, isposdef!

"What `cholesky` gives: `F.L * F.U == A`, where `F.L == F.U'`. It destructures as `L, U`."
struct Cholesky{T,S<:AbstractMatrix{T}} <: Factored{T}
    factors::S  # one factor, on the side that `uplo` says
    uplo::Char
    info::Int   # the step that failed, -1 for a matrix that is not Hermitian, or 0
end

"""
    cholesky(A; check = true)

The `Cholesky` factorization of a Hermitian matrix. With `check`, it must be positive definite.
"""
function cholesky(a::AbstractMatrix{T}, pivot::NoPivot = NoPivot(); check::Bool = true) where {T}
    a isa Diagonal && return cholesky!(map_stored(root_type(T), a), pivot; check)
    copied = working_copy(root_type(T), a)
    return cholesky!(a isa MirroredMatrix ? mirrored_like(a, copied) : copied, pivot; check)
end

"Like `cholesky`, but overwrites `A`."
function cholesky!(a::AbstractMatrix{T}, ::NoPivot = NoPivot(); check::Bool = true) where {T}
    squared(a)
    data, uplo = a isa MirroredMatrix ? (a.data, a.uplo) : (a, 'U')
    info = !ishermitian(a) ? -1 : is_fortran_array(T, data) ? potrf!(uplo, data) :
           uplo == 'U' ? take_upper_root!(data) : take_upper_root!(Adjoint(data))
    check && info != 0 && throw(PosDefException(info))
    return Cholesky(data, uplo, info)
end

# Gives the column at which it failed, or 0.
function take_upper_root!(a::AbstractMatrix)
    for j in 1:size(a, 2)
        top = first(stored_rows(a, j))
        for i in top:j
            rest = a[i, j]
            for k in top:i-1
                rest -= a[k, i]' * a[k, j]
            end
            i == j && !(real(rest) > 0) && return j
            a[i, j] = i == j ? sqrt(real(rest)) : a[i, i]' \ rest
        end
    end
    return 0
end

"Whether a matrix is Hermitian and positive definite."
isposdef(a::AbstractMatrix) = ishermitian(a) && issuccess(cholesky(a; check = false))
isposdef(x::Number) = isreal(x) && real(x) > 0
isposdef(f::Cholesky) = issuccess(f)

"Like `isposdef`, but overwrites `A`."
isposdef!(a::AbstractMatrix) = issuccess(cholesky!(a; check = false))

parts(::Cholesky) = (:L, :U)
product_of(f::Cholesky) = f.L * f.U

Base.size(f::Cholesky) = size(f.factors)
Base.adjoint(f::Cholesky) = f
Base.propertynames(::Cholesky, private::Bool = false) = (:U, :L, :UL)

@inline function Base.getproperty(f::Cholesky, name::Symbol)
    name === :U && return factor_on(f, UpperTriangular, 'U')
    name === :L && return factor_on(f, LowerTriangular, 'L')
    return name === :UL ? (getfield(f, :uplo) == 'U' ? f.U : f.L) : getfield(f, name)
end

factor_on(f::Cholesky, ::Type{K}, uplo::Char) where {K} =
    f.factors isa Diagonal ? f.factors : K(f.uplo == uplo ? f.factors : copy(f.factors'))

Base.show(io::IO, ::PlainText, f::Cholesky) =
    issuccess(f) ? show_parts(io, f, "$(f.uplo) factor" => f.UL) : show_failure(io, f)

function ldiv!(f::Cholesky{T}, b::AbstractVecOrMat) where {T}
    is_fortran_array(T, f.factors) && is_fortran_array(T, b) && check_rows(f, b) &&
        return potrs!(f.uplo, squared(f.factors), b)
    f.uplo == 'U' && return ldiv!(f.U, ldiv!(f.U', b))
    return ldiv!(f.L', ldiv!(f.L, b))
end

# The mirror makes the inverse exactly Hermitian.
Base.inv(f::Cholesky) =
    f.factors isa Diagonal ? inv(f.L * f.U) : Matrix(Hermitian(dense_inverse(f)))

det(f::Cholesky) = prod(x -> abs2(real(x)), diag(f.factors))
logdet(f::Cholesky) = 2 * sum(x -> log(real(x)), diag(f.factors))
logabsdet(f::Cholesky{T}) where {T} = (logdet(f), one(T))
