# Multiples of the identity, which take whatever size the other operand needs.

export I, UniformScaling

"`λ` times an identity matrix of any size."
struct UniformScaling{T<:Number}
    λ::T
end

"The identity matrix of any size. `I(n)` is the `Diagonal` one of size `n`."
const I = UniformScaling{Bool}(true)

(scaling::UniformScaling)(n::Integer) = Diagonal(fill(scaling.λ, n))

Base.eltype(::Type{UniformScaling{T}}) where {T} = T
Base.ndims(::UniformScaling) = 2
Base.getindex(s::UniformScaling, i::Integer, j::Integer) = i == j ? s.λ : zero(s.λ)
Base.getindex(s::UniformScaling, rows::AbstractVector, columns::AbstractVector) =
    [s[i, j] for i in rows, j in columns]
Base.convert(::Type{UniformScaling{T}}, s::UniformScaling) where {T} = UniformScaling{T}(s.λ)
Base.promote_rule(::Type{UniformScaling{A}}, ::Type{UniformScaling{B}}) where {A,B} =
    UniformScaling{promote_type(A, B)}

function Base.show(io::IO, ::PlainText, s::UniformScaling)
    factor = s.λ isa Complex ? "($(s.λ))" : string(s.λ)
    print(io, typeof(s), '\n', factor, "*I")
end

Base.Array{T,2}(s::UniformScaling, dims::Tuple{Integer,Integer}) where {T} =
    copyto!(Matrix{T}(undef, dims), s)
Base.Array{T,2}(s::UniformScaling, m::Integer, n::Integer) where {T} = Matrix{T}(s, (m, n))
Base.Array{T}(s::UniformScaling, dims...) where {T} = Matrix{T}(s, dims...)
Base.Array(s::UniformScaling{T}, dims...) where {T} = Matrix{T}(s, dims...)
(::Type{Array{T,2} where T})(s::UniformScaling{S}, dims...) where {S} = Matrix{S}(s, dims...)
Diagonal(s::UniformScaling, n::Integer) = s(n)
Diagonal{T}(s::UniformScaling, n::Integer) where {T} = Diagonal{T}(s(n))

function Base.copyto!(a::AbstractMatrix, s::UniformScaling)
    require_one_based_indexing(a)
    fill!(a, zero(s.λ))
    for i in 1:minimum(size(a))
        a[i, i] = s.λ
    end
    return a
end

# As a number

Base.zero(s::UniformScaling) = UniformScaling(zero(s.λ))
Base.one(s::UniformScaling) = UniformScaling(one(s.λ))
Base.copy(s::UniformScaling) = s
Base.transpose(s::UniformScaling) = s
Base.adjoint(s::UniformScaling) = UniformScaling(conj(s.λ))
Base.conj(s::UniformScaling) = UniformScaling(conj(s.λ))
Base.real(s::UniformScaling) = UniformScaling(real(s.λ))
Base.imag(s::UniformScaling) = UniformScaling(imag(s.λ))
Base.float(s::UniformScaling) = UniformScaling(float(s.λ))
Base.inv(s::UniformScaling) = UniformScaling(inv(s.λ))
Base.exp(s::UniformScaling) = UniformScaling(exp(s.λ))
Base.log(s::UniformScaling) = UniformScaling(log(s.λ))
Base.sqrt(s::UniformScaling) = UniformScaling(sqrt(s.λ))
Base.:+(s::UniformScaling) = UniformScaling(+s.λ)
Base.:-(s::UniformScaling) = UniformScaling(-s.λ)
Base.:+(s::UniformScaling, t::UniformScaling) = UniformScaling(s.λ + t.λ)
Base.:-(s::UniformScaling, t::UniformScaling) = UniformScaling(s.λ - t.λ)
Base.:*(s::UniformScaling, t::UniformScaling) = UniformScaling(s.λ * t.λ)
Base.:/(s::UniformScaling, t::UniformScaling) = UniformScaling(s.λ / t.λ)
Base.:+(s::UniformScaling, x::Number) = s.λ + x
Base.:+(x::Number, s::UniformScaling) = x + s.λ
Base.:-(s::UniformScaling, x::Number) = s.λ - x
Base.:-(x::Number, s::UniformScaling) = x - s.λ
Base.:*(x::Number, s::UniformScaling) = UniformScaling(x * s.λ)
Base.:*(s::UniformScaling, x::Number) = UniformScaling(s.λ * x)
Base.:/(s::UniformScaling, x::Number) = UniformScaling(s.λ / x)
Base.:^(s::UniformScaling, x::Number) = UniformScaling(s.λ^x)
Base.:(==)(s::UniformScaling, t::UniformScaling) = s.λ == t.λ
Base.hash(s::UniformScaling, h::UInt64) = hash(s.λ, hash(UniformScaling, h))
Base.isapprox(s::UniformScaling, t::UniformScaling; options...) = isapprox(s.λ, t.λ; options...)
Base.broadcasted(::typeof(*), x::Number, s::UniformScaling) = x * s
Base.broadcasted(::typeof(*), s::UniformScaling, x::Number) = s * x
Base.broadcasted(::typeof(/), s::UniformScaling, x::Number) = s / x

