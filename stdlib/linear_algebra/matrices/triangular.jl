# Triangular matrices, each a view of one side of a square matrix.

export UpperTriangular, LowerTriangular, UnitUpperTriangular, UnitLowerTriangular

"The supertype of the four triangular matrices."
abstract type AbstractTriangular{T} <: BandedMatrix{T} end

"A view of the upper triangle of a square matrix."
struct UpperTriangular{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
    data::S
    UpperTriangular{T,S}(a::AbstractMatrix) where {T,S} = new{T,S}(squared(a))
end

"A view of the lower triangle of a square matrix."
struct LowerTriangular{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
    data::S
    LowerTriangular{T,S}(a::AbstractMatrix) where {T,S} = new{T,S}(squared(a))
end

"Like `UpperTriangular`, with ones on the diagonal."
struct UnitUpperTriangular{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
    data::S
    UnitUpperTriangular{T,S}(a::AbstractMatrix) where {T,S} = new{T,S}(squared(a))
end

"Like `LowerTriangular`, with ones on the diagonal."
struct UnitLowerTriangular{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
    data::S
    UnitLowerTriangular{T,S}(a::AbstractMatrix) where {T,S} = new{T,S}(squared(a))
end

squared(a::AbstractMatrix) = (require_one_based_indexing(a); checksquare(a); a)

wrap(::Type{K}, a::AbstractMatrix{T}) where {K,T} = a isa K ? a : K{T,typeof(a)}(a)

UpperTriangular(a::AbstractMatrix) = wrap(UpperTriangular, a)
LowerTriangular(a::AbstractMatrix) = wrap(LowerTriangular, a)
UnitUpperTriangular(a::AbstractMatrix) = wrap(UnitUpperTriangular, a)
UnitLowerTriangular(a::AbstractMatrix) = wrap(UnitLowerTriangular, a)
UpperTriangular{T}(a::AbstractMatrix) where {T} = UpperTriangular(with_eltype(T, a))
LowerTriangular{T}(a::AbstractMatrix) where {T} = LowerTriangular(with_eltype(T, a))

is_upper(a::AbstractTriangular) = a isa Union{UpperTriangular,UnitUpperTriangular}
is_unit(a::AbstractTriangular) = a isa Union{UnitUpperTriangular,UnitLowerTriangular}

triangle_type(upper::Bool, unit::Bool) = upper ? (unit ? UnitUpperTriangular : UpperTriangular) :
                                                 (unit ? UnitLowerTriangular : LowerTriangular)

side(a::AbstractTriangular) = size(a.data, 1)
bandwidths(a::AbstractTriangular) = is_upper(a) ? (0, side(a)) : (side(a), 0)
form(a::AbstractTriangular) = Form{triangle_type(is_upper(a), is_unit(a))}()
loose_form(a::AbstractTriangular) = Form{triangle_type(is_upper(a), false)}()

function tabulate(f::F, ::Form{K}, n::Int) where {F,K<:AbstractTriangular}
    n == 0 && return K(tabulate(f, Form{Matrix}(), 0))
    upper, blank = K <: Union{UpperTriangular,UnitUpperTriangular}, zero(f(1, 1))
    return K([(upper ? i <= j : i >= j) ? f(i, j) : blank for i in 1:n, j in 1:n])
end

@inline stored(a::AbstractTriangular{T}, i::Int, j::Int) where {T} =
    is_unit(a) && i == j ? oneunit(T) : a.data[i, j]

@inline function store_element!(a::AbstractTriangular, x, i::Int, j::Int)
    is_unit(a) && i == j || return a.data[i, j] = x
    isone(x) || throw(ArgumentError(
        "cannot set entry ($i, $j) of a unit triangular matrix to a value other than 1 ($x)"))
end

Base.parent(a::AbstractTriangular) = a.data
Base.transpose(a::AbstractTriangular) = triangle_type(!is_upper(a), is_unit(a))(transpose(a.data))
Base.adjoint(a::AbstractTriangular) = triangle_type(!is_upper(a), is_unit(a))(adjoint(a.data))

# `result`, the product or quotient of `a` and `b`, is triangular if they are so on the same side.
function in_shared_triangle(result::AbstractVecOrMat, a::AbstractMatrix, b::AbstractVecOrMat)
    a isa AbstractTriangular || return result
    b isa Diagonal && return triangle_type(is_upper(a), false)(result)
    b isa AbstractTriangular && is_upper(a) == is_upper(b) || return result
    return triangle_type(is_upper(a), is_unit(a) && is_unit(b))(result)
end

function ldiv!(a::AbstractTriangular, b::AbstractVecOrMat{T}) where {T}
    T <: BlasFloat && eltype(a) === T && is_fortran_array(T, b) ||
        return substitute!(a, b, is_upper(a))
    check_rows(a, b)
    letter, data = blas_operand(T, a.data)
    uplo = is_upper(a) == (letter == 'N') ? 'U' : 'L'
    info = trtrs!(uplo, letter, is_unit(a) ? 'U' : 'N', data, b)
    return info > 0 ? throw(SingularException(info)) : b
end

inverse(a::AbstractTriangular) = in_shared_triangle(dense_inverse(a), a, a)
det(a::AbstractTriangular) = prod(diag(a))
logabsdet(a::AbstractTriangular) = log_of_product(diag(a), true)
factorize(a::AbstractTriangular) = a
