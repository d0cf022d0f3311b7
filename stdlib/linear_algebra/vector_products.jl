# Dot products and cross products.

export dot, ⋅, cross, ×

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

"The cross product of two vectors of length 3, also written `a × b`."
function cross(a::AbstractVector, b::AbstractVector)
    length(a) == length(b) == 3 ||
        throw(DimensionMismatch("cross product is only defined for vectors of length 3"))
    (a1, a2, a3), (b1, b2, b3) = a, b
    return [a2 * b3 - a3 * b2, a3 * b1 - a1 * b3, a1 * b2 - a2 * b1]
end

const × = cross
