# Division by a matrix, inverses and determinants. Each first looks for a structure that saves work.

export ldiv!, rdiv!, det, logdet, logabsdet, factorize

"""
    factorize(A)

A form of `A` that solves systems quickly: a diagonal or triangular matrix, or a factorization.
"""
function factorize(a::AbstractMatrix)
    size(a, 1) == size(a, 2) && !istril(a) && ishermitian(a) || return with_solver(identity, a)
    attempt = cholesky(a; check = false)
    return issuccess(attempt) ? attempt : with_solver(identity, a)
end

# Calls `f` with the cheapest thing that `ldiv!` can use for `a`.
function with_solver(f::F, a::AbstractMatrix) where {F}
    size(a, 1) == size(a, 2) || return f(qr(a, ColumnNorm()))
    istril(a) && return istriu(a) ? f(Diagonal(a)) : f(LowerTriangular(a))
    return istriu(a) ? f(UpperTriangular(a)) : f(lu(a))
end

Base.:\(a::AbstractMatrix, b::AbstractArray) =
    b isa AbstractVecOrMat ? left_quotient(a, b) : throw(MethodError(\, (a, b)))
Base.:\(v::AbstractVector, b::AbstractArray) = pinv(v) * b
Base.:/(b::AbstractArray, a::AbstractArray) = from_adjoint(adjoint(a) \ adjoint(b))
Base.:/(x::Number, v::AbstractVector) = x * pinv(v)

from_adjoint(x) = x isa Matrix ? copy(adjoint(x)) : adjoint(x)

function left_quotient(a::AbstractMatrix, b::AbstractVecOrMat)
    check_rows(a, b)
    return with_solver(solver -> solve(solver, b), a)
end

# A package's `lu` may give a type of its own, which knows only how to divide.
solve(solver, b::AbstractVecOrMat) = solver \ b
solve(solver::Union{Factorization,AbstractMatrix}, b::AbstractVecOrMat) =
    ldiv!(solver, working_copy(quotient_type(eltype(solver), eltype(b)), b))

"""
    ldiv!([X,] A, B)

Overwrites `B`, or else `X`, with `A \\ B`. `A` is a factorization, a number, or a matrix that is
diagonal, bidiagonal, tridiagonal or triangular.
"""
ldiv!(x::Number, b::AbstractArray) = (b .= x .\ b)
ldiv!(x::AbstractVecOrMat, a, b::AbstractVecOrMat) =
    size(x) == size(b) && !(a isa AbstractMatrix) ? ldiv!(a, store!(x, b)) : store!(x, a \ b)

"`rdiv!(A, B)` overwrites `A` with `A / B`."
rdiv!(a::AbstractArray, x::Number) = (a ./= x)
rdiv!(a::AbstractArray, b) = store!(a, a / b)

Base.inv(a::AbstractMatrix) = (checksquare(a); inverse(a))

inverse(a::AbstractMatrix) = with_solver(dense_inverse, a)

dense_inverse(solver) =
    ldiv!(solver, identity_matrix(quotient_type(eltype(solver)), size(solver, 1)))

"The determinant of a square matrix, or of a factorization."
function det(a::AbstractMatrix{T}) where {T}
    checksquare(a)
    T === BigInt && return fraction_free_det!(BigInt[a;;])
    (istriu(a) || istril(a)) && return prod(Vector{quotient_type(T)}(diag(a)))
    return det(lu(a; check = false))
end
det(x::Number) = x

# Bareiss's elimination, whose divisions are all exact.
function fraction_free_det!(a::Matrix{T}) where {T}
    n, sign, previous = size(a, 1), 1, one(T)
    for k in 1:n
        row = findnext(!iszero, view(a, :, k), k)
        row === nothing && return zero(T)
        row == k || (swap_rows!(a, k, row); sign = -sign)
        for j in k+1:n, i in k+1:n
            a[i, j] = div(a[i, j] * a[k, k] - a[i, k] * a[k, j], previous)
        end
        previous = a[k, k]
    end
    return sign * previous
end

"`(log(abs(det(A))), sign(det(A)))`, found so that nothing overflows."
logabsdet(a::AbstractMatrix) = logabsdet(lu(a; check = false))
logabsdet(x::Number) = (log(abs(x)), sign(x))

function log_of_product(factors::AbstractVector, sign)
    return (sum(log.(abs.(factors))), sign * prod(Base.sign.(factors)))
end

"`log(det(A))`, found so that nothing overflows."
function logdet(a)
    size, sign = logabsdet(a)
    return size + log(sign)
end
