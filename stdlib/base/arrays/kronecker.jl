# Kronecker products.

export kron, kron!

"The Kronecker product: a block for each element of `a`, which is that element times `b`."
function kron(a::AbstractVecOrMat{A}, b::AbstractVecOrMat{B}) where {A,B}
    rows, columns = size(a, 1) * size(b, 1), size(a, 2) * size(b, 2)
    dims = a isa AbstractVector && b isa AbstractVector ? (rows,) : (rows, columns)
    result = kron!(allocate(result_type(typeof(*), A, B), dims), a, b)
    return a isa RowVector && b isa RowVector ? row_like(a, result) : result
end
kron(a::Number, b::Union{Number,AbstractVecOrMat}) = a * b
kron(a::AbstractVecOrMat, b::Number) = a * b
kron(a, b, c, rest...) = kron(kron(a, b), c, rest...)

"`kron!(c, a, b)` stores `kron(a, b)` in `c`."
function kron!(c::AbstractVecOrMat, a::AbstractVecOrMat, b::AbstractVecOrMat)
    foreach(require_one_based_indexing, (c, a, b))
    height, width = size(b, 1), size(b, 2)
    (size(c, 1), size(c, 2)) == (size(a, 1) * height, size(a, 2) * width) ||
        throw(DimensionMismatch("the Kronecker product does not have the size $(size(c))"))
    for j in 1:size(a, 2), l in 1:width, i in 1:size(a, 1)
        factor = a[i, j]
        for k in 1:height
            c[(i-1)*height+k, (j-1)*width+l] = factor * b[k, l]
        end
    end
    return c
end
