# Matrices that are zero under their first subdiagonal, and the reduction of any other to one.

export UpperHessenberg, Hessenberg, hessenberg, hessenberg!

"A view of the upper triangle and the first subdiagonal of a square matrix."
struct UpperHessenberg{T,S<:AbstractMatrix{T}} <: BandedMatrix{T}
    data::S
    UpperHessenberg{T,S}(a::AbstractMatrix) where {T,S} = new{T,S}(squared(a))
end

UpperHessenberg(a::AbstractMatrix) = wrap(UpperHessenberg, a)

side(a::UpperHessenberg) = size(a.data, 1)
bandwidths(a::UpperHessenberg) = (1, side(a))
form(::UpperHessenberg) = Form{UpperHessenberg}()
tabulate(f::F, ::Form{UpperHessenberg}, n::Int) where {F} =
    UpperHessenberg(tabulate(f, Form{Matrix}(), n))
@inline stored(a::UpperHessenberg, i::Int, j::Int) = a.data[i, j]
@inline store_element!(a::UpperHessenberg, x, i::Int, j::Int) = a.data[i, j] = x
ldiv!(a::UpperHessenberg, b::AbstractVecOrMat) = ldiv!(lu(a), b)

Base.parent(a::UpperHessenberg) = a.data
Base.is_narrow(::UpperHessenberg) = false

"What `hessenberg` gives: `F.Q * F.H * F.Q' == A`. It destructures as `Q, H`."
struct Hessenberg{T,S<:AbstractMatrix} <: Factored{T}
    Q::Matrix{T}
    H::S
end

"The `Hessenberg` factorization of a square matrix. For a `Hermitian` one, `H` is tridiagonal."
function hessenberg(a::AbstractMatrix{T}) where {T}
    q, h = reduce_columns!(working_copy(root_type(T), squared(a)))
    return Hessenberg(q, UpperHessenberg(h))
end

# As in LAPACK, an upper triangle is reduced from its last column.
function hessenberg(a::RealHermSymComplexHerm)
    turned(m) = a.uplo == 'U' ? reverse(m) : m
    q, h = map(turned, reduce_columns!(turned(working_copy(root_type(eltype(a)), a))))
    return Hessenberg(q, SymTridiagonal(real(diag(h)), real(diag(h, a.uplo == 'U' ? 1 : -1))))
end

"Like `hessenberg`, but may overwrite `A`."
hessenberg!(a::AbstractMatrix) = hessenberg(a)

# Gives `Q` and `H`. Reflector `k` works on the rows from `k` on, and clears column `k - 1`.
function reduce_columns!(a::Matrix{T}) where {T}
    n = size(a, 1)
    reflectors, scales = zero(a), zeros(T, n)
    for k in 2:n
        reflectors[k:n, k] = view(a, k:n, k - 1)
        isreal(a[k, k-1]) && iszero(view(a, k+1:n, k - 1)) && continue
        scales[k] = make_reflector!(reflectors, k)
        a[k, k-1] = reflectors[k, k]
        reflect_columns!(a, k:n, reflectors, k, conj(scales[k]))
        reflect_columns!(a', 1:n, reflectors, k, conj(scales[k]))
    end
    return (Matrix(QRPackedQ(reflectors, scales)), triu!(a, -1))
end

parts(::Hessenberg) = (:Q, :H)
product_of(f::Hessenberg) = f.Q * f.H * f.Q'
ldiv!(f::Hessenberg, b::AbstractVecOrMat) = store!(b, f.Q * (f.H \ (f.Q' * b)))
det(f::Hessenberg) = det(f.H)
logabsdet(f::Hessenberg) = logabsdet(f.H)

Base.size(f::Hessenberg) = size(f.H)
Base.:+(f::Hessenberg, shift::UniformScaling) =
    Hessenberg(with_eltype(promote_type(eltype(f), eltype(shift)), f.Q), f.H + shift)
Base.:+(shift::UniformScaling, f::Hessenberg) = f + shift
Base.:-(f::Hessenberg, shift::UniformScaling) = f + -shift
Base.show(io::IO, ::PlainText, f::Hessenberg) =
    show_parts(io, f, "Q factor" => f.Q, "H factor" => f.H)
