# Numbers and matrices of a program's own.
using LinearAlgebra

b = [1, 2, 4]

# The field of seven elements
struct Seven <: Number
    n::Int
    Seven(n::Integer) = new(mod(n, 7))
end
Base.:+(x::Seven, y::Seven) = Seven(x.n + y.n)
Base.:-(x::Seven, y::Seven) = Seven(x.n - y.n)
Base.:-(x::Seven) = Seven(-x.n)
Base.:*(x::Seven, y::Seven) = Seven(x.n * y.n)
Base.:/(x::Seven, y::Seven) = Seven(x.n * invmod(y.n, 7))
Base.conj(x::Seven) = x
Base.show(io::IO, x::Seven) = print(io, x.n)
F = lu(Seven.([0 1 2; 3 4 5; 6 0 2]), RowNonZero())
println(F \ Seven.(b), det(F), F.p)

# A matrix that is known by its action
struct Doubling <: AbstractMatrix{Float64} end
Base.size(::Doubling) = (3, 3)
LinearAlgebra.mul!(y::AbstractVector, ::Doubling, x::AbstractVector) = (y .= 2 .* x)
println(Doubling() * b)
