# Transposes and matrix products.

export adjoint, transpose

struct Adjoint{T,P} <: AbstractArray{T,2}
    parent::P
end

struct Transpose{T,P} <: AbstractArray{T,2}
    parent::P
end

const Transposed{T,P} = Union{Adjoint{T,P},Transpose{T,P}}

# A transposed vector differs from a matrix of one row: its product with a vector is a number.
const RowVector{T,P<:AbstractVector} = Union{Adjoint{T,P},Transpose{T,P}}

flip_of(::Adjoint) = adjoint
flip_of(::Transpose) = transpose

# A matrix of one row, as the same kind of transposed vector as `model`.
row_like(model::Transposed, row::AbstractMatrix) = flip_of(model)(map(flip_of(model), vec(row)))

flipped_eltype(flip, ::Type{T}) where {T} =
    T <: Union{Number,Missing} || T === Any ? T : return_type(Tuple{typeof(flip),T})

"`a'`: a lazy transpose with each element conjugated."
adjoint(a::AbstractVecOrMat{T}) where {T} = Adjoint{flipped_eltype(adjoint, T),typeof(a)}(a)
adjoint(a::Union{Adjoint,Transpose{<:Real}}) = a.parent

"A lazy view of a vector or matrix with rows and columns exchanged."
transpose(a::AbstractVecOrMat{T}) where {T} = Transpose{flipped_eltype(transpose, T),typeof(a)}(a)
transpose(a::Union{Transpose,Adjoint{<:Real}}) = a.parent

size(a::Transposed) = (size(a.parent, 2), size(a.parent, 1))
parent(a::Transposed) = a.parent
IndexStyle(::Type{<:Union{Adjoint{<:Any,<:AbstractVector},Transpose{<:Any,<:AbstractVector}}}) =
    IndexLinear()

@propagate_inbounds getindex(a::Transposed, i::Int, j::Int) = flip_of(a)(a.parent[j, i])
@propagate_inbounds getindex(a::RowVector, i::Int) = flip_of(a)(a.parent[i])
@propagate_inbounds setindex!(a::Transposed, x, i::Int, j::Int) =
    (a.parent[j, i] = flip_of(a)(x); a)
@propagate_inbounds setindex!(a::RowVector, x, i::Int) = (a.parent[i] = flip_of(a)(x); a)

similar(a::Transposed, ::Type{T}, dims::Dims) where {T} = similar(a.parent, T, dims)

# What keeps the shape of a transposed vector gives a transposed vector.
similar(a::RowVector, ::Type{T}) where {T} =
    flip_of(a)(similar(a.parent, flipped_eltype(flip_of(a), T)))
map(f, a::RowVector) = row_like(a, collect(Generator(f, a)))
vec(a::RowVector{<:Real}) = a.parent
getindex(a::RowVector, ::Colon, columns::Union{Colon,AbstractVector{Int}}) =
    flip_of(a)(a.parent[columns])

function show_literal(io::IO, a::Transposed)
    a isa RowVector && (a isa Transpose || eltype(a) <: Real) || return show_grid(io, a)
    print(io, flip_of(a), '(')
    show(io, a.parent)
    print(io, ')')
end

function check_product_sizes(a::AbstractVecOrMat, b::AbstractVecOrMat)
    size(a, 2) == size(b, 1) ||
        throw(DimensionMismatch("cannot multiply arrays of sizes $(size(a)) and $(size(b))"))
    return nothing
end

sum_of_products(x, y) = x * y + x * y

function product_type(a::AbstractArray{A}, b::AbstractArray{B}) where {A,B}
    (A === Any || B === Any) && return Any
    isconcretetype(A) && isconcretetype(B) && !isempty(a) && !isempty(b) &&
        return typeof(sum_of_products(first(a), first(b)))
    return return_type(Tuple{typeof(sum_of_products),A,B})
end

*(a::AbstractMatrix, b::AbstractMatrix) = matrix_product(a, b)
*(a::AbstractMatrix, v::AbstractVector) = matrix_product(a, v)
*(v::AbstractVector, b::AbstractMatrix) = matrix_product(reshape(v, length(v), 1), b)

