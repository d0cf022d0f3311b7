# Matrices of two or three diagonals. Their products and solutions take linear time.

export Bidiagonal, Tridiagonal, SymTridiagonal

"`Bidiagonal(dv, ev, uplo)` has the diagonal `dv`, and `ev` above (`:U`) or below (`:L`) it."
struct Bidiagonal{T,V<:AbstractVector{T}} <: BandedMatrix{T}
    dv::V
    ev::V
    uplo::Char
    Bidiagonal{T,V}(dv::AbstractVector, ev::AbstractVector, uplo::Union{Symbol,Char}) where {T,V} =
        new{T,V}(dv, beside(dv, ev), side_letter(uplo))
end

"`Tridiagonal(dl, d, du)` has the diagonal `d`, with `dl` below and `du` above it."
struct Tridiagonal{T,V<:AbstractVector{T}} <: BandedMatrix{T}
    dl::V
    d::V
    du::V
    du2::V  # only in the factors that `lu` gives: the second diagonal above
    Tridiagonal{T,V}(dl::AbstractVector, d::AbstractVector, du::AbstractVector) where {T,V} =
        new{T,V}(beside(d, dl, ArgumentError), d, beside(d, du, ArgumentError))
    Tridiagonal{T,V}(dl::V, d::V, du::V, du2::V) where {T,V} = new{T,V}(dl, d, du, du2)
end

"`SymTridiagonal(dv, ev)` has the diagonal `dv`, with `ev` both above and below it."
struct SymTridiagonal{T,V<:AbstractVector{T}} <: BandedMatrix{T}
    dv::V
    ev::V  # may have one element too many
    SymTridiagonal{T,V}(dv::AbstractVector, ev::AbstractVector) where {T,V} =
        new{T,V}(dv, length(ev) == length(dv) ? ev : beside(dv, ev))
end

function beside(diagonal::AbstractVector, other::AbstractVector, Failure = DimensionMismatch)
    require_one_based_indexing(diagonal) && require_one_based_indexing(other)
    length(other) == max(length(diagonal) - 1, 0) || throw(Failure(
        "a diagonal of length $(length(diagonal)) cannot have one of length $(length(other)) " *
        "beside it"))
    return other
end

# The type as which all of these vectors can be held.
function common_vector_type(first::AbstractVector, others::AbstractVector...)
    others isa Tuple{Vararg{typeof(first)}} && return typeof(first)
    return Vector{promote_type(eltype(first), map(eltype, others)...)}
end

function Bidiagonal(dv::AbstractVector, ev::AbstractVector, uplo::Union{Symbol,Char})
    V = common_vector_type(dv, ev)
    return Bidiagonal{eltype(V),V}(dv, ev, uplo)
end

function Tridiagonal(dl::AbstractVector, d::AbstractVector, du::AbstractVector)
    V = common_vector_type(dl, d, du)
    return Tridiagonal{eltype(V),V}(dl, d, dl === du ? copy(du) : du)
end

function SymTridiagonal(dv::AbstractVector, ev::AbstractVector)
    V = common_vector_type(dv, ev)
    return SymTridiagonal{eltype(V),V}(dv, ev)
end

Bidiagonal(a::AbstractMatrix, uplo::Union{Symbol,Char}) =
    Bidiagonal(diag(a), diag(a, side_letter(uplo) == 'U' ? 1 : -1), uplo)
Tridiagonal(a::AbstractMatrix) =
    a isa Tridiagonal ? a : Tridiagonal(diag(a, -1), diag(a), diag(a, 1))

function SymTridiagonal(a::AbstractMatrix)
    diag(a, 1) == diag(a, -1) ||
        throw(ArgumentError("matrix is not symmetric; cannot convert to SymTridiagonal"))
    return SymTridiagonal(diag(a), diag(a, 1))
end

Bidiagonal{T}(parts...) where {T} = with_eltype(T, Bidiagonal(parts...))
Tridiagonal{T}(parts...) where {T} = with_eltype(T, Tridiagonal(parts...))
SymTridiagonal{T}(parts...) where {T} = with_eltype(T, SymTridiagonal(parts...))

