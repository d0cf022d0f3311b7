# The module LinearAlgebra.BLAS: the routines that programs call by name. A letter says how a matrix
# takes part: 'N' as it is, 'T' transposed, and 'C' as its adjoint.

export gemm!, gemm, gemv!, gemv, ger!, syrk!, herk!, scal!, nrm2, asum, iamax, dotc, dotu

const BlasFloat = Base.BlasFloat
const BlasReal = Base.BlasReal
const BlasComplex = Base.BlasComplex
const BlasInt = Int

"How many threads OpenBLAS uses."
get_num_threads() = Int(ccall(blas_routine(:openblas_get_num_threads), Int32, ()))

"Asks OpenBLAS to use `n` threads. Its serial build stays with one."
set_num_threads(n::Integer) = ccall(blas_routine(:openblas_set_num_threads), Nothing, (Int32,), n)

function check_layout(a::AbstractVecOrMat)
    a isa Array || require_one_based_indexing(a) && has_fortran_strides(a) ||
        throw(ArgumentError("the columns of a matrix must be contiguous, and in order"))
    return nothing
end

function size_as(letter::Char, a::AbstractVecOrMat)
    letter in ('N', 'T', 'C') || throw(ArgumentError("expected 'N', 'T' or 'C', got '$letter'"))
    check_layout(a)
    return letter === 'N' ? (size(a, 1), size(a, 2)) : (size(a, 2), size(a, 1))
end

"`gemm!(tA, tB, α, A, B, β, C)` makes `C` equal `α * A * B + β * C`."
function gemm!(ta::Char, tb::Char, α::Number, a::AbstractVecOrMat{T}, b::AbstractVecOrMat{T},
               β::Number, c::AbstractVecOrMat{T}) where {T<:BlasFloat}
    (m, k), (depth, n) = size_as(ta, a), size_as(tb, b)
    k == depth && (m, n) == size_as('N', c) || throw(DimensionMismatch(
        "A has size ($m,$k), B has size ($depth,$n), C has size $(size(c))"))
    @fortran T gemm(ta, tb, m, n, k, T(α), a, leading(a), b, leading(b), T(β), c, leading(c))
    return c
end

"`gemm(tA, tB, [α,] A, B)` is `α * A * B`."
gemm(ta::Char, tb::Char, α::Number, a::AbstractMatrix{T}, b::AbstractMatrix{T}) where {T} =
    gemm!(ta, tb, α, a, b, false, Matrix{T}(undef, size_as(ta, a)[1], size_as(tb, b)[2]))
gemm(ta::Char, tb::Char, a::AbstractMatrix, b::AbstractMatrix) = gemm(ta, tb, true, a, b)

# BLAS wants the lowest address of a vector, even if that is its end.
lowest(v::AbstractVector) = pointer(v, stride(v, 1) > 0 ? 1 : length(v))

"`gemv!(tA, α, A, x, β, y)` makes `y` equal `α * A * x + β * y`."
function gemv!(ta::Char, α::Number, a::AbstractVecOrMat{T}, x::AbstractVector{T}, β::Number,
               y::AbstractVector{T}) where {T<:BlasFloat}
    size_as(ta, a) == (length(y), length(x)) || throw(DimensionMismatch(
        "A has size $(size(a)), x has length $(length(x)), y has length $(length(y))"))
    isempty(a) && return LinearAlgebra.scale!(y, β)
    GC.@preserve x y @fortran T gemv(ta, size(a, 1), size(a, 2), T(α), a, leading(a),
                                     lowest(x), stride(x, 1), T(β), lowest(y), stride(y, 1))
    return y
end

"`gemv(tA, [α,] A, x)` is `α * A * x`."
gemv(ta::Char, α::Number, a::AbstractMatrix{T}, x::AbstractVector{T}) where {T} =
    gemv!(ta, α, a, x, false, Vector{T}(undef, size_as(ta, a)[1]))
