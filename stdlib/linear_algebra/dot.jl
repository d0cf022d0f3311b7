# The one function of `LinearAlgebra` in the subset. Products and transposes belong to `Base`.

export dot, ⋅

"The sum of the products of corresponding elements, with those of `x` conjugated."
dot(x::Number, y::Number) = conj(x) * y

function dot(x, y)
    length(x) == length(y) || throw(DimensionMismatch(
        "dot product arguments have lengths $(length(x)) and $(length(y))"))
    isempty(x) && return dot(zero(eltype(x)), zero(eltype(y)))
    x isa AbstractArray && y isa AbstractArray &&
        return mapreduce(i -> dot(x[i], y[i]), +, 1:length(x))
    return mapreduce(pair -> dot(pair[1], pair[2]), +, zip(x, y))
end

dot(x::AbstractVector, a::AbstractMatrix, y::AbstractVector) = dot(x, a * y)

const ⋅ = dot
