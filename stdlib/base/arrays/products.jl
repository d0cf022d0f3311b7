# Matrix products and powers.
#
# Which loop is best depends on the shapes: a row times a column at a time for small or transposed
# matrices, whole columns at a time for tall ones, and tiled_product.jl for middling ones of floats.
# Large ones of floats go to OpenBLAS.

function check_product_sizes(a::AbstractVecOrMat, b::AbstractVecOrMat)
    require_one_based_indexing(a)
    require_one_based_indexing(b)
    size(a, 2) == size(b, 1) ||
        throw(DimensionMismatch("cannot multiply arrays of sizes $(size(a)) and $(size(b))"))
    return nothing
end

is_plain_array(a::AbstractArray) = a isa Union{Array,SubArray,Transposed,ReshapedArray,BitArray}

sum_of_products(x, y) = x * y + x * y

function product_type(a::AbstractArray{A}, b::AbstractArray{B}) where {A,B}
    (A === Any || B === Any) && return Any
    A <: Union{BitInteger,BlasFloat} && A === B && isconcretetype(A) && return A
    is_plain_array(a) && isconcretetype(A) && isconcretetype(B) && !isempty(a) && !isempty(b) &&
        return typeof(sum_of_products(first(a), first(b)))
    return result_type(typeof(sum_of_products), A, B)
end

*(a::AbstractMatrix, b::AbstractMatrix) = matrix_product(a, b)
*(a::AbstractMatrix, v::AbstractVector) = matrix_product(a, v)
*(v::AbstractVector, b::AbstractMatrix) =
    require_one_based_indexing(v) && matrix_product(reshape(v, length(v), 1), b)

function *(a::RowVector, v::AbstractVector)
    check_product_sizes(a, v)
    dims = to_dims(size(v))
    dims[1] == 0 && return zero(product_type(a, v))
    flip = flip_of(a)
    return sum_pairwise((x, y) -> flip(x) * y, elements_of(a.parent, dims), elements_of(v, dims),
                        dims[1])
end

# The sum of `f` of corresponding elements of two columns, whose length `n` is not zero.
@inline function sum_pairwise(f::F, p, q, n::Int) where {F}
    term(i) = f(value_at(p, i), value_at(q, i))
    return reduce_run(term, +, reduce_first(+, term(1)), OneTo(n), 2, n)
end

function matrix_product(a::AbstractMatrix, b::AbstractArray)
    a isa RowVector && b isa RowVector && throw(MethodError(*, (a, b)))
    check_product_sizes(a, b)
    T = product_type(a, b)
    rows, depth = to_dims(size(a))
    later = later_extents(to_dims(size(b)))
    result = allocate(T, (rows, later...))
    # A type of a program's own may define its product by `mul!`.
    is_plain_array(a) || !(T <: Number) ? store_product!(result, a, b, (depth, later...)) :
                                          LinearAlgebra.mul!(result, a, b)
    return a isa RowVector ? row_like(a, result) : in_kind_of(b, result)
end

# `dims` is the size of `b`.
@inline function store_product!(result::Array{T}, a::AbstractMatrix, b, dims::Dims) where {T}
    if T <: BlasFloat && is_worth_blas(a, b, T <: Real ? MOST_BY_TILES : MOST_BY_LOOPS)
        LinearAlgebra.blas_product!(result, a, b, true, false)
    elseif dims[1] == 0
        isempty(result) || fill!(result, zero(T))
    elseif !isempty(result)
        is_plain = Union{eltype(a),eltype(b)} <: Union{Bool,BitInteger,BlasReal}
        multiply_into!(snapshot(result), a, snapshot(b, dims), dims[1], is_plain)
    end
    return result
end

# Up to these counts of multiplications, Vitro's own code is quicker than OpenBLAS.
const MOST_BY_LOOPS = 256
const MOST_BY_TILES = 32768

is_worth_blas(a::AbstractVecOrMat, b::AbstractVecOrMat, most::Int) =
    length(a) * size(b, 2) > most && !is_narrow(a) && !is_narrow(b)

# Whether nearly all the elements are known to be zero.
is_narrow(::AbstractVecOrMat) = false

const FEWEST_ROWS_BY_COLUMNS = 8

# `result` and `b` are snapshots, and no dimension is empty. `is_plain` tells of machine numbers.
@inline function multiply_into!(result::Snapshot{T}, a::AbstractMatrix, b, depth::Int,
                                is_plain::Bool) where {T}
    dims = (first_extent(size(result)), depth)
    if is_plain && T <: BlasReal && nfields(size(result)) === 2 && suits_tiles(result, depth)
        multiply_by_tiles!(result, snapshot(a, dims), b, depth)
    elseif a isa Transposed && depth >= SHORTEST_IN_LANES
        multiply_transposed!(flip_of(a), result, snapshot(a.parent, transposed_size(a, dims)), b)
    elseif dims[1] < FEWEST_ROWS_BY_COLUMNS
        multiply_small!(result, snapshot(a, dims), b, depth)
    else
        multiply_by_columns!(result, snapshot(a isa Array ? a : Array(a), dims), b, depth)
    end
    return nothing
