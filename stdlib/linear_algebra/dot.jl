# The one function of `LinearAlgebra` in the subset. Products and transposes belong to `Base`.

export dot, ⋅

"The sum of the products of corresponding elements, with those of `x` conjugated."
dot(x::Number, y::Number) = conj(x) * y

dot(::Union{Number,Missing}, ::Missing) = missing
dot(::Missing, ::Number) = missing

function dot(x::AbstractArray, y::AbstractArray)
    dims, others = to_dims(size(x)), to_dims(size(y))
    n = element_count(dims)
    check_lengths(n, element_count(others))
    n <= 0 && return dot(zero(eltype(x)), zero(eltype(y)))
    return sum_pairwise(dot, elements_of(x, dims), elements_of(y, others), n)
end

function dot(x, y)
    # A character is a collection that holds itself.
    x isa Union{AbstractChar,Number} && y isa Union{AbstractChar,Number} &&
        throw(ArgumentError("cannot take the dot product of $(repr(x)) and $(repr(y))"))
    return dot(collect(x), collect(y))
end

check_lengths(m::Int, n::Int) =
    m == n || throw(DimensionMismatch("dot product arguments have lengths $m and $n"))

dot(x::AbstractVector, a::AbstractMatrix, y::AbstractVector) = dot(x, a * y)

const ⋅ = dot