opnorm(s::UniformScaling, p::Real = 2) = opnorm(s.λ, p)
det(s::UniformScaling) = isone(s.λ) || iszero(s.λ) ? s.λ :
    throw(ArgumentError("Determinant of UniformScaling is only well-defined when λ = 0 or 1."))
issymmetric(::UniformScaling) = true
ishermitian(s::UniformScaling) = isreal(s.λ)
isposdef(s::UniformScaling) = isposdef(s.λ)
isdiag(::UniformScaling) = true

# With matrices

function shifted_diagonal(a::AbstractMatrix, x::Number)
    checksquare(a)
    a isa StructuredMatrix &&
        return tabulate((i, j) -> a[i, j] + (i == j ? x : zero(x)), form_with(a, x), side(a))
    result = copyto!(similar(a, result_type(typeof(+), eltype(a), typeof(x))), a)
    for i in intersect(axes(a)...)
        result[i, i] += x
    end
    return result
end

Base.:+(a::AbstractMatrix, s::UniformScaling) = shifted_diagonal(a, s.λ)
Base.:+(s::UniformScaling, a::AbstractMatrix) = shifted_diagonal(a, s.λ)
Base.:-(a::AbstractMatrix, s::UniformScaling) = shifted_diagonal(a, -s.λ)
Base.:-(s::UniformScaling, a::AbstractMatrix) = shifted_diagonal(-a, s.λ)
Base.:*(a::AbstractArray, s::UniformScaling) = a * s.λ
Base.:*(s::UniformScaling, a::AbstractArray) = s.λ * a
Base.:/(a::AbstractArray, s::UniformScaling) = a / divisor_of(s)
Base.:\(s::UniformScaling, a::AbstractArray) = divisor_of(s) \ a
Base.:/(s::UniformScaling, a::AbstractMatrix) = s.λ * inv(a)
Base.:\(a::AbstractMatrix, s::UniformScaling) = inv(a) * s.λ

divisor_of(s::UniformScaling) = iszero(s.λ) ? throw(SingularException(1)) : s.λ

Base.:(==)(a::AbstractMatrix, s::UniformScaling) =
    size(a, 1) == size(a, 2) && isdiag(a) && all(==(s.λ), diag(a))
Base.:(==)(s::UniformScaling, a::AbstractMatrix) = a == s
Base.isequal(::AbstractMatrix, ::UniformScaling) = false
Base.isequal(::UniformScaling, ::AbstractMatrix) = false

function Base.isapprox(a::AbstractMatrix, s::UniformScaling; atol::Real = 0,
                       rtol::Real = atol > 0 ? 0 : max(array_tolerance(a), array_tolerance(s.λ)),
                       nans::Bool = false, norm = norm)
    return norm(a - s) <= max(atol, rtol * max(norm(a), norm(s(size(a, 1)))))
end
Base.isapprox(s::UniformScaling, a::AbstractMatrix; options...) = isapprox(a, s; options...)

dot(x::AbstractVector, s::UniformScaling, y::AbstractVector) = dot(x, y) * s.λ
mul!(c::AbstractArray, a::AbstractArray, s::UniformScaling, α::Number, β::Number) =
    mul!(c, a, s.λ, α, β)
mul!(c::AbstractArray, s::UniformScaling, b::AbstractArray, α::Number, β::Number) =
    mul!(c, s.λ, b, α, β)
lmul!(s::UniformScaling, b::AbstractArray) = lmul!(s.λ, b)
rmul!(a::AbstractArray, s::UniformScaling) = rmul!(a, s.λ)
ldiv!(s::UniformScaling, b::AbstractArray) = ldiv!(divisor_of(s), b)

# In a concatenation such as `[A I; I B]`. This stands as the common element type if any part is a
# UniformScaling, so that other concatenations need not look for one.
struct Unsized end

Base.promote_with_part(::Type, ::UniformScaling) = Unsized
Base.promote_rule(::Type{Unsized}, ::Type) = Unsized

function Base.concatenate(::Type{Unsized}, ::Val{D}, parts) where {D}
    n = extent_among(parts, 3 - D)
    sized = map(part -> sized_part(part, n), parts)
    return concatenate(common_eltype(sized), Val(D), sized)
end

function Base.join_rows(::Type{Unsized}, widths::Dims, parts::Tuple)
    rows = [parts[stop-width+1:stop] for (width, stop) in zip(widths, cumsum(widths))]
    heights = [extent_among(row, 1) for row in rows]
    # A row of nothing but identities shares out the width of one that has a height.
    known = findfirst(!isnothing, heights)
    total = known === nothing ? nothing :
            sum(part -> size(sized_part(part, heights[known]), 2), rows[known])
    blocks = map(rows, heights) do row, height
        n = height === nothing && total !== nothing ? div(total, length(row)) : height
        hcat(map(part -> sized_part(part, n), row)...)
    end
    return vcat(blocks...)
end

function extent_among(parts, d::Int)
    position = findfirst(part -> !(part isa UniformScaling), parts)
    return position === nothing ? nothing : size(parts[position], d)
end

sized_part(part, n) = part
sized_part(s::UniformScaling, n::Int) = Matrix(s, n, n)
sized_part(::UniformScaling, ::Nothing) =
    throw(ArgumentError("the size of a UniformScaling cannot be told from the other blocks"))