end

transposed_size(a::Transposed, dims::Dims{2}) = a isa RowVector ? (dims[2],) : reverse(dims)

# A sum starts from zero, which settles its type and the sign of a zero result.
from_zero(x) = x isa Number ? zero(x) + x : x

function multiply_small!(result::Snapshot, a, b, depth::Int)
    dims = size(result)
    # Julia writes out the 2×2 and 3×3 products, so those can give `-0.0`.
    is_written_out = dims === (depth, depth) && 2 <= depth <= 3
    for j in 1:column_count(dims)
        subscripts = column_subscripts(dims, j)
        out, factors = column_at(result, subscripts), column_at(b, subscripts)
        for i in 1:first_extent(dims)
            x = value_at(column_at(a, (1,)), i) * value_at(factors, 1)
            total = is_written_out && x isa AbstractFloat ? x : from_zero(x)
            for k in 2:depth
                total += value_at(column_at(a, (k,)), i) * value_at(factors, k)
            end
            store_at!(out, total, i)
        end
    end
    return nothing
end

# The rows of a transpose are the columns of its parent.
function multiply_transposed!(flip::F, result::Snapshot, parent, b) where {F}
    dims, shape = size(result), to_dims(size(parent))
    for j in 1:column_count(dims), i in 1:first_extent(dims)
        subscripts = column_subscripts(dims, j)
        p, q = column_at(parent, column_subscripts(shape, i)), column_at(b, subscripts)
        total = sum_pairwise((x, y) -> flip(x) * y, p, q, first_extent(shape))
        store_at!(column_at(result, subscripts), total, i)
    end
    return nothing
end

const PANEL_ELEMENTS = 3072

# Each column of the result gathers multiples of the columns of `a`, so the inner loops run down
# contiguous memory. Taking four at a time saves most of the loads and stores of the result, and a
# panel of them serves every column of the result while it is in the cache.
function multiply_by_columns!(result::Snapshot, a::Snapshot, b, depth::Int)
    dims = size(result)
    rows = first_extent(dims)
    width = 4 * max(PANEL_ELEMENTS ÷ 4rows, 2)
    for start in 2:width:max(depth, 2), j in 1:column_count(dims)
        subscripts = column_subscripts(dims, j)
        out, factors = column_at(result, subscripts), column_at(b, subscripts)
        start == 2 && start_column!(out, column_at(a, (1,)), value_at(factors, 1), rows)
        k, stop = start, min(start + width - 1, depth)
        while k + 3 <= stop
            add_four_columns!(out, a, factors, k, rows)
            k += 4
        end
        for rest in k:stop
            add_column!(out, column_at(a, (rest,)), value_at(factors, rest), rows)
        end
    end
    return nothing
end

function start_column!(out::Buffer, column::Buffer, factor, rows::Int)
    for i in 1:rows
        store_at!(out, from_zero(value_at(column, i) * factor), i)
    end
    return nothing
end

function add_column!(out::Buffer, column::Buffer, factor, rows::Int)
    for i in 1:rows
        store_at!(out, value_at(out, i) + value_at(column, i) * factor, i)
    end
    return nothing
end

function add_four_columns!(out::Buffer, a::Snapshot, factors, k::Int, rows::Int)
    p, q, r, s = ntuple(d -> column_at(a, (k + d - 1,)), Val(4))
    w, x, y, z = ntuple(d -> value_at(factors, k + d - 1), Val(4))
    for i in 1:rows
        total = value_at(out, i) + value_at(p, i) * w + value_at(q, i) * x
        store_at!(out, total + value_at(r, i) * y + value_at(s, i) * z, i)
    end
    return nothing
end

check_square(m::AbstractMatrix) = size(m, 1) == size(m, 2) ||
    throw(DimensionMismatch("matrix is not square: dimensions are $(size(m))"))

function one(m::AbstractMatrix{T}) where {T}
    require_one_based_indexing(m)
    check_square(m)
    result = fill!(similar(m, typeof(one(T))), zero(T))
    for i in 1:size(m, 1)
        result[i, i] = one(T)
    end
    return result
end

oneunit(m::AbstractMatrix{T}) where {T} = with_eltype(T, one(m))
isone(m::AbstractMatrix) = size(m, 1) == size(m, 2) && m == one(m)

function ^(m::AbstractMatrix{T}, n::Integer) where {T}
    check_square(m)
    n < 0 && !(T <: Integer) && return inv(m)^-n
    return matrix_power(T <: Integer && n isa BigInt ? BigInt : product_type(m, m), m, n)
end

matrix_power(::Type{T}, m::AbstractMatrix, n::Integer) where {T} = power_by_squaring(Array{T}(m), n)
