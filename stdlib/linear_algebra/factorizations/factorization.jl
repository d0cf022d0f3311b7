# What all factorizations share. Each names its `parts`, the properties that destructuring gives in
# turn, and most define `ldiv!`.

export Factorization, issuccess, NoPivot, RowMaximum, RowNonZero, ColumnNorm

"The supertype of factorizations of a matrix with elements of type `T`."
abstract type Factorization{T} end

"How a factorization exchanges rows or columns."
abstract type PivotingStrategy end

"Exchange nothing."
struct NoPivot <: PivotingStrategy end

"Take the row whose element is largest."
struct RowMaximum <: PivotingStrategy end

"Take the first row whose element is not zero."
struct RowNonZero <: PivotingStrategy end

"Take the column whose norm is largest."
struct ColumnNorm <: PivotingStrategy end

# The library's own, as opposed to those that a program defines.
abstract type Factored{T} <: Factorization{T} end

Base.eltype(::Type{<:Factorization{T}}) where {T} = T
Base.size(f::Factored, d::Integer) = extent(size(f), Int(d))
Base.broadcastable(f::Factorization) = Ref(f)

Base.iterate(f::Factored, k::Int = 1) =
    k > length(parts(f)) ? nothing : (getproperty(f, parts(f)[k]), k + 1)
@inline Base.indexed_iterate(f::Factored, k::Int, state = nothing) =
    (getproperty(f, parts(f)[k]), nothing)

fields_of(f::Factored) = ntuple(k -> getfield(f, k), Val(nfields(f)))

Base.copy(f::Factored) = typeof(f)(map(x -> x isa AbstractArray ? copy(x) : x, fields_of(f))...)
Base.:(==)(f::Factored, g::Factored) = parts(f) == parts(g) && fields_of(f) == fields_of(g)
Base.hash(f::Factored, h::UInt64) = hash(fields_of(f), h)

Base.Array(f::Factored) = Matrix(product_of(f))
(::Type{Array{T,2} where T})(f::Factored) = Array(f)
Base.AbstractArray(f::Factored) = Array(f)
(::Type{AbstractArray{T,2} where T})(f::Factored) = Array(f)

"Whether a factorization that was made with `check = false` succeeded."
issuccess(f::Factored) = f.info == 0

Base.:\(f::Factorization, b::AbstractArray) = (check_rows(f, b); solve(f, b))
Base.:/(b::AbstractArray, f::Factorization) = from_adjoint(adjoint(f) \ adjoint(b))
Base.inv(f::Factorization) = (checksquare(f); dense_inverse(f))

# Prints the type, and then each part under its title.
function show_parts(io::IO, f::Factorization, titled::Pair...)
    summary(io, f)
    for (title, part) in titled
        print(io, '\n', title, part isa AbstractQ ? ": " : ":\n")
        show(io, PlainText(), part)
    end
    return nothing
end

show_failure(io::IO, f::Factorization) = print(io, "Failed factorization of type ", typeof(f))

"The adjoint of a factorization, which solves systems with the adjoint of its matrix."
struct AdjointFactorization{T,F<:Factorization{T}} <: Factorization{T}
    parent::F
end

Base.adjoint(f::Factorization) = AdjointFactorization(f)
Base.adjoint(f::AdjointFactorization) = f.parent
Base.transpose(f::Factorization{<:Real}) = adjoint(f)
Base.size(f::AdjointFactorization) = reverse(size(f.parent))
Base.size(f::AdjointFactorization, d::Integer) = extent(size(f), Int(d))

solve(f::AdjointFactorization{<:Any,<:Union{QRFactorization,SVD}}, b::AbstractVecOrMat) =
    adjoint(Matrix(f.parent)) \ b

permutation_matrix(::Type{T}, order::AbstractVector) where {T} =
    identity_matrix(T, length(order))[order, :]

function swap_rows!(a::AbstractVecOrMat, i::Int, k::Int)
    for j in 1:size(a, 2)
        a[i, j], a[k, j] = a[k, j], a[i, j]
    end
    return a
end