gemv(ta::Char, a::AbstractMatrix, x::AbstractVector) = gemv(ta, true, a, x)

function rank_update_sizes(uplo::Char, ta::Char, a::AbstractVecOrMat, c::AbstractMatrix)
    uplo in ('U', 'L') || throw(ArgumentError("expected 'U' or 'L', got '$uplo'"))
    n, k = size_as(ta, a)
    size_as('N', c) == (n, n) || throw(DimensionMismatch("C has size $(size(c)), not ($n, $n)"))
    return (n, k)
end

"`syrk!(uplo, tA, α, A, β, C)` makes one triangle of `C` equal `α * A * transpose(A) + β * C`."
function syrk!(uplo::Char, ta::Char, α::Number, a::AbstractVecOrMat{T}, β::Number,
               c::AbstractMatrix{T}) where {T<:BlasFloat}
    n, k = rank_update_sizes(uplo, ta, a, c)
    @fortran T syrk(uplo, ta, n, k, T(α), a, leading(a), T(β), c, leading(c))
    return c
end

"`herk!(uplo, tA, α, A, β, C)` makes one triangle of `C` equal `α * A * A' + β * C`."
function herk!(uplo::Char, ta::Char, α::Real, a::AbstractVecOrMat{T}, β::Real,
               c::AbstractMatrix{T}) where {T<:BlasFloat}
    n, k = rank_update_sizes(uplo, ta, a, c)
    @fortran T (syrk, herk)(uplo, ta, n, k, real(T)(α), a, leading(a), real(T)(β), c, leading(c))
    return c
end

# Loops over vectors are as quick in Vitro, and need no library.

const axpy! = LinearAlgebra.axpy!
const axpby! = LinearAlgebra.axpby!

# The `n` elements of `x` that lie `step` apart.
every(n::Integer, x::AbstractArray, step::Integer) =
    view(x, step > 0 ? range(1; step, length = n) : range(; stop = 1, step, length = n))

"`ger!(α, x, y, A)` adds `α * x * y'` to `A`."
ger!(α::Number, x::AbstractVector, y::AbstractVector, a::AbstractMatrix) = (a .+= α .* x .* y')

"Multiplies an array by a number, in place."
scal!(α::Number, x::AbstractArray) = (x .*= α)
scal!(n::Integer, α::Number, x::AbstractArray, step::Integer) = (scal!(α, every(n, x, step)); x)

"The dot product of two arrays."
dot(x::AbstractArray, y::AbstractArray) = LinearAlgebra.dot(x, y)
dot(n::Integer, x::AbstractArray, x_step::Integer, y::AbstractArray, y_step::Integer) =
    dot(every(n, x, x_step), every(n, y, y_step))
const dotc = dot

"The dot product of two arrays, with neither conjugated."
dotu(x::AbstractArray, y::AbstractArray) = dot(conj(x), y)

"The Euclidean norm of an array."
nrm2(x::AbstractArray) = LinearAlgebra.norm(x)
nrm2(n::Integer, x::AbstractArray, step::Integer) = nrm2(every(n, x, step))

taxicab(z::Number) = abs(real(z)) + abs(imag(z))

"The sum of the magnitudes of all the real and imaginary parts."
asum(x::AbstractArray) = sum(taxicab, x)
asum(n::Integer, x::AbstractArray, step::Integer) = asum(every(n, x, step))

"The position of the first element whose parts have the largest magnitudes."
iamax(x::AbstractArray) = isempty(x) ? 0 : findmax(taxicab, vec(x))[2]

"A copy of `x`, on which `scal!` has been done."
scal(n::Integer, α::Number, x::AbstractArray, step::Integer) = scal!(n, α, copy(x), step)

"Copies `n` elements of `x` to `y`, each of which has its own step."
blascopy!(n::Integer, x::AbstractArray, x_step::Integer, y::AbstractArray, y_step::Integer) =
    (every(n, y, y_step) .= every(n, x, x_step); y)
