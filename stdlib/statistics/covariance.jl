# Covariance and correlation. In a matrix, each column is a variable, or with `dims = 2` each row.

export cov, cor

function check_paired(m::Int, n::Int)
    m == n || throw(DimensionMismatch("the variables have $m and $n observations"))
end

# The sums of the products of the deviations from the means: of x with y, x with x, and y with y.
function centered_sums(x::AbstractVector, y::AbstractVector)
    require_one_based_indexing(x, y)
    check_paired(length(x), length(y))
    x_mean, y_mean = mean(x), mean(y)
    xy, xx, yy = zero(x_mean * y_mean'), zero(square(x_mean)), zero(square(y_mean))
    for i in 1:length(x)
        a, b = x[i] - x_mean, y[i] - y_mean
        xy += a * b'
        xx += square(a)
        yy += square(b)
    end
    return (xy, xx, yy)
end

# Each variable becomes a column of deviations from its mean.
function deviations(x::AbstractVecOrMat, dims::Int)
    dims == 1 || dims == 2 || throw(ArgumentError("dims must be 1 or 2, not $dims"))
    columns = x isa AbstractVector ? reshape(x, :, 1) : dims == 1 ? x : permutedims(x)
    return columns .- mean(columns; dims = 1)
end

function cross_products(a::AbstractMatrix, b::AbstractMatrix)
    check_paired(size(a, 1), size(b, 1))
    return permutedims(a) * conj(b)
end

"""
    cov(x, [y]; corrected = true, dims = 1)

The covariance of two vectors, or the matrix of those between the columns of matrices.
"""
cov(x::AbstractVector; corrected::Bool = true) = real(cov(x, x; corrected))

function cov(x::AbstractVector, y::AbstractVector; corrected::Bool = true)
    return centered_sums(x, y)[1] / max(length(x) - corrected, 0)
end

function cov(x::AbstractVecOrMat, y::AbstractVecOrMat; dims::Int = 1, corrected::Bool = true)
    a = deviations(x, dims)
    return cross_products(a, y === x ? a : deviations(y, dims)) / max(size(a, 1) - corrected, 0)
end

cov(x::AbstractMatrix; options...) = cov(x, x; options...)

# Rounding must not take a correlation past 1.
function correlation(product, square_a, square_b)
    larger, smaller = max(square_a, square_b), min(square_a, square_b)
    r = product / larger / sqrt(smaller / larger)
    return r isa Real ? clamp(r, -1, 1) : r
end

"""
    cor(x, [y]; dims = 1)

Pearson's correlation of two vectors, or the matrix of those between the columns of matrices.
"""
cor(x::AbstractVector{T}) where {T} = T === Missing ? missing : one(float(nonmissingtype(T)))

function cor(x::AbstractVector, y::AbstractVector)
    isempty(x) && isempty(y) &&
        throw(ArgumentError("correlation only defined for non-empty vectors"))
    return correlation(centered_sums(x, y)...)
end

function cor(x::AbstractVecOrMat, y::AbstractVecOrMat; dims::Int = 1)
    a, b = deviations(x, dims), deviations(y, dims)
    squares(columns) = sum(square, columns; dims = 1)
    return correlation.(cross_products(a, b), vec(squares(a)), squares(b))
end

function cor(x::AbstractMatrix; dims::Int = 1)
    result = cor(x, x; dims)
    for i in axes(result, 1)
        result[i, i] = oneunit(nonmissingtype(eltype(result)))
    end
    return result
end
