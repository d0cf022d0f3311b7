# Lazy transposes.

export adjoint, transpose

const Adjoint = LinearAlgebra.Adjoint
const Transpose = LinearAlgebra.Transpose

const Transposed{T,P} = Union{Adjoint{T,P},Transpose{T,P}}

# A transposed vector differs from a matrix of one row: its product with a vector is a number.
const RowVector{T,P<:AbstractVector} = Union{Adjoint{T,P},Transpose{T,P}}

flip_of(::Adjoint) = adjoint
flip_of(::Transpose) = transpose

# A matrix of one row, as the same kind of transposed vector as `model`.
row_like(model::Transposed, row::AbstractMatrix{T}) where {T} =
    flip_of(model)(T <: Real && isconcretetype(T) ? vec(row) : map(flip_of(model), vec(row)))

flipped_eltype(flip, ::Type{T}) where {T} =
    T <: Union{Number,Missing} || T === Any ? T : result_type(typeof(flip), T)

"`a'`: a lazy transpose with each element conjugated."
adjoint(a::AbstractVecOrMat) = Adjoint(a)
adjoint(a::Union{Adjoint,Transpose{<:Real}}) = a.parent

"A lazy view of a vector or matrix with rows and columns exchanged."
transpose(a::AbstractVecOrMat) = Transpose(a)
transpose(a::Union{Transpose,Adjoint{<:Real}}) = a.parent

size(a::Transposed) = (Int(size(a.parent, 2)), Int(size(a.parent, 1)))
axes(a::Transposed) =
    is_one_based(a.parent) ? map(OneTo, size(a)) : (axes(a.parent, 2), axes(a.parent, 1))
parent(a::Transposed) = a.parent
IndexStyle(::Type{<:Union{Adjoint{<:Any,<:AbstractVector},Transpose{<:Any,<:AbstractVector}}}) =
    IndexLinear()

@propagate_inbounds getindex(a::Transposed, i::Int, j::Int) = flip_of(a)(a.parent[j, i])
@propagate_inbounds getindex(a::RowVector, i::Int) = flip_of(a)(a.parent[i+index_shift(a.parent)])
@propagate_inbounds setindex!(a::Transposed, x, i::Int, j::Int) =
    (a.parent[j, i] = flip_of(a)(x); a)
@propagate_inbounds setindex!(a::RowVector, x, i::Int) =
    (a.parent[i+index_shift(a.parent)] = flip_of(a)(x); a)

# A row or column of a transpose is a column or row of its parent, unless the elements change. This
# holds even of those that have no transpose, such as characters.
function view_of_resolved(a::Transposed{T,<:AbstractMatrix},
                          indices::Union{Tuple{Int,AbstractVector},Tuple{AbstractVector,Int}},
                          written::Tuple) where {T}
    T <: (a isa Transpose ? Number : Real) || return new_view(a, indices, written)
    return new_view(a.parent, reverse(indices), reverse(written))
end

@inline snapshot(a::Transposed{T,Matrix{T}}) where {T<:Union{BitInteger,CpuFloat}} =
    new_struct(StridedSnapshot{T,2,false}, a.parent.data, size(a), (size(a.parent, 1), 1))

similar(a::Transposed, ::Type{T}, dims::Dims) where {T} = similar(a.parent, T, dims)

# What keeps the shape of a transposed vector gives a transposed vector.
similar(a::RowVector, ::Type{T}) where {T} =
    flip_of(a)(similar(a.parent, flipped_eltype(flip_of(a), T)))
map(f, a::RowVector, more::RowVector...) = row_like(a, collect(Generator(f, a, more...)))
vec(a::RowVector{<:Real}) = from_one(a.parent)
getindex(a::RowVector, ::Colon, columns::Union{Colon,AbstractVector{Int}}) =
    flip_of(a)(a.parent[columns])

function show_literal(io::IO, a::Transposed)
    a isa RowVector && (a isa Transpose || eltype(a) <: Real) || return show_grid(io, a)
    print(io, flip_of(a), '(')
    show(io, a.parent)
    print(io, ')')
end
