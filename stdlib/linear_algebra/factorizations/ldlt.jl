# Elimination on a symmetric tridiagonal matrix, with no exchange of rows.

export LDLt, ldlt, ldlt!

"What `ldlt` gives: `F.L * F.D * F.Lt == A`."
struct LDLt{T,S<:AbstractMatrix{T}} <: Factored{T}
    data::S  # `D`, and beside it the multipliers
end

"The `LDLt` factorization of a `SymTridiagonal` matrix."
ldlt(a::SymTridiagonal{T}; shift::Number = false) where {T} =
    ldlt!(SymTridiagonal(Vector{quotient_type(T)}(a.dv .+ shift), Vector{quotient_type(T)}(a.ev)))

"Like `ldlt`, but overwrites `A`."
function ldlt!(a::SymTridiagonal)
    (; dv, ev) = a
    for k in 1:side(a)-1
        iszero(dv[k]) && throw(ZeroPivotException(k))
        ev[k] /= dv[k]
        dv[k+1] -= ev[k]^2 * dv[k]
    end
    return LDLt(a)
end

parts(::LDLt) = (:L, :D)
product_of(f::LDLt) = Matrix(f.L) * f.D * f.Lt

Base.size(f::LDLt) = size(f.data)
Base.adjoint(f::LDLt{<:Real}) = f

@inline function Base.getproperty(f::LDLt, name::Symbol)
    data = getfield(f, :data)
    name === :d && return data.dv
    name === :D && return Diagonal(data.dv)
    name === :L && return UnitLowerTriangular(data)
    return name === :Lt ? UnitUpperTriangular(data) : getfield(f, name)
end

Base.show(io::IO, ::PlainText, f::LDLt) = show_parts(io, f, "L factor" => f.L, "D factor" => f.D)

function ldiv!(f::LDLt, b::AbstractVecOrMat)
    check_rows(f, b)
    (; dv, ev), n = f.data, size(f, 1)
    for j in 1:size(b, 2)
        for k in 2:n
            b[k, j] -= ev[k-1] * b[k-1, j]
        end
        for k in n:-1:1
            b[k, j] /= dv[k]
            k < n && (b[k, j] -= ev[k] * b[k+1, j])
        end
    end
    return b
end

det(f::LDLt) = det(f.D)
logabsdet(f::LDLt) = log_of_product(f.d, true)
