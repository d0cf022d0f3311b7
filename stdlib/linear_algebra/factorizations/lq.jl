# The LQ factorization, which is the adjoint of the QR factorization of the adjoint.

export LQ, lq, lq!

"What `lq` gives: `F.L * F.Q == A`. It destructures as `L, Q`."
struct LQ{T,F<:QRFactorization{T}} <: Factored{T}
    flipped::F
end

# Unlike an `AdjointQ`, its `Matrix` has only the rows that `L` has columns for.
struct LQPackedQ{T,S<:AbstractQ{T}} <: AbstractQ{T}
    flipped::S
end

"`lq(A)` factors a matrix into a lower triangular and a unitary one."
lq(a::AbstractMatrix) = LQ(qr(a'))

"Like `lq`, but may overwrite `A`."
lq!(a::AbstractMatrix) = lq(a)

parts(::LQ) = (:L, :Q)
product_of(f::LQ) = f.L * f.Q
solve(f::LQ, b::AbstractVecOrMat) = f.Q' * (f.L \ b)
ldiv!(f::LQ, b::AbstractVecOrMat) = store!(b, solve(f, b))
det(f::LQ) = det(f.flipped)'

Base.size(f::LQ) = reverse(size(f.flipped))
Base.propertynames(::LQ, private::Bool = false) = (:L, :Q)
Base.show(io::IO, ::PlainText, f::LQ) = show_parts(io, f, "L factor" => f.L, "Q factor" => f.Q)

@inline function Base.getproperty(f::LQ, name::Symbol)
    name === :L && return copy(getfield(f, :flipped).R')
    return name === :Q ? LQPackedQ(getfield(f, :flipped).Q) : getfield(f, name)
end

side(q::LQPackedQ) = side(q.flipped)
thin_width(q::LQPackedQ) = side(q)
lmul!(q::LQPackedQ, b::AbstractVecOrMat) = lmul!(q.flipped', b)
det(q::LQPackedQ) = det(q.flipped)'
Base.adjoint(q::LQPackedQ) = q.flipped
Base.Array(q::LQPackedQ) = copy(Array(q.flipped)')