function matrix_product(a::AbstractMatrix, b::AbstractVecOrMat)
    a isa RowVector && b isa RowVector && throw(MethodError(*, (a, b)))
    check_product_sizes(a, b)
    T = product_type(a, b)
    result = allocate(T, (size(a, 1), later_extents(size(b))...))
    isempty(result) || (size(a, 2) == 0 ? fill!(result, zero(T)) : multiply_into!(result, a, b))
    return a isa RowVector ? row_like(a, result) : result
end

function *(a::RowVector, v::AbstractVector)
    check_product_sizes(a, v)
    isempty(v) && return zero(product_type(a, v))
    return inner_product(flip_of(a), column_of(a.parent, 1), column_of(v, 1), length(v))
end

column_of(a::AbstractVecOrMat, j::Int) = column_at(snapshot(a), a isa AbstractVector ? () : (j,))

inner_product(flip::F, p, q, n::Integer) where {F} =
    mapreduce(i -> flip(value_at(p, i)) * value_at(q, i), +, OneTo(Int(n)))

multiply_into!(result::Array, a::AbstractMatrix, b::AbstractVecOrMat) =
    multiply_into!(result, snapshot(a isa Array ? a : Array(a)), b)

# The rows of a transpose are the columns of its parent.
function multiply_into!(result::Array, a::Transposed, b::AbstractVecOrMat)
    for j in 1:size(b, 2), i in 1:size(a, 1)
        p, q = column_of(a.parent, i), column_of(b, j)
        result[i, j] = inner_product(flip_of(a), p, q, size(a, 2))
    end
    return result
end

# Each column of the result gathers multiples of the columns of `a`, so the inner loops run down
# contiguous memory. Taking four at a time saves most of the loads and stores of the result, and a
# panel of them serves every column of the result while it is in the cache.
function multiply_into!(result::Array, a::Snapshot{<:Any,2}, b::AbstractVecOrMat)
    rows, depth = size(a)
    for j in 1:size(b, 2)
        out = column_at(result, (j,))
        column, factor = column_at(a, (1,)), b[1, j]
        for i in 1:rows
            x = value_at(column, i) * factor
            store_at!(out, x isa Number ? zero(x) + x : x, i)
        end
    end
    width = 4 * max(PANEL_ELEMENTS ÷ 4rows, 2)
    for start in 2:width:depth, j in 1:size(b, 2)
        out = column_at(result, (j,))
        k, stop = start, min(start + width - 1, depth)
        while k + 3 <= stop
            add_four_columns!(out, a, k, (b[k, j], b[k+1, j], b[k+2, j], b[k+3, j]))
            k += 4
        end
        for rest in k:stop
            add_column!(out, column_at(a, (rest,)), b[rest, j], rows)
        end
    end
    return result
end

const PANEL_ELEMENTS = 3072

function add_column!(out::Buffer, column::Buffer, factor, rows::Int)
    for i in 1:rows
        store_at!(out, value_at(out, i) + value_at(column, i) * factor, i)
    end
    return nothing
end

function add_four_columns!(out::Buffer, a::Snapshot, k::Int, factors::Tuple)
    p, q, r, s = column_at(a, (k,)), column_at(a, (k + 1,)), column_at(a, (k + 2,)),
                 column_at(a, (k + 3,))
    for i in 1:size(a, 1)
        x = value_at(out, i) + value_at(p, i) * factors[1] + value_at(q, i) * factors[2]
        store_at!(out, x + value_at(r, i) * factors[3] + value_at(s, i) * factors[4], i)
    end
    return nothing
end

check_square(m::AbstractMatrix) = size(m, 1) == size(m, 2) ||
    throw(DimensionMismatch("matrix is not square: dimensions are $(size(m))"))

function one(m::AbstractMatrix{T}) where {T}
    check_square(m)
    result = fill!(similar(m, typeof(one(T))), zero(T))
    for i in 1:size(m, 1)
        result[i, i] = one(T)
    end
    return result
end

isone(m::AbstractMatrix) = size(m, 1) == size(m, 2) && m == one(m)

function ^(m::AbstractMatrix{T}, n::Integer) where {T}
    check_square(m)
    n < 0 && !(T <: Integer) && return inv(m)
    return power_by_squaring(Array{product_type(m, m)}(m), n)
end

^(m::AbstractMatrix, x::Number) =
    isinteger(x) ? float(m)^Int(x) : unsupported("a fractional power of a matrix")
