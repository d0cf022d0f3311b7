# Diagonal matrices.

export Diagonal

"`Diagonal(v)` is the square matrix with `v` on its diagonal; `Diagonal(A)` takes that of `A`."
struct Diagonal{T,V<:AbstractVector{T}} <: BandedMatrix{T}
    diag::V
    Diagonal{T,V}(v::AbstractVector) where {T,V} = (require_one_based_indexing(v); new{T,V}(v))
end

Diagonal(v::AbstractVector{T}) where {T} = Diagonal{T,typeof(v)}(v)
Diagonal(a::AbstractMatrix) = a isa Diagonal ? a : Diagonal(diag(a))
Diagonal{T}(a::AbstractVecOrMat) where {T} = with_eltype(T, Diagonal(a))
Diagonal{T}(::UndefInitializer, n::Integer) where {T} = Diagonal(Vector{T}(undef, n))

side(d::Diagonal) = length(d.diag)
bandwidths(::Diagonal) = (0, 0)
form(::Diagonal) = Form{Diagonal}()
tabulate(f::F, ::Form{Diagonal}, n::Int) where {F} = Diagonal([f(i, i) for i in 1:n])
@inline stored(d::Diagonal, i::Int, ::Int) = d.diag[i]
@inline store_element!(d::Diagonal, x, i::Int, ::Int) = d.diag[i] = x

Base.promote_rule(::Type{Diagonal{A,Vector{A}}}, ::Type{Diagonal{B,Vector{B}}}) where {A,B} =
    Diagonal{promote_type(A, B),Vector{promote_type(A, B)}}
Base.parent(d::Diagonal) = d.diag
Base.show(io::IO, d::Diagonal) = show_call(io, "Diagonal", d.diag)
Base.transpose(d::Diagonal) = eltype(d) <: Number ? d : map_stored(transpose, d)
Base.adjoint(d::Diagonal) = eltype(d) <: Real ? d : map_stored(adjoint, d)
Base.permutedims(d::Diagonal) = d
Base.kron(a::Diagonal, b::Diagonal) = Diagonal(kron(a.diag, b.diag))

function show_call(io::IO, name::String, arguments...)
    print(io, name, '(')
    for (k, x) in enumerate(arguments)
        k > 1 && print(io, ", ")
        show(io, x)
    end
    print(io, ')')
end

det(d::Diagonal) = prod(det, d.diag)
logabsdet(d::Diagonal) = log_of_product(d.diag, true)
inverse(d::Diagonal) = (check_invertible(d); map_stored(inv, d))
ldiv!(d::Diagonal, b::AbstractVecOrMat) = (check_rows(d, b); check_invertible(d); b .= d.diag .\ b)
lmul!(d::Diagonal, b::AbstractVecOrMat) = (check_product_sizes(d, b); b .= d.diag .* b)
rmul!(a::AbstractMatrix, d::Diagonal) = (check_product_sizes(a, d); a .= a .* permutedims(d.diag))
factorize(d::Diagonal) = d