side(a::Union{Bidiagonal,SymTridiagonal}) = length(a.dv)
side(a::Tridiagonal) = length(a.d)
bandwidths(a::Bidiagonal) = a.uplo == 'U' ? (0, 1) : (1, 0)
bandwidths(::Union{Tridiagonal,SymTridiagonal}) = (1, 1)
form(a::Bidiagonal) = Form{Bidiagonal}(a.uplo)
form(::Tridiagonal) = Form{Tridiagonal}()
form(::SymTridiagonal) = Form{SymTridiagonal}()
lopsided_form(::SymTridiagonal) = Form{Tridiagonal}()

tabulate_diagonal(f::F, n::Int, k::Int) where {F} = [f(i, i + k) for i in diagonal_rows(n, n, k)]

tabulate(f::F, like::Form{Bidiagonal}, n::Int) where {F} = Bidiagonal(
    tabulate_diagonal(f, n, 0), tabulate_diagonal(f, n, like.uplo == 'U' ? 1 : -1), like.uplo)
tabulate(f::F, ::Form{Tridiagonal}, n::Int) where {F} =
    Tridiagonal(tabulate_diagonal(f, n, -1), tabulate_diagonal(f, n, 0), tabulate_diagonal(f, n, 1))
tabulate(f::F, ::Form{SymTridiagonal}, n::Int) where {F} =
    SymTridiagonal(tabulate_diagonal(f, n, 0), tabulate_diagonal(f, n, 1))

# The vector that holds the element, at position `min(i, j)`.
@inline holder(a::Union{Bidiagonal,SymTridiagonal}, i::Int, j::Int) = i == j ? a.dv : a.ev
@inline holder(a::Tridiagonal, i::Int, j::Int) = i == j ? a.d : i < j ? a.du : a.dl

@inline stored(a::Union{Bidiagonal,Tridiagonal,SymTridiagonal}, i::Int, j::Int) =
    holder(a, i, j)[min(i, j)]
@inline store_element!(a::Union{Bidiagonal,Tridiagonal,SymTridiagonal}, x, i::Int, j::Int) =
    holder(a, i, j)[min(i, j)] = x

function Base.setindex!(a::SymTridiagonal, x, i::Int, j::Int)
    checkbounds(a, i, j)
    i == j || throw(ArgumentError("cannot set off-diagonal entry ($i, $j)"))
    a.dv[i] = x
    return a
end

Base.show(io::IO, a::Bidiagonal) = show_call(io, "Bidiagonal", a.dv, a.ev, Symbol(a.uplo))
Base.show(io::IO, a::Tridiagonal) = show_call(io, "Tridiagonal", a.dl, a.d, a.du)
Base.show(io::IO, a::SymTridiagonal) = show_call(io, "SymTridiagonal", a.dv, a.ev)

Base.transpose(a::Bidiagonal) = Bidiagonal(a.dv, a.ev, other_side(a.uplo))
Base.transpose(a::Tridiagonal) = Tridiagonal(a.du, a.d, a.dl)
Base.transpose(a::SymTridiagonal) = a
Base.adjoint(a::Bidiagonal) = conj(transpose(a))
Base.adjoint(a::Tridiagonal) = conj(transpose(a))
Base.adjoint(a::SymTridiagonal) = conj(a)

ldiv!(a::Bidiagonal, b::AbstractVecOrMat) = substitute!(a, b, a.uplo == 'U')
ldiv!(a::Union{Tridiagonal,SymTridiagonal}, b::AbstractVecOrMat) = ldiv!(lu(a), b)
inverse(a::Bidiagonal) = triangle_type(a.uplo == 'U', false)(dense_inverse(a))
inverse(a::Union{Tridiagonal,SymTridiagonal}) = dense_inverse(lu(a))
factorize(a::Bidiagonal) = a
factorize(a::Union{Tridiagonal,SymTridiagonal}) = lu(a)
det(a::Bidiagonal) = prod(a.dv)

# The determinant of each leading block follows from those of the two before it.
function det(a::Union{Tridiagonal{T},SymTridiagonal{T}}) where {T}
    earlier, latest = zero(T), one(T)
    for i in 1:side(a)
        coupling = i == 1 ? zero(T) : a[i-1, i] * a[i, i-1]
        earlier, latest = latest, a[i, i] * latest - coupling * earlier
    end
    return latest
end
