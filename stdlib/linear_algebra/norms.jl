# Norms of vectors and matrices.

export norm, opnorm, normalize, normalize!

"""
    norm(x, p = 2)

The `p`-norm of a number, or of the elements of any collection. For a matrix's, see `opnorm`.
"""
norm(x::Number, p::Real = 2) = p == 0 ? oftype(norm(x), !iszero(x)) : abs(float(x))
norm(::Missing, ::Real = 2) = missing

function norm(items, p::Real = 2)
    items isa AbstractChar && throw(ArgumentError("cannot take the norm of $(repr(items))"))
    isempty(items) && return norm(zero(eltype(items)))
    p == 2 && return euclidean(items)
    p == 1 && return sum(norm, items)
    p == Inf && return maximum(norm, items)
    p == -Inf && return minimum(norm, items)
    p == 0 && return sum(x -> norm(norm(x), 0), items)
    return power_norm(items, p)
end

function euclidean(items)
    squares = sum(squared_norm, items)
    # Outside this range, a square may have overflowed or lost digits.
    squares isa CpuFloat && !(floatmin(squares) / eps(typeof(squares)) < squares < Inf) &&
        return oftype(norm(first(items)), power_norm(items, 2))
    root = sqrt(squares)
    return eltype(items) <: Union{Float16,Complex{Float16}} ? Float16(root) : root
end

squared_norm(x) = abs2(norm(x))
squared_norm(x::Number) = abs2(float(x) * 1.0f0)

# Scaled by the element that matters most, so that no power overflows.
function power_norm(items, p::Real)
    scale = p > 0 ? maximum(norm, items) : minimum(norm, items)
    (iszero(scale) || !isfinite(scale)) && return scale
    total = sum(x -> (norm(x) / scale)^p, items)
    return oftype(scale, scale * (p == 2 ? sqrt(total) : total^inv(oftype(total, p))))
end

"The most that a matrix can multiply the `p`-norm of a vector by, for `p` of 1, 2 or `Inf`."
function opnorm(a::AbstractMatrix, p::Real = 2)
    a isa RowVector && return norm(a, p == 1 ? Inf : p == Inf ? 1 : p / (p - 1))
    p in (1, 2, Inf) || throw(ArgumentError("invalid p-norm p=$p. Valid: 1, 2, Inf"))
    isempty(a) && return norm(a)
    p == 2 && return oftype(norm(first(a)), svdvals(a)[1])
    return maximum(sum(norm, a; dims = p == 1 ? 1 : 2))
end
opnorm(x::Number, p::Real = 2) = norm(x, p)

"`a` scaled so that its `p`-norm is 1."
function normalize(a::AbstractArray, p::Real = 2)
    size = norm(a, p)
    return isinf(inv(size)) ? a / size : a * inv(size)
end
normalize(x, p::Real = 2) = x / norm(x, p)

"Scales `a` in place, so that its `p`-norm is 1."
function normalize!(a::AbstractArray, p::Real = 2)
    size = norm(a, p)
    return isinf(inv(size)) ? (a ./= size) : rmul!(a, inv(size))
end
