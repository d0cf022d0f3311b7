# Products into an existing array, and products by OpenBLAS. `*` itself is in base/arrays.

export mul!, lmul!, rmul!, axpy!, axpby!

"""
    mul!(C, A, B, α = true, β = false)

Makes `C` equal `A * B * α + C * β`. If `β` is zero, what `C` held is ignored.
"""
mul!(c, a, b) = mul!(c, a, b, true, false)

function mul!(c::AbstractVecOrMat{T}, a::AbstractVecOrMat, b::AbstractVecOrMat, α::Number,
              β::Number) where {T}
    check_product_sizes(a, b)
    require_one_based_indexing(c) && (size(c, 1), size(c, 2)) == (size(a, 1), size(b, 2)) ||
        throw(DimensionMismatch("the product of arrays of sizes $(size(a)) and $(size(b)) " *
                                "does not have the size $(size(c))"))
    (c === a || c === b) && !isempty(c) && !(a isa Diagonal || b isa Diagonal) &&
        throw(ArgumentError("output matrix must not be aliased with input matrix"))
    might_alias(c, a) || might_alias(c, b) || return multiply!(c, a, b, α, β)
    return accumulate_into!(c, reshape(a * b, size(c)), α, β)
end

mul!(c::AbstractArray, x::Number, b::AbstractArray, α::Number, β::Number) =
    (check_same_size(c, b); accumulate_into!(c, broadcasted(*, x, b), α, β))
mul!(c::AbstractArray, a::AbstractArray, x::Number, α::Number, β::Number) =
    (check_same_size(c, a); accumulate_into!(c, broadcasted(*, a, x), α, β))

accumulate_into!(c::AbstractArray, values, α::Number, β::Number) =
    iszero(β) ? (c .= values .* α) : (c .= values .* α .+ c .* β)

function multiply!(c::AbstractVecOrMat{T}, a, b, α::Number, β::Number) where {T}
    if α === true && β === false && c isa Array && is_plain_array(a) && a isa AbstractMatrix &&
       is_plain_array(b) && ndims(c) == ndims(b) && T <: Number && T === product_type(a, b)
        return store_product!(c, a, b, to_dims(size(b)))
    end
    if T <: BlasFloat && is_worth_blas(a, b, MOST_BY_LOOPS) && is_fortran_array(T, c) &&
       promote_type(T, eltype(a), eltype(b), typeof(α), typeof(β)) === T
        return blas_product!(c, a, b, α, β)
    end
    if T <: Number && !(c isa StructuredMatrix)
        return add_product!(scale!(c, β), a, b, α)
    end
    return accumulate_into!(c, matrix_product(a, b), α, β)
end

scale!(c::AbstractArray, β::Number) =
    iszero(β) ? fill!(c, zero(eltype(c))) : isone(β) ? c : rmul!(c, β)

# Adds `a * b * α` to `c`, passing over the zeros outside the bands of either.
function add_product!(c::AbstractVecOrMat, a::AbstractVecOrMat, b::AbstractVecOrMat, α::Number)
    for j in 1:size(b, 2), k in stored_rows(b, j)
        factor = α === true ? b[k, j] : b[k, j] * α
        for i in stored_rows(a, k)
            c[i, j] += a[i, k] * factor
        end
    end
    return c
end

# A diagonal at a time, since the columns of the band are too short to be worth a loop.
function add_product!(c::AbstractVecOrMat, a::Union{Bidiagonal,Tridiagonal,SymTridiagonal},
                      b::Array, α::Number)
    below, above = bandwidths(a)
    for j in 1:size(b, 2), k in -below:above
        rows = diagonal_rows(side(a), side(a), k)
        factors = view(holder(a, 0, k), 1:length(rows))
        view(c, rows, j) .+= factors .* view(b, rows .+ k, j) .* α
    end
    return c
end

# The operand as BLAS takes it: a letter, and an array of `T`s that is copied only if it must be.
function blas_operand(::Type{T}, a::AbstractVecOrMat) where {T}
    a isa Transposed && is_fortran_array(T, a.parent) &&
        return (a isa Adjoint ? 'C' : 'T', a.parent)
    return ('N', is_fortran_array(T, a) ? a : Array{T}(a))
end

@noinline function blas_product!(c::AbstractVecOrMat{T}, a, b, α::Number, β::Number) where {T}
    ta, left = blas_operand(T, a)
    tb, right = blas_operand(T, b)
    if c isa AbstractVector && b isa AbstractVector
        BLAS.gemv!(ta, α, left, right, β, c)
    elseif left === right && (ta == 'N') != (tb == 'N') && iszero(β) && isreal(α)
        # This is half the work, and the result is exactly symmetric.
        is_adjoint = ta == 'C' || tb == 'C'
        (is_adjoint ? BLAS.herk! : BLAS.syrk!)('U', ta, real(α), left, false, c)
        is_adjoint ? mirror_upper!(adjoint, c) : mirror_upper!(transpose, c)
    else
        BLAS.gemm!(ta, tb, α, left, right, β, c)
    end
    return c
end

"`lmul!(a, B)` overwrites `B` with `a * B`, where `a` is a number or a matrix."
lmul!(x::Number, b::AbstractArray) = (b .= x .* b)
lmul!(a::AbstractMatrix, b::AbstractVecOrMat) = store!(b, a * b)

"`rmul!(A, b)` overwrites `A` with `A * b`, where `b` is a number or a matrix."
rmul!(a::AbstractArray, x::Number) = (a .= a .* x)
rmul!(a::AbstractVecOrMat, b::AbstractMatrix) = store!(a, a * b)

"`axpy!(α, x, y)` adds `x * α` to `y`."
axpy!(α, x::AbstractArray, y::AbstractArray) = (y .+= shaped_like(y, x) .* α)

"`axpby!(α, x, β, y)` overwrites `y` with `x * α + y * β`."
axpby!(α, x::AbstractArray, β, y::AbstractArray) = (y .= shaped_like(y, x) .* α .+ y .* β)

function shaped_like(y::AbstractArray, x::AbstractArray)
    length(x) == length(y) ||
        throw(DimensionMismatch("x has length $(length(x)), but y has length $(length(y))"))
    return axes(x) == axes(y) ? x : reshape(x, axes(y))
end
