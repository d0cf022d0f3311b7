# The errors of linear algebra, and the checks that throw them.

export SingularException, ZeroPivotException, PosDefException, RankDeficientException
export LAPACKException

"A matrix has no inverse. `info` is the position of a zero on the diagonal of its factor."
struct SingularException <: Exception
    info::Int
end

"A factorization that exchanges no rows met a zero at position `info` of the diagonal."
struct ZeroPivotException <: Exception
    info::Int
end

"A matrix is not positive definite; if `info` is -1, it is not even Hermitian."
struct PosDefException <: Exception
    info::Int
end

"A matrix has too low a rank for a factorization."
struct RankDeficientException <: Exception
    info::Int
end

"A routine of LAPACK failed, with the code `info`."
struct LAPACKException <: Exception
    info::Int
end

Base.showerror(io::IO, ::ZeroPivotException) =
    print(io, "ZeroPivotException: factorization encountered one or more zero pivots. ",
          "Consider switching to a pivoted LU factorization.")
Base.showerror(io::IO, e::PosDefException) =
    print(io, "PosDefException: matrix is not ", e.info == -1 ? "Hermitian" : "positive definite",
          "; Factorization failed.")

"The side of a square matrix, or the sides of several. Throws if one is not square."
checksquare(a) = size(a, 1) == size(a, 2) ? size(a, 1) :
    throw(DimensionMismatch("matrix is not square: dimensions are $(size(a))"))
checksquare(a, b, more...) = [checksquare(x) for x in (a, b, more...)]

check_finite(a::AbstractArray) =
    all(isfinite, a) || throw(ArgumentError("matrix contains Infs or NaNs"))

check_rows(a, b::AbstractVecOrMat) = require_one_based_indexing(b) && size(a, 1) == size(b, 1) ||
    throw(DimensionMismatch("arguments must have the same number of rows"))
