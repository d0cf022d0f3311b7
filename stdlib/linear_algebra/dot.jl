# The one function of `LinearAlgebra` in the subset. Products and transposes belong to `Base`.

export dot, ⋅

"The sum of the products of corresponding elements, with those of `x` conjugated."
dot(x::Number, y::Number) = conj(x) * y

function dot(x, y)
    length(x) == length(y) || throw(DimensionMismatch(
        "dot product arguments have lengths $(length(x)) and $(length(y))"))
    isempty(x) && return dot(zero(eltype(x)), zero(eltype(y)))
    if x isa AbstractArray && y isa AbstractArray
        dims, others = to_dims(size(x)), to_dims(size(y))
        n = element_count(dims)
        0 < n == element_count(others) || throw(changed_size_error())
        return sum_pairwise(dot, elements_of(x, dims), elements_of(y, others), n)
    end
    return mapreduce(pair -> dot(pair[1], pair[2]), +, zip(x, y))
end

dot(x::AbstractVector, a::AbstractMatrix, y::AbstractVector) = dot(x, a * y)

const ⋅ = dot
