# Rotations in the plane of two coordinates.

export givens, rotate!, reflect!

abstract type AbstractRotation{T} end

"The matrix that is `[c s; -conj(s) c]` in the rows and columns `i1` and `i2`, and otherwise `I`."
struct Givens{T} <: AbstractRotation{T}
    i1::Int
    i2::Int
    c::T
    s::T
end

"A product of `Givens` rotations, in the order in which they act on what stands to their right."
struct Rotation{T} <: AbstractRotation{T}
    rotations::Vector{Givens{T}}
end

# The `(c, s, r)` of a rotation that takes `(f, g)` to `(r, 0)`. The signs are LAPACK's.
function givensAlgorithm(f::T, g::T) where {T<:Number}
    iszero(g) && return (one(real(T)), zero(T), f)
    iszero(f) && return T <: Real ? (zero(T), one(T), g) : (zero(real(T)), sign(g)', T(abs(g)))
    r = hypot(f, g)
    T <: Real || return (abs(f) / r, sign(f) * g' / r, sign(f) * r)
    abs(f) > abs(g) && (r = copysign(r, f))
    return (f / r, g / r, r)
end

"""
    givens(f, g, i1, i2)
    givens(x, i1, i2)
    givens(A, i1, i2, j)

A rotation `G` and a number `r`. Where a vector has `f` and `g` at `i1` and `i2`, its product with
`G` has `r` and 0. The other forms take those from `x`, or from column `j` of `A`.
"""
function givens(f::Number, g::Number, i1::Integer, i2::Integer)
    i1 == i2 && throw(ArgumentError("Indices must be distinct."))
    c, s, r = givensAlgorithm(promote(float(f), float(g))...)
    return (i1 < i2 ? Givens{typeof(s)}(i1, i2, c, s) : Givens{typeof(s)}(i2, i1, c, -s'), r)
end
givens(x::AbstractVector, i1::Integer, i2::Integer) = givens(x[i1], x[i2], i1, i2)
givens(a::AbstractMatrix, i1::Integer, i2::Integer, j::Integer) = givens(a[i1, j], a[i2, j], i1, i2)

"Overwrites `x` with `c * x + s * y`, and `y` with `-conj(s) * x + c * y`."
function rotate!(x::AbstractVector, y::AbstractVector, c, s)
    for i in eachindex(x, y)
        x[i], y[i] = c * x[i] + s * y[i], c * y[i] - conj(s) * x[i]
    end
    return (x, y)
end

"Like `rotate!`, but `y` gets the other sign."
reflect!(x::AbstractVector, y::AbstractVector, c, s) = (rotate!(x, y, c, s); (x, y .= .-y))

steps_of(r::AbstractRotation) = r isa Givens ? [r] : r.rotations

Base.eltype(::Type{<:AbstractRotation{T}}) where {T} = T
Base.adjoint(g::Givens{T}) where {T} = Givens{T}(g.i1, g.i2, g.c', -g.s)
Base.adjoint(r::Rotation) = Rotation(reverse(map(adjoint, r.rotations)))
Base.inv(r::AbstractRotation) = r'

function Base.getindex(g::Givens{T}, i::Integer, j::Integer) where {T}
    i in (g.i1, g.i2) && j in (g.i1, g.i2) || return T(i == j)
    return i == j ? g.c : i == g.i1 ? g.s : -conj(g.s)
end

lmul!(g::Givens, b::AbstractVecOrMat) = (rotate!(view(b, g.i1, :), view(b, g.i2, :), g.c, g.s); b)
rmul!(a::AbstractMatrix, g::Givens) =
    (rotate!(view(a, :, g.i1), view(a, :, g.i2), g.c, -conj(g.s)); a)
lmul!(r::Rotation, b::AbstractVecOrMat) = foldl((x, g) -> lmul!(g, x), r.rotations; init = b)
rmul!(a::AbstractMatrix, r::Rotation) = foldl(rmul!, reverse(r.rotations); init = a)
lmul!(g::Givens, r::Rotation) = (push!(r.rotations, g); r)

Base.:*(r::AbstractRotation, b::AbstractArray) =
    lmul!(r, working_copy(promote_type(eltype(r), eltype(b)), b))
Base.:*(a::AbstractArray, r::AbstractRotation) = from_adjoint(r' * a')
Base.:*(p::AbstractRotation, q::AbstractRotation) = Rotation([steps_of(q); steps_of(p)])
